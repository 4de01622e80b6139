//go:build !linux

package pages

func useHugePages([]byte) {}
