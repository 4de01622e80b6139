package argue_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/pupil-chess/pupil/argue"
)

func TestOnlyNeededFactsAreAsked(t *testing.T) {
	policy, _ := inTown(t, `
		Guarded :: owner(L, X), helper(X), raining implies light(L);
		Helper :: knows(X, _) implies helper(X);
		Other :: age(_, N) implies depth(N);`, nil)
	w := newWorld(t, townFacts)
	r := policy.NewReasoner(argue.ReasonerOptions{Goals: []argue.Predicate{policy.Predicate("light", 1)}})
	if err := r.Reason(t.Context(), w); err != nil {
		t.Fatal(err)
	}
	if w.timesAsked("raining") != 1 || w.timesAsked("owner")+w.timesAsked("knows")+w.timesAsked("age") != 0 {
		t.Errorf("asked %v", w.asked)
	}
	if f := r.WhyNot(literal(policy, "helper(ann)")); f != nil {
		t.Errorf("what Goals left out is not worked out on demand: %s", f.Text)
	}
}

// everyFeature has recursion, ties, a constraint, an index and aggregates.
const everyFeature = `
	A :: knows(X, Y) implies reach(X, Y);
	B :: reach(X, Y), reach(Y, Z) implies reach(X, Z);
	C :: tall(X), reach(X, Y) implies -reach(Y, X);
	D :: age(_, N) implies depth(N + 1);
	E :: ?count(N, reach(X, _)), -tall(X), owner(L, X) implies light(L, N);
	F :: owner(L, _), -works(K), age(X, _), age(Y, _) implies wide(L, K, X, Y);
	G :: works(L), wide(L, _, X, ann), nickname(X, W) implies dark(L, W);
	K :: dark(L, _) # light(L);`

func TestWarmReasoningAllocatesNothing(t *testing.T) {
	policy, r := inTown(t, everyFeature, nil)
	w, ctx := newWorld(t, townFacts), t.Context()
	instances := r.AppendInstances(nil, argue.AnyPredicate)
	depth := literal(policy, "depth(13)")
	allocations := testing.AllocsPerRun(10, func() {
		if err := r.Reason(ctx, w); err != nil || r.Status(depth) != argue.Undecided {
			t.Error(err, r.Status(depth))
		}
		instances = r.AppendInstances(instances[:0], argue.AnyPredicate)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestReasonersShareAPolicy(t *testing.T) {
	policy, first := inTown(t, everyFeature, nil)
	want := fmt.Sprint(first.Arguments())
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			r := policy.NewReasoner(argue.ReasonerOptions{})
			err := r.Reason(t.Context(), newWorld(t, townFacts))
			if got := fmt.Sprint(r.Arguments()); err != nil || got != want || r.WhyNot(literal(policy, "light(l9)")) == nil {
				t.Errorf("got %s, %v", got, err)
			}
		})
	}
	group.Wait()
}

var runaways = []struct{ name, policy, context, rule string }{
	{"count", "Start :: implies p(0);\nCount :: p(N) implies p(N+1);", "", "Count"},
	{"blow-up", blowUp(40), blowUpContext, "R_1"},
	{"join", "N :: n(X), ?<(X, 99) implies n(X+1);\nJoin :: n(A), n(B), n(C), n(D), n(E), ?<(A+B+C+D+E, 0) implies x;", "n(0);", "Join"},
}

func TestRunawayReasoningStopsAndNamesTheRule(t *testing.T) {
	cases := runaways
	if testing.Short() {
		cases = cases[:1]
	}
	for _, c := range cases {
		r := withContext(t, c.policy, c.context).NewReasoner(argue.ReasonerOptions{})
		var limit *argue.LimitError
		if err := r.Reason(t.Context(), nil); !errors.As(err, &limit) || limit.Cause != nil || !strings.Contains(err.Error(), "rule "+c.rule) {
			t.Errorf("%s: got %v", c.name, err)
		}
		wantLiterals(t, r.Conclusions(argue.Accepted), "")
	}
}

func TestReasoningObeysTheDeadlineAndRecovers(t *testing.T) {
	policy, err := parseTown("Start :: tall(bob) implies p(0); Count :: p(N) implies p(N+1); Other :: implies q;", nil)
	if err != nil {
		t.Fatal(err)
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r := policy.NewReasoner(argue.ReasonerOptions{})
	if err := r.Reason(ended, newWorld(t, townFacts)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	// So little work is done before the context is looked at.
	if err := r.Reason(ended, newWorld(t, nil)); err != nil {
		t.Fatal(err)
	}
	wantLiterals(t, r.Conclusions(argue.Accepted), "q")
	if r.Reason(t.Context(), nil) == nil {
		t.Error("built-ins were answered without Facts")
	}
}

func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestLongChainsStayWithinTheLimit(t *testing.T) {
	const n = 5000
	for name, c := range map[string]struct{ policy, last string }{
		"of predicates": {repeat(n, "R%d :: p%[1]d implies p%d;") + "S :: implies p0;", "p5000"},
		"of values":     {repeat(n, "R%d :: p(%[1]d) implies p(%d);") + "S :: implies p(0);", "p(5000)"},
		"of conflicts":  {repeat(n, "R%d :: implies p%[1]d; K%[1]d :: p%[1]d # p%d;"), "p4998"},
	} {
		policy := withContext(t, c.policy, "")
		last := literal(policy, c.last)
		r := policy.NewReasoner(argue.ReasonerOptions{Goals: []argue.Predicate{last.Predicate}})
		if err := r.Reason(t.Context(), nil); err != nil || r.Status(last) != argue.Accepted {
			t.Errorf("%s: %v, %v", name, r.Status(last), err)
		}
	}
}

func TestTextPastALimitIsRefused(t *testing.T) {
	nested := func(depth int) string {
		return "A :: implies p(" + strings.Repeat("(", depth) + "1" + strings.Repeat(")", depth) + ");"
	}
	inTown(t, nested(64), nil)
	cases := map[string]string{
		nested(65): "nest at most 64 deep",
		"A :: implies p(" + strings.Repeat("2^", 99) + "1);":         "nest at most 64 deep",
		"A :: " + strings.Repeat("?count(0, ", 99):                   "nest at most 64 deep",
		"A :: " + strings.Repeat("raining, ", 1000) + "x implies y;": "at most 1000 literals",
		strings.Repeat(" ", argue.MaxBytes+1):                        "limit of 16 MiB",
		strings.Repeat("?;", 5000):                                   "too many errors",
	}
	if !testing.Short() {
		cases[repeat(100_001, "R%d::implies p%d;")] = "at most 100000 rules"
	}
	for text, want := range cases {
		if _, err := parseTown(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %.200v, want %s", text, err, want)
		}
	}
}

func TestAHeadThatTheFactsNarrowNeedsThem(t *testing.T) {
	policy, err := parseTown("A :: implies light(l1);", nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := policy.NewReasoner(argue.ReasonerOptions{}).Reason(t.Context(), nil); err == nil {
		t.Error("reasoned without facts")
	}
}
