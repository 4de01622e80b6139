package web

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
)

const maxJobs = 16

// The states of long work.
const (
	running = "running"
	stopped = "stopped"
)

// ending gives the state in which an error, or none, leaves long work.
func ending(err error) (state, message string) {
	switch {
	case errors.Is(err, context.Canceled):
		return stopped, ""
	case err != nil:
		return "failed", problemOf(err).Message
	}
	return "done", ""
}

// jobs are the reviews, finds and learnings under way. They take turns on half
// the cores, apart from the queue of searches, so no move ever waits for one.
type jobs struct {
	turns chan struct{}

	mu   sync.Mutex
	live map[string]*job
}

type job struct {
	progress progress // guarded by the lock of jobs
	cancel   func()
	ended    chan struct{}
}

type progress struct {
	Stage string `json:"stage"`
	Done  int    `json:"done"`
	Total int    `json:"total"`
}

func newJobs() *jobs {
	return &jobs{turns: make(chan struct{}, max(1, cores/2)), live: map[string]*job{}}
}

// add registers a job. Its context ends when it is stopped, and it must call end.
func (all *jobs) add(parent context.Context, id string) (_ context.Context, end func(), err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.live) >= maxJobs {
		return nil, nil, fail(busy, "%d long jobs are running; wait for one, or stop it", maxJobs)
	}
	ctx, cancel := context.WithCancel(parent)
	j := &job{progress{Stage: "starting"}, cancel, make(chan struct{})}
	all.live[id] = j
	return ctx, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.live, id)
		cancel()
		close(j.ended)
	}, nil
}

// inTurn runs work on a core of its own. The work calls report often, from one
// goroutine at a time, and there waits while the other jobs have their turns.
func (all *jobs) inTurn(ctx context.Context, id string, work func(report func(progress)) error) error {
	held := false
	take := func() {
		select {
		case all.turns <- struct{}{}:
			held = true
		case <-ctx.Done():
		}
	}
	give := func() {
		if held {
			<-all.turns
			held = false
		}
	}
	defer give()
	if take(); ctx.Err() != nil {
		return ctx.Err()
	}
	return work(func(p progress) {
		all.mu.Lock()
		all.live[id].progress = p
		all.mu.Unlock()
		give()
		take()
	})
}

// progress is nil once the job has ended.
func (all *jobs) progress(id string) *progress {
	all.mu.Lock()
	defer all.mu.Unlock()
	if j := all.live[id]; j != nil {
		return new(j.progress)
	}
	return nil
}

// stop returns once the job has ended.
func (all *jobs) stop(id string) {
	all.mu.Lock()
	j := all.live[id]
	all.mu.Unlock()
	if j != nil {
		j.cancel()
		<-j.ended
	}
}

func (all *jobs) stopAll() {
	all.mu.Lock()
	ids := slices.Collect(maps.Keys(all.live))
	all.mu.Unlock()
	for _, id := range ids {
		all.stop(id)
	}
}
