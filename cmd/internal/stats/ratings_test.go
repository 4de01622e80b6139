package stats

import (
	"math/rand/v2"
	"testing"
)

func TestRatingsOfTwoPlayersAgreeWithTheirMatch(t *testing.T) {
	// fastchess gives 55.58 ± 27.65 for these pairs.
	e := Ratings([]Meeting{{1, 0, Pairs{34, 54, 63, 64, 75}}}, 2, 0)[1]
	near(t, "Elo", e.Value, 55.58, 0.02)
	near(t, "margin", (e.High-e.Low)/2, 27.65, 0.3)
}

func TestRatingsAddUpAlongAChain(t *testing.T) {
	// Each scores 75% against the one before: odds of 3 to 1, or 190.85 Elo.
	ratings := Fit([]Meeting{{1, 0, Pairs{3: 50}}, {1, 2, Pairs{1: 50}}}, 3, 2)
	near(t, "the middle", ratings[1], -190.85, 0.05)
	near(t, "the bottom", ratings[0], -381.70, 0.05)
}

func TestRatingsBeyondASweepAreBounds(t *testing.T) {
	ratings := Ratings([]Meeting{{0, 1, Pairs{4: 10}}, {1, 2, Pairs{1: 5, 3: 5}}, {3, 0, Pairs{4: 10}}}, 5, 0)
	for player, want := range []Bound{"", AtMost, AtMost, AtLeast, ""} {
		if ratings[player].Bound != want {
			t.Errorf("player %d: %+v", player, ratings[player])
		}
	}
	if ratings[1].High > -277 || ratings[1].High < -600 || ratings[4].Low != -OpenEnd || ratings[4].High != OpenEnd {
		t.Errorf("swept: %+v; never played: %+v", ratings[1], ratings[4])
	}
}

func TestARatingWithNeitherFloorNorCeilingReadsAsUnknown(t *testing.T) {
	// Both sweep player 1, which says nothing of which is the stronger.
	ratings := Ratings([]Meeting{{0, 1, Pairs{4: 5}}, {2, 1, Pairs{4: 5}}}, 3, 0)
	if got := ratings[2].String(); got != "unknown" {
		t.Errorf("got %s", got)
	}
}

func TestRatingIntervalsCoverTheTruthAlongASimulatedLadder(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and on one goroutine")
	}
	rng := rand.New(rand.NewPCG(5, 6))
	truth := []float64{0, -100, -400, -650, -1000}
	var covered Share
	for range 200 {
		var meetings []Meeting
		for i := range len(truth) - 1 {
			m := Meeting{A: i, B: i + 1}
			for range 30 {
				simulatePair(&m.Pairs, rng, truth[i]-truth[i+1], 0.3)
			}
			meetings = append(meetings, m)
		}
		e := Ratings(meetings, len(truth), 0)[4]
		covered.Add(e.Low <= truth[4] && truth[4] <= e.High)
	}
	near(t, "coverage", covered.Value(), 0.94, 0.04)
}
