package search

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/table"
)

// shortcut guesses the outcome of a null-window node that is far from its window.
func (w *worker) shortcut(n *node) (Score, bool) {
	if n.beta.isMate() {
		return 0, false
	}
	// Reverse futility: so far ahead that the remaining plies won't undo it.
	plies := Score(n.depth)
	margin := (reverseFutilityStep + reverseFutilityCurve*plies) * plies
	if n.improving {
		margin -= reverseFutilityImproving + 2*reverseFutilityCurve*plies
	}
	margin = max(margin, reverseFutilityLeast) + n.doubt*reverseFutilityDoubt/100
	if w.frame(n.ply).threats.winMaterial(&w.position) {
		margin += reverseFutilityThreat
	} else {
		margin -= reverseFutilityCalm
	}
	if n.depth <= reverseFutilityDepth && !n.wasPV && !n.estimate.isMate() && n.estimate-margin >= n.beta {
		return n.beta + (n.estimate-n.beta)*reverseFutilityKept/100, true
	}
	if score, ok := w.nullMove(n); ok {
		return score, true
	}
	return w.probCut(n)
}

// nullMove cuts a node whose side could pass and still be ahead. That fails in
// zugzwang, so it needs a piece and a choice of moves, and deep cuts are verified by real moves.
func (w *worker) nullMove(n *node) (Score, bool) {
	p := &w.position
	if !n.cut || n.depth < nullDepth || n.estimate < n.beta || n.ply < w.nullFrom ||
		w.frame(n.ply).eval < n.beta+nullLead-nullLeadStep*Score(n.depth) ||
		w.frame(n.ply-1).move == movegen.NoMove || !hasPieces(p, p.Side()) ||
		p.ByColour(p.Side()).Count() <= nullMen && p.CountMoves() < nullMoves {
		return 0, false
	}
	depth := n.depth - (nullReduction+n.depth*nullReductionStep)/onePly - int(min((n.estimate-n.beta)/nullLeadPerPly, nullMostLeadPlies))
	undo := w.pass(n.ply)
	score := -w.search(-n.beta, -n.alpha, depth, n.ply+1, !n.cut)
	w.unpass(undo)
	if score < n.beta {
		return 0, false
	}
	if score.isMate() {
		score = n.beta
	}
	if n.depth < nullVerifyDepth || w.nullFrom > 0 {
		return score, true
	}
	w.nullFrom = n.ply + 1 + depth*3/4
	verified := w.search(n.alpha, n.beta, depth, n.ply, false)
	w.nullFrom = 0
	return score, verified >= n.beta
}

// probCut cuts a node where a capture beats beta by a wide margin in a much shallower search.
func (w *worker) probCut(n *node) (Score, bool) {
	raised, depth := n.beta+probCutMargin, n.depth-4
	if n.improving {
		raised -= probCutImproving
	}
	if n.depth < probCutDepth || raised.isMate() || n.entry.Depth() > depth && n.storedScore < raised {
		return 0, false
	}
	f := w.frame(n.ply)
	picker := &f.pickers[0]
	picker.start(noisyOrNone(n.storedMove), movegen.NoMove, noisyOnly)
	for m := picker.next(w, n.ply); m != movegen.NoMove && !w.stopped; m = picker.next(w, n.ply) {
		if !exchangeAtLeast(&w.position, m, int(raised-f.eval)) {
			continue
		}
		undo := w.play(m, n.ply)
		score := -w.quiesce(-raised, 1-raised, n.ply+1, noisyOnly)
		if score >= raised {
			score = -w.search(-raised, 1-raised, depth, n.ply+1, !n.cut)
		}
		w.takeBack(m, undo)
		if w.stopped {
			return drawScore, true
		}
		if score >= raised {
			w.store(n, m, score, depth+1, table.Lower)
			return score, true
		}
	}
	return 0, false
}

func noisyOrNone(m movegen.Move) movegen.Move {
	if m.IsQuiet() {
		return movegen.NoMove
	}
	return m
}
