//go:build !windows && (!unix || aix || solaris)

package files

import "os"

func heldElsewhere(*os.File) bool { return false }
