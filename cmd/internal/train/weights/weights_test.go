package weights

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
	"github.com/pupil-chess/pupil/search/nnue"
)

func (w Weights) score(p *movegen.Position) float64 {
	var squares [16]movegen.Bitboard
	for left := p.Occupied(); left != 0; {
		s := left.Pop()
		squares[p.PieceAt(s)] |= s.Bit()
	}
	bucket := w.OutputFor(&squares, p.Occupied().Count(), p.Side())
	sum := w.OutputBias[bucket]
	for turn, side := range []movegen.Colour{p.Side(), p.Side().Other()} {
		hidden, view := slices.Clone(w.Bias), w.View(side, p.King(side))
		for squares := p.Occupied(); squares != 0; {
			s := squares.Pop()
			for i, x := range w.Input[view.Input(p.PieceAt(s), s)*w.Hidden:][:w.Hidden] {
				hidden[i] += x
			}
		}
		for i, x := range hidden {
			x = max(0, min(x, 1))
			sum += x * x * w.Output[(2*bucket+turn)*w.Hidden+i]
		}
	}
	return float64(sum * OutputScale)
}

func TestTheSearchReadsANetworkAsTheTrainerMeantIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := func(n int) (out []float32) {
		for range n {
			out = append(out, float32(random.NormFloat64()/10))
		}
		return out
	}
	for _, s := range []Shape{{128, 1, 1, false}, {128, 4, 3, false}, {128, 8, 8, true}} {
		network, err := Weights{s, values(s.KingBuckets * BoardInputs * s.Hidden), values(s.Hidden), values(s.Outputs() * 2 * s.Hidden), values(s.Outputs())}.Network()
		if err != nil {
			t.Fatal(err)
		}
		w, e := Of(network), search.NewEvaluator(network)
		for range 200 {
			// The kings wander all over a full board: in endings the search knows more than its network.
			thinned := strings.Map(func(r rune) rune {
				if strings.ContainsRune("qrbnQRBN", r) && random.IntN(3) == 0 {
					return '1'
				}
				return r
			}, "rbq1b2r/ppp3pp/2n5/4k3/8/2NK4/PPP3PP/R1BQ1B1R")
			p, err := movegen.ParseFEN(thinned + " w")
			if err != nil {
				t.Fatal(err)
			}
			for ply := 0; ply < 20 && p.HasMoves() && p.Occupied().Count() > 14; ply++ {
				// Without its move counters, or the fifty-move rule would shrink the score.
				p, _ = movegen.ParseFEN(strings.Join(strings.Fields(p.FEN())[:4], " "))
				if got, want := float64(e.Evaluate(&p)), w.score(&p); math.Abs(got-want) > 1.1 {
					t.Fatalf("%v, %s: got %g, want %.2f", s, p.FEN(), got, want)
				}
				moves := p.LegalMoves()
				if kings := slices.DeleteFunc(slices.Clone(moves), func(m movegen.Move) bool { return m.From() != p.King(p.Side()) }); len(kings) > 0 {
					moves = kings
				}
				p.Make(moves[random.IntN(len(moves))])
			}
		}
	}
}

func TestANetworkSurvivesItsWeights(t *testing.T) {
	if again, err := Of(nnue.Default()).Network(); err != nil || !bytes.Equal(again.Bytes(), nnue.Default().Bytes()) {
		t.Errorf("it is written differently: %v", err)
	}
}
