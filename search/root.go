package search

import (
	"slices"

	"github.com/pupil-chess/pupil/movegen"
)

// maxBonus keeps a score plus its bonus short of a mate.
const maxBonus Score = 10000

// rootMove is a move at the root. There, windows and ordering go by its rank: the score plus the bonus.
type rootMove struct {
	Variant
	bonus Score // for a rival, less its handicap
	rival bool
	// extension is the plies by which it is searched deeper than the others.
	extension int
	// rank is -infinity unless the move has raised alpha in the current window.
	rank     Score
	previous Score // its rank in the last iteration
	nodes    uint64
}

// shift adds a bonus to any score but a mate.
func shift(score, bonus Score) Score {
	if score.isMate() {
		return score
	}
	return max(1-mateBound, min(score+bonus, mateBound-1))
}

// rootMoves lists the candidates and the rivals together, noisy moves first. With
// no margin and no bonus, that is the list of a search that has no rivals.
func rootMoves(p *movegen.Position, limits *Limits) []rootMove {
	var noisy, quiet movegen.MoveList
	p.GenerateNoisy(&noisy)
	p.GenerateQuiet(&quiet)
	all := !slices.ContainsFunc(limits.Moves, p.IsLegal)
	moves, least := make([]rootMove, 0, len(noisy.Slice())+len(quiet.Slice())), maxBonus
	for _, m := range append(noisy.Slice(), quiet.Slice()...) {
		bonus := max(-maxBonus, min(limits.Bonus[m], maxBonus))
		move := rootMove{Variant: Variant{Move: m}, bonus: bonus, rank: -infinity, previous: -infinity}
		switch {
		case all || slices.Contains(limits.Moves, m):
			moves, least = append(moves, move), min(least, bonus)
		case slices.Contains(limits.Rivals, m):
			move.rival, move.bonus = true, min(bonus, 0)-handicap(limits.Margin)
			moves = append(moves, move)
		}
	}
	// Rivals are measured against a score, so what all candidates get is no bonus.
	for i := range moves {
		if !moves[i].rival {
			moves[i].bonus -= least
		}
	}
	return moves
}

// findBest brings the best of moves to the front with its exact score, and
// reports whether its rank is above floor. If the search is stopped first, it
// reports whether the front move has been shown the best so far.
func (w *worker) findBest(moves []rootMove, floor Score) bool {
	alpha, beta, width := floor, infinity, aspirationWidth
	if guess := max(moves[0].previous, floor); w.rootDepth >= aspirationDepth && !guess.isMate() {
		width += guess * guess / aspirationGrowth
		alpha, beta = max(floor, guess-width), min(guess+width, infinity)
	}
	for depth := w.rootDepth; ; width += width / 2 {
		best := w.searchRoot(moves, alpha, beta, depth)
		switch {
		case w.stopped:
			return best > alpha || depth < w.rootDepth
		case best <= alpha && alpha == floor:
			return false
		case best <= alpha:
			alpha, beta, depth = max(floor, best-width), (alpha+beta+1)/2, w.rootDepth
		case best >= beta:
			// A move that fails high will be played anyway, so its score need not be as deep.
			beta, depth = min(best+width, infinity), max(depth-1, w.rootDepth-3, 1)
		default:
			return true
		}
	}
}

// searchRoot is principal-variation search over ranks. It returns the best, and
// leaves the moves that raised alpha in front, the latest first.
func (w *worker) searchRoot(moves []rootMove, alpha, beta Score, depth int) Score {
	best := -infinity
	for i := range moves {
		moves[i].rank = -infinity
	}
	for i := range moves {
		move := &moves[i]
		before := w.nodes
		score := w.searchRootMove(move, i, shift(alpha, -move.bonus), shift(beta, -move.bonus), depth)
		move.nodes += w.nodes - before
		if w.stopped {
			break
		}
		rank := shift(score, move.bonus)
		best = max(best, rank)
		if rank <= alpha {
			continue
		}
		w.extendPV(0, move.Move)
		root := w.frame(0)
		move.rank, move.Score, move.Line = rank, score, slices.Clone(root.pv[:root.pvLength])
		toFront(moves, i)
		if alpha = rank; rank >= beta {
			break
		}
	}
	return best
}

func (w *worker) searchRootMove(move *rootMove, index int, alpha, beta Score, depth int) Score {
	m := move.Move
	depth = max(depth+move.extension, 1)
	undo := w.play(m, 0)
	defer w.takeBack(m, undo)
	if index > 0 {
		reduced := depth - 1
		if index > 2 && depth > 2 && m.IsQuiet() && move.extension <= 0 {
			reduced -= min(max(0, lateReduction(depth, index+1)-rootRelief)/onePly, depth-2)
		}
		score := -w.search(-alpha-1, -alpha, reduced, 1, true)
		if score > alpha && reduced < depth-1 {
			score = -w.search(-alpha-1, -alpha, depth-1, 1, true)
		}
		if score <= alpha {
			return score
		}
	}
	// The window must be wider than null, or the line would not be recorded.
	return -w.search(-max(beta, alpha+2), -alpha, depth-1, 1, false)
}
