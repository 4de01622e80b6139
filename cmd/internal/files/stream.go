package files

import (
	"context"
	"io"
	"sync"
)

// Output is a writer whose errors read "Name: cause". It keeps the first, so
// that one check at the end serves any number of prints, and writes nothing
// after it. It is safe for concurrent use.
type Output struct {
	Name string
	To   io.Writer
	// OnError, if set, is called when a write first fails.
	OnError func()

	mutex sync.Mutex
	err   error
}

func (o *Output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	n, err := o.To.Write(p)
	if err != nil {
		if o.err = named(o.Name, err); o.OnError != nil {
			o.OnError()
		}
	}
	return n, o.err
}

// Err returns the first error of Write.
func (o *Output) Err() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.err
}

// Interruptible returns r as a reader that stops waiting when ctx ends, which a
// terminal or a pipe would not. Its Unwrap method returns r.
func Interruptible(ctx context.Context, r io.Reader) io.Reader {
	return &interruptible{ctx: ctx, source: r}
}

type interruptible struct {
	ctx    context.Context
	source io.Reader
	buffer []byte // of its own, since an abandoned read may still fill it
}

func (r *interruptible) Unwrap() io.Reader { return r.source }

func (r *interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	if r.buffer == nil {
		r.buffer = make([]byte, bufferSize)
	}
	var n int
	done := make(chan error, 1)
	go func(buffer []byte) {
		var err error
		n, err = r.source.Read(buffer)
		done <- err
	}(r.buffer[:min(len(p), bufferSize)])
	select {
	case err := <-done:
		return copy(p, r.buffer[:n]), err
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}
