package search

import "github.com/pupil-chess/pupil/movegen"

// Evaluate returns a position's static score for the side to move, with no search.
func Evaluate(p *movegen.Position) Score {
	if score, ok := evaluateEnding(p); ok {
		return score
	}
	return sumSquares(p).score(p)
}

func (w *worker) evaluate() Score {
	if score, ok := evaluateEnding(&w.position); ok {
		return score
	}
	return w.evaluator.stack[w.evaluator.top].score(&w.position)
}
