package search

import (
	"slices"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/table"
)

// searchMoves returns a node's score, and its best move if that raised alpha.
func (w *worker) searchMoves(n *node) (best Score, bestMove movegen.Move) {
	p, f := &w.position, w.frame(n.ply)
	picker, excluded := &f.pickers[0], f.excluded
	if excluded != movegen.NoMove {
		picker = &f.pickers[1]
	}
	picker.start(n.storedMove, f.killer, allMoves)
	var allowed []movegen.Move
	extends := false
	if n.ply < w.guidedPlies && n.ply%2 == 0 {
		allowed, extends = w.askGuide(n.ply), w.job.Extend != nil
	}
	mayPrune := !extends && hasPieces(p, p.Side())
	var triedBuffer [32]movegen.Move
	tried, count := triedBuffer[:0], 0

	best = -infinity
	for m := picker.next(w, n.ply); m != movegen.NoMove; m = picker.next(w, n.ply) {
		if w.stopped {
			return drawScore, movegen.NoMove
		}
		if m == excluded || allowed != nil && !slices.Contains(allowed, m) {
			continue
		}
		count++
		w.prefetch(m)
		var rating int
		if m.IsQuiet() {
			rating = w.quietRater(n.ply).rate(p, m)
		} else {
			rating = int(*w.history.noisyCounter(p, m))
		}
		// Nothing is pruned until some move is known not to be mated.
		if mayPrune && best > -mateBound && w.prunes(n, picker, m, count, rating) {
			// An unsearched quiet move may well keep the evaluation, so claim no bound below it.
			// A singular search does, since the size of the gap is what it asks for.
			if m.IsQuiet() && !n.inCheck && excluded == movegen.NoMove {
				best = max(best, min(f.eval, n.alpha))
			}
			continue
		}

		extension := 0
		if m == n.storedMove && n.maybeSingular() && n.ply < 2*w.rootDepth {
			var refuted Score
			if extension, refuted = w.singularExtension(n); refuted != noScore || w.stopped {
				return refuted, movegen.NoMove
			}
			if extension > 1 {
				f.doubles++
				// Where one move stands out by far, the others get a ply more to disprove that.
				if n.depth < deepenSingularDepth {
					n.depth, extension = n.depth+1, extension-1
				}
			}
		}
		if extends {
			extension += w.guidedExtension(n, m)
		}
		score := w.searchMove(n, m, count, rating, extension)
		if w.stopped {
			return drawScore, movegen.NoMove
		}

		best = max(best, score)
		if score > n.alpha {
			bestMove = m
			if n.pv {
				w.extendPV(n.ply, m)
			}
			if score >= n.beta {
				if m != n.storedMove {
					f.cutoffs++
				}
				w.rewardBest(m, tried, n.depth+w.surprise(n, score), n.ply)
				break
			}
			n.alpha, n.raises = score, n.raises+1
		} else if len(tried) < cap(tried) {
			tried = append(tried, m)
		}
		// Where even a well-rated quiet move would be futile, only the checks are generated.
		if mayPrune && best > -mateBound && picker.stage <= generateQuietStage && w.futile(n, n.reducedDepth(count+1)+1) {
			picker.onlyChecks = true
			best = max(best, min(f.eval, n.alpha))
		}
	}

	if bestMove != movegen.NoMove && best < n.beta {
		w.rewardBest(bestMove, tried, n.depth, n.ply)
	}
	switch {
	case count > 0:
		return best, bestMove
	case excluded != movegen.NoMove:
		return n.alpha, movegen.NoMove
	case n.inCheck:
		return matedAt(n.ply), movegen.NoMove
	}
	return drawScore, movegen.NoMove
}

// surprise returns the plies by which a cutoff counts for more, if it is by far or against the evaluation.
func (w *worker) surprise(n *node, score Score) (plies int) {
	if score > n.beta+surpriseMargin {
		plies++
	}
	if !n.inCheck && w.frame(n.ply).eval <= n.alpha {
		plies++
	}
	return plies
}

