// Package fit trains a network on labelled positions, by Adam on the squared
// error of winning chances. The positions stream from disk.
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/pupil-chess/pupil/cmd/internal/files"
	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
	"github.com/pupil-chess/pupil/search/nnue"
)

// Recipe is what decides a run's result, beside its data.
type Recipe struct {
	Shape  weights.Shape `json:"shape"`
	Epochs int           `json:"epochs"`
	Batch  int           `json:"batch"`
	// Rate is the highest learning rate; it falls in a straight line to almost nothing.
	Rate float64 `json:"rate"`
	// Validation is the share of the games that is held aside.
	Validation float64 `json:"validation"`
	Seed       uint64  `json:"seed"`
}

// Options describes a run.
type Options struct {
	Recipe
	// Out is where the best network so far is kept. The checkpoint lies beside it.
	Out string
	// Afresh passes over the checkpoint.
	Afresh bool
	// Start, if not nil, gives the first weights. It may have a smaller shape.
	Start *nnue.Network
	// Patience is how many epochs may fail to lower the validation loss before the run stops.
	Patience int
	Workers  int
	// OnBatch is told of positions trained on, and OnEpoch of each epoch's end, resumed ones included.
	OnBatch func(positions int)
	OnEpoch func(curve []Loss) error
}

// Loss is one epoch's mean squared error of the winning chance.
type Loss struct {
	Training   float64 `json:"training"`
	Validation float64 `json:"validation"`
}

// Best returns the index of the epoch with the lowest validation loss.
func Best(curve []Loss) int {
	best := 0
	for i, loss := range curve {
		if loss.Validation < curve[best].Validation {
			best = i
		}
	}
	return best
}

type trainer struct {
	Options
	*model
	data       *dataset.Set
	window     int    // blocks that are shuffled together
	inputs     string // the digest of the data and the first weights
	validation []dataset.Sample
	drawn      []dataset.Sample // scratch for byKings
	passes     []*pass
}

// Run trains, going on from the checkpoint of an equal run if there is one, and returns the loss curve.
func Run(ctx context.Context, data *dataset.Set, o Options) ([]Loss, error) {
	t, err := newTrainer(ctx, data, o)
	if err != nil {
		return nil, err
	}
	curve, err := t.resume()
	if err != nil {
		return nil, err
	}
	for epoch := 0; epoch < o.Epochs; epoch++ {
		if epoch == len(curve) {
			if curve, err = t.advance(ctx, curve); err != nil {
				return curve, err
			}
		}
		if o.OnEpoch != nil {
			if err := o.OnEpoch(curve[:epoch+1]); err != nil {
				return curve, err
			}
		}
		if o.Patience > 0 && epoch+1 == len(curve) && epoch-Best(curve) >= o.Patience {
			break
		}
	}
	return curve, nil
}

func newTrainer(ctx context.Context, data *dataset.Set, o Options) (*trainer, error) {
	var start weights.Weights
	if o.Start != nil {
		if start = weights.Of(o.Start); !o.Shape.Holds(start.Shape) {
			return nil, fmt.Errorf("the network of --from has --hidden %d, --king-buckets %d and --by-material=%t, which can only grow, and --output-buckets %d, which must stay",
				start.Hidden, start.KingBuckets, start.ByMaterial, start.OutputBuckets)
		}
	}
	if err := o.Shape.Validate(); err != nil {
		return nil, err
	}
	t := &trainer{Options: o, model: newModel(o.Recipe), data: data, window: windowBlocks}
	if o.Start != nil {
		t.startFrom(start)
	}
	if err := t.survey(ctx); err != nil {
		return nil, err
	}
	if len(t.validation) == 0 || len(t.validation) == data.Count {
		return nil, fmt.Errorf("%d positions are from too few games to hold %g%% of them aside: label more, or change --validation", data.Count, 100*o.Validation)
	}
	for range max(o.Workers, 1) {
		t.passes = append(t.passes, newPass(t.model))
	}
	return t, nil
}

// advance runs one more epoch, and saves it.
func (t *trainer) advance(ctx context.Context, curve []Loss) ([]Loss, error) {
	training, err := t.epoch(ctx, len(curve))
	if err != nil {
		return curve, err
	}
	if math.IsNaN(training) {
		return curve, errors.New("the training diverged: lower --rate")
	}
	curve = append(curve, Loss{training, t.measure(t.validation, false) / float64(len(t.validation))})
	if Best(curve) == len(curve)-1 {
		network, err := t.network()
		if err == nil {
			err = files.Write(t.Out, network.Bytes())
		}
		if err != nil {
			return curve, err
		}
	}
	return curve, t.save(curve)
}

func (t *trainer) epoch(ctx context.Context, number int) (loss float64, err error) {
	const warmUpSteps, lastRate = 100, 0.005
	positions := t.data.Count - len(t.validation)
	count, done := number*((positions+t.Batch-1)/t.Batch), float64(number)
	err = t.eachBatch(number, func(batch []dataset.Sample) error {
		loss += t.measure(batch, true)
		count, done = count+1, done+float64(len(batch))/float64(positions)
		t.step(t.passes, t.Rate*min(float64(count)/warmUpSteps, 1+lastRate-done/float64(t.Epochs)), count)
		if t.OnBatch != nil {
			t.OnBatch(len(batch))
		}
		return ctx.Err()
	})
	return loss / float64(positions), err
}

// measure shares samples among the threads, and returns their summed loss.
func (t *trainer) measure(samples []dataset.Sample, learning bool) (loss float64) {
	losses := make([]float64, len(t.passes))
	share(chainsIn(len(samples)), len(losses), func(thread, from, to int) {
		losses[thread] = t.passes[thread].run(samples[min(from*chainLength, len(samples)):min(to*chainLength, len(samples))], learning)
	})
	for _, part := range losses {
		loss += part
	}
	return loss
}

// share gives each thread a range of n things, and waits for all.
func share(n, threads int, work func(thread, from, to int)) {
	var group sync.WaitGroup
	for i := range threads {
		group.Go(func() { work(i, n*i/threads, n*(i+1)/threads) })
	}
	group.Wait()
}
