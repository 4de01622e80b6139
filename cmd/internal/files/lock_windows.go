package files

import (
	"errors"
	"math"
	"os"

	"golang.org/x/sys/windows"
)

func heldElsewhere(file *os.File) bool {
	// A lock here also bars reading, so it is on a byte that no file has.
	far := &windows.Overlapped{OffsetHigh: math.MaxInt32}
	err := windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK|windows.LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, far)
	return errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}
