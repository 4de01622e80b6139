package search

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue"
)

// networkBound keeps the network's scores below those of the endings that are known wins.
const networkBound = wonEnding - 1000

// spareEvaluators is not a sync.Pool, which may drop them: rules call Evaluate, and must not allocate.
var spareEvaluators = make(chan *nnue.Evaluator, MaxThreads)

// Evaluate returns a position's static score for the side to move, by the built-in network and with no search.
func Evaluate(p *movegen.Position) Score {
	var e *nnue.Evaluator
	select {
	case e = <-spareEvaluators:
	default:
		e = nnue.Default().NewEvaluator(0)
	}
	e.Reset(p)
	score := evaluate(e, p)
	select {
	case spareEvaluators <- e:
	default:
	}
	return score
}

func evaluate(e *nnue.Evaluator, p *movegen.Position) Score {
	if score, ok := evaluateEnding(p); ok {
		return score
	}
	return max(-networkBound, min(Score(e.Evaluate(p)), networkBound))
}

func (w *worker) evaluate() Score { return evaluate(w.evaluator, &w.position) }
