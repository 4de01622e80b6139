package protocol

import (
	"context"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/stats"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// The learned policy is tested on at most examPositions, and each earlier point
// of its curve on the first curvePositions of those.
const (
	examPositions  = 4000
	curvePositions = 500
)

// question puts a position with no time limit, a time for the move or a clock, so
// that rules about time come up too. The position itself picks which.
func question(game *movegen.Game) coach.Query {
	q, lot := coach.Query{Game: game}, game.Position().Hash()
	switch kind, doublings, increment := lot%4, lot/4%10, lot/40%3; kind {
	case 0:
		q.Time = 100 * time.Millisecond << doublings
	case 1:
		q.Clock = &search.Clock{Left: 2 * time.Second << doublings, Increment: time.Duration(increment) * time.Second}
	}
	return q
}

// exam is positions that the pupil is never advised on, with the teacher's own conclusions.
type exam struct {
	games   []*movegen.Game
	answers []map[topic]conclusion
	has     map[uint64]bool
}

func newExam(ctx context.Context, teacher *coach.Policy, games []*movegen.Game) (*exam, error) {
	e := &exam{games: games[:min(len(games), examPositions)], has: map[uint64]bool{}}
	adviser := teach.NewAdviser(teacher, 0)
	for _, game := range e.games {
		d, err := adviser.Ask(ctx, question(game))
		if err != nil {
			return nil, err
		}
		answer := conclusions(d)
		for t, c := range answer {
			answer[t] = conclusion{verdict: c.verdict} // the arguments would take much memory
		}
		e.answers, e.has[game.Position().Hash()] = append(e.answers, answer), true
	}
	return e, nil
}

// mark counts the positions, of the first so many, in which the pupil agrees with the teacher.
func (e *exam) mark(ctx context.Context, p *pupil, positions int) (agreement stats.Share, err error) {
	for i, game := range e.games[:min(len(e.games), positions)] {
		d, err := p.adviser.Ask(ctx, question(game))
		if err != nil {
			return agreement, err
		}
		agreement.Add(agree(conclusions(d), e.answers[i]))
	}
	return agreement, nil
}
