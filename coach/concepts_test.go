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

func TestStronglyBoundedIsWhatAPlayerCallsSo(t *testing.T) {
	for _, e := range []struct{ name, position, want string }{
		{"a fresh fianchetto", "rnbq1rk1/ppp1ppbp/3p1np1/8/2PPP3/2N2N2/PP3PPP/R1BQKB1R w KQ - 2 6", ""},
		{"a rook at home with the queens off", "r3k2r/pp3ppp/2pbpn2/8/3P4/1BP4P/PP3PP1/R1B2RK1 w kq - 0 15", ""},
		{"a pin in the opening", "rnbqk2r/pppp1ppp/4pn2/8/1bPP4/2N5/PP2PPPP/R1BQKBNR w KQkq - 2 4", ""},
		{"a knight in the centre", "r1b2rk1/1p3ppp/1q1p1n2/p2p4/3Pn3/1N1BPN1P/PP3PP1/R2Q1RK1 w - - 0 14", ""},
		{"a bishop with two squares", "6k1/6b1/5p1p/4pPp1/4P1P1/8/8/R5K1 w - - 0 30", ""},
		{"a bishop walled in by pawns and king", "5k2/6b1/5p1p/4pPp1/4P1P1/8/8/R5K1 w - - 0 30", "strongly_bounded(g7)"},
		{"a rook shut in by his king", "4k3/8/8/8/8/8/6PP/5K1R w - - 0 30", "strongly_bounded(h1)"},
		{"a rook caught at home", "rn1qkbnr/pBp2ppp/1p2p3/3p4/3P4/6P1/PPP1PP1P/RNBQK1NR b KQkq - 0 5", "strongly_bounded(a8)"},
	} {
		q := coach.FactsQuery{Game: gameAt(t, e.position), Policy: policyOf(t, `use "concepts";`), Only: []string{"strongly_bounded"}}
		if got := literals(t, q); got != e.want {
			t.Errorf("%s: got %q, want %q", e.name, got, e.want)
		}
	}
}

func TestUndevelopedPieceIsNotCalledBounded(t *testing.T) {
	q := coach.FactsQuery{Game: gameAt(t, ""), Policy: policyOf(t, `use "concepts";`), Only: []string{"is_bounded"}}
	if got := literals(t, q); got != "" {
		t.Errorf("got %s", got)
	}
}
