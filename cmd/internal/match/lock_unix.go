//go:build unix && !aix && !solaris

package match

import (
	"errors"
	"os"
	"syscall"
)

// lock reports whether no other match holds the file. The lock ends with the
// process, however that ends. A file system without locks goes unguarded.
func lock(file *os.File) bool {
	return !errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
