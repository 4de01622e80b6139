package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func TestEloMatchesPublishedResults(t *testing.T) {
	for _, c := range []struct {
		source                 string
		pairs                  Pairs
		elo, margin, tolerance float64
	}{
		{"Fishtest, in Stockfish pull request 4160", Pairs{39, 5335, 18992, 5622, 12}, 1.35, 1.2, 0.05},
		{"Fishtest, in Stockfish pull request 6255", Pairs{1, 137, 4659, 203, 0}, 2.22, 1.3, 0.05},
		{"fastchess's worked value 1", Pairs{34, 54, 63, 64, 75}, 55.58, 27.65, 0.01},
		{"fastchess's worked value 2", Pairs{332, 433, 498, 333, 334}, -8.64, 10.33, 0.01},
		{"fastchess's worked value 3", Pairs{7895, 8757, 5685, 568, 9999}, -21.04, 2.95, 0.01},
		{"an OpenBench result", Pairs{513, 4465, 10444, 4120, 458}, -3.95, 1.90, 0.01},
	} {
		e := c.pairs.Elo()
		near(t, c.source+": Elo", e.Value, c.elo, 0.01)
		near(t, c.source+": margin", (e.High-e.Low)/2, c.margin, c.tolerance)
	}
}

func TestLLRMatchesFastchessWorkedValues(t *testing.T) {
	near(t, "LLR", SPRT{0.5, 2.5}.LLR(Pairs{223, 9863, 21279, 10037, 246}), -3.07, 0.01)
	near(t, "LLR", SPRT{0, 2}.LLR(Pairs{871, 26175, 55983, 26678, 821}), -4.98, 0.01)
	near(t, "threshold", SPRT{}.Threshold(), 2.94, 0.005)
}

func TestSweepGivesTheClopperPearsonBound(t *testing.T) {
	// Tables give 0.8316 as the lower limit for 20 successes in 20, which is 277 Elo.
	won, lost := Pairs{4: 10}.Elo(), Pairs{0: 10}.Elo()
	near(t, "lower limit", ScoreOf(won.Low), 0.8316, 0.0001)
	if won.String() != "> +277" || lost.String() != "< -277" {
		t.Errorf("sweeps read %q and %q", won, lost)
	}
}

func TestRunOfDrawsStillHasAnInterval(t *testing.T) {
	// Up to 16.84% of games could be wins unseen in 20: a score of 0.5842.
	if got := (Pairs{2: 10}).Elo().String(); got != "0 [-59, +59]" {
		t.Errorf("20 draws read %q", got)
	}
}

func TestEloIsFiniteOrderedAndSymmetric(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p, mirror Pairs
		for i := range p {
			p[i] = rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 5000)).Draw(t, "count")
			mirror[4-i] = p[i]
		}
		e, m := p.Elo(), mirror.Elo()
		if !(-5000 < e.Low && e.Low < e.Value && e.Value < e.High && e.High < 5000) {
			t.Fatalf("%v gives %+v", p, e)
		}
		if math.Abs(e.Value+m.Value) > 1e-6 || math.Abs(e.Low+m.High) > 1e-6 {
			t.Fatalf("%+v from one side, %+v from the other", e, m)
		}
	})
}

// simulatePair adds a pair at a true rating difference. The opening favours one
// colour by bias, which is what makes the two games depend on each other.
func simulatePair(p *Pairs, rng *rand.Rand, elo, bias float64) {
	score := ScoreOf(elo)
	lean := bias * min(score, 1-score)
	halves := 0
	for _, s := range []float64{score + lean, score - lean} {
		draw := 0.8 * min(s, 1-s)
		if r := rng.Float64(); r < s-draw/2 {
			halves += 2
		} else if r < s+draw/2 {
			halves++
		}
	}
	p[halves]++
}

func TestIntervalCoversTheTruthInSimulatedMatches(t *testing.T) {
	const matches = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		pairs       int
		elo, bias   float64
		least, most float64
	}{
		{200, 0, 0, 0.935, 0.965},
		{200, 50, 0.7, 0.935, 0.965},
		{50, -200, 0.3, 0.925, 0.965},
		{10, 0, 0.3, 0.88, 1}, // like Fishtest's, it runs narrow on so few
		{10, 300, 0, 0.9, 1},
		{20, 700, 0, 0.93, 1},
	} {
		var covered Share
		for range matches {
			var p Pairs
			for range c.pairs {
				simulatePair(&p, rng, c.elo, c.bias)
			}
			e := p.Elo()
			covered.Add(e.Low <= c.elo && c.elo <= e.High)
		}
		t.Logf("%d pairs at %+.0f: %.3f", c.pairs, c.elo, covered.Value())
		if v := covered.Value(); v < c.least || v > c.most {
			t.Errorf("%+v: covered %.3f", c, v)
		}
	}
}

func TestSPRTErrsOneTimeInTwentyInSimulation(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	test := SPRT{0, 30}
	for truth, right := range []Verdict{H0, H1} {
		var wrong Share
		for range 2000 {
			var p Pairs
			for test.Verdict(p) == Undecided {
				simulatePair(&p, rng, float64(truth)*test.Elo1, 0.4)
			}
			wrong.Add(test.Verdict(p) != right)
		}
		t.Logf("%s true: wrong in %.3f", right, wrong.Value())
		near(t, "error rate under "+string(right), wrong.Value(), 0.045, 0.015)
	}
}

func TestSPRTEndsOnASweepOrEndlessDrawsButNotAtOnce(t *testing.T) {
	for pairs, want := range map[Pairs]Verdict{
		{}: Undecided, {4: 3}: Undecided, {2: 10}: Undecided, {4: 25}: H1, {0: 25}: H0, {2: 200}: H0,
	} {
		if got := (SPRT{0, 10}).Verdict(pairs); got != want {
			t.Errorf("%v: %s, want %s", pairs, got, want)
		}
	}
}

func TestParseSPRTTakesTestersSpellingsAndRefusesNonsense(t *testing.T) {
	for _, text := range []string{"-1.5,10", "[-1.5, 10]", "<-1.50,10.00>"} {
		if got, err := ParseSPRT(text); err != nil || got != (SPRT{-1.5, 10}) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "5", "10,0", "3,3", "0,NaN", "0,Inf", "0,1,2"} {
		if _, err := ParseSPRT(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestShareIntervalIsWilsons(t *testing.T) {
	// By hand: 0 of 10 has the upper limit z²/(10+z²); 50 of 100 is 0.5 ± z/(2√(100+z²)).
	_, high := Share{0, 10}.Interval()
	near(t, "0 of 10", high, 0.2775, 0.0001)
	low, _ := Share{50, 100}.Interval()
	near(t, "50 of 100", low, 0.4038, 0.0001)
}

func TestMeanGivesItsStandardError(t *testing.T) {
	var m Mean
	for _, x := range []float64{2, 4, 4, 4, 5, 5, 7, 9} {
		m.Add(x)
	}
	near(t, "mean", m.Value(), 5, 1e-12)
	near(t, "margin", m.Margin(), 1.96*math.Sqrt(32.0/7/8), 0.001)
}
