package search

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/movegen"
)

func TestMatesAreCountedInMoves(t *testing.T) {
	for score, want := range map[Score]string{
		mateScore - 1: "#1", mateScore - 3: "#2", 2 - mateScore: "#-1", MateIn(7): "#7", MateIn(-7): "#-7",
		31: "+0.31", -250: "-2.50", 0: "0.00",
	} {
		if score.String() != want {
			t.Errorf("%d: got %s, want %s", score, score, want)
		}
	}
}

func TestABudgetNeverSpendsTheWholeClock(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []Clock{
		{Left: 300 * ms, Increment: 2000 * ms, MovesToGo: 1},
		{Left: 4000 * ms, Increment: 40 * ms, Overhead: 10 * ms},
		{Left: 20 * ms, Increment: time.Hour, Overhead: 10 * ms},
		{Left: time.Hour, MovesToGo: 40},
	} {
		if usual, most := c.Budget(); usual <= 0 || usual > most || most > (c.Left-c.Overhead)*3/4 {
			t.Errorf("%+v: got %v and %v", c, usual, most)
		}
	}
	if _, most := (Clock{Left: -40 * ms, Increment: time.Second}).Budget(); most != 0 {
		t.Errorf("a fallen flag gets %v", most)
	}
}

func TestAGameUsesItsClockAndSurvivesItsOverhead(t *testing.T) {
	const ms = time.Millisecond
	start := Clock{Left: 4000 * ms, Increment: 40 * ms, Overhead: 30 * ms}
	quick, slow := start, start
	for move := range 80 {
		usual, _ := quick.Budget()
		quick.Left += quick.Increment - usual
		_, most := slow.Budget()
		if slow.Left -= most + slow.Overhead; slow.Left < 0 {
			t.Fatalf("the flag falls at move %d", move)
		}
		slow.Left += slow.Increment
	}
	if quick.Left > start.Left/10 {
		t.Errorf("%v are left unused", quick.Left)
	}
}

// wander visits the positions of seeded random games.
func wander(t *testing.T, games int, visit func(*movegen.Position)) {
	random := rand.New(rand.NewPCG(3, 4))
	for range games {
		p := game(t, kiwipete, "").Position()
		for ply := 0; ply < 120 && p.HasMoves(); ply++ {
			visit(p)
			moves := p.LegalMoves()
			p.Make(moves[random.IntN(len(moves))])
		}
	}
}

func TestTheQuickExchangeMissesOnlyTheRareCases(t *testing.T) {
	asked, wrong := 0, 0
	wander(t, 20, func(p *movegen.Position) {
		for _, m := range p.LegalMoves() {
			// Pins, discovered checks and en passant are what it leaves out.
			if asked++; !exchangeAtLeast(p, m, p.Exchange(m)) || exchangeAtLeast(p, m, p.Exchange(m)+1) {
				wrong++
			}
		}
	})
	if wrong*50 > asked {
		t.Errorf("%d of %d exchanges differ", wrong, asked)
	}
}

func TestThePickerHandsOutEachLegalMoveOnce(t *testing.T) {
	w := &worker{history: new(history)}
	for ply := -lookBack; ply < 0; ply++ {
		w.frame(ply).continuation = w.history.noContinuation()
	}
	var killer movegen.Move
	wander(t, 10, func(p *movegen.Position) {
		w.position = *p
		legal, counts := p.LegalMoves(), map[movegen.Move]int{}
		var k picker
		k.start(legal[len(legal)/2], killer, allMoves)
		for m := k.next(w, 0); m != movegen.NoMove; m = k.next(w, 0) {
			counts[m]++
		}
		for _, m := range legal {
			if counts[m] != 1 || len(counts) != len(legal) {
				t.Fatalf("%s: %s came %d times, among %d", p.FEN(), m, counts[m], len(counts))
			}
			if m.IsQuiet() && p.Side() == movegen.White {
				killer = m
			}
		}
	})
}

func TestTheEvaluationHasNoFavouriteColour(t *testing.T) {
	e := NewEvaluator(nil)
	wander(t, 5, func(p *movegen.Position) {
		if mirror := p.Mirror(); e.Evaluate(p) != e.Evaluate(&mirror) {
			t.Fatalf("%s: %s, but %s when mirrored", p.FEN(), e.Evaluate(p), e.Evaluate(&mirror))
		}
	})
}

func TestThreatsKnowWhatIsAttackedAndByWhat(t *testing.T) {
	wander(t, 5, func(p *movegen.Position) {
		var found threats
		them, hangs := p.Side().Other(), false
		found.find(p, them)
		for square := range movegen.Square(64) {
			attackers := p.AttackersTo(square, p.Occupied()) & p.ByColour(them)
			if found.all.Has(square) != (attackers != 0) {
				t.Fatalf("%s: %s is attacked by %v", p.FEN(), square, attackers)
			}
			lesser := attackers & p.ByKind(movegen.Pawn)
			for kind := movegen.Knight; kind <= movegen.Queen; kind++ {
				if found.cheaper[kind].Has(square) != (lesser != 0) {
					t.Fatalf("%s: a %v on %s is attacked by %v", p.FEN(), kind, square, lesser)
				}
				hangs = hangs || lesser != 0 && p.Pieces(p.Side(), kind).Has(square)
				if kind > movegen.Knight {
					lesser |= attackers & (p.ByKind(kind) | p.ByKind(movegen.Knight))
				}
			}
		}
		if found.winMaterial(p) != hangs {
			t.Fatalf("%s: a piece is threatened: want %t", p.FEN(), hangs)
		}
	})
}
