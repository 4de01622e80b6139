package coach_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/search"
)

func TestEveryDecisionSaysWhatStoppedItsSearch(t *testing.T) {
	const deep, mateInOne = "Deep :: implies search_depth(7);", "6k1/5ppp/8/8/8/8/8/R5K1 w"
	shallow := coach.Effort{Depth: 2}
	for _, test := range []struct {
		rules, position string
		query           coach.Query
		want            coach.Stop
		depth           int
		text, summary   string
	}{
		{deep, "", coach.Query{Default: shallow}, "search_depth", 7, "Deep: 7 plies", "Deep allows 7 plies."},
		{deep, "", coach.Query{Default: coach.Effort{Nodes: 50}}, "search_depth", 7, "", ""},
		{deep, "", coach.Query{Depth: 7}, "search_depth", 7, "", ""},
		{deep, "", coach.Query{Depth: 4}, "depth", 4, "Your depth limit came first, at 4 plies.", ""},
		{deep, "", coach.Query{Nodes: 100}, "nodes", 0, "Your node limit came first", ""},
		{"Few :: implies search_nodes(900);", "", coach.Query{Default: shallow}, "search_nodes", 0, "", "Few allows 900 nodes."},
		{"Quick :: implies search_time(5);", "", coach.Query{Default: shallow}, "search_time", 0, "", "Quick allows 5 ms."},
		{"More :: implies search_effort(300);", "", coach.Query{Default: shallow}, "search_effort", 5, "", "More allows 300% of the usual effort."},
		{"More :: implies search_effort(200);" + deep, "", coach.Query{}, "search_effort", 9, "", ""},
		{"More :: implies search_effort(300);", "", coach.Query{Depth: 4}, "depth", 4, "", ""},
		{"Less :: implies search_effort(50);", "", coach.Query{Depth: 4}, "search_effort", 2, "", ""},
		{"Less :: implies search_effort(1);", "", coach.Query{Clock: &search.Clock{Left: 10 * time.Second}}, "search_effort", 0, "", ""},
		{"Blind :: implies search_depth(0);", "", coach.Query{}, "search_depth", 0, "", "Blind allows 0 plies."},
		{"Two :: implies variants_count(2);", "", coach.Query{Default: shallow}, "default", 2, "", ""},
		{"", "", coach.Query{Time: 5 * time.Millisecond}, "time", 0, "", ""},
		{"", "", coach.Query{Clock: &search.Clock{Left: 100 * time.Millisecond}}, "clock", 0, "", ""},
		{"", mateInOne, coach.Query{Time: time.Minute}, "mate", 0, "", ""},
	} {
		test.query.Game = gameAt(t, test.position)
		d := ask(t, coachOf(t, coach.Hybrid, test.rules), test.query)
		if d.StoppedBy != test.want || test.depth > 0 && d.Depth != test.depth {
			t.Errorf("%s %+v: stopped by %q at depth %d, want %q", test.rules, test.query, d.StoppedBy, d.Depth, test.want)
		}
		encoded, _ := json.Marshal(d)
		wantText(t, string(encoded), `"stopped_by":"`+string(test.want))
		wantText(t, d.Text(), test.text)
		wantText(t, d.Summary(), test.summary)
	}

	ctx, stop := context.WithCancel(t.Context())
	d, _ := coachOf(t, coach.Hybrid, "").Decide(ctx, coach.Query{Game: gameAt(t, ""), Infinite: true, Progress: func(search.Result) { stop() }})
	if d.StoppedBy != "stop" {
		t.Errorf("an infinite search was stopped by %q", d.StoppedBy)
	}
}

func TestMasterCutsNoBoundAboveItAndLeavesTheDefaultAlone(t *testing.T) {
	for _, bound := range []string{"search_depth(24)", "search_nodes(90000000)", "search_time(9000)", "max_loss(1)"} {
		for _, q := range []coach.Query{{}, {Time: time.Minute}, {Clock: &search.Clock{Left: time.Hour}}} {
			q.Game = gameAt(t, "")
			d := ask(t, coachOf(t, coach.Coached, "Mine :: implies "+bound+`; use "master";`), q)
			mayBound := strings.HasPrefix(bound, "max_loss") && (q.Time > 0 || q.Clock != nil)
			for name, control := range d.Controls {
				if coach.LimitsEffort(name) && control.Rule != "Mine" && !mayBound {
					t.Errorf("%s, %+v: %s sets %s", bound, q, control.Rule, name)
				}
			}
		}
	}
}

