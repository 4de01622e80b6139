package pgn

import (
	"fmt"
	"io"
	"strings"
)

const chunkBytes = 32 << 10

// input is a sliding window on the text. The window is a string, so that
// tokens are cut from it without copying; what outlives a token is cloned.
type input struct {
	src   io.Reader
	chunk []byte
	text  string // read but not yet consumed
	total int64  // bytes read
	line  int    // of text[0]
	err   error  // why there is no more
}

// peek returns the unconsumed text: n bytes or more, unless the input ends.
func (in *input) peek(n int) string {
	for len(in.text) < n && in.err == nil {
		in.fill()
	}
	return in.text
}

func (in *input) fill() {
	if in.chunk == nil {
		in.chunk = make([]byte, chunkBytes)
	}
	// Not io.ReadFull, which would hide a decompressor's ErrUnexpectedEOF.
	n := 0
	for n < len(in.chunk) && in.err == nil {
		var got int
		got, in.err = in.src.Read(in.chunk[n:])
		n += got
	}
	in.text += string(in.chunk[:n])
	in.total += int64(n)
}

// find returns the index of the first of chars in the next limit bytes, or -1.
func (in *input) find(chars string, limit int) int {
	for from := 0; ; in.fill() {
		text := in.text[:min(len(in.text), limit)]
		if i := strings.IndexAny(text[from:], chars); i >= 0 {
			return from + i
		}
		if from = len(text); from == limit || in.err != nil {
			return -1
		}
	}
}

// restOfLine returns the text up to the line's end, or its first limit bytes.
func (in *input) restOfLine(limit int) string {
	if i := in.find("\r\n", limit); i >= 0 {
		return in.text[:i]
	}
	return in.text[:min(len(in.text), limit)]
}

// take consumes n bytes that hold no line break.
func (in *input) take(n int) string {
	taken := in.text[:n]
	in.text = in.text[n:]
	return taken
}

// takeLines consumes n bytes, which must not end inside a CRLF.
func (in *input) takeLines(n int) string {
	taken := in.take(n)
	in.line += strings.Count(taken, "\n")
	if returns := strings.Count(taken, "\r"); returns > 0 {
		in.line += returns - strings.Count(taken, "\r\n")
	}
	return taken
}

// skipLine consumes the rest of the line.
func (in *input) skipLine() {
	if len(in.take(len(in.restOfLine(maxCommentBytes)))) == maxCommentBytes {
		in.abort("a line of text is longer than 1 MiB")
	}
}

// abort ends the input, for a fault that leaves no place to resume from.
func (in *input) abort(cause string) {
	in.text, in.err = "", fmt.Errorf("line %d: %s", in.line, cause)
}

// offset counts the bytes consumed.
func (in *input) offset() int64 { return in.total - int64(len(in.text)) }
