package stats

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// errorRate is how often the test accepts either hypothesis when the other is true.
const errorRate = 0.05

// SPRT is a sequential probability ratio test between two differences in
// logistic Elo: H0 says that it is Elo0, and H1 that it is Elo1.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
}

// Verdict is the hypothesis that a test accepted.
type Verdict string

// The states of a test.
const (
	Undecided Verdict = "undecided"
	H0        Verdict = "H0"
	H1        Verdict = "H1"
)

// ParseSPRT reads "0,10", with or without the brackets that testers write.
func ParseSPRT(text string) (SPRT, error) {
	first, second, _ := strings.Cut(strings.Trim(text, "[]<>{} "), ",")
	elo0, err0 := strconv.ParseFloat(strings.TrimSpace(first), 64)
	elo1, err1 := strconv.ParseFloat(strings.TrimSpace(second), 64)
	if err0 != nil || err1 != nil {
		return SPRT{}, fmt.Errorf("%q is not two Elo differences such as 0,10", text)
	}
	if !(-1000 <= elo0 && elo0 < elo1 && elo1 <= 1000) {
		return SPRT{}, fmt.Errorf("%q: the first Elo must be below the second, and both within ±1000", text)
	}
	return SPRT{Elo0: elo0, Elo1: elo1}, nil
}

// Threshold is the size of LLR at which the test stops (Wald's bound).
func (SPRT) Threshold() float64 { return math.Log((1 - errorRate) / errorRate) }

// LLR returns the generalised log-likelihood ratio of H1 to H0, in its normal
// approximation.
func (t SPRT) LLR(p Pairs) float64 {
	n := float64(p.Count())
	if n == 0 {
		return 0
	}
	mean, squares := p.moments()
	// An imagined pair lost and one won keep the variance off zero, so that a
	// few like results at the start cannot end the test.
	variance := (squares + mean*mean + (1-mean)*(1-mean)) / (n + 2)
	s0, s1 := ScoreOf(t.Elo0), ScoreOf(t.Elo1)
	return n * (s1 - s0) * (2*mean - s0 - s1) / (2 * variance)
}

// Verdict says whether the pairs so far settle the test.
func (t SPRT) Verdict(p Pairs) Verdict {
	switch llr := t.LLR(p); {
	case llr >= t.Threshold():
		return H1
	case llr <= -t.Threshold():
		return H0
	}
	return Undecided
}
