package coach_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

const (
	// kingAndPawn has the legal moves Ka2, Kb1, Kb2 and d4.
	kingAndPawn = figure7
	knightRule  = `Knights :: moves(M, knight) implies suggest(M);`
	countingUp  = `Zero :: implies p(0); Loop :: p(N) implies p(N + 1); Use :: p(N), ?<(N, 0), my_move(M) implies suggest(M);`
)

func TestCandidatesAreTheFirstSetThatIsNotEmpty(t *testing.T) {
	for _, test := range []struct {
		name, rules, want string
		fallback          coach.Fallback
	}{
		{"strictly suggested", `A :: implies suggest(a1a2); strict B :: implies suggest(d3d4);`, "d4", ""},
		{"suggested", `A :: implies suggest(a1a2); B :: implies -suggest(d3d4);`, "Ka2", ""},
		{"not rejected", `A :: moves(M, king) implies -suggest(M);`, "d4", coach.NotRejected},
		{"not strictly rejected", `A :: my_move(M) implies -suggest(M); strict B :: implies -suggest(d3d4);`, "Ka2 Kb1 Kb2", coach.NotStrictlyRejected},
		{"all", `strict A :: my_move(M) implies -suggest(M);`, "Ka2 Kb1 Kb2 d4", coach.AllMoves},
		{"no rules", ``, "Ka2 Kb1 Kb2 d4", coach.NotRejected},
		{"only the opponent's moves suggested", `A :: -my_move(M) implies suggest(M);`, "Ka2 Kb1 Kb2 d4", coach.NotRejected},
		{"a tie neither suggests nor rejects", `A :: implies suggest(d3d4) | 1; B :: implies -suggest(d3d4) | 1;`, "Ka2 Kb1 Kb2 d4", coach.NotRejected},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, mode := range []coach.Mode{coach.Coached, coach.Hybrid} {
				d := decide(t, mode, test.rules, kingAndPawn)
				wantMoves(t, d, d.Candidates, test.want)
				if d.Fallback != test.fallback || !slices.Contains(d.Candidates, d.Move) || (d.Argument == nil) != (test.fallback != "") {
					t.Errorf("%s: fallback %q, want %q\n%s", mode, d.Fallback, test.fallback, d.Why())
				}
			}
		})
	}
}

func TestSearchmovesComeBeforeTheRules(t *testing.T) {
	game := gameAt(t, "")
	illegal := moveIn(t, gameAt(t, "e4"), "e5")
	c := coachOf(t, coach.Hybrid, knightRule)
	d := ask(t, c, coach.Query{Game: game, Depth: 3, Moves: []movegen.Move{moveIn(t, game, "a3"), moveIn(t, game, "h3"), illegal}})
	wantMoves(t, d, d.Candidates, "a3 h3")

	d = ask(t, c, coach.Query{Game: game, Depth: 3, Moves: []movegen.Move{illegal}})
	wantMoves(t, d, d.Candidates, "Na3 Nc3 Nf3 Nh3")
}

func TestSearchModeIgnoresTheRules(t *testing.T) {
	d := decide(t, coach.Search, `strict A :: moves(M, queen) implies -suggest(M);`, foolsMate)
	wantChoice(t, d, "Qh4#", coach.BySearch)
	if d.Argument != nil || len(d.Rejected) > 0 || *d.Score != search.MateIn(1) {
		t.Error(d.Why())
	}
}

func TestCoachedDrawIsEvenAndSeeded(t *testing.T) {
	c, q := coachOf(t, coach.Coached, knightRule), coach.Query{Game: gameAt(t, "")}
	drawn := map[movegen.Move]int{}
	for seed := range uint64(800) {
		c.NewGame(seed)
		d := ask(t, c, q)
		if again := ask(t, c, q); again.Move != d.Move || d.DecidedBy != coach.ByChance || d.Score != nil {
			t.Fatalf("seed %d: %s then %s", seed, d.Text(), again.Text())
		}
		drawn[d.Move]++
	}
	for m, n := range drawn {
		if n < 160 || n > 240 { // 200, within three standard deviations
			t.Errorf("%s was drawn %d times in 800", m, n)
		}
	}
}

func TestForcedMoveIsStillSearchedInHybrid(t *testing.T) {
	d := decide(t, coach.Hybrid, knightRule, "7k/8/8/8/8/8/6q1/7K w - - 0 1")
	wantChoice(t, d, "Kxg2", coach.ByForce)
	if d.Score == nil || *d.Score != 0 {
		t.Error(d.Text())
	}
}

