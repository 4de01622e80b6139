// Package wdl turns a score into the chances of a win, a draw and a loss, by a
// model that is fitted to games.
package wdl

import (
	"math"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// Model says that a score of x wins with the chance 1 / (1 + exp((Even - x) / Spread)),
// and loses as often as -x wins. Each of the two is given for an empty board and
// for a full one, and runs in a straight line between.
type Model struct{ Even, Spread [2]float64 }

// Fitted is the model of Pupil's games against itself. docs/architecture.md says how it was fitted.
var Fitted = Model{Even: [2]float64{134, 88}, Spread: [2]float64{36, 47}}

// Material returns how full the board is, from 0 to 1.
func Material(p *movegen.Position) float64 {
	const full = 7800
	sum := 0
	for kind := movegen.Pawn; kind < movegen.King; kind++ {
		sum += kind.Value() * p.ByKind(kind).Count()
	}
	return min(float64(sum)/full, 1)
}

func (m Model) win(score, material float64) float64 {
	even := m.Even[0] + material*(m.Even[1]-m.Even[0])
	spread := m.Spread[0] + material*(m.Spread[1]-m.Spread[0])
	return 1 / (1 + math.Exp((even-score)/spread))
}

// Chances returns thousandths that sum to 1000.
func (m Model) Chances(score search.Score, material float64) (win, draw, loss int) {
	win = int(math.Round(1000 * m.win(float64(score), material)))
	loss = min(int(math.Round(1000*m.win(-float64(score), material))), 1000-win)
	return win, 1000 - win - loss, loss
}
