// Package pages makes large tables that are read at random.
package pages

import "unsafe"

const (
	line     = 64
	hugePage = 2 << 20
)

// Make returns n zero values that start on a cache line. T must hold no pointers.
// Where the system has huge pages, they spare most reads a TLB miss.
func Make[T any](n int) []T {
	size, boundary := n*int(unsafe.Sizeof(*new(T))), line
	if size >= hugePage {
		boundary = hugePage
	}
	size += -size & (boundary - 1)
	memory := make([]byte, size+boundary)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%uintptr(boundary):][:size]
	if boundary == hugePage {
		useHugePages(memory)
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}
