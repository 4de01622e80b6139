//go:build !unix || aix || solaris

package match

import "os"

// lock leaves the file unguarded on systems without flock.
func lock(*os.File) bool { return true }
