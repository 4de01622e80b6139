package argue_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/argue"
)

func TestArgumentAsJSON(t *testing.T) {
	policy, r := inTown(t, `
		Young "{X} is only {N}" :: owner(L, X), age(X, N), ?<(N * 2, 30) implies -light(L);
		All :: works(L) implies light(L);`, nil)
	got, err := json.Marshal(r.Explain(literal(policy, "-light(l3)")))
	const want = `{"conclusion":"-light(l3)","rule":"Young","text":"bob is only 12","premises":[` +
		`{"conclusion":"owner(l3,bob)","text":"l3 belongs to bob"},{"conclusion":"age(bob,12)","text":"bob is 12"}],` +
		`"checks":[{"conclusion":"?\u003c(12*2,30)","text":"12*2 is less than 30"}],` +
		`"defeats":[{"conclusion":"light(l3)","rule":"All","text":"l3 is lit because l3 works",` +
		`"premises":[{"conclusion":"works(l3)","text":"l3 works"}],"defeats":[]}]}`
	if err != nil || string(got) != want {
		t.Errorf("got  %s\nwant %s (%v)", got, want, err)
	}
}

func TestRulesWithoutASentenceAreWorded(t *testing.T) {
	for rule, want := range map[string]string{
		"tall(X), -knows(X, ann), -raining implies is_odd(X)": "BOB is odd because BOB is tall, BOB does not know ann and it is not so that it rains",
		"tall(X), -knows(X, X) implies likes(X, tea)":         "BOB likes tea because BOB is tall and BOB does not know BOB",
		"-knows(_, X) implies -is_known(X)":                   "ann is not known because it is not so that some person knows ann",
		"-tall(cy) implies mood(calm)":                        "mood holds for calm because cy is not tall",
		"?count(N, owner(L, ann)) implies rich":               "rich holds because there are 2 cases where L belongs to ann",
		"?min(Y, N, age(_, N)) implies least(Y/7)":            "least holds for 1.714 because the least N where some person is N is 12",
	} {
		policy, _ := inTown(t, "A :: "+rule, nil)
		r := policy.NewReasoner(argue.ReasonerOptions{Show: func(v argue.Value) string {
			return map[argue.Value]string{townValue("bob"): "BOB"}[v]
		}})
		if err := r.Reason(t.Context(), newWorld(t, townFacts)); err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, a := range r.Arguments() {
			got += a.Text
		}
		if got != want {
			t.Errorf("%s\ngot  %s\nwant %s", rule, got, want)
		}
	}
}

func TestAggregatesShowWhatTheyCounted(t *testing.T) {
	policy, r := inTown(t, `A :: ?count(2, adult(X)), ?min(L, N, age(_, N)), ?>(-(L - 2) ^ 2 / (1 - L), 0) implies p; B :: age(X, 30) implies adult(X);`, nil)
	const want = `p  by A
  ?count(2,adult(X))
    adult(ann)  by B
      age(ann,30)
    adult(cy)  by B
      age(cy,30)
  ?min(12,N,age(_,N))
    age(bob,12)
  ?>(-(12-2)^2/(1-12),0)`
	if got := r.Explain(literal(policy, "p")).String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestSharedPremisesAreUnfoldedOnce(t *testing.T) {
	text := "A :: implies a0; B :: implies b0;"
	for i := 1; i <= 60; i++ {
		text += fmt.Sprintf("A%d :: a%d, b%[2]d implies a%[1]d; B%[1]d :: a%[2]d, b%[2]d implies b%[1]d;", i, i-1)
	}
	policy, r := inTown(t, text, nil)
	// Each of the 119 rules with a body is unfolded once, into two lines.
	if lines := strings.Count(r.Explain(literal(policy, "a60")).String(), "\n"); lines != 2*119 {
		t.Errorf("the tree has %d lines under its crown", lines)
	}
}

func TestWhyNot(t *testing.T) {
	policy, r := inTown(t, `
		Child "{X} is a child" :: age(X, N), ?<(N, 18) implies -drives(X);
		Far :: raining, tall(X), knows(X, X) implies drives(X);
		Owns "{X} has a lamp" :: works(L), owner(L, X) implies drives(X);
		Old :: ?>(N, 60), age(X, N) implies retired(X);
		Rests :: retired(X) implies rests(X);
		Up "up" :: implies x | 1; Down "down" :: implies -x | 1; Then "then" :: x implies y;
		Shy :: -knows(X, _) implies is_shy(X);
		Lit :: owner(L, _) implies light(L);`, nil)
	for conclusion, want := range map[string]string{
		"drives(ann)":  "",
		"is_shy(bob)":  "Shy comes nearest, but bob knows some person",
		"drives(bob)":  "Owns (bob has a lamp) is overruled by Child (bob is a child)",
		"drives(cy)":   "Owns comes nearest, but it is not so that l4 works",
		"rests(ann)":   "Rests comes nearest, but nothing shows that ann is retired / Old comes nearest, but 30 is not more than 60",
		"-rests(ann)":  "no rule concludes -rests(ann)",
		"x":            "Up (up) is left undecided against Down (down)",
		"y":            "Then (then) rests on an undecided premise",
		"light(l4)":    "Lit comes nearest, but it is not so that l4 works",
		"unheard(ann)": "no rule concludes it",
	} {
		var texts []string
		for f := r.WhyNot(literal(policy, conclusion)); f != nil; f = f.Because {
			texts = append(texts, f.Text)
		}
		if got := strings.Join(texts, " / "); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", conclusion, got, want)
		}
	}
}

func TestNoneReadsAsAny(t *testing.T) {
	policy, err := parseTown("A :: -knows(bob, _) implies x;", nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := reasonWith(t, policy, newWorld(t, nil)).Explain(literal(policy, "x")).Premises[0].Text; got != "bob does not know any person" {
		t.Errorf("got %q", got)
	}
}
