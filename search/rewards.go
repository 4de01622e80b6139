package search

import "github.com/pupil-chess/pupil/movegen"

func historyBonus(depth int) int { return min(bonusStep*depth+bonusBase, bonusMost) }
func historyMalus(depth int) int { return min(malusStep*depth+malusBase, malusMost) }

// rewardBest credits a node's best move, and debits those tried before it.
func (w *worker) rewardBest(best movegen.Move, tried []movegen.Move, depth, ply int) {
	p, rater, bonus, malus := &w.position, w.quietRater(ply), historyBonus(depth), historyMalus(depth)
	if best.IsQuiet() {
		w.frame(ply).killer = best
		rater.teach(p, best, bonus)
	} else {
		w.history.noisyCounter(p, best).add(bonus * noisyBonusPercent / 100)
	}
	for _, m := range tried {
		malus -= malus / malusFading
		if !m.IsQuiet() {
			w.history.noisyCounter(p, m).add(-malus)
		} else if best.IsQuiet() {
			rater.teach(p, m, -malus)
		}
	}
}

// rewardStoredCutoff credits a refutation from the table, and debits the last move if that was thought well of.
func (w *worker) rewardStoredCutoff(m movegen.Move, depth, ply int) {
	if m.IsQuiet() {
		w.continuations(ply).teach(pieceTo(&w.position, m), historyBonus(depth)*storedBonusPercent/100)
	}
	if last := w.lastQuiet(ply); last != nil && last.count <= earlyMoves {
		w.continuations(ply-1).teach(last.pieceTo, -historyMalus(depth)*storedMalusPercent/100)
	}
}

// rewardRefuter credits the last move for a node that failed low: the more, the less that was expected.
func (w *worker) rewardRefuter(n *node, best Score) {
	last := w.lastQuiet(n.ply)
	if last == nil {
		return
	}
	share := refuterPercent
	if n.cut || n.pv {
		share += refuterUnexpected
	}
	if last.count > 2*earlyMoves {
		share += refuterLate
	}
	if !n.inCheck && best <= w.frame(n.ply).eval-refuterMargin {
		share += refuterSurprise
	}
	bonus := historyBonus(n.depth) * share / 100
	w.rewardLastMove(n.ply, bonus)
	w.continuations(n.ply-1).teach(last.pieceTo, bonus*refuterContinuationPercent/100)
}

// rewardLastMove credits the opponent's move that led to the node at ply, if it was quiet.
func (w *worker) rewardLastMove(ply, bonus int) {
	if last := w.lastQuiet(ply); last != nil {
		w.history.quiet[w.position.Side().Other()&1].counter(last.threats.all, last.move).add(bonus)
	}
}

// lastQuiet returns the frame before ply's, or nil unless it played a quiet move. The root keeps no histories.
func (w *worker) lastQuiet(ply int) *frame {
	if last := w.frame(ply - 1); ply > 1 && last.move != movegen.NoMove && last.move.IsQuiet() {
		return last
	}
	return nil
}