// askGuide returns the moves that the guide allows, or nil for all.
func (w *worker) askGuide(ply int) []movegen.Move {
	for i := range ply {
		w.line[i] = w.frame(i).move
	}
	// A guided node is private, so it has no singular search to use the second picker.
	list := &w.frame(ply).pickers[1].quiet
	w.position.Generate(list)
	allowed := w.job.Guide.Filter(&w.position, w.line[:ply], list.Slice())
	w.poll() // a guide can be far slower than a node
	if !slices.ContainsFunc(allowed, w.position.IsLegal) {
		return nil
	}
	// The guide may reuse its own slice further down.
	return append(list.Slice()[:0], allowed...)
}

func (n *node) maybeSingular() bool {
	least := singularDepth
	if n.wasPV {
		least++
	}
	return n.depth >= least && !n.private && n.entry.Depth() >= n.depth-3 &&
		n.entry.Bound()&table.Lower != 0 && !n.storedScore.isMate()
}

// singularExtension searches the node without its stored move. If all others are
// clearly worse, that move is extended. If another beats beta too, the node is
// refuted with the score returned; otherwise that is noScore.
func (w *worker) singularExtension(n *node) (extension int, refuted Score) {
	f := w.frame(n.ply)
	target := n.storedScore - Score(n.depth)*singularStep/64
	f.excluded = n.storedMove
	score := w.search(target-1, target, (n.depth-1)/2, n.ply, n.cut)
	f.excluded = movegen.NoMove
	switch {
	case score < target-tripleMargin && !n.pv && f.doubles < maxDoubles && n.storedMove.IsQuiet():
		return 3, noScore
	case (score < target-doubleMargin && !n.pv || score < target-pvDoubleMargin) && f.doubles < maxDoubles:
		return 2, noScore
	case score < target:
		return 1, noScore
	case target >= n.beta && !n.pv:
		return 0, target
	case n.storedScore >= n.beta:
		return -3, noScore
	case n.cut:
		return -2, noScore
	}
	return 0, noScore
}

// searchMove plays a node's count-th move and returns its score. All but the
// first are expected to fail: they get a null window and less depth, and the
// full search only if they surprise.
func (w *worker) searchMove(n *node, m movegen.Move, count, rating, extension int) Score {
	f, child := w.frame(n.ply), n.ply+1
	undo := w.play(m, n.ply)
	f.count = count
	if extension == 0 && w.position.InCheck() && count == 1 && n.ply < 2*w.rootDepth {
		extension = 1
	}
	depth := n.depth - 1 + extension

	var score Score
	switch {
	case count > 1 && n.depth > 1:
		reduced := max(1, min(depth-w.reduction(n, m, count, rating), depth+1))
		f.reduced = depth - reduced
		score = -w.search(-n.alpha-1, -n.alpha, reduced, child, true)
		f.reduced = 0
		if score > n.alpha && reduced < depth {
			if score > n.alpha+deeperMargin+2*Score(depth) {
				depth++
			} else if score < n.alpha+shallowerMargin {
				depth--
			}
			if reduced < depth {
				score = -w.search(-n.alpha-1, -n.alpha, depth, child, !n.cut)
			}
		}
	case count > 1 || !n.pv:
		score = -w.search(-n.alpha-1, -n.alpha, depth, child, !n.cut)
	}
	if n.pv && (count == 1 || score > n.alpha) {
		// The horizon would not try a quiet move that an earlier search found best.
		if m == n.storedMove && n.entry.Depth() > 1 && w.rootDepth >= storedLineDepth && n.ply < 2*w.rootDepth {
			depth = max(depth, 1)
		}
		score = -w.search(-max(n.beta, n.alpha+2), -n.alpha, depth, child, false)
	}
	f.doubles = w.frame(n.ply - 1).doubles
	w.takeBack(m, undo)
	return score
}
