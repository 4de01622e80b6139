//go:build !amd64 || purego

package kernel

const vector = false

var (
	shiftAVX2   = shiftPortable
	advanceAVX2 = advancePortable
	updateAVX2  = updatePortable
	outputAVX2  = outputPortable
)
