package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
)

const (
	maxBody    = 2 << 20
	streamType = "application/x-ndjson"
	// slowClient is how long a client may take to send a body or to read an answer.
	slowClient = 30 * time.Second
)

// call is one request and its answer.
type call struct {
	*http.Request
	out http.ResponseWriter
	// streams is set if the answer goes line by line, and begun once it has.
	streams, begun bool
}

// handler answers with a file, or with any other value as JSON.
type handler func(*call) (any, error)

type file struct {
	mediaType string
	data      []byte
}

type object = map[string]any

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := &call{Request: r, out: w}
	result, err := h(c)
	switch f, isFile := result.(file); {
	case err != nil:
		p := problemOf(err)
		c.write(p.status, p)
	case isFile:
		c.setDeadline()
		w.Header().Set("Content-Type", cmp.Or(f.mediaType, "application/octet-stream"))
		_, _ = w.Write(f.data) // fails only if the client has left
	case c.streams:
		c.write(http.StatusOK, object{"result": result})
	default:
		c.write(http.StatusOK, result)
	}
}

func (c *call) setDeadline() {
	_ = http.NewResponseController(c.out).SetWriteDeadline(time.Now().Add(slowClient)) // not every writer has one
}

func (c *call) write(status int, value any) {
	c.setDeadline()
	if !c.begun {
		c.out.Header().Set("Content-Type", "application/json")
		if c.streams && status == http.StatusOK {
			c.out.Header().Set("Content-Type", streamType)
		}
		c.out.WriteHeader(status)
		c.begun = true
	}
	_ = json.NewEncoder(c.out).Encode(value) // fails only if the client has left
}

// stream returns a function that reports progress, or nil if the client wants none.
func (c *call) stream() func(progress any) {
	if c.streams = strings.Contains(c.Header.Get("Accept"), streamType); !c.streams {
		return nil
	}
	return func(progress any) {
		c.write(http.StatusOK, object{"progress": progress})
		_ = http.NewResponseController(c.out).Flush() // as above
	}
}

// withBody reads the request's JSON for a handler.
func withBody[T any](handle func(*call, T) (any, error)) handler {
	return func(c *call) (any, error) {
		// A form on another site can post any type but this one.
		if mediaType, _, _ := mime.ParseMediaType(c.Header.Get("Content-Type")); mediaType != "application/json" {
			return nil, errors.New("send the body as application/json")
		}
		control := http.NewResponseController(c.out)
		_ = control.SetReadDeadline(time.Now().Add(slowClient)) // not every writer has one
		data, err := io.ReadAll(http.MaxBytesReader(c.out, c.Body, maxBody))
		if _, over := errors.AsType[*http.MaxBytesError](err); over {
			return nil, fail(tooLarge, "the request is larger than %d MiB", maxBody>>20)
		} else if err != nil {
			return nil, err
		}
		_ = control.SetReadDeadline(time.Time{}) // or it would end the request's context

		var body T
		decoder := json.NewDecoder(strings.NewReader(cmp.Or(string(data), "{}")))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&body); err != nil {
			return nil, fmt.Errorf("bad JSON: %.200s", strings.TrimPrefix(err.Error(), "json: "))
		} else if decoder.More() {
			return nil, errors.New("bad JSON: there is more after the object")
		}
		return handle(c, body)
	}
}

// kind is a class of error.
type kind struct {
	status int
	Code   string `json:"code"`
}

var (
	invalid   = kind{http.StatusBadRequest, "invalid"}
	badRules  = kind{http.StatusBadRequest, "rules"}
	noToken   = kind{http.StatusUnauthorized, "token"}
	forbidden = kind{http.StatusForbidden, "forbidden"}
	notFound  = kind{http.StatusNotFound, "not_found"}
	conflict  = kind{http.StatusConflict, "conflict"}
	tooLarge  = kind{http.StatusRequestEntityTooLarge, "too_large"}
	failed    = kind{http.StatusInternalServerError, "failed"}
	busy      = kind{http.StatusServiceUnavailable, "busy"}
)

// problem is an error as the client gets it.
type problem struct {
	Message string `json:"error"`
	kind
	Diagnostics argue.Diagnostics `json:"diagnostics,omitempty"`
}

func (p *problem) Error() string { return p.Message }

func fail(k kind, format string, args ...any) error {
	return &problem{Message: fmt.Sprintf(format, args...), kind: k}
}

// problemOf classes an error. What is not known to be ours is the input's fault.
func problemOf(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	p := &problem{Message: err.Error(), kind: invalid}
	switch {
	case errors.As(err, &p.Diagnostics):
		p.kind, p.Diagnostics = badRules, shortPaths(p.Diagnostics)
		for _, d := range p.Diagnostics {
			if d.Severity == "error" {
				p.Message = strings.TrimSpace(fmt.Sprintf("%s line %d: %s", d.File, d.Line, d.Message))
				break
			}
		}
	case errors.Is(err, teach.ErrConflict):
		p.kind = conflict
	case errors.Is(err, teach.ErrNotFound):
		p.kind = notFound
	case errors.Is(err, context.DeadlineExceeded):
		p.kind, p.Message = busy, fmt.Sprintf("that took more than %v", longestSearch)
	case errors.As(err, new(*fs.PathError)), errors.As(err, new(*os.LinkError)), errors.As(err, new(syscall.Errno)):
		p.kind = failed
	}
	return p
}
