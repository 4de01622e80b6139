package player

import "syscall"

// memoryMB returns the size of the machine's memory, or 0 if it is unknown.
func memoryMB() int {
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) != nil {
		return 0
	}
	return int(uint64(info.Unit) * uint64(info.Totalram) >> 20) //nolint:unconvert // it has 32 bits on some processors
}
