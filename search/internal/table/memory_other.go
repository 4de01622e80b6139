//go:build !amd64 || purego

package table

func prefetch(*bucket) {}

func set(b *bucket, way int, e Entry, keys uint64) {
	b.entries[way].Store(uint64(e))
	b.keys.Store(keys)
}
