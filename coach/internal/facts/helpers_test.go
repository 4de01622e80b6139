package facts

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
)

// gameOf reads a FEN, moves from the start, or "FEN | moves".
func gameOf(t testing.TB, text string) *movegen.Game {
	t.Helper()
	start, moves := movegen.Start(), text
	if strings.Contains(text, "/") {
		var fen string
		var err error
		fen, moves, _ = strings.Cut(text, "|")
		if start, err = movegen.ParseFEN(fen); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	game := movegen.NewGame(start)
	if err := game.PlayText(moves); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return game
}

func contextOf(t testing.TB, text string) *Context {
	t.Helper()
	c := new(Context)
	c.Reset(gameOf(t, text), nil)
	return c
}

func compile(rules string) (*argue.Policy, error) {
	return argue.Parse(argue.Source{Name: "test", Text: rules}, argue.Options{Vocabulary: &argue.Vocabulary{Builtins: Builtins()}})
}

// holds asks the reasoner whether a rule with this body fires.
func holds(t testing.TB, c *Context, body string) bool {
	t.Helper()
	policy, err := compile("Test :: " + body + " implies yes;")
	if err != nil {
		t.Fatal(err)
	}
	r := policy.NewReasoner(argue.ReasonerOptions{})
	if err := r.Reason(t.Context(), c); err != nil {
		t.Fatal(err)
	}
	return r.Status(argue.Literal{Predicate: policy.Predicate("yes", 0)}) == argue.Accepted
}

// randomGames returns seeded games of every length. They start from positions
// that are rich in castling, promotion and en passant, some of them Chess960.
func randomGames(t testing.TB, n int) []*movegen.Game {
	starts := []string{
		"",
		"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
		"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
		"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -",
		"1r2k1r1/pp1q1ppp/2n5/2b5/2B5/2N5/PP1Q1PPP/1R2K1R1 w GBgb -",
		"rk5r/pp3ppp/8/8/8/8/PP3PPP/1R4KR w HBha -",
	}
	if testing.Short() {
		n = n/10 + 1
	}
	random := rand.New(rand.NewPCG(3, 14))
	games := make([]*movegen.Game, n)
	for i := range games {
		games[i] = gameOf(t, starts[i%len(starts)])
		for range random.IntN(1 + 4<<random.IntN(5)) {
			if moves := games[i].Position().LegalMoves(); len(moves) > 0 {
				if err := games[i].Play(moves[random.IntN(len(moves))]); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	return games
}
