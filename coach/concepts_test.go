package coach_test

import (
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

func TestCoachCanShiftAWord(t *testing.T) {
	// The bishop on a4 has only b3: 0.83.
	const position = "4k3/8/p7/1p6/B7/8/2P5/4K3 w - - 0 30"
	for policy, want := range map[string]string{
		`use "concepts";`: "slightly_bounded(a4) strongly_bounded(a4)",
		`Fussy :: implies threshold(strongly, 0.9); use "concepts";`:  "slightly_bounded(a4)",
		`Easy :: implies threshold(absolutely, 0.8); use "concepts";`: "absolutely_bounded(a4) slightly_bounded(a4) strongly_bounded(a4)",
	} {
		only := []string{"slightly_bounded", "strongly_bounded", "absolutely_bounded"}
		if got := literals(t, coach.FactsQuery{Game: gameAt(t, position), Policy: policyOf(t, policy), Only: only}); got != want {
			t.Errorf("%s: got %s, want %s", policy, got, want)
		}
	}
}

func TestUndevelopedPieceIsNotCalledBounded(t *testing.T) {
	q := coach.FactsQuery{Game: gameAt(t, ""), Policy: policyOf(t, `use "concepts";`), Only: []string{"is_bounded"}}
	if got := literals(t, q); got != "" {
		t.Errorf("got %s", got)
	}
}
