//go:build !linux

package player

// memoryMB returns 0, for unknown.
func memoryMB() int { return 0 }
