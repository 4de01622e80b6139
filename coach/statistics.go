package coach

import (
	"github.com/pupil-chess/pupil/coach/internal/facts"
	"github.com/pupil-chess/pupil/movegen"
)

// Statistics tell the predicates unknown_move and low_winrate_move what has been
// played. They are asked only for a policy that has one of the two, and first by
// New, so they may be built on first use without costing a move's time.
type Statistics interface {
	// Played returns the number of games in which m was played in pos, and how
	// many of them its mover won and lost. For movegen.NoMove it counts the
	// games with any move. It must not change or keep pos.
	Played(pos *movegen.Position, m movegen.Move) (games, wins, losses int)
}

// consult gives the facts their statistics.
func (a *adviser) consult(s Statistics) {
	if s != nil && (a.rules.Uses(facts.UnknownMove) || a.rules.Uses(facts.LowWinrateMove)) {
		a.facts.Statistics = s
		s.Played(new(movegen.Start()), movegen.NoMove)
	}
}
