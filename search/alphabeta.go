package search

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/table"
)

// node is what the steps of one call of search share.
type node struct {
	alpha, beta Score
	depth, ply  int
	pv          bool // the window is open, so the score and the line matter
	cut         bool // a refutation is expected
	wasPV       bool // this or an earlier search had it on a principal variation
	inCheck     bool
	improving   bool // the evaluation has risen since the mover's last turn
	// private means that the score is not the position's own, because moves are
	// excluded or filtered, so that it neither comes from the table nor enters it.
	private bool

	entry       table.Entry
	storedMove  movegen.Move
	storedScore Score
	rawEval     Score
	doubt       Score // the size of the evaluation's correction: large where the network misjudges
	raises      int   // moves that have raised alpha
	estimate    Score // the evaluation, or the stored score where that is better informed
}

// search returns the position's score if it lies inside the window, and else a
// bound beyond it. Once the worker is stopped the score means nothing.
func (w *worker) search(alpha, beta Score, depth, ply int, cut bool) Score {
	// 1. An endgame table may know the score. At the horizon, play out the captures and checks.
	if w.job.tables != nil {
		if score, ok := w.askTables(alpha, beta, depth, ply, cut); ok {
			return score
		}
	}
	if depth <= 0 {
		return w.quiesce(alpha, beta, ply, noisyAndChecks)
	}
	p, f := &w.position, w.frame(ply)
	var n node // a literal would be built aside and copied, which stalls the processor
	n.depth, n.ply, n.pv, n.cut, n.inCheck = min(depth, maxPly-1), ply, beta-alpha > 1, cut, p.InCheck()
	f.pvLength = 0

	// 2. End at a draw, or where no mate could be quicker than one already found.
	if w.stopped || w.drawn(ply) || beta <= drawScore && w.canRepeat(ply) {
		return drawScore
	}
	if ply >= maxPly-1 {
		return w.evaluate()
	}
	n.alpha, n.beta = max(alpha, matedAt(ply)), min(beta, -matedAt(ply+1))
	if n.alpha >= n.beta {
		return n.alpha
	}

	// 3. Ask the table. Near the fifty-move limit its scores, which ignore the clock, mislead.
	n.private = f.excluded != movegen.NoMove || ply < w.guidedPlies
	correction := w.correction(ply)
	n.entry = w.table.Probe(w.hash())
	n.storedScore, n.wasPV = fromTable(n.entry, ply), n.pv || n.entry.PV()
	if n.answered() && p.HalfmoveClock() < 90 {
		if m := n.entry.Move(); n.storedScore >= n.beta && m != movegen.NoMove {
			w.rewardStoredCutoff(m, depth, ply)
		}
		return n.storedScore
	}
	if m := n.entry.Move(); m != movegen.NoMove && p.IsLegal(m) {
		n.storedMove = m
	}

	// 4. Evaluate, and try to settle the node without searching its moves.
	w.assess(&n, correction)
	n.depth += w.hindsight(&n)
	w.frame(ply+1).killer, w.frame(ply+2).cutoffs = movegen.NoMove, 0
	f.doubles = w.frame(ply - 1).doubles
	f.threats.find(p, p.Side().Other())
	if !n.pv && !n.inCheck && !n.private {
		if score, ok := w.shortcut(&n); ok {
			return score
		}
	}

	// 5. A node that was never worth a stored move is searched less deeply.
	if n.depth >= internalReductionDepth && n.storedMove == movegen.NoMove && (n.pv || n.cut) {
		n.depth--
	}

	// 6. Search the moves, and remember the outcome.
	best, bestMove := w.searchMoves(&n)
	if !w.stopped && !n.private {
		w.remember(&n, best, bestMove)
	}
	return best
}

// answered reports whether the stored score settles the node. A refutation must be a ply deeper than asked.
func (n *node) answered() bool {
	return !n.pv && !n.private && bounds(n.entry, n.storedScore, n.beta) &&
		(n.entry.Depth() > n.depth || n.entry.Depth() == n.depth && n.storedScore < n.beta)
}

// assess fills in the node's evaluations.
func (w *worker) assess(n *node, correction Score) {
	f := w.frame(n.ply)
	if n.inCheck {
		n.rawEval, n.estimate, f.eval = noScore, noScore, noScore
		return
	}
	if n.rawEval = Score(n.entry.Eval()); n.entry == 0 || n.rawEval == noScore {
		n.rawEval = w.evaluate()
	}
	f.eval = corrected(&w.position, n.rawEval, correction)
	n.estimate, n.doubt = f.eval, max(correction, -correction)
	if bounds(n.entry, n.storedScore, f.eval) {
		n.estimate = n.storedScore
	}
	earlier := w.frame(n.ply - 2).eval
	if earlier == noScore {
		earlier = w.frame(n.ply - 4).eval
	}
	n.improving = earlier == noScore || f.eval > earlier || f.eval >= n.beta+improvingLead

	// What the last move did to the evaluation is a first hint of its worth.
	if before := w.frame(n.ply - 1).eval; before != noScore && f.excluded == movegen.NoMove {
		w.rewardLastMove(n.ply, max(hintLeast, min(hintBase-hintStep*int(before+f.eval), hintMost)))
	}
}

// hindsight returns the plies by which to amend the last move's reduction, now that its effect on the evaluation is known.
func (w *worker) hindsight(n *node) int {
	f, last := w.frame(n.ply), w.frame(n.ply-1)
	switch loss := f.eval + last.eval; {
	case last.reduced <= 0 || f.excluded != movegen.NoMove || n.inCheck || last.eval == noScore:
	case last.reduced >= hindsightPlies && loss < 0:
		return 1
	case n.depth > 1 && loss > hindsightLoss:
		return -1
	}
	return 0
}

func (w *worker) remember(n *node, best Score, bestMove movegen.Move) {
	bound := table.Exact
	switch {
	case best >= n.beta:
		bound = table.Lower
	case bestMove == movegen.NoMove:
		bound = table.Upper
		w.rewardRefuter(n, best)
	}
	w.store(n, bestMove, best, n.depth, bound)

	// A capture's gain is no error of the evaluation, and a bound shows one only on its own side.
	eval := w.frame(n.ply).eval
	if !n.inCheck && bestMove.IsQuiet() && !best.isMate() &&
		(best > eval && bound != table.Upper || best < eval && bound != table.Lower) {
		w.learnCorrection(best-eval, n.depth, n.ply)
	}
}

func (w *worker) store(n *node, m movegen.Move, score Score, depth int, bound table.Bound) {
	w.table.Store(w.hash(), table.Pack(m, toTable(score, n.ply), int32(n.rawEval), depth, bound, n.wasPV))
}
