// Package files reads text as people really save it, and writes files whole or
// not at all. The libraries take clean UTF-8 and open nothing themselves; every
// application gets its input through here.
package files

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

const (
	bufferSize = 64 << 10
	// A zstd frame chooses its own window, which the reader must then allocate.
	maxZstdWindow = 256 << 20
)

// ErrTooLarge is wrapped by the error for a file past the limit given to Read.
var ErrTooLarge = errors.New("file is too large")

// Name is what messages call a path.
func Name(path string) string {
	if path == Stdin {
		return "stdin"
	}
	return path
}

// Open opens a file, or stdin for "-", as a stream of UTF-8 text with \n line
// ends. See Decode. Its errors name the file. With a nil stdin, "-" is a file.
func Open(path string, stdin io.Reader) (io.ReadCloser, error) {
	name, source := Name(path), io.NopCloser(stdin)
	if path != Stdin || stdin == nil {
		file, err := os.Open(path)
		if err != nil {
			return nil, named(path, err)
		}
		name, source = path, file
	}
	text, err := Decode(source)
	if err != nil {
		source.Close()
		return nil, named(name, err)
	}
	return &namedReader{name, text, source}, nil
}

// Read returns a whole file as Open decodes it. Text longer than limit bytes is
// refused without reading the rest.
func Read(path string, stdin io.Reader, limit int64) ([]byte, error) {
	r, err := Open(path, stdin)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("%s: %w: the limit is %s", Name(path), ErrTooLarge, byteSize(limit))
	}
	return text, nil
}

// Decode turns a stream into UTF-8 with \n line ends, in constant memory. It
// unpacks gzip, zstd and bzip2, reads UTF-16 with or without a byte-order mark,
// and takes any byte that is not UTF-8 for Windows-1252, which covers Latin-1.
// Closing the result does not close r.
func Decode(r io.Reader) (io.ReadCloser, error) {
	packed := bufio.NewReaderSize(r, bufferSize)
	unpacked, err := unpack(packed)
	if err != nil {
		return nil, err
	}
	narrow, err := fromWide(bufio.NewReaderSize(unpacked, bufferSize))
	if err != nil {
		unpacked.Close()
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{newCleaner(narrow), unpacked}, nil
}

func unpack(r *bufio.Reader) (io.ReadCloser, error) {
	head, err := peek(r)
	if err != nil {
		return nil, err
	}
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case starts("\x1f\x8b"):
		return gzip.NewReader(r)
	case starts("\x28\xb5\x2f\xfd"), starts("\x50\x2a\x4d\x18"): // pzstd opens with a skippable frame
		z, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		if err != nil {
			return nil, err
		}
		return z.IOReadCloser(), nil
	case starts("BZh") && len(head) >= 4 && '1' <= head[3] && head[3] <= '9':
		return io.NopCloser(bzip2.NewReader(r)), nil
	case starts("PK\x03\x04"), starts("7z\xbc\xaf"), starts("\xfd7zX"), starts("Rar!"):
		return nil, errors.New("this is a zip, 7z, xz or rar archive, not text: unpack it first")
	}
	return io.NopCloser(r), nil
}

// peek returns the start of a stream: four bytes or more, unless a shorter line
// has been typed. Waiting for more than that would stall a conversation.
func peek(r *bufio.Reader) ([]byte, error) {
	for n := 1; ; n++ {
		_, err := r.Peek(n)
		head, _ := r.Peek(min(r.Buffered(), sniffLength))
		if errors.Is(err, io.EOF) {
			return head, nil
		}
		if err != nil || len(head) >= 4 || head[len(head)-1] == '\n' {
			return head, err
		}
	}
}

// namedReader puts the file's name on read errors.
type namedReader struct {
	name   string
	text   io.ReadCloser
	source io.Closer
}

func (r *namedReader) Read(p []byte) (int, error) {
	n, err := r.text.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = named(r.name, err)
	}
	return n, err
}

func (r *namedReader) Close() error {
	r.text.Close() // any fault of the decoder has been seen by Read
	return r.source.Close()
}

// named words an error as "name: cause", without the system call's name.
func named(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the compressed data is cut short")
	}
	return fmt.Errorf("%s: %w", name, err)
}

func byteSize(n int64) string {
	if n > 0 && n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
