package search

import "github.com/pupil-chess/pupil/movegen"

// prunes reports whether a move is too unlikely to matter, and may give up on all quiet ones.
func (w *worker) prunes(n *node, picker *picker, m movegen.Move, count, rating int) bool {
	p := &w.position
	if !n.pv && count >= lateMoveLimit(n.depth, n.improving) {
		picker.skipQuiets = true
	}
	if !m.IsQuiet() {
		return w.futileCapture(n, m, count, rating) ||
			picker.stage == badNoisyStage && losesTooMuch(p, m, n.depth, rating/noisyExchangeHistory) && (n.depth < sacrificeDepth || !p.GivesCheck(m))
	}
	if p.GivesCheck(m) {
		return losesTooMuch(p, m, n.depth, 0)
	}
	if n.depth <= historyPruneDepth && rating < -historyPruneStep*n.depth {
		return true
	}
	depth := max(0, n.reducedDepth(count)+rating/pruneHistoryPerPly)
	if w.futile(n, depth) {
		// The killer comes before the checks, so its futility says nothing of them.
		picker.skipQuiets = picker.skipQuiets || picker.stage == quietStage
		return true
	}
	return depth <= exchangeDepth && !exchangeAtLeast(p, m, -quietExchangeStep*depth*depth)
}

// losesTooMuch reports whether a capture or a check gives up more than so deep a search could win back, and some slack.
func losesTooMuch(p *movegen.Position, m movegen.Move, depth, slack int) bool {
	return depth <= exchangeDepth && !exchangeAtLeast(p, m, -noisyExchangeStep*depth-slack)
}

// futile reports whether a quiet move, searched so deep, has no hope of reaching alpha.
func (w *worker) futile(n *node, depth int) bool {
	return !n.inCheck && depth <= futilityDepth && w.frame(n.ply).eval+futilityBase+futilityStep*Score(depth) <= n.alpha
}

// futileCapture reports whether a capture has no hope of reaching alpha, even if it is not taken back.
func (w *worker) futileCapture(n *node, m movegen.Move, count, rating int) bool {
	if n.inCheck || n.depth >= futilityDepth || m.Promotion() != movegen.NoKind {
		return false
	}
	p, depth := &w.position, max(0, n.reducedDepth(count))
	gain := Score(p.Captured(m).Value() + rating/noisyFutilityHistory)
	return w.frame(n.ply).eval+gain+noisyFutilityBase+noisyFutilityStep*Score(depth) <= n.alpha && !p.GivesCheck(m)
}

// lateMoveLimit returns how many moves a node tries before it skips the quiet ones.
func lateMoveLimit(depth int, improving bool) int {
	if improving {
		return lateMoveBase + depth*depth
	}
	return (lateMoveBase + depth*depth) / 2
}
