//go:build !purego

package table

//go:noescape
func prefetch(b *bucket)
