package search

import "github.com/pupil-chess/pupil/movegen"

// prunes reports whether a move is too unlikely to matter, and may give up on all quiet ones.
func (w *worker) prunes(n *node, picker *picker, m movegen.Move, count, rating int) bool {
	p := &w.position
	if !n.pv && count >= lateMoveLimit(n.depth, n.improving) {
		picker.skipQuiets = true
	}
	if !m.IsQuiet() {
		return picker.stage == badNoisyStage && losesTooMuch(p, m, n.depth) && (n.depth < sacrificeDepth || !p.GivesCheck(m))
	}
	if p.GivesCheck(m) {
		return losesTooMuch(p, m, n.depth)
	}
	if n.depth <= historyPruneDepth && rating < -historyPruneStep*n.depth {
		return true
	}
	depth := max(0, n.depth-lateReduction(n.depth, count)/onePly+rating/quietHistoryPerPly)
	if w.futile(n, depth) {
		// The killer comes before the checks, so its futility says nothing of them.
		picker.skipQuiets = picker.skipQuiets || picker.stage == quietStage
		return true
	}
	return depth <= exchangeDepth && !exchangeAtLeast(p, m, -quietExchangeStep*depth*depth)
}

// losesTooMuch reports whether a capture or a check gives up more than so deep a search could win back.
func losesTooMuch(p *movegen.Position, m movegen.Move, depth int) bool {
	return depth <= exchangeDepth && !exchangeAtLeast(p, m, -noisyExchangeStep*depth)
}

// futile reports whether a quiet move, searched so deep, has no hope of reaching alpha.
func (w *worker) futile(n *node, depth int) bool {
	return !n.inCheck && depth <= futilityDepth && w.frame(n.ply).eval+futilityBase+futilityStep*Score(depth) <= n.alpha
}

// reduction returns the plies to take off a late move, which has been played.
func (w *worker) reduction(n *node, m movegen.Move, count, rating int) int {
	r := lateReduction(n.depth, count)
	if m.IsQuiet() {
		r -= rating * onePly / quietHistoryPerPly
		if !n.storedMove.IsQuiet() {
			r += onePly
		}
	} else {
		r -= onePly + rating*onePly/noisyHistoryPerPly
	}
	if n.cut {
		r += onePly * 3 / 2
	}
	if n.wasPV {
		r -= onePly
	}
	if !n.inCheck {
		// A large correction marks a position that the network misjudges.
		doubt := int(w.frame(n.ply).eval - n.rawEval)
		r -= min(max(doubt, -doubt)*onePly/doubtPerPly, onePly)
	}
	if !n.improving {
		r += onePly / 2
	}
	if w.position.InCheck() {
		r -= onePly
	}
	if w.frame(n.ply+1).cutoffs > 3 {
		r += onePly * 3 / 4
	}
	return r / onePly
}