func TestBookMoveMustBeACandidate(t *testing.T) {
	game := gameAt(t, "")
	c := coachOf(t, coach.Hybrid, knightRule)
	book := []coach.BookMove{{moveIn(t, game, "e4"), 1000}, {moveIn(t, game, "Nh3"), 1}, {moveIn(t, game, "Na3"), 0}}
	wantChoice(t, ask(t, c, coach.Query{Game: game, Depth: 2, Book: book}), "Nh3", coach.ByBook)

	if d := ask(t, c, coach.Query{Game: game, Depth: 2, Book: book[:1]}); d.DecidedBy != coach.BySearch {
		t.Error(d.Text())
	}
}

func TestFinishedGameHasNoMoveUnlessAskedToPlayOn(t *testing.T) {
	c := coachOf(t, coach.Hybrid, knightRule)
	for _, test := range []struct {
		position, result string
		movable          bool
	}{
		{foolsMate + " Qh4", "0-1", false},
		{"7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "1/2-1/2", false},
		{"7k/8/6K1/8/8/8/8/8 b - - 0 1", "1/2-1/2", true},
		{"7k/8/6K1/8/8/8/8/1R6 b - - 100 90", "1/2-1/2", true},
		{"Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "1/2-1/2", true},
	} {
		q := coach.Query{Game: gameAt(t, test.position), Depth: 2}
		text, _ := json.Marshal(ask(t, c, q))
		wantText(t, string(text), `"move":null`, `"result":"`+test.result+`"`, "The game is over")

		q.PlayOn = true
		if d := ask(t, c, q); d.Position.IsLegal(d.Move) != test.movable {
			t.Errorf("%s: %s", test.position, d.Text())
		}
	}
}

func TestNewGameGivesTheDecisionsOfANewCoach(t *testing.T) {
	used := coachWith(t, coach.Options{Seed: 1})
	for _, game := range randomGames(10) {
		q := coach.Query{Game: game, Nodes: 3000}
		used.NewGame(7)
		got, _ := json.Marshal(ask(t, used, q))
		want, _ := json.Marshal(ask(t, coachWith(t, coach.Options{Seed: 7}), q))
		if string(got) != string(want) {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	}
}

func TestRunawayRulesStillMoveBySearchAndSayWhy(t *testing.T) {
	for name, q := range map[string]coach.Query{
		"work limit": {Depth: 3},
		"deadline":   {Clock: &search.Clock{Left: 20 * time.Millisecond}},
	} {
		t.Run(name, func(t *testing.T) {
			if testing.Short() && q.Clock == nil {
				t.Skip("the limit on work takes seconds under the race detector")
			}
			q.Game = gameAt(t, foolsMate)
			d := ask(t, coachOf(t, coach.Coached, countingUp), q)
			wantChoice(t, d, "Qh4#", coach.BySearch)
			wantText(t, d.Text(), "the search chose alone", "Loop")
			wantText(t, d.Summary(), "Loop")
		})
	}
}

func TestRulesStillBindWhenTheContextHasEnded(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	d, err := coachOf(t, coach.Hybrid, `A :: implies suggest(a2a3);`).Decide(ctx, coach.Query{Game: gameAt(t, ""), Infinite: true})
	if err != nil {
		t.Fatal(err)
	}
	wantChoice(t, d, "a3", coach.ByRules)
}

func TestNoDecisionComesBeforePonderHitOrStop(t *testing.T) {
	for _, infinite := range []bool{false, true} {
		ctx, stop := context.WithCancel(t.Context())
		hit, searched, done := make(chan struct{}), make(chan struct{}), make(chan struct{})
		c := coachOf(t, coach.Hybrid, `A :: implies search_depth(1);`)
		q := coach.Query{Game: gameAt(t, ""), Ponder: hit, Infinite: infinite, Progress: func(search.Result) { close(searched) }}
		go func() {
			defer close(done)
			_, _ = c.Decide(ctx, q)
		}()
		<-searched
		select {
		case <-done:
			t.Fatal("Decide returned early")
		case <-time.After(20 * time.Millisecond):
		}
		if infinite {
			stop()
		} else {
			close(hit)
		}
		<-done
		stop()
	}
}

func TestTraceTellsWhatEachRuleDid(t *testing.T) {
	c := coachOf(t, coach.Coached, `
		Mate :: is_checkmate(M) implies suggest(M);
		Queen :: early, moves(M, queen) implies -suggest(M);
		Promote :: is_promotion_to(M, queen) implies suggest(M);
		Theirs :: -my_move(M) implies suggest(M);
		Check :: is_check(M) implies suggest(M);
		Early :: move_count(2) implies early;`)
	got := ask(t, c, coach.Query{Game: gameAt(t, foolsMate), Trace: true}).Rules
	want := []coach.RuleUse{
		{Name: "Mate", Fired: true, Decided: true},
		{Name: "Queen", Fired: true, Decided: true, Defeated: true},
		{Name: "Promote"},
		{Name: "Theirs"},
		{Name: "Check", Fired: true},
		{Name: "Early", Fired: true, Decided: true},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for want, options := range map[string]coach.Options{
		`no mode "magic"`:       {Mode: "magic"},
		`no control "depth"`:    {Controls: map[string]int{"depth": 1}},
		"must be from 1 to 256": {Controls: map[string]int{coach.VariantsCount: 0}},
	} {
		if _, err := coach.New(options); err == nil {
			t.Errorf("no error for %+v", options)
		} else {
			wantText(t, err.Error(), want)
		}
	}
}

func TestHugeArgumentsAreAbridgedButNotThatOfTheMovePlayed(t *testing.T) {
	const links = 1000
	rules := fmt.Sprintf(`Last :: p%d(M) implies suggest(M); First :: my_move(M) implies p0(M);`, links)
	for i := range links {
		rules += fmt.Sprintf("R%d :: p%[1]d(M) implies p%d(M);", i, i+1)
	}
	d := decide(t, coach.Hybrid, rules, "e4 e5 Nf3 Nc6 Nc3 d6 a3 a6 b3 b6 Nxe5 Nxe5 h4 Qd7 g3 Nc6 Be2 Qh3")
	wantChoice(t, d, "Rxh3", coach.BySearch)
	if last := d.Suggested[len(d.Suggested)-1].Argument; last.Rule != "Last" || last.Conclusion != "suggest(h4h5)" || len(last.Premises) > 0 {
		t.Errorf("the last argument is %+v", last)
	}
	if got := len(d.Argument.Rules()); got != 400 {
		t.Errorf("the move's argument has %d rules", got)
	}
}

func TestEveryMixOfControlsGivesACoherentDecision(t *testing.T) {
	controls := []string{"variants_count(2)", "search_depth(3)", "search_nodes(1)", "coached_plies(5)", "override_margin(30)"}
	for i, game := range randomGames(1 << len(controls)) {
		rules := `A :: is_capture(M) implies suggest(M, 20); B :: moves(M, king) implies -suggest(M);` + knightRule
		for bit, control := range controls {
			if i>>bit&1 == 1 {
				rules += fmt.Sprintf("C%d :: implies %s;", bit, control)
			}
		}
		d := ask(t, coachOf(t, coach.Hybrid, rules), coach.Query{Game: game, Nodes: 2000})
		overridden := d.DecidedBy == coach.ByOverride
		_, counted := d.Controls[coach.VariantsCount]
		switch {
		case !d.Position.IsLegal(d.Move), d.Variants[0].Move != d.Move, slices.Contains(d.Cut, d.Move),
			overridden == slices.Contains(d.Candidates, d.Move), overridden != (d.Override != nil),
			counted && len(d.Variants) != min(2, len(d.Candidates)), !counted && len(d.Variants) != 1,
			d.Argument != nil && d.Argument.Conclusion != "suggest("+d.Move.String()+")":
			t.Errorf("%s\n%s\n%s", d.Position.FEN(), rules, d.Why())
		}
	}
}

func TestChess960CastlingIsNamedAsTheKingTakingItsRook(t *testing.T) {
	pos, err := movegen.ParseFEN960("4k3/8/8/8/8/8/8/5K1R w H - 0 1")
	if err != nil {
		t.Fatal(err)
	}
	d := ask(t, coachOf(t, coach.Hybrid, `A :: is_castling(M) implies suggest(M);`), coach.Query{Game: movegen.NewGame(pos), Depth: 2})
	text, _ := json.Marshal(d)
	wantText(t, string(text), `"move":"f1h1","san":"O-O"`, `"conclusion":"suggest(f1h1)"`, `"line":["f1h1"`)
}
