// Package stats turns results into figures with honest error bars: Elo from
// colour-swapped pairs of games, the sequential test that stops a match, and
// intervals for means and shares. It knows no chess.
package stats

import (
	"fmt"
	"math"
)

const (
	tail = 0.025             // what a 95% interval leaves out on each side
	z95  = 1.959963984540054 // the normal quantile at 1 - tail
)

// Pairs counts pairs of games by the half points that one player took from
// them: index 0 is two losses and index 4 two wins. A pair is the unit because
// its games share an opening, and so are not independent.
type Pairs [5]int

// Count returns the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// moments returns the mean score of a pair, from 0 to 1, and the sum of
// squared deviations from it. There must be a pair.
func (p Pairs) moments() (mean, squares float64) {
	for halves, count := range p {
		mean += float64(count*halves) / 4
	}
	mean /= float64(p.Count())
	for halves, count := range p {
		d := float64(halves)/4 - mean
		squares += float64(count) * d * d
	}
	return mean, squares
}

// Bound says that a result limits the rating on one side only.
type Bound string

// The kinds of one-sided result.
const (
	AtLeast Bound = "lower" // every game won
	AtMost  Bound = "upper" // every game lost
)

// Elo is a difference in logistic Elo with its 95% interval. Every field is
// finite. After a clean sweep Bound names the end that was measured; Value and
// the other end then only mark what so many games could have told apart.
type Elo struct {
	Value float64 `json:"elo"`
	Low   float64 `json:"elo_low"`
	High  float64 `json:"elo_high"`
	Bound Bound   `json:"elo_bound,omitempty"`
}

// String gives "+35 [+12, +58]", "> +277" after a sweep, or "unknown" if both ends are open.
func (e Elo) String() string {
	switch e.Bound {
	case AtLeast:
		return "> " + signed(e.Low)
	case AtMost:
		return "< " + signed(e.High)
	}
	if e.Low <= -OpenEnd && e.High >= OpenEnd {
		return "unknown"
	}
	return fmt.Sprintf("%s [%s, %s]", signed(e.Value), signed(e.Low), signed(e.High))
}

func signed(elo float64) string {
	if n := int(math.Round(elo)); n != 0 {
		return fmt.Sprintf("%+d", n)
	}
	return "0"
}

// Elo estimates the rating difference. The interval is the usual pentanomial
// one, mended where that fails: in a sweep, a run of draws or a very short match.
func (p Pairs) Elo() Elo {
	n := float64(p.Count())
	if n == 0 {
		return Elo{Low: EloOf(tail / 4), High: EloOf(1 - tail/4)}
	}
	mean, squares := p.moments()
	margin := z95 * math.Sqrt(squares) / n

	// The sample's variance is blind to results that never came up, yet this
	// share of all games could be such results. For a sweep that is exactly
	// the Clopper-Pearson bound.
	unseen := 1 - math.Pow(tail, 1/(2*n))
	low := min(mean-margin, mean*(1-unseen))
	high := max(mean+margin, mean*(1-unseen)+unseen)

	// One half point is the least that the match can register. Nothing is
	// known of scores so lopsided that it would hardly ever be dropped.
	step := 1 / (4 * n)
	within := func(score, edge float64) float64 { return EloOf(min(max(score, edge), 1-edge)) }
	e := Elo{Value: within(mean, step/2), Low: within(low, step*tail), High: within(high, step*tail)}
	switch p.Count() {
	case p[4]:
		e.Bound = AtLeast
	case p[0]:
		e.Bound = AtMost
	}
	return e
}

// EloOf returns the rating difference at which a player expects this score,
// which lies strictly between 0 and 1.
func EloOf(score float64) float64 { return 400 * math.Log10(score/(1-score)) }

// ScoreOf is the inverse of EloOf.
func ScoreOf(elo float64) float64 { return 1 / (1 + math.Pow(10, -elo/400)) }
