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
	"github.com/pupil-chess/pupil/cmd/internal/train/kernel"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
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
		Recipe: Recipe{Shape: weights.Shape{Hidden: 128, KingBuckets: 4, OutputBuckets: 2, ByMaterial: true}, Epochs: 4, Batch: 128, Rate: 0.005, Validation: 0.1},
		Out:    filepath.Join(t.TempDir(), "net"), Workers: 2,
	}
}

func stored(t *testing.T, samples []dataset.Sample) *dataset.Set {
	t.Helper()
	folder := t.TempDir()
	if err := dataset.Write(filepath.Join(folder, "all"+dataset.Extension), dataset.Header{}, samples); err != nil {
		t.Fatal(err)
	}
	set, err := dataset.Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// neighbours are the positions of one game, each called a game of its own.
func neighbours(t *testing.T, moves string) (samples []dataset.Sample) {
	p := movegen.Start()
	for i, text := range strings.Fields(moves) {
		move, err := p.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		p.Make(move)
		samples = append(samples, dataset.NewSample(&p, uint32(i)))
		samples[i].Score = int16(30*i - 100)
	}
	return samples
}

// kingsGame has captures, castling, and kings that change their buckets.
const kingsGame = "e4 d5 exd5 Qxd5 Nf3 Kd7 Be2 Qxd2 Qxd2 Ke6 O-O"

func TestAChainLearnsWhatItsPositionsWouldAlone(t *testing.T) {
	samples, m := neighbours(t, kingsGame), newModel(smallRun(t).Recipe)
	chained, alone := newPass(m), newPass(m)
	loss := chained.run(samples, true)
	for i := range samples {
		loss -= alone.run(samples[i:i+1], true)
	}
	if math.Abs(loss) > 1e-9 || !slices.Equal(chained.first, alone.first) || !slices.Equal(chained.output, alone.output) {
		t.Errorf("the gradients differ, or the losses, by %g", loss)
	}
}

func TestTheGradientIsTheSlopeOfTheLoss(t *testing.T) {
	samples, m := neighbours(t, kingsGame), newModel(smallRun(t).Recipe)
	p := newPass(m)
	p.run(samples, true)
	checked := 0
	for i := m.size() - 1; i >= 0; i -= 1 + (m.size()-i)/1000 {
		const steps = 4
		var want float64
		var nudge func(by int16)
		if at := i - m.firstSize(); at >= 0 {
			want, nudge = float64(p.output[at]), func(by int16) { m.output[at] += float32(by) / kernel.One }
		} else {
			want, nudge = float64(float32(p.first[i])*m.units[i%m.Hidden]), func(by int16) { m.first[i] += by }
		}
		if math.Abs(want) < 1e-3 {
			continue
		}
		nudge(steps)
		up := p.run(samples, false)
		nudge(-2 * steps)
		slope := (up - p.run(samples, false)) * kernel.One / (2 * steps)
		nudge(steps)
		if checked++; math.Abs(slope-want) > 0.05*math.Abs(want) {
			t.Errorf("parameter %d: gradient %g, slope %g", i, want, slope)
		}
	}
	if checked < 50 {
		t.Errorf("only %d parameters were checked", checked)
	}
}

func TestTheWrittenNetworkHasLearnedWhatItWasShown(t *testing.T) {
	samples, positions := materialGames(600)
	o := smallRun(t)
	curve, err := Run(t.Context(), stored(t, samples), o)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(o.Out)
	network, err := nnue.Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	var held []int
	for i := range samples {
		if o.heldAside(&samples[i]) {
			held = append(held, i)
		}
	}
	var loss, guessing float64
	e := search.NewEvaluator(network)
	for _, i := range held {
		want := winChance(float64(samples[i].Score) / weights.OutputScale)
		loss += math.Pow(winChance(float64(e.Evaluate(&positions[i]))/weights.OutputScale)-want, 2) / float64(len(held))
		guessing += (0.5 - want) * (0.5 - want) / float64(len(held))
	}
	if reported := curve[Best(curve)].Validation; loss > guessing/2 || math.Abs(loss-reported) > reported/10 {
		t.Errorf("loss %g, reported %g, guessing %g", loss, reported, guessing)
	}
}

func TestAGrownNetworkStartsWithTheSameScores(t *testing.T) {
	o := smallRun(t)
	_, positions := materialGames(20)
	grown := newModel(Recipe{Shape: weights.Shape{Hidden: 256, KingBuckets: 8, OutputBuckets: 2, ByMaterial: true}})
	small := weights.Of(nnue.Default())
	small.Shape = o.Shape // any weights will do that differ between the buckets
	small.ByMaterial = false
	small.Output, small.OutputBias = small.Output[:4*o.Shape.Hidden], small.OutputBias[:2]
	small.Input, small.Bias = small.Input[:4*weights.BoardInputs*o.Shape.Hidden], small.Bias[:o.Shape.Hidden]
	before, err := small.Network()
	if err != nil {
		t.Fatal(err)
	}
	grown.startFrom(small)
	o.Start, _ = grown.network()
	want, got := search.NewEvaluator(before), search.NewEvaluator(o.Start)
	for i := range positions {
		if p := &positions[i]; got.Evaluate(p) != want.Evaluate(p) {
			t.Errorf("%s: got %d, want %d", p.FEN(), got.Evaluate(p), want.Evaluate(p))
		}
	}
	if _, err := Run(t.Context(), nil, o); err == nil || !strings.Contains(err.Error(), "only grow") {
		t.Errorf("shrinking gives %v", err)
	}
}

func TestAResumedRunEndsAsAnUnbrokenOne(t *testing.T) {
	samples, _ := materialGames(40)
	whole, broken := smallRun(t), smallRun(t)
	if _, err := Run(t.Context(), stored(t, samples), whole); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	broken.OnEpoch = func([]Loss) error { cancel(); return nil }
	if curve, err := Run(ctx, stored(t, samples), broken); !errors.Is(err, context.Canceled) || len(curve) != 1 {
		t.Fatalf("got %v, %v", curve, err)
	}
	if _, err := Run(t.Context(), stored(t, samples[1:]), broken); err == nil || !strings.Contains(err.Error(), "there are now") {
		t.Errorf("other data gives %v", err)
	}
	relabelled, continued := slices.Clone(samples), broken
	relabelled[0].Score++
	continued.Start, _ = newModel(broken.Recipe).network()
	_, errLabels := Run(t.Context(), stored(t, relabelled), broken)
	_, errStart := Run(t.Context(), stored(t, samples), continued)
	for _, err := range []error{errLabels, errStart} {
		if err == nil || !strings.Contains(err.Error(), "other positions, or with another --from") {
			t.Errorf("other labels or first weights give %v", err)
		}
	}
	if _, err := Run(t.Context(), stored(t, samples), broken); err != nil {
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
	if curve, err := Run(t.Context(), stored(t, samples), o); err != nil || len(curve) != Best(curve)+3 {
		t.Errorf("%d epochs, the best at %d: %v", len(curve), Best(curve), err)
	}
}

func TestAnEpochShowsOnceEachPositionOfTheGamesNotHeldAside(t *testing.T) {
	samples, _ := materialGames(200)
	for i := range samples {
		samples[i].Score = int16(i)
	}
	trainer, err := newTrainer(t.Context(), stored(t, samples), smallRun(t))
	if err != nil {
		t.Fatal(err)
	}
	held := map[uint32]bool{}
	for _, s := range trainer.validation {
		held[s.Game] = true
	}
	if len(held) < 15 || len(held) > 25 {
		t.Errorf("%d of 200 games are held aside", len(held))
	}
	trainer.window = 2
	var shown []dataset.Sample
	err = trainer.eachBatch(0, func(batch []dataset.Sample) error {
		shown = append(shown, batch...)
		return nil
	})
	want := slices.DeleteFunc(samples, func(s dataset.Sample) bool { return held[s.Game] })
	if err != nil || slices.Equal(shown, want) {
		t.Errorf("they are not shuffled: %v", err)
	}
	slices.SortFunc(shown, func(a, b dataset.Sample) int { return int(a.Score - b.Score) })
	if !slices.Equal(shown, want) {
		t.Errorf("%d positions are shown, and %d others were wanted", len(shown), len(want))
	}
}