func TestAPlaceboSuggestsAsManyMovesButOthers(t *testing.T) {
	policy := policyOf(t, "Knights :: moves(M, knight) implies suggest(M); Edge :: to_square(M, h4) implies -suggest(M); Short :: implies search_depth(2);")
	knights := ask(t, coachWith(t, coach.Options{Policy: policy}), coach.Query{Game: gameAt(t, "")}).Candidates
	same := 0
	for seed := range uint64(40) {
		d := ask(t, coachWith(t, coach.Options{Policy: policy, Placebo: true, Seed: seed}), coach.Query{Game: gameAt(t, "")})
		if len(d.Suggested) != 4 || len(d.Rejected) != 1 || len(d.Candidates) != 4 || d.Depth != 2 || d.Argument.Rule != "Placebo" {
			t.Fatal(d.Text())
		}
		if slices.Contains(knights, d.Candidates[0]) {
			same++
		}
	}
	if same < 2 || same > 16 { // 4 of the 20 moves are a knight's
		t.Errorf("%d of 40 draws gave a knight's move", same)
	}
}

func TestAKnockedOutRuleNeverFires(t *testing.T) {
	policy := policyOf(t, "First :: implies search_depth(1); Second :: implies search_depth(2);")
	rest, err := policy.Without(policy.Rules()[0])
	if err != nil {
		t.Fatal(err)
	}
	if d := ask(t, coachWith(t, coach.Options{Policy: rest}), coach.Query{Game: gameAt(t, ""), Trace: true}); d.Depth != 2 || d.Rules[0].Fired {
		t.Error(d.Text())
	}
}

// After 1. Qg8+ Rxg8 2. Nf7 it is mate, and after 1. Nh6+ Kh8 the same follows.
const smotheredInTwo, smotheredInThree = "5r1k/6pp/7N/3Q4/8/8/8/7K w", "5rk1/5Npp/8/3Q4/8/8/8/7K w"

func TestLookDeeperExtendsAndReducesSingleMoves(t *testing.T) {
	const checks = "Checks :: is_check(M) implies look_deeper(M, %d);"
	for _, test := range []struct {
		rules, position string
		mates           bool
	}{
		{"S :: implies search_depth(1);", smotheredInThree, false},
		{"S :: implies search_depth(1);" + fmt.Sprintf(checks, 8), smotheredInThree, true},
		{"S :: implies search_depth(1); Other :: -is_check(M) implies look_deeper(M, 2);", smotheredInThree, false},
		{"S :: implies search_depth(7);", smotheredInTwo, true},
		{"S :: implies search_depth(7);" + fmt.Sprintf(checks, -20), smotheredInThree, false},
	} {
		d := ask(t, coachOf(t, coach.Hybrid, test.rules), coach.Query{Game: gameAt(t, test.position)})
		if _, mates := d.Score.Mate(); mates != test.mates {
			t.Errorf("%s\n%s", test.rules, d.Text())
		}
	}
	d := decide(t, coach.Hybrid, fmt.Sprintf(checks, 2), "e4 d5")
	wantText(t, d.Text(), "Checks: 2 plies deeper for Bb5+")
}

func TestLookDeeperHoldsWithinCoachedPlies(t *testing.T) {
	// No move at the root captures, so only the tree can be extended.
	const rules = "S :: implies search_depth(3); Captures :: is_capture(M) implies look_deeper(M, %d); In :: implies coached_plies(%d);"
	nodes := func(extension, plies int) uint64 {
		return ask(t, coachOf(t, coach.Hybrid, fmt.Sprintf(rules, extension, plies)), coach.Query{Game: gameAt(t, "e4 e5")}).Nodes
	}
	if plain, extended := nodes(0, 3), nodes(8, 3); extended < 2*plain {
		t.Errorf("%d nodes with the extension, %d without", extended, plain)
	}
	endless := "S :: implies search_depth(1); All :: moves(M, king) implies look_deeper(M, 2); In :: implies coached_plies(100);"
	if d := ask(t, coachOf(t, coach.Hybrid, endless), coach.Query{Game: gameAt(t, "k7/p7/P7/8/8/8/8/K7 w")}); d.Depth != 1 {
		t.Error(d.Text())
	}
}

