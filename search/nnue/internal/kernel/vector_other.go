//go:build !amd64 || purego

package kernel

const vector = false

var (
	moveAVX2    = movePortable
	captureAVX2 = capturePortable
	updateAVX2  = updatePortable
	outputAVX2  = outputPortable
)
