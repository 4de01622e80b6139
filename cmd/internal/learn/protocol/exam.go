package protocol

import (
	"context"

	"github.com/pupil-chess/pupil/cmd/internal/stats"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// The learned policy is tested on at most examPositions, and each earlier point
// of its curve on the first curvePositions of those.
const (
	examPositions  = 4000
	curvePositions = 500
)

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
		d, err := adviser.Advise(ctx, game, false)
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
		d, err := p.adviser.Advise(ctx, game, false)
		if err != nil {
			return agreement, err
		}
		agreement.Add(agree(conclusions(d), e.answers[i]))
	}
	return agreement, nil
}
