package table

import "syscall"

// useHugePages spares most probes a TLB miss. It is only advice, so a refusal is no error.
func useHugePages(memory []byte) { _ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) }
