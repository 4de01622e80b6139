package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/pupil-chess/pupil/movegen"
)

// deepen searches one ply deeper at a time, and returns the last whole answer.
func (w *worker) deepen() Result {
	defer w.publishNodes()
	last := maxPly - 1
	if w.job.Depth > 0 {
		last = min(last, w.job.Depth)
	}
	wanted := max(1, min(w.job.Variants, len(w.candidates)))
	var result Result
	var pace pace
	for w.rootDepth = 1; w.rootDepth <= last; w.rootDepth++ {
		next, ok := w.iterate(wanted)
		if !ok {
			break
		}
		sameMove := result.Depth > 0 && next.choice() == result.choice()
		// A move that was still failing high has no line yet, so its last one says more.
		if best := next.Variants[0]; w.stopped && sameMove && len(best.Line) == 1 && !best.Score.isMate() {
			break
		}
		if result = next; w.stopped {
			break
		}
		if !w.main {
			continue
		}
		if w.job.Progress != nil {
			w.job.Progress(w.withTotals(result))
		}
		if w.settled(&pace, result, sameMove) {
			break
		}
	}
	if result.Variants == nil {
		return w.glance(wanted)
	}
	return result
}

// choice returns the move that the result is in favour of.
func (r *Result) choice() movegen.Move {
	if r.Rival != nil {
		return r.Rival.Move
	}
	return r.Variants[0].Move
}

// iterate searches to rootDepth. An iteration that was cut short is used only
// where it has one score, since scores from two depths can't be compared.
func (w *worker) iterate(wanted int) (Result, bool) {
	for _, moves := range [2][]rootMove{w.candidates, w.rivals} {
		for i := range moves {
			moves[i].previous = moves[i].rank
		}
	}
	hardestFirst(w.candidates[wanted:])
	hardestFirst(w.rivals[min(1, len(w.rivals)):])
	for i := range wanted {
		found := w.findBest(w.candidates[i:], -infinity)
		if w.stopped {
			usable := found && wanted == 1 && len(w.rivals) == 0
			return Result{Variants: []Variant{w.candidates[0].Variant}, Depth: w.rootDepth - 1}, usable
		}
	}
	result := Result{Variants: bestVariants(w.candidates[:wanted], wanted), Depth: w.rootDepth}
	if len(w.rivals) > 0 {
		if floor := rivalFloor(result.Variants[0].Score, w.job.Margin); floor < mateScore && w.findBest(w.rivals, floor) {
			rival := w.rivals[0].Variant
			result.Rival = &rival
		}
	}
	return result, !w.stopped
}

// hardestFirst orders refuted moves by the nodes that it took, since the hardest is the likeliest to turn out best.
func hardestFirst(moves []rootMove) {
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.nodes, a.nodes) })
}

// bestVariants sorts the moves by rank, and returns the first few.
func bestVariants(moves []rootMove, wanted int) []Variant {
	slices.SortStableFunc(moves, func(a, b rootMove) int { return cmp.Compare(b.rank, a.rank) })
	variants := make([]Variant, wanted)
	for i := range variants {
		variants[i] = moves[i].Variant
	}
	return variants
}

// rivalFloor returns the score that a rival must exceed. Any mate given or escaped
// does, whatever the margin; a quicker or a later mate does not.
func rivalFloor(best, margin Score) Score {
	switch {
	case best >= mateBound:
		return mateScore
	case best <= -mateBound:
		return -mateBound
	}
	return shift(best, max(0, min(margin, 2*mateScore)))
}

// glance ranks the candidates by evaluation alone, for when not even one ply could be searched.
func (w *worker) glance(wanted int) Result {
	for i := range w.candidates {
		move := &w.candidates[i]
		undo := w.play(move.Move, 0)
		switch {
		case w.position.HasMoves():
			move.Score = -w.evaluate()
		case w.position.InCheck():
			move.Score = MateIn(1)
		default:
			move.Score = drawScore
		}
		w.takeBack(move.Move, undo)
		move.rank, move.Line = shift(move.Score, move.bonus), []movegen.Move{move.Move}
	}
	return Result{Variants: bestVariants(w.candidates, wanted)}
}

// settled reports whether to stop after this iteration.
func (w *worker) settled(pace *pace, result Result, sameMove bool) bool {
	if w.poll(); w.stopped || w.job.expired() || w.job.Nodes > 0 && w.nodes >= w.job.Nodes {
		return true
	}
	best := &w.candidates[0]
	if result.Rival != nil {
		best = &w.rivals[0]
	}
	scale := pace.scale(sameMove, best.Score, float64(best.nodes)/float64(w.nodes))
	spent, timed := w.job.spent()
	if !timed {
		return false
	}
	// Pruning can hide a quicker mate, so look well past the one found.
	if moves, ok := best.Score.Mate(); ok && len(result.Variants) == 1 && w.rootDepth >= 4*max(moves, -moves)+mateSlack {
		return true
	}
	if len(w.candidates)+len(w.rivals) == 1 {
		scale = onlyMoveShare
	}
	return w.job.Clock != nil && spent >= time.Duration(scale*float64(w.job.usual))
}

func (w *worker) withTotals(result Result) Result {
	result.Nodes, result.SelDepth = w.publishNodes(), w.selDepth
	result.Time, result.Hashfull = time.Since(w.job.start), w.table.Fullness()
	return result
}
