package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	// eloPerLogit converts the fit's natural unit, the log of the odds.
	eloPerLogit = 400 / math.Ln10
	// OpenEnd is the size of a rating limit that the games do not give.
	OpenEnd = 10_000
	// pull draws ratings very weakly towards the anchor's, so that a sweep has a finite fit.
	pull = 1e-5
)

// Meeting is what player A took from player B. Players are numbered from 0.
type Meeting struct {
	A, B  int
	Pairs Pairs
}

// Fit returns the ratings that make all the meetings most likely (the
// Bradley-Terry model), with the anchor's at 0.
func Fit(meetings []Meeting, players, anchor int) []float64 {
	ratings := make([]float64, players)
	maximise(meetings, ratings, anchor, anchor)
	for i := range ratings {
		ratings[i] *= eloPerLogit
	}
	return ratings
}

// Ratings is Fit with 95% profile-likelihood intervals. A player whom only
// sweeps join to the anchor gets a Bound, and OpenEnd at the other end.
func Ratings(meetings []Meeting, players, anchor int) []Elo {
	best := make([]float64, players)
	peak := maximise(meetings, best, anchor, anchor)

	// limit finds how far a rating can move one way, with the others free to follow.
	limit := func(player int, direction float64) float64 {
		trial := slices.Clone(best)
		trial[player] += direction
		maximise(meetings, trial, anchor, player)
		drop := dispersion(meetings, best, trial) * z95 * z95 / 2

		inside, outside := 0.0, math.Inf(1)
		for distance := 1.0; outside-inside > 1e-3 && inside < OpenEnd/eloPerLogit; distance = min(2*distance, (inside+outside)/2) {
			if trial[player] = best[player] + direction*distance; peak-maximise(meetings, trial, anchor, player) < drop {
				inside = distance
			} else {
				outside = distance
			}
		}
		return min(max((best[player]+direction*inside)*eloPerLogit, -OpenEnd), OpenEnd)
	}

	ratings := make([]Elo, players)
	for i := range ratings {
		if i == anchor {
			continue
		}
		e := Elo{Value: best[i] * eloPerLogit, Low: -OpenEnd, High: OpenEnd}
		hasFloor, hasCeiling := scoredOn(meetings, i, anchor), scoredOn(meetings, anchor, i)
		if hasFloor {
			e.Low = limit(i, -1)
		}
		if hasCeiling {
			e.High = limit(i, +1)
		}
		switch {
		case hasFloor && !hasCeiling:
			e.Value, e.Bound = e.Low, AtLeast
		case hasCeiling && !hasFloor:
			e.Value, e.Bound = e.High, AtMost
		}
		ratings[i] = e
	}
	return ratings
}

// scoredOn reports whether a chain of players, each of whom took something from
// the next, leads from one player to another.
func scoredOn(meetings []Meeting, from, to int) bool {
	reached := map[int]bool{from: true}
	for before := 0; before < len(reached); {
		before = len(reached)
		for _, m := range meetings {
			if reached[m.A] && m.Pairs[0] < m.Pairs.Count() {
				reached[m.B] = true
			}
			if reached[m.B] && m.Pairs[4] < m.Pairs.Count() {
				reached[m.A] = true
			}
		}
	}
	return reached[to]
}

// dispersion is how much the pairs scatter around the best fit, as a share of
// what independent games without draws would. It is what makes the intervals
// pentanomial. A meeting counts by how much it is strained when one rating is moved.
func dispersion(meetings []Meeting, best, moved []float64) float64 {
	var seen, expected float64
	for _, m := range meetings {
		lead := best[m.A] - best[m.B]
		p, strain := logistic(lead), moved[m.A]-moved[m.B]-lead
		// Both sums start at 1, so that a meeting of a few pairs stays near the plain model.
		squares := 1.0
		for halves, count := range m.Pairs {
			d := float64(halves)/2 - 2*p
			squares += float64(count) * d * d
		}
		seen += strain * strain * squares
		expected += strain * strain * (1 + float64(2*m.Pairs.Count())*p*(1-p))
	}
	return seen / expected
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// points returns what A and B took.
func (m Meeting) points() (a, b float64) {
	for halves, count := range m.Pairs {
		a += float64(halves*count) / 2
	}
	return a, float64(2*m.Pairs.Count()) - a
}

func logLikelihood(meetings []Meeting, ratings []float64) (sum float64) {
	for _, m := range meetings {
		a, b := m.points()
		lead := ratings[m.A] - ratings[m.B]
		sum += a*math.Log(logistic(lead)) + b*math.Log(logistic(-lead))
	}
	for _, r := range ratings {
		sum -= pull * r * r / 2
	}
	return sum
}

// maximise moves all ratings but two to their best values by Newton's method,
// and returns the log-likelihood there.
func maximise(meetings []Meeting, ratings []float64, held, alsoHeld int) float64 {
	value, trial := logLikelihood(meetings, ratings), make([]float64, len(ratings))
	for {
		step, gain := newtonStep(meetings, ratings, held, alsoHeld), 0.0
		// Far from the top a full step overshoots.
		for size := 1.0; !(gain > 0) && size > 1e-9; size /= 2 {
			for i := range trial {
				trial[i] = ratings[i] + size*step[i]
			}
			gain = logLikelihood(meetings, trial) - value
		}
		if !(gain > 1e-9) {
			return value
		}
		copy(ratings, trial)
		value += gain
	}
}

func newtonStep(meetings []Meeting, ratings []float64, held, alsoHeld int) []float64 {
	n := len(ratings)
	slope, curvature := make([]float64, n), make([]float64, n*n)
	free := func(i int) bool { return i != held && i != alsoHeld }
	for i, r := range ratings {
		if curvature[i*n+i] = pull; free(i) {
			slope[i] = -pull * r
		}
	}
	pushOn := func(i, rival int, surplus, weight float64) {
		if free(i) {
			slope[i] += surplus
			curvature[i*n+i] += weight
			if free(rival) {
				curvature[i*n+rival] -= weight
			}
		}
	}
	for _, m := range meetings {
		a, b := m.points()
		p := logistic(ratings[m.A] - ratings[m.B])
		surplus, weight := a-(a+b)*p, (a+b)*p*(1-p)
		pushOn(m.A, m.B, surplus, weight)
		pushOn(m.B, m.A, -surplus, weight)
	}
	var factors mat.Cholesky
	step := make([]float64, n)
	if factors.Factorize(mat.NewSymDense(n, curvature)) {
		// The error only warns of poor conditioning, and every step is checked.
		_ = factors.SolveVecTo(mat.NewVecDense(n, step), mat.NewVecDense(n, slope))
	}
	return step
}
