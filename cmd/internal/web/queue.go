package web

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"
)

const (
	maxWaiting    = 64
	longestSearch = 30 * time.Second

	// A move with no limit from anyone gets usualTime, or less while others wait.
	usualTime = 600 * time.Millisecond
	leastTime = 50 * time.Millisecond
)

// cores is read before makeRoom changes it.
var cores = runtime.GOMAXPROCS(0)

// makeRoom gives requests threads of their own, until undo is called. Behind a
// search on the same thread, each step of a request waits out a time slice.
func (s *Server) makeRoom() (undo func()) {
	const forRequests = 4
	busy := cap(s.searches.slots)*max(1, s.options.Settings.Bot.Threads) + cap(s.jobs.turns) + cores/2 // the last for a comparison
	before := runtime.GOMAXPROCS(max(cores, busy+forRequests))
	return func() { runtime.GOMAXPROCS(before) }
}

// queue limits the searches that run at once, and with them the memory in use.
type queue struct {
	slots   chan struct{}
	waiting atomic.Int64
}

func newQueue(size int) *queue {
	if size <= 0 {
		size = min(max(2, cores-1), 16) // a core is left for the other requests
	}
	return &queue{slots: make(chan struct{}, size)}
}

func (q *queue) enter(ctx context.Context) error {
	defer q.waiting.Add(-1)
	if q.waiting.Add(1) > maxWaiting {
		return fail(busy, "too many searches are waiting; try again in a moment")
	}
	select {
	case q.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) leave() { <-q.slots }

// fairTime shares usualTime out, so that a class waits little longer than one pupil.
func (q *queue) fairTime() time.Duration {
	slots := time.Duration(cap(q.slots))
	return max(leastTime, usualTime*slots/(slots+time.Duration(q.waiting.Load())))
}