func TestControlsAreReasonedAgainBetweenIterations(t *testing.T) {
	const (
		clear   = `Clear "it leads by {G}" :: depth_reached(D), ?>=(D, 3), best_gap(G), ?>(G, 300) implies search_depth(D);`
		usual   = "Usual :: implies search_depth(6);"
		hanging = "e4 e5 Nf3 Qg5"
	)
	for _, test := range []struct {
		rules, position, rule string
		depth                 int
	}{
		{clear + usual, hanging, "Clear", 3},
		{clear + usual, "", "Usual", 6},
		{clear, "", "", 5}, // the default
		{"On :: depth_reached(D), ?>=(D, 2) implies search_depth(7);", "", "On", 7},
		{"Now :: depth_reached(2) implies search_depth(0);" + usual, "", "Now", 2},
		{"Sure :: best_changes(0), best_held(3), best_score(S), ?>(S, 300) implies search_depth(1);" + usual, hanging, "Sure", 4},
	} {
		for threads := 1; threads <= 2; threads++ {
			c := coachWith(t, coach.Options{Policy: policyOf(t, test.rules), Threads: threads})
			d := ask(t, c, coach.Query{Game: gameAt(t, test.position), Default: coach.Effort{Depth: 5}})
			if d.Depth != test.depth || d.Controls[coach.SearchDepth].Rule != test.rule || (d.StoppedBy == coach.SearchDepth) != (test.rule != "") {
				t.Errorf("%s: stopped by %s\n%s", test.rules, d.StoppedBy, d.Text())
			}
		}
	}
}

func TestScoreDropAndBestChangesAreWhatTheIterationsShowed(t *testing.T) {
	for _, game := range randomGames(10) {
		var seen []coach.Variant
		q := coach.Query{Game: game, Depth: 5, PlayOn: true, Progress: func(r search.Result) { seen = append(seen, r.Variants[0]) }}
		d := ask(t, coachOf(t, coach.Hybrid, "A :: score_drop(Cp) implies search_nodes(1000000 + Cp); B :: best_changes(N) implies search_depth(50 + N);"), q)
		if len(seen) != 5 {
			continue
		}
		changes := 0
		for i := range 4 {
			if seen[i].Move != seen[i+1].Move {
				changes++
			}
		}
		drop := min(max(0, max(seen[2].Score, seen[3].Score)-seen[4].Score), 10_000)
		if d.Controls[coach.SearchNodes].Value != 1000000+int(drop) || d.Controls[coach.SearchDepth].Value != 50+changes {
			t.Errorf("%v: %s", seen, d.Text())
		}
	}
}

func TestOnlyControlsOfEffortMayDependOnTheSearch(t *testing.T) {
	for rules, want := range map[string]string{
		"A :: best_gap(G), ?>(G, 9), is_check(M) implies suggest(M);":                               "`best_gap` is known only once the search has begun, but `suggest` is settled before that",
		"A :: -score_drop(0) implies worry; B :: worry, is_check(M) implies prefer(M, 9);":          "`worry` rests on `score_drop`",
		"A :: ?count(0, depth_reached(_)) implies variants_count(2);":                               "`variants_count` is settled",
		"A :: best_changes(2), is_check(M) implies wild(M); C :: wild(M) # suggest(M);":             "`suggest` is settled",
		"A :: best_held(N) implies search_depth(N); B :: search_depth(3) implies suggest(e2e4, 5);": "`search_depth` rests on `best_held`",
	} {
		if _, err := coach.ParsePolicy("late.rules", rules, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", rules, err)
		}
	}
}
