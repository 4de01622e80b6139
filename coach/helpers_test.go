package coach_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// gameAt sets up a FEN, or plays moves from the initial position.
func gameAt(t testing.TB, position string) *movegen.Game {
	t.Helper()
	if strings.Contains(position, "/") {
		pos, err := movegen.ParseFEN(position)
		if err != nil {
			t.Fatal(err)
		}
		return movegen.NewGame(pos)
	}
	game := movegen.NewGame(movegen.Start())
	if err := game.PlayText(position); err != nil {
		t.Fatal(err)
	}
	return game
}

func policyOf(t testing.TB, rules string) *coach.Policy {
	t.Helper()
	policy, err := coach.ParsePolicy("test.rules", rules, nil)
	if err != nil {
		t.Fatal(err)
	}
	return policy
}

func coachWith(t testing.TB, options coach.Options) *coach.Coach {
	t.Helper()
	options.HashMB = 1
	c, err := coach.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func coachOf(t testing.TB, mode coach.Mode, rules string) *coach.Coach {
	t.Helper()
	return coachWith(t, coach.Options{Mode: mode, Policy: policyOf(t, rules)})
}

func ask(t testing.TB, c *coach.Coach, q coach.Query) *coach.Decision {
	t.Helper()
	d, err := c.Decide(t.Context(), q)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// decide asks a new coach, with a limit of six plies.
func decide(t testing.TB, mode coach.Mode, rules, position string) *coach.Decision {
	t.Helper()
	return ask(t, coachOf(t, mode, rules), coach.Query{Game: gameAt(t, position), Depth: 6})
}

func moveIn(t testing.TB, game *movegen.Game, text string) movegen.Move {
	t.Helper()
	m, err := game.Position().ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func movesOf(advice []coach.Advice) []movegen.Move {
	var moves []movegen.Move
	for _, a := range advice {
		moves = append(moves, a.Move)
	}
	return moves
}

// wantMoves compares moves with a list in SAN, in any order.
func wantMoves(t testing.TB, d *coach.Decision, moves []movegen.Move, want string) {
	t.Helper()
	var got []string
	for _, m := range moves {
		got = append(got, d.Position.SAN(m))
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(strings.FieldsSeq(want))) {
		t.Errorf("got moves %v, want %s", got, want)
	}
}

func wantChoice(t testing.TB, d *coach.Decision, san string, cause coach.Cause) {
	t.Helper()
	if got := d.Position.SAN(d.Move); got != san || d.DecidedBy != cause {
		t.Fatalf("got %s by %s, want %s by %s\n%s", got, d.DecidedBy, san, cause, d.Text())
	}
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

// randomGames returns unfinished games of up to 120 random plies, always the same.
func randomGames(n int) []*movegen.Game {
	if testing.Short() {
		n = (n + 4) / 5
	}
	dice := rand.New(rand.NewPCG(1, 2))
	var games []*movegen.Game
	for len(games) < n {
		game := movegen.NewGame(movegen.Start())
		for plies := dice.IntN(120); plies > 0 && !game.Outcome().Over(); plies-- {
			moves := game.Position().LegalMoves()
			_ = game.Play(moves[dice.IntN(len(moves))]) // legal by construction
		}
		if !game.Outcome().Over() {
			games = append(games, game)
		}
	}
	return games
}
