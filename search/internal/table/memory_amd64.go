//go:build !purego

package table

//go:noescape
func prefetch(b *bucket)

// set writes an entry of b and its keys. On this processor a plain move is atomic, and
// sync/atomic's store would also wait for all earlier writes, the network's among them.
//
//go:noescape
func set(b *bucket, way int, e Entry, keys uint64)
