package teach_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

func TestARuleOfOneTraitFiresWhereTheProbeFindsIt(t *testing.T) {
	game := movegen.NewGame(movegen.Start())
	if err := game.PlayText("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 d5 exd5"); err != nil {
		t.Fatal(err)
	}
	found := must(must(teach.NewProbe()).Find(t.Context(), game))
	empty := must(coach.ParsePolicy("", "", nil))
	for i, trait := range teach.Traits() {
		_, text := teach.Compose(empty, "Try", []teach.Trait{trait}, "suggest(M)", "")
		policy := must(coach.ParsePolicy("", text, nil))
		var got []movegen.Move
		for _, a := range must(teach.NewAdviser(policy, 0).Advise(t.Context(), game, false)).Suggested {
			got = append(got, a.Move)
		}
		slices.Sort(got)
		if want := slices.Sorted(slices.Values(found[i])); !slices.Equal(got, want) || len(policy.Warnings()) > 0 {
			t.Errorf("%s suggests %v, and the probe found %v %v", text, got, want, policy.Warnings())
		}
		if move, position := teach.Describe([]teach.Trait{trait}); move+position == "" || strings.Contains(move+position, "{") {
			t.Errorf("%s reads as %q", trait.ID(), move+position)
		}
	}
}
