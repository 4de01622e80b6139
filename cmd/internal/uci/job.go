package uci

import "context"

// job is work that runs beside the command loop.
type job struct {
	cancel context.CancelFunc
	done   chan struct{}
	// report gives the answer. The loop calls it after done, so that commands
	// sent on seeing the answer find the engine idle.
	report func()

	infinite     bool
	ponder       chan struct{} // nil unless pondering; closed by ponderhit
	outlivesQuit bool          // scripts send quit right behind perft and bench
}

// launch runs work as the engine's job. Work returns the job's report.
func (e *engine) launch(ctx context.Context, j *job, work func(context.Context) (report func())) {
	ctx, j.cancel = context.WithCancel(ctx)
	j.done, e.job = make(chan struct{}), j
	go func() {
		defer close(j.done)
		j.report = work(ctx)
	}()
}

// stop ends the job, if there is one, and gives its answer.
func (e *engine) stop() {
	if j := e.job; j != nil {
		j.cancel()
		<-j.done
		e.job = nil
		j.report()
	}
}

// held reports whether the answer must wait for the GUI, however soon it is known.
func (j *job) held() bool { return j.infinite || j.ponder != nil }

// ended is ready once the job may answer. Without a job it never is.
func (j *job) ended() <-chan struct{} {
	if j == nil || j.held() {
		return nil
	}
	return j.done
}

func (j *job) ponderHit() {
	if j.ponder != nil {
		close(j.ponder)
		j.ponder = nil
	}
}
