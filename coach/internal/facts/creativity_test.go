package facts

import (
	"testing"

	"github.com/pupil-chess/pupil/movegen"
)

// firstMoves knows only the initial position: games, wins and losses by move.
type firstMoves map[string][3]int

func (f firstMoves) Played(pos *movegen.Position, m movegen.Move) (games, wins, losses int) {
	switch start := movegen.Start(); {
	case pos.Hash() != start.Hash():
		return 0, 0, 0
	case m == movegen.NoMove:
		return 100, 0, 0
	}
	c := f[pos.SAN(m)]
	return c[0], c[1], c[2]
}

func TestStatisticsTellUnknownAndLowWinrateMoves(t *testing.T) {
	statistics := firstMoves{"e4": {50, 20, 20}, "d4": {5, 2, 3}, "f3": {30, 1, 2}, "g4": {1, 0, 1}}
	for _, e := range []struct {
		position, fact string
		want           bool
	}{
		{"", "unknown_move(a2a3)", true},
		{"", "unknown_move(g2g4)", false},
		{"", "unknown_move(a7a6)", false}, // the opponent's
		{"a3", "unknown_move(_)", false},  // the position itself is unknown
		{"", "low_winrate_move(f2f3)", true},
		{"", "low_winrate_move(d2d4)", false}, // 40% exactly
		{"", "low_winrate_move(g2g4)", false}, // one game
		{"", "low_winrate_move(a2a3)", false},
	} {
		c := contextOf(t, e.position)
		if holds(t, c, e.fact) {
			t.Errorf("%s holds without statistics", e.fact)
		}
		if c.Statistics = statistics; holds(t, c, e.fact) != e.want {
			t.Errorf("%s after %q: want %v", e.fact, e.position, e.want)
		}
	}
}
