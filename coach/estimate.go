package coach

import (
	"github.com/pupil-chess/pupil/coach/internal/estimate"
	"github.com/pupil-chess/pupil/search"
)

// Estimate returns the word that the predicate estimate has for a side with
// this score: hopeless, losing, worse, equal, better, winning or won.
func Estimate(score search.Score) string {
	return estimate.Words[estimate.Band(estimate.Lead(int(score)))]
}
