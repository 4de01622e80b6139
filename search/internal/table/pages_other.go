//go:build !linux

package table

func useHugePages([]byte) {}
