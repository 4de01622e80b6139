package search

import (
	"sync"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue"
)

// networkBound keeps the network's scores below those of the endings that are known wins.
const networkBound = wonEnding - 1000

var spareEvaluators = sync.Pool{New: func() any { return nnue.Default().NewEvaluator(0) }}

// Evaluate returns a position's static score for the side to move, by the built-in network and with no search.
func Evaluate(p *movegen.Position) Score {
	e := spareEvaluators.Get().(*nnue.Evaluator)
	defer spareEvaluators.Put(e)
	e.Reset(p)
	return evaluate(e, p)
}

func evaluate(e *nnue.Evaluator, p *movegen.Position) Score {
	if score, ok := evaluateEnding(p); ok {
		return score
	}
	return max(-networkBound, min(Score(e.Evaluate(p)), networkBound))
}

func (w *worker) evaluate() Score { return evaluate(w.evaluator, &w.position) }
