package teach_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

const nodes = 500

func show(moves string, aim teach.Aim, move string) teach.Showing {
	game := movegen.NewGame(movegen.Start())
	must(0, game.PlayText(moves))
	s := teach.Showing{Game: game, Aim: aim}
	if move != "" {
		s.Move = must(game.Position().ParseMove(move))
	}
	return s
}

func decide(t *testing.T, policy *coach.Policy, game *movegen.Game) *coach.Decision {
	return must(must(coach.New(coach.Options{Policy: policy, HashMB: 1})).Decide(t.Context(), coach.Query{Game: game, Nodes: nodes}))
}

// propose plans the rule for a showing's own ticks.
func propose(t *testing.T, source teach.Source, s teach.Showing, c teach.Choice) *teach.Plan {
	for _, r := range must(s.Reasons(t.Context())) {
		if r.Ticked {
			c.Reasons = append(c.Reasons, r.ID)
		}
	}
	draft := must(s.Draft(t.Context(), must(source.Read()).Policy, c))
	plan := must(source.Plan(teach.Edit{Action: teach.Add, Text: draft.Text}))
	if len(plan.Warnings) > 0 || strings.Contains(draft.Sentence, "{") {
		t.Errorf("%s reads %q, with warnings %v", draft.Text, draft.Sentence, plan.Warnings)
	}
	return plan
}

// give teaches a showing, with its lesson.
func give(t *testing.T, source teach.Source, s teach.Showing) *coach.Policy {
	plan := propose(t, source, s, teach.Choice{})
	verdict := map[teach.Aim]teach.Verdict{teach.Play: teach.Wanted, teach.Avoid: teach.Bad}[s.Aim]
	occasion := teach.Occasion{Game: s.Game, Move: s.Move, Verdict: verdict, Policy: plan.After.Policy, Nodes: nodes}
	must(source.Apply(plan, must(teach.NewLesson(t.Context(), occasion))))
	return plan.After.Policy
}

func TestTheFirstReasonIsTheOneACoachWouldName(t *testing.T) {
	for want, s := range map[string]teach.Showing{
		"O-O castles":                                    show("e4 e5 Nf3 Nc6 Bc4 Bc5", teach.Play, "O-O"),
		"Qh5 brings the queen out early":                 show("e4 e5", teach.Avoid, "Qh5"),
		"Nh3 puts a knight on the rim":                   show("", teach.Avoid, "Nh3"),
		"Nf6 allows mate in one":                         show("e4 e5 Bc4 Nc6 Qh5", teach.Avoid, "Nf6"),
		"Nxf7 forks two pieces":                          show("e4 e5 Nf3 Nc6 Bc4 Nf6 Ng5 a6", teach.Play, "Nxf7"),
		"Bg5 pins the man on f6":                         show("d4 d5 c4 e6 Nc3 Nf6", teach.Play, "Bg5"),
		"g3 opens the long diagonal for a bishop":        show("Nf3 d5", teach.Play, "g3"),
		"Ke2 gives up castling":                          show("e4 e5", teach.Avoid, "Ke2"),
		"Only when there are many captures on the board": show("e4 d5 c4 e5 d4 c5", teach.Search, ""),
	} {
		reasons := must(s.Reasons(t.Context()))
		if s.Aim == teach.Search { // a threat may come before it
			reasons = slices.DeleteFunc(reasons, func(r teach.Reason) bool { return r.ID == "Threatened" })
		}
		if first := reasons[0]; first.Text != want || !first.Main {
			t.Errorf("got %q, want %q", first.Text, want)
		}
	}
}

func TestAnyMoveShownIsLearnedDespiteTheOverrideMargin(t *testing.T) {
	source, dice := newPolicy(t, `use "master";`), rand.New(rand.NewPCG(1, 2))
	game, plies := movegen.NewGame(movegen.Start()), 40
	if testing.Short() {
		plies = 6
	}
	for len(game.Moves()) < plies && !game.Outcome().Over() {
		legal := game.Position().LegalMoves()
		s := teach.Showing{Game: game, Aim: []teach.Aim{teach.Play, teach.Avoid}[dice.IntN(2)], Move: legal[dice.IntN(len(legal))]}
		plan := propose(t, source, s, teach.Choice{})
		d := decide(t, plan.After.Policy, game)
		mates := d.Argument != nil && d.Argument.Rule == "master.Mate"
		if (d.Move == s.Move) != (s.Aim == teach.Play) && len(legal) > 1 && !mates {
			t.Errorf("%s %v in %s: it plays %v under\n%s", s.Aim, s.Move, game.Position().FEN(), d.Move, plan.After.Text)
		}
		must(0, game.Play(s.Move))
	}
}

func TestATaughtRuleCarriesOverButYieldsToMaterialAndMate(t *testing.T) {
	source := newPolicy(t, `use "master";`)
	give(t, source, show("e4 e5", teach.Avoid, "Qh5"))
	policy := give(t, source, show("e4 e5 Nf3 Nc6 Bc4 Bc5", teach.Play, "O-O"))
	for moves, want := range map[string]string{
		"d4 Nf6 c4 g6 Nc3 Bg7 e4":         "O-O",
		"e4 e5 Nf3 Nc6 Bc4 Qh4":           "Nxh4",
		"e4 e5 Bc4 Nc6 Qh5 Nf6":           "Qxf7#",
		"d4 d5 Nf3 Nf6 e3 e6 Bd3 c5":      "O-O",
		"e4 g5 d4 f6 Nc3 a6 Be3 a5 a3 a4": "Qh5#",
	} {
		game := show(moves, teach.Search, "").Game
		if got := game.Position().SAN(decide(t, policy, game).Move); got != want {
			t.Errorf("after %s it plays %s, want %s", moves, got, want)
		}
	}
}

