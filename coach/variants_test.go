package coach_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

func TestEachKeptVariantHasItsPointOrItsFault(t *testing.T) {
	// Either pawn takes the knight, and the third variant must let it go.
	game := gameAt(t, "r5k1/ppp2ppp/8/8/3n4/2P1P2P/PP3PP1/R5K1 w")
	d := ask(t, coachOf(t, coach.Hybrid, "Three :: implies variants_count(3);"), coach.Query{Game: game, Depth: 6, Points: true})
	if len(d.Alternatives) != 3 || len(d.Alternatives[1].Points) == 0 || d.Alternatives[2].Reason == nil || d.BestCut != nil {
		t.Fatalf("%+v\n%s", d.Alternatives, d.Text())
	}
	for _, a := range d.Alternatives {
		if text := a.Text(&d.Position); !strings.HasPrefix(text, d.Position.SAN(a.Move)) || !strings.Contains(d.Text(), text) {
			t.Errorf("%q is not in:\n%s", text, d.Text())
		}
	}
	if variants := d.JSON().Variants; len(variants[0].Points) == 0 || len(variants[1].Points) == 0 || variants[2].Reason == nil {
		t.Errorf("JSON has %+v", variants)
	}
}

func TestTheExplanationOwnsUpToABestMoveThatWasCut(t *testing.T) {
	const rules = "One :: implies variants_count(1); Edge :: implies prefer(a2a3, 5000);"
	q := coach.Query{Game: gameAt(t, "e4 e5 Nf3 Qh4"), Depth: 5}
	if d := ask(t, coachOf(t, coach.Hybrid, rules), q); d.BestCut != nil || d.Alternatives != nil {
		t.Errorf("no points were asked for:\n%s", d.Text())
	}
	q.Points = true
	d := ask(t, coachOf(t, coach.Hybrid, rules), q)
	data, _ := json.Marshal(d)
	const want = "The best move was among those cut: Nxh4 ("
	if !strings.Contains(d.Text(), want) || !strings.Contains(d.Summary(), want) || !strings.Contains(string(data), `"best_cut":{"move":"f3h4"`) {
		t.Errorf("got %s", data)
	}
}
