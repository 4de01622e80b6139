package search

import (
	"math"

	"github.com/pupil-chess/pupil/movegen"
)

// Reductions are counted in fractions of a ply.
const onePly = 1024

var reductions [64][64]int16

func init() { fillReductions() }

func fillReductions() {
	for depth := 1; depth < 64; depth++ {
		for count := 1; count < 64; count++ {
			growth := math.Log(float64(depth)) * math.Log(float64(count))
			reductions[depth][count] = int16(onePly * (percent(lateBase) + growth/percent(lateDivisor)))
		}
	}
}

func percent(n int) float64 { return float64(n) / 100 }

// lateReduction returns the usual reduction of a node's count-th move.
func lateReduction(depth, count int) int {
	return int(reductions[min(depth, 63)&63][min(count, 63)&63])
}

// reducedDepth returns the node's depth less that.
func (n *node) reducedDepth(count int) int { return n.depth - lateReduction(n.depth, count)/onePly }

// reduction returns the plies to take off a late move, which has been played.
func (w *worker) reduction(n *node, m movegen.Move, count, rating int) int {
	r := lateReduction(n.depth, count) + n.raises*raiseReduction + earlyReduction - count*countRelief
	if m.IsQuiet() {
		r -= rating * onePly / quietHistoryPerPly
		if !n.storedMove.IsQuiet() {
			r += noisyStoredReduction
		}
	} else {
		r -= noisyRelief + rating*onePly/noisyHistoryPerPly
	}
	if n.cut {
		r += cutNodeReduction
		if n.storedMove == movegen.NoMove {
			r += blindCutReduction
		}
	}
	if n.wasPV {
		r -= pvRelief
		if n.entry != 0 && n.storedScore <= n.alpha {
			r += fallenPVReduction
		}
	}
	if n.pv {
		r -= openWindowRelief
	}
	r -= min(int(n.doubt)*onePly/correctionPerPly, onePly)
	if n.inCheck || m == w.frame(n.ply).killer {
		r -= urgentRelief
	}
	if !n.improving {
		r += notImprovingReduction
	}
	if w.position.InCheck() {
		r -= checkRelief
	}
	if w.frame(n.ply+1).cutoffs > manyCutoffs {
		r += manyCutoffsReduction
	}
	if w.frame(n.ply-1).reduced*onePly > r+onePly/2 {
		r += reducedLineReduction
	}
	if m.IsQuiet() && w.frame(n.ply).threats.escape(w.position.PieceAt(m.To()).Kind(), m) > 0 {
		r -= escapeRelief
	}
	return r / onePly
}
