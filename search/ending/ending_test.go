package ending

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/syzygy"
	"github.com/pupil-chess/pupil/testdata/endings"
	"github.com/pupil-chess/pupil/testdata/need"
)

// each shows visit random positions of an ending, with the tables' verdict.
func each(t *testing.T, name string, count int, visit func(*movegen.Position, syzygy.Verdict)) {
	tables, err := syzygy.Open(os.DirFS(need.Data(t, "syzygy")))
	random := rand.New(rand.NewPCG(1, 1))
	for ; count > 0 && err == nil && !t.Failed(); count-- {
		p := endings.Random(random, name)
		var v syzygy.Verdict
		if v, err = tables.Judge(&p); err == nil {
			visit(&p, v)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestThreePiecesAgreeWithSyzygy(t *testing.T) {
	for name, count := range map[string]int{"KPvK": 20_000, "KQvK": 1000, "KRvK": 1000, "KNvK": 10} {
		each(t, name, count, func(p *movegen.Position, want syzygy.Verdict) {
			if got, err := Result(p, nil); err != nil || got != want.Result {
				t.Errorf("%s is a %v: got %v, %v", p.FEN(), want.Result, got, err)
			}
		})
	}
}

func TestBishopAndKnightAgreesWithSyzygy(t *testing.T) {
	mates := BishopAndKnight(true)
	each(t, "KBNvK", 2000, func(p *movegen.Position, want syzygy.Verdict) {
		plies, won := mates.Plies(p)
		if won != (want.Result != syzygy.Draw) || plies < want.Plies-1 || plies > want.Plies+1 {
			t.Errorf("%s: got %d plies, want %v", p.FEN(), plies, want)
		}
	})
}

// A known draw may miss a tactic, but seldom.
func TestKnownDrawsAreSeldomWon(t *testing.T) {
	for name, wanted := range map[string][]Draw{"KBPvK": {WrongBishop}, "KPPvK": {RookPawn}, "KQvKP": {SeventhRank}, "KBvKP": {CannotMate}} {
		var claimed, won [OppositeBishops + 1]int
		each(t, name, 10_000, func(p *movegen.Position, want syzygy.Verdict) {
			// With the weak side to move, nothing of its own hangs.
			if draw := Drawn(p, p.Side().Other()); p.ByColour(p.Side().Other()).Count() > 1 {
				if claimed[draw]++; want.Result == syzygy.Loss {
					won[draw]++
				}
			}
		})
		for _, draw := range wanted {
			if t.Logf("%s: %d of %d", name, won[draw], claimed[draw]); claimed[draw] == 0 || won[draw] > claimed[draw]/10 {
				t.Fail()
			}
		}
	}
}

func TestDrawsAreNamed(t *testing.T) {
	for fen, want := range map[string]Draw{
		"k7/8/8/P1K5/8/4B3/8/8 w":          WrongBishop,
		"7k/8/8/7P/7P/3B4/8/6K1 w":         WrongBishop,
		"k7/8/8/P1K5/8/3B4/8/8 w":          NoDraw,
		"k7/1p6/8/P1K5/8/4B3/8/8 w":        NoDraw, // the pawn may be made to advance
		"k7/1p6/1P6/8/8/4K3/5B2/8 w":       Fortress,
		"k7/p7/P7/8/8/4K3/4B3/8 w":         Fortress,
		"k7/1p6/1P6/8/8/4K3/8/8 w":         Fortress,
		"8/1p2k3/1P6/2K5/8/8/8/8 w":        NoDraw,
		"k7/P7/2K5/1N6/8/8/8/8 w":          Fortress,
		"6k1/5p2/4r3/8/5K2/3Q4/8/8 w":      Fortress,
		"k7/8/8/P1K5/P7/8/8/8 w":           RookPawn,
		"8/8/8/4k3/8/8/4P3/4K3 w":          PawnHeld,
		"8/5k2/8/r7/8/2N5/4R3/4K3 w":       SmallEdge,
		"8/5k2/8/n7/8/2BB4/8/4K3 w":        NoDraw,
		"6K1/8/8/8/3Q4/8/2p5/1k6 w":        SeventhRank,
		"4k3/R7/7r/3KP3/8/8/8/8 w":         Blockade,
		"4k3/5p2/4b3/8/3B4/5PP1/8/4K3 w":   OppositeBishops,
		"4k3/5p2/4b3/8/3B4/P1P2P2/8/4K3 w": NoDraw,
		movegen.StartFEN:                   NoDraw,
	} {
		p, err := movegen.ParseFEN(fen)
		mirrored := p.Mirror()
		if got := Drawn(&p, movegen.White); err != nil || got != want || Drawn(&mirrored, movegen.Black) != want {
			t.Errorf("%s: got %d, %v; want %d", fen, got, err, want)
		}
	}
}

func BenchmarkSolveBishopAndKnight(b *testing.B) {
	for b.Loop() {
		solveMates()
	}
}
