package files

import (
	"os"
	"path/filepath"
	"runtime"
)

// Lock claims an open file, and reports whether nobody else had. The claim ends
// when the file is closed or the process ends, however that happens. A file
// system without locks goes unguarded.
func Lock(file *os.File) bool { return !heldElsewhere(file) }

// LockFolder is Lock for a folder. If it succeeds, the caller must unlock.
func LockFolder(path string) (unlock func(), ok bool) {
	flags := os.O_RDONLY
	if runtime.GOOS == "windows" { // which locks only files
		path, flags = filepath.Join(path, ".lock"), os.O_RDWR|os.O_CREATE
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return func() {}, true // the caller's own writes will tell what is wrong
	}
	if !Lock(file) {
		file.Close()
		return nil, false
	}
	return func() { file.Close() }, true
}
