package files

import (
	"bufio"
	"crypto/rand"
	"io"
	"os"
	"path/filepath"
)

// Write replaces a file with data, atomically. See WriteWith.
func Write(path string, data []byte) error {
	return WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteWith replaces a file with what fill writes, atomically: after an error
// or a crash the old file is intact. An existing file keeps its permissions, and
// a symbolic link is followed. The writer is buffered.
func WriteWith(path string, fill func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(target)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		return writeInPlace(path, fill)
	}

	tempPath := filepath.Join(filepath.Dir(target), ".pupil-"+rand.Text()+".tmp")
	temp, err := os.OpenFile(tempPath, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return named(path, err)
	}
	defer os.Remove(tempPath)
	defer temp.Close()
	if exists {
		_ = temp.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	if err := fillFile(temp, path, fill); err != nil {
		return err
	}
	rename := func() error { return os.Rename(tempPath, target) }
	for _, step := range []func() error{temp.Sync, temp.Close, rename} {
		if err := step(); err != nil {
			return named(path, err)
		}
	}
	return nil
}

// writeInPlace serves devices and pipes, such as /dev/null, which a rename would destroy.
func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return named(path, err)
	}
	defer file.Close()
	return fillFile(file, path, fill)
}

func fillFile(file *os.File, name string, fill func(io.Writer) error) error {
	w := bufio.NewWriterSize(file, bufferSize)
	if err := fill(w); err != nil {
		return err
	}
	if err := w.Flush(); err != nil {
		return named(name, err)
	}
	return nil
}
