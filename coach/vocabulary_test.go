package coach_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

func literals(t *testing.T, q coach.FactsQuery) string {
	t.Helper()
	facts, err := coach.Facts(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, f := range facts {
		all = append(all, f.Literal)
	}
	return strings.Join(all, " ")
}

func TestFactComesWithWordsAndMarks(t *testing.T) {
	facts, err := coach.Facts(t.Context(), coach.FactsQuery{Game: gameAt(t, "r3k3/8/8/3N4/8/8/8/4K3 w"), Only: []string{"is_fork"}})
	const want = "[{is_fork(d5c7) is_fork [d5c7] Nc7+ is a fork  [a8 e8] [d5c7 c7a8 c7e8]}]"
	if got := fmt.Sprint(facts); err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestTwinsAndTablesAreListedOnRequest(t *testing.T) {
	q := coach.FactsQuery{Game: gameAt(t, "7k/8/8/8/8/8/8/K7 w")}
	if got := literals(t, q); strings.Contains(got, "_after") || strings.Contains(got, "distance(") || !strings.Contains(got, `san(a1b2,"Kb2")`) {
		t.Errorf("the usual list is %s", got)
	}
	q.All = true
	wantText(t, literals(t, q), "is_at_after(a1b2,king,white,b2)", "distance(a1,h8,7)")
}

func TestPolicyListsWhatItAsksAndConcludes(t *testing.T) {
	q := coach.FactsQuery{Game: gameAt(t, "e4 d5"), Policy: policyOf(t, `
		Take :: is_capture(M), early implies suggest(M);
		Again :: is_capture(M) implies suggest(M);
		Never :: is_capture(M) implies -suggest(M);
		Early :: implies early;`)}
	if got, want := literals(t, q), "is_capture(d5e4) is_capture(e4d5) early suggest(e4d5)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	q.Only = []string{"early"}
	if got := literals(t, q); got != "early" {
		t.Errorf("got %s, want early", got)
	}
}

func TestUnknownPredicateNamesTheNearest(t *testing.T) {
	for typed, want := range map[string]string{
		"is_captur": "did you mean is_capture", "fork": "is_fork", "hangin_after": "did you mean hanging_after", "Pinned": "did you mean pinned",
	} {
		_, err := coach.FindPredicate(typed)
		wantText(t, fmt.Sprint(err), want)
	}
}
