package search

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/table"
)

// quiesce searches past the horizon until the position is calm: the mover may
// stand on the evaluation or try the moves in scope, and must answer a check.
// Quiet checks are in scope only at the first ply, or there would be no end.
func (w *worker) quiesce(alpha, beta Score, ply int, scope scope) Score {
	p, f := &w.position, w.frame(ply)
	f.pvLength, w.selDepth = 0, max(w.selDepth, ply)
	if w.stopped || w.drawn(ply) || beta <= drawScore && w.canRepeat(ply) {
		return drawScore
	}
	if ply >= maxPly-1 {
		return w.evaluate()
	}
	pv, inCheck := beta-alpha > 1, p.InCheck()
	best, raw, eval := matedAt(ply), noScore, noScore
	if !inCheck {
		// The table seldom knows these nodes, so the wait for its entry is spent on evaluating.
		correction := w.correction(ply)
		raw = w.evaluate()
		eval = corrected(&w.position, raw, correction)
	}
	entry := w.table.Probe(w.hash())
	stored := fromTable(entry, ply)
	if !pv && bounds(entry, stored, beta) && p.HalfmoveClock() < 90 {
		return stored
	}

	if !inCheck {
		// Stalemate is looked for only where it is likely, since that means counting the moves.
		if !hasPieces(p, p.Side()) && !p.HasMoves() {
			return drawScore
		}
		if best = eval; bounds(entry, stored, eval) && !stored.isMate() {
			best = stored
		}
		if best >= beta {
			if best = halfway(best, beta); entry == 0 {
				w.table.Store(w.hash(), table.Pack(movegen.NoMove, int32(best), int32(raw), 0, table.Lower, false))
			}
			return best
		}
		alpha = max(alpha, best)
	}

	first := noisyOrNone(entry.Move())
	if first != movegen.NoMove && !p.IsLegal(first) {
		first = movegen.NoMove
	}
	picker := &f.pickers[1]
	if inCheck {
		scope = allMoves
	}
	picker.start(first, movegen.NoMove, scope)
	f.threats = threats{}
	bestMove, count, recapture := movegen.NoMove, 0, w.frame(ply-1).move.To()
	for m := picker.next(w, ply); m != movegen.NoMove; m = picker.next(w, ply) {
		if best > -mateBound {
			// A king with no pieces tries every square, since often just one holds the draw.
			if inCheck && m.IsQuiet() && count >= horizonEvasions && hasPieces(p, p.Side()) {
				break
			}
			if !inCheck && m.IsCapture() && m.To() != recapture && m.Promotion() == movegen.NoKind {
				hope := eval + horizonFutility + Score(p.Captured(m).Value())*5/4
				if (count >= horizonMoves || hope <= alpha) && !p.GivesCheck(m) {
					best = max(best, min(hope, alpha))
					continue
				}
			}
		}
		w.prefetch(m)
		// A losing move is tried only to escape mate, and must not use up the turn of a sound one.
		if !isUnderpromotion(m) && exchangeAtLeast(p, m, 0) {
			count++
		} else if best > -mateBound {
			continue
		}
		undo := w.play(m, ply)
		score := -w.quiesce(-beta, -alpha, ply+1, noisyOnly)
		w.takeBack(m, undo)
		if w.stopped {
			return drawScore
		}
		if best = max(best, score); score > alpha {
			bestMove, alpha = m, score
			if pv {
				w.extendPV(ply, m)
			}
			if score >= beta {
				if !m.IsQuiet() {
					w.history.noisyCounter(p, m).add(horizonBonus)
				}
				break
			}
		}
	}

	bound := table.Upper
	if best >= beta {
		best, bound = halfway(best, beta), table.Lower
	}
	w.table.Store(w.hash(), table.Pack(bestMove, toTable(best, ply), int32(raw), 0, bound, entry.PV()))
	return best
}

// halfway halves a score's lead over beta, since no real search has confirmed it.
func halfway(score, beta Score) Score {
	if score.isMate() || beta.isMate() {
		return score
	}
	return beta + (score-beta)/2
}
