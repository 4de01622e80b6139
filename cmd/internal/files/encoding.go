package files

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

const (
	byteOrderMark = '\uFEFF'
	dosEndOfFile  = 0x1a
	sniffLength   = 512
)

// fromWide decodes UTF-16 and UTF-32, and passes anything else through.
func fromWide(r *bufio.Reader) (io.Reader, error) {
	head, err := peek(r)
	if wide := sniffWide(head); wide != nil {
		return wide.NewDecoder().Reader(r), err
	}
	return r, err
}

func sniffWide(head []byte) encoding.Encoding {
	starts := func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) }
	// Text has no zero bytes, except as the high half of UTF-16's ASCII letters.
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	highHalf := func(parity int) bool { return zeros[parity] > len(head)/8 && zeros[parity] > 4*zeros[1-parity] }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case starts("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case starts("\xfe\xff"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case starts("\xff\xfe"), highHalf(1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case highHalf(0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// cleaner repairs a byte stream character by character, because collections
// are joined from files of different encodings, each with its own mark.
type cleaner struct {
	source  io.Reader
	raw     []byte // read and not yet cleaned: at most the start of one character
	buffer  []byte
	ready   []byte // the part of buffer not yet handed out
	afterCR bool
	err     error
}

func newCleaner(source io.Reader) *cleaner {
	return &cleaner{source: source, raw: make([]byte, 0, bufferSize)}
}

func (c *cleaner) Read(p []byte) (int, error) {
	for len(c.ready) == 0 {
		if c.err != nil {
			return 0, c.err
		}
		var n int
		n, c.err = c.source.Read(c.raw[len(c.raw):cap(c.raw)])
		rest := c.clean(c.raw[:len(c.raw)+n])
		c.raw = append(c.raw[:0], rest...)
		c.ready = c.buffer
	}
	n := copy(p, c.ready)
	c.ready = c.ready[n:]
	return n, nil
}

// clean fills the buffer from raw, and returns an unfinished last character.
func (c *cleaner) clean(raw []byte) []byte {
	out := c.buffer[:0]
	for len(raw) > 0 {
		if c.afterCR && raw[0] == '\n' {
			raw = raw[1:]
		}
		c.afterCR = false
		n := plainPrefix(raw)
		out, raw = append(out, raw[:n]...), raw[n:]
		if len(raw) == 0 || c.err == nil && !utf8.FullRune(raw) {
			break
		}
		r, size := utf8.DecodeRune(raw)
		switch {
		case r == '\r':
			out, c.afterCR = append(out, '\n'), true
		case r == byteOrderMark, r == dosEndOfFile:
		case r == utf8.RuneError && size == 1:
			out = utf8.AppendRune(out, charmap.Windows1252.DecodeByte(raw[0]))
		default:
			out = append(out, raw[:size]...)
		}
		raw = raw[size:]
	}
	c.buffer = out
	return raw
}

// plainPrefix counts the leading bytes that need no repair. It tests eight at a
// time, so that decoding costs little beside parsing.
func plainPrefix(text []byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 8 {
		word := binary.LittleEndian.Uint64(text[n:])
		// Among ASCII bytes, subtracting one sets a high bit only from a zero.
		if (word|((word^('\r'*ones))-ones)|((word^(dosEndOfFile*ones))-ones))&highs != 0 {
			break
		}
	}
	for n < len(text) && text[n] < utf8.RuneSelf && text[n] != '\r' && text[n] != dosEndOfFile {
		n++
	}
	return n
}
