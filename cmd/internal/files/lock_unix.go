//go:build unix && !aix && !solaris

package files

import (
	"errors"
	"os"
	"syscall"
)

func heldElsewhere(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
