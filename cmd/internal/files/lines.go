package files

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"
)

// maxLine leaves room for the longest possible game in one UCI command.
const maxLine = 1 << 20

// ErrLongLine stands for a line that was skipped.
var ErrLongLine = errors.New("the line is longer than 1 MiB")

// Line is a line of input without the space around it, or why there is none.
type Line struct {
	Text string
	Err  error
}

// Lines reads a conversation in the background, decoded as by Decode, so that
// the caller can wait for other things too. The channel closes at the end of
// the input, or after any error but ErrLongLine.
func Lines(ctx context.Context, r io.Reader) <-chan Line {
	lines := make(chan Line)
	send := func(line Line) bool {
		select {
		case lines <- line:
			return true
		case <-ctx.Done():
			return false
		}
	}
	go func() {
		defer close(lines)
		if err := scan(r, send); err != nil && !errors.Is(err, io.EOF) && ctx.Err() == nil {
			send(Line{Err: err})
		}
	}()
	return lines
}

func scan(r io.Reader, send func(Line) bool) error {
	text, err := Decode(r)
	if err != nil {
		return err
	}
	defer text.Close()
	for in := bufio.NewReaderSize(text, maxLine); err == nil; {
		var raw []byte
		raw, err = in.ReadSlice('\n')
		line := Line{Text: strings.TrimSpace(string(raw))}
		for errors.Is(err, bufio.ErrBufferFull) {
			line = Line{Err: ErrLongLine}
			_, err = in.ReadSlice('\n')
		}
		if len(raw) > 0 && !send(line) {
			break
		}
	}
	return err
}
