package coach_test

import (
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

const (
	luftAdvice = `Luft "{M} makes room for the king" :: san(M, "h3") implies suggest(M);`
	useMaster  = `use "master";`
	italian    = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d3 d6"
)

func TestAdviceAboveMasterIsPlayedWithItsOwnReason(t *testing.T) {
	for _, mode := range []coach.Mode{coach.Hybrid, coach.Coached} {
		d := decide(t, mode, luftAdvice+useMaster, italian)
		if wantChoice(t, d, "h3", coach.ByRules); d.Argument.Rule != "Luft" {
			t.Error(d.Text())
		}
		if plain := decide(t, mode, useMaster, italian); plain.Move == d.Move {
			t.Errorf("master plays it unadvised:\n%s", plain.Text())
		}
	}
}

func TestAdviceGivesWayToATacticAndSaysSo(t *testing.T) {
	d := decide(t, coach.Hybrid, luftAdvice+useMaster, "e4 e5 Nf3 Qh4")
	wantChoice(t, d, "Nxh4", coach.ByOverride)
	if d.Override.Argument.Rule != "Luft" || d.Argument.Rule != "master.Win_material" {
		t.Error(d.Why())
	}
	wantText(t, d.Text(), "h3 makes room for the king", "margin of 0.35")
}

func TestAWarningOrABonusAboveMasterHoldsAsFirmlyAsAdvice(t *testing.T) {
	const warning, bonus = `Stay :: san(M, "a4") implies -suggest(M);`, `Like :: is_castling(M) implies prefer(M, 20);`
	for _, test := range []struct {
		rules, move string
		advice      bool
	}{
		{warning + useMaster, "a4", true}, {warning + useMaster, "Kf1", false}, {useMaster + warning, "Kf1", false},
		{bonus + useMaster, "Kf1", true}, {useMaster + bonus, "Kf1", false},
	} {
		d := decide(t, coach.Hybrid, test.rules, italian)
		want := d.Controls[coach.OverrideMargin].Value
		if test.advice {
			want = 35
		}
		if margin, allowed := d.Margin(moveIn(t, gameAt(t, italian), test.move)); !allowed || int(margin) != want {
			t.Errorf("%s: %s must gain %d, want %d", test.rules, test.move, margin, want)
		}
	}
}

func TestOnlyRulesAboveTheLowestAdviceMarginGiveAdvice(t *testing.T) {
	const develop, margin = `Develop :: develops(M) implies suggest(M);`, `Heed :: implies advice_margin(35);`
	for rules, candidates := range map[string]string{
		luftAdvice + develop:                                                  "h3 Na3 Nc3 Nf3 Nh3",
		margin + luftAdvice + develop:                                         "h3 Na3 Nc3 Nf3 Nh3",
		luftAdvice + margin + develop:                                         "h3",
		luftAdvice + margin + "strict " + develop:                             "Na3 Nc3 Nf3 Nh3",
		`Wider :: implies advice_margin(90);` + luftAdvice + margin + develop: "h3",
	} {
		d := decide(t, coach.Coached, rules, "")
		wantMoves(t, d, d.Candidates, candidates)
	}
}

func TestWhyNotNamesTheAdviceThatCameFirst(t *testing.T) {
	c, q := coachOf(t, coach.Hybrid, luftAdvice+useMaster), coach.Query{Game: gameAt(t, italian), Depth: 6}
	objection, err := c.WhyNot(t.Context(), q, ask(t, c, q), moveIn(t, q.Game, "O-O"))
	if err != nil || objection.Reason != "not_advised" {
		t.Fatalf("%+v, %v", objection, err)
	}
	wantText(t, objection.Text, "h3 makes room for the king")
}

// The scores come from a search of the same depth, which gives every move its own.
func TestAdviceIsPlayedWhenItIsNearTheBestAndOnlyThen(t *testing.T) {
	const depth, near, far = 5, 15, 100
	for _, position := range []string{italian, "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6"} {
		q := coach.Query{Game: gameAt(t, position), Depth: depth}
		all := ask(t, coachWith(t, coach.Options{Mode: coach.Search}), coach.Query{Game: q.Game, Depth: depth, Variants: 99}).Variants
		for _, v := range all {
			loss := all[0].Score - v.Score
			if loss > near && loss < far {
				continue
			}
			d := ask(t, coachOf(t, coach.Hybrid, "Try :: implies suggest("+v.Move.String()+");"+useMaster), q)
			if (d.Move == v.Move) != (loss <= near) {
				t.Errorf("%s loses %d:\n%s", v.Move, loss, d.Text())
			}
		}
	}
}
