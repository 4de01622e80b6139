// Package page holds the browser side of pupil serve: plain ES modules and
// style sheets, served as they are written.
package page

import (
	"embed"
	"io/fs"
)

//go:embed index.html
var embedded embed.FS

// Files is the page, with index.html at its root.
var Files fs.FS = embedded
