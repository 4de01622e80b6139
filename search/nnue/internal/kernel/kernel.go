// Package kernel is the network's arithmetic: AVX2 where the processor has it,
// and else portable Go that gives identical results, overflow included.
//
// A pointer is to the first of n values, where n is a multiple of Block. Slices
// would triple the arguments, which assembly takes on the stack.
package kernel

//go:generate go run ./gen -out kernel_amd64.s -stubs stubs_amd64.go -pkg kernel

import "unsafe"

const (
	// Block is how many values one pass of a vector loop handles.
	Block = 128
	// One is where a hidden value is clipped.
	One = 255
)

// Move sets to = from + added - removed.
func Move(to, from, added, removed *int16, n int) {
	if vector {
		moveAVX2(to, from, added, removed, n)
	} else {
		movePortable(to, from, added, removed, n)
	}
}

// Capture sets to = from + added - removed - taken.
func Capture(to, from, added, removed, taken *int16, n int) {
	if vector {
		captureAVX2(to, from, added, removed, taken, n)
	} else {
		capturePortable(to, from, added, removed, taken, n)
	}
}

// Update adds to sum the rows of weights that start at the indices added, and subtracts those at removed.
func Update(sum, weights []int16, added, removed []uint32) {
	if vector {
		updateAVX2(sum, weights, added, removed)
	} else {
		updatePortable(sum, weights, added, removed)
	}
}

// Output clips and squares both halves, and returns their product with 2n weights.
func Output(first, second, weights *int16, n int) int32 {
	if vector {
		return outputAVX2(first, second, weights, n)
	}
	return outputPortable(first, second, weights, n)
}

func movePortable(to, from, added, removed *int16, n int) {
	t, f, a, r := unsafe.Slice(to, n), unsafe.Slice(from, n), unsafe.Slice(added, n), unsafe.Slice(removed, n)
	for i := range t {
		t[i] = f[i] + a[i] - r[i]
	}
}

func capturePortable(to, from, added, removed, taken *int16, n int) {
	t, f, a := unsafe.Slice(to, n), unsafe.Slice(from, n), unsafe.Slice(added, n)
	r, k := unsafe.Slice(removed, n), unsafe.Slice(taken, n)
	for i := range t {
		t[i] = f[i] + a[i] - r[i] - k[i]
	}
}

func updatePortable(sum, weights []int16, added, removed []uint32) {
	for _, start := range added {
		for i, w := range weights[start:][:len(sum)] {
			sum[i] += w
		}
	}
	for _, start := range removed {
		for i, w := range weights[start:][:len(sum)] {
			sum[i] -= w
		}
	}
}

func outputPortable(first, second, weights *int16, n int) (sum int32) {
	all := unsafe.Slice(weights, 2*n)
	for half, values := range [2]*int16{first, second} {
		w := all[half*n:][:n]
		for i, v := range unsafe.Slice(values, n) {
			v = max(0, min(v, One))
			sum += int32(v*w[i]) * int32(v)
		}
	}
	return sum
}
