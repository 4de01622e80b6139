package review

import (
	"context"
	"fmt"
	"iter"

	"github.com/pupil-chess/pupil/movegen/pgn"
)

// MaxPlies is the length of the longest game that is reviewed.
const MaxPlies = 2000

// Check says why a game can't be reviewed, or returns nil.
func Check(record *pgn.Game) error {
	if len(record.Moves) > MaxPlies {
		return fmt.Errorf("it has %d plies, and at most %d are reviewed", len(record.Moves), MaxPlies)
	}
	return nil
}

// Each reviews several games at once, and hands each to done as soon as those
// before it are done. It stops at the first error. Unlike suite.InOrder it
// keeps no backlog, since a game takes seconds and someone is waiting to read it.
func Each(ctx context.Context, games iter.Seq[*pgn.Game], o Options, concurrency int, done func(*pgn.Game, *Game) error) error {
	type job struct {
		reviewer *Reviewer
		record   *pgn.Game
		game     *Game
		ended    chan error
	}
	ctx, stop := context.WithCancel(ctx)
	var running []*job
	defer func() {
		stop()
		for _, j := range running {
			<-j.ended
		}
	}()
	finish := func() (*Reviewer, error) {
		j := running[0]
		running = running[1:]
		if err := <-j.ended; err != nil {
			return nil, fmt.Errorf("game %d: %w", j.record.Number, err)
		}
		return j.reviewer, done(j.record, j.game)
	}
	for record := range games {
		j, err := &job{record: record, ended: make(chan error, 1)}, error(nil)
		if len(running) < max(1, concurrency) {
			j.reviewer, err = New(o)
		} else {
			j.reviewer, err = finish()
		}
		if err != nil {
			return err
		}
		running = append(running, j)
		go func() {
			var err error
			j.game, err = j.reviewer.Review(ctx, record)
			j.ended <- err
		}()
	}
	for len(running) > 0 {
		if _, err := finish(); err != nil {
			return err
		}
	}
	return ctx.Err()
}
