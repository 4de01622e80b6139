package pages

import "syscall"

// useHugePages is only advice, so a refusal is no error.
func useHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
