// Package page holds the browser side of pupil serve: plain ES modules and
// style sheets, served as they are written, and the pictures of the pieces.
package page

import (
	"embed"
	"io/fs"
	"sync"
	"testing/fstest"
)

//go:embed index.html icon.svg css js
var written embed.FS

// Files is the page, with index.html at its root.
var Files fs.FS = lazyFS(sync.OnceValues(assemble))

// lazyFS is made on first use, so that other commands don't pay for it.
type lazyFS func() (fs.FS, error)

func (l lazyFS) Open(name string) (fs.File, error) {
	files, err := l()
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return files.Open(name)
}

// assemble puts the written files and the drawn pieces in one tree.
func assemble() (fs.FS, error) {
	files := fstest.MapFS{}
	for _, colour := range "wb" {
		for _, kind := range "PNBRQK" {
			picture, err := drawPiece(colour, kind)
			if err != nil {
				return nil, err
			}
			files["pieces/"+string(colour)+string(kind)+".svg"] = &fstest.MapFile{Data: picture}
		}
	}
	return files, fs.WalkDir(written, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := written.ReadFile(name)
		files[name] = &fstest.MapFile{Data: data}
		return err
	})
}
