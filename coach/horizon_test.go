package coach

import (
	"testing"

	"github.com/pupil-chess/pupil/movegen"
)

func TestEarlierEntriesAreHiddenOnlyIfTheyMaySeePastTheDepth(t *testing.T) {
	type searched struct {
		moves string
		depth int
		fresh bool
	}
	after := func(moves string) *movegen.Game {
		game := movegen.NewGame(movegen.Start())
		if err := game.PlayText(moves); err != nil {
			t.Fatal(err)
		}
		return game
	}
	for name, test := range map[string]struct {
		earlier []searched
		hidden  bool
	}{
		"no search yet":            {nil, false},
		"a shallower one":          {[]searched{{"", 7, false}}, false},
		"one as deep":              {[]searched{{"", 8, false}}, true},
		"a deep one, further back": {[]searched{{"", 12, false}, {"e4", 3, false}}, true},
		"a deep one, since hidden": {[]searched{{"", 12, false}, {"e4", 3, true}}, false},
		"the same position":        {[]searched{{"e4 e5", 3, false}}, true},
		"a later position":         {[]searched{{"e4 e5 Nf3 Nc6", 7, false}}, true},
		"another line":             {[]searched{{"d4", 3, false}}, true},
		"a move taken back":        {[]searched{{"e4 e5 Nf3 Nc6", 7, false}, {"e4", 3, false}}, true},
	} {
		var h horizon
		for _, s := range test.earlier {
			h.note(after(s.moves), s.depth, s.fresh)
		}
		if got := h.passes(after("e4 e5"), 8); got != test.hidden {
			t.Errorf("after %s: hidden is %v", name, got)
		}
	}
}
