package fit

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue"
)

// materialGames labels the positions of random games with a third of their material balance.
func materialGames(games int) (samples []dataset.Sample, positions []movegen.Position) {
	random := rand.New(rand.NewPCG(5, 5))
	for game := range games {
		p := movegen.Start()
		for ply := 0; ply < 120 && p.HasMoves(); ply++ {
			p.Make(p.LegalMoves()[random.IntN(p.CountMoves())])
			if ply%11 != 10 {
				continue
			}
			s := dataset.NewSample(&p, uint32(game))
			for kind := movegen.Pawn; kind < movegen.King; kind++ {
				s.Score += int16(kind.Value() / 3 * (p.Pieces(p.Side(), kind).Count() - p.Pieces(p.Side().Other(), kind).Count()))
			}
			samples, positions = append(samples, s), append(positions, p)
		}
	}
	return samples, positions
}

func smallRun(t *testing.T) Options {
	return Options{
		Recipe: Recipe{Shape: nnue.Shape{Hidden: 128, KingBuckets: 4, OutputBuckets: 2}, Epochs: 4, Batch: 128, Rate: 0.005, Validation: 0.1},
		Out:    filepath.Join(t.TempDir(), "net"), Workers: 2,
	}
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	samples, _ := materialGames(2)
	chosen, _ := split(samples, 0)
	m := newModel(smallRun(t).Shape, 1)
	p := newPass(m.layout)
	p.run(m.folded, samples, chosen, true)
	checked := 0
	for i := m.size() - 1; i >= 0; i -= 1 + (m.size()-i)/50 {
		const h = 1e-3
		if want := float64(p.gradient[i]); math.Abs(want) > 1e-3 {
			m.folded[i] += h
			up := p.run(m.folded, samples, chosen, false)
			m.folded[i] -= 2 * h
			slope := (up - p.run(m.folded, samples, chosen, false)) / (2 * h)
			m.folded[i] += h
			if checked++; math.Abs(slope-want) > 0.05*math.Abs(want) {
				t.Errorf("parameter %d: gradient %g, slope %g", i, want, slope)
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d parameters were checked", checked)
	}
}

func TestTheWrittenNetworkHasLearnedWhatItWasShown(t *testing.T) {
	samples, positions := materialGames(600)
	o := smallRun(t)
	curve, err := Run(t.Context(), samples, o)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(o.Out)
	network, err := nnue.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	_, held := split(samples, o.Validation)
	var loss, guessing float64
	e := network.NewEvaluator(0)
	for _, i := range held {
		e.Reset(&positions[i])
		want := winChance(float64(samples[i].Score) / nnue.OutputScale)
		loss += math.Pow(winChance(float64(e.Evaluate(&positions[i]))/nnue.OutputScale)-want, 2) / float64(len(held))
		guessing += (0.5 - want) * (0.5 - want) / float64(len(held))
	}
	if reported := curve[Best(curve)].Validation; loss > guessing/2 || math.Abs(loss-reported) > reported/10 {
		t.Errorf("loss %g, reported %g, guessing %g", loss, reported, guessing)
	}
}

func TestAResumedRunEndsAsAnUnbrokenOne(t *testing.T) {
	samples, _ := materialGames(40)
	whole, broken := smallRun(t), smallRun(t)
	if _, err := Run(t.Context(), samples, whole); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	broken.OnEpoch = func([]Loss) error { cancel(); return nil }
	if curve, err := Run(ctx, samples, broken); !errors.Is(err, context.Canceled) || len(curve) != 1 {
		t.Fatalf("got %v, %v", curve, err)
	}
	if _, err := Run(t.Context(), samples[1:], broken); err == nil || !strings.Contains(err.Error(), "there are now") {
		t.Errorf("other data gives %v", err)
	}
	relabelled, continued := slices.Clone(samples), broken
	relabelled[0].Score++
	continued.Start, _ = newModel(broken.Shape, 1).network()
	_, errLabels := Run(t.Context(), relabelled, broken)
	_, errStart := Run(t.Context(), samples, continued)
	for _, err := range []error{errLabels, errStart} {
		if err == nil || !strings.Contains(err.Error(), "other positions, or with another --from") {
			t.Errorf("other labels or first weights give %v", err)
		}
	}
	if _, err := Run(t.Context(), samples, broken); err != nil {
		t.Fatal(err)
	}
	want, _ := os.ReadFile(whole.Out + ".checkpoint")
	if got, err := os.ReadFile(broken.Out + ".checkpoint"); err != nil || !bytes.Equal(got, want) {
		t.Errorf("the checkpoints differ: %v", err)
	}
}

func TestTrainingStopsOnceItOnlyLearnsByHeart(t *testing.T) {
	samples, _ := materialGames(40)
	random := rand.New(rand.NewPCG(9, 9))
	for i := range samples {
		samples[i].Score = int16(random.IntN(800) - 400)
	}
	o := smallRun(t)
	o.Shape.KingBuckets, o.Epochs, o.Patience = 1, 100, 2
	if curve, err := Run(t.Context(), samples, o); err != nil || len(curve) != Best(curve)+3 {
		t.Errorf("%d epochs, the best at %d: %v", len(curve), Best(curve), err)
	}
}

func TestNoGameIsOnBothSidesOfTheSplit(t *testing.T) {
	samples, _ := materialGames(100)
	training, validation := split(samples, 0.2)
	held := map[uint32]bool{}
	for _, i := range validation {
		held[samples[i].Game] = true
	}
	for _, i := range training {
		if held[samples[i].Game] {
			t.Fatalf("game %d is split", samples[i].Game)
		}
	}
	if len(held) < 15 || len(held) > 25 {
		t.Errorf("%d of 100 games are held aside", len(held))
	}
}
