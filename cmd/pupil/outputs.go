package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/pupil-chess/pupil/cmd/internal/files"
)

// checkOutput finds a mistyped output path before the work, rather than after
// it, and refuses one that is also among the others.
func checkOutput(output string, others ...string) error {
	if output == "" || output == files.Stdin {
		return nil
	}
	if info, err := os.Stat(filepath.Dir(output)); err != nil || !info.IsDir() {
		return fmt.Errorf("cannot write %s: there is no folder %s", output, filepath.Dir(output))
	}
	if info, err := os.Stat(output); err == nil && info.IsDir() {
		return fmt.Errorf("cannot write %s: it is a folder", output)
	}
	for _, other := range others {
		if isRegularOrAbsent(output) && samePlace(output, other) {
			return usagef("%s is named twice, and would be overwritten", output)
		}
	}
	return files.CheckWritable(output)
}

// checkOutputFile is checkOutput for a flag that takes only a real file.
func checkOutputFile(flag, path string, others ...string) error {
	if path == "" || path == files.Stdin {
		return usagef("%s needs the name of a file", flag)
	}
	return checkOutput(path, others...)
}

// samePlace reports whether two paths lead to one file, which need not exist yet.
func samePlace(a, b string) bool {
	return files.Same(a, b) || filepath.Base(a) == filepath.Base(b) && files.Same(filepath.Dir(a), filepath.Dir(b))
}

func isRegularOrAbsent(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