func TestAMoveWithNoIdeaIsTiedToItsPieceSquareAndPhase(t *testing.T) {
	rule := propose(t, newPolicy(t, ""), show("e4", teach.Play, "h6"), teach.Choice{}).After.Policy.Rules()[0]
	if rule.Name != "Pawn_to_h6" || rule.Sentence != "{M} puts a pawn on h6 in the opening" {
		t.Errorf("got %s", rule.Text)
	}
}

func TestALaterShowingBeatsAnEarlierStrictRule(t *testing.T) {
	source := newPolicy(t, `use "master";`)
	give(t, source, show("", teach.Play, "e4"))
	s := show("", teach.Play, "a3")
	if d := decide(t, give(t, source, s), s.Game); !slices.Equal(d.Candidates, []movegen.Move{s.Move}) {
		t.Errorf("the candidates are %v", d.Candidates)
	}
	if lessons := must(source.Lessons()); len(lessons) != 1 || lessons[0].Move != "a2a3" {
		t.Errorf("the later lesson did not replace the earlier: %+v", lessons)
	}
	if lessons := must(apply(t, source, undo).Lessons()); len(lessons) != 1 || lessons[0].Move != "e2e4" {
		t.Errorf("undo did not bring the earlier lesson back: %+v", lessons)
	}
}

func TestLookingDeeperWidensWhateverBoundsTheSearch(t *testing.T) {
	for policy, want := range map[string]struct {
		control string
		value   int
	}{
		"":                                     {coach.SearchTime, 3000},
		"strict D :: implies search_depth(2);": {coach.SearchDepth, 6},
		"N :: implies search_nodes(10);":       {coach.SearchNodes, 80},
		"T :: move_time(Ms) implies search_time(Ms);": {coach.SearchTime, 3000},
	} {
		s := show("e4 d5", teach.Search, "")
		plan := propose(t, newPolicy(t, policy), s, teach.Choice{Habit: "deeper"})
		if got := decide(t, plan.After.Policy, s.Game).Controls[want.control].Value; got != want.value {
			t.Errorf("%s is %d under\n%s", want.control, got, plan.After.Text)
		}
	}
}

func TestACoachsOwnWordsStayWords(t *testing.T) {
	const sentence = "it's \"good\" :: implies x; \\ // really"
	s := show("", teach.Play, "e4")
	plan := propose(t, newPolicy(t, ""), s, teach.Choice{Name: "1 rule; use", Sentence: sentence})
	if rules := plan.After.Policy.Rules(); len(rules) != 1 || rules[0].Sentence != sentence || rules[0].Name != "Lesson_1_rule_use" {
		t.Errorf("got %s", plan.After.Text)
	}
}

func TestOnlyTheRulesCanUndoALesson(t *testing.T) {
	const pawns = "Pawns :: moves(M, pawn) implies suggest(M);"
	under := func(text string) *coach.Policy { return must(coach.ParsePolicy("", text, nil)) }
	const (
		noH3   = `No :: san(M, "h3") implies -suggest(M);` + pawns
		noA3   = `No :: san(M, "a3") implies -suggest(M);` + pawns
		onlyA3 = `strict Only :: san(M, "a3") implies suggest(M);` + pawns
		onlyE4 = `strict King :: san(M, "e4") implies suggest(M);`
	)
	for _, c := range []struct {
		mode          coach.Mode
		verdict       teach.Verdict
		before, after string
		holds         bool
		says          string
	}{
		// The search would not pick a3 again, but the rules are not to blame.
		{coach.Hybrid, teach.Approved, pawns, noH3, true, "stand by a3"},
		{coach.Hybrid, teach.Approved, pawns, noA3, false, "No rejects a3"},
		{coach.Hybrid, teach.Approved, pawns, onlyE4 + pawns, false, "King suggests e4"},
		{coach.Hybrid, teach.Wanted, onlyA3, pawns, false, "not a3"},
		{coach.Hybrid, teach.Bad, noA3, pawns, false, "may play a3"},
		{coach.Hybrid, teach.Bad, noA3, onlyE4, true, "avoids a3"},
		{coach.Coached, teach.Approved, pawns, noH3, true, "stand by a3"},
		{coach.Coached, teach.Wanted, onlyA3, onlyE4 + onlyA3, false, "plays e4"},
	} {
		s := show("", teach.Play, "a3")
		lesson := must(teach.NewLesson(t.Context(), teach.Occasion{
			Game: s.Game, Move: s.Move, Verdict: c.verdict, Policy: under(c.before), Mode: c.mode, Nodes: 3000, Played: c.verdict == teach.Approved,
		}))
		if same := must(lesson.Replay(t.Context(), under(c.before))); !same.Holds {
			t.Errorf("%+v fails under its own rules: %s", c, same.Text)
		}
		if got := must(lesson.Replay(t.Context(), under(c.after))); got.Holds != c.holds || !strings.Contains(got.Text, c.says) {
			t.Errorf("%+v: holds is %v: %s", c, got.Holds, got.Text)
		}
	}
}
