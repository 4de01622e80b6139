package fit

import (
	"context"
	"encoding/hex"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/internal/pages"
)

// windowBlocks is how many blocks are shuffled together, drawn from all over the data. Two such windows are in memory: 512 MiB.
const windowBlocks = 1 << 14

// heldAside goes by whole games, since positions of one game would leak into each other.
func (r *Recipe) heldAside(s *dataset.Sample) bool {
	return float64(s.Game*0x9e3779b1) < r.Validation*(1<<32)
}

// survey reads all the data once. It keeps what is held aside, and a digest that
// tells apart the inputs of two runs with as many positions.
func (t *trainer) survey(ctx context.Context) error {
	hash := crc32.NewIEEE()
	var encoded []byte
	err := t.data.Each(func(block []dataset.Sample) error {
		encoded = dataset.Append(encoded[:0], block)
		hash.Write(encoded)
		for i := range block {
			if t.heldAside(&block[i]) {
				t.validation = append(t.validation, block[i])
			}
		}
		return ctx.Err()
	})
	if t.Start != nil {
		hash.Write(t.Start.Bytes())
	}
	t.inputs = hex.EncodeToString(hash.Sum(nil))
	return err
}

// eachBatch shows visit an epoch's training samples, in an order that only the seed and the epoch decide.
func (t *trainer) eachBatch(epoch int, visit func([]dataset.Sample) error) error {
	random := rand.New(rand.NewPCG(t.Seed, uint64(epoch)+1))
	draws := slices.Collect(slices.Chunk(random.Perm(t.data.Blocks), t.window))
	var window, next, batch []dataset.Sample
	var reading errgroup.Group
	defer reading.Wait() //nolint:errcheck // only an earlier error leaves a read unfinished
	read := func(blocks []int) {
		reading.Go(func() (err error) {
			next, err = t.readWindow(blocks, next)
			return err
		})
	}
	read(draws[0])
	for i := range draws {
		if err := reading.Wait(); err != nil {
			return err
		}
		if window, next = next, window; i+1 < len(draws) {
			read(draws[i+1])
		}
		for chains := range slices.Chunk(random.Perm(chainsIn(len(window))), chainsIn(t.Batch)) {
			batch = t.byKings(batch[:0], window, chains)
			if err := visit(batch); err != nil {
				return err
			}
		}
	}
	return nil
}

// readWindow returns the training samples of some blocks, in the memory of an old window.
func (t *trainer) readWindow(blocks []int, window []dataset.Sample) ([]dataset.Sample, error) {
	slices.Sort(blocks)
	if size := len(blocks) * dataset.BlockSize; cap(window) < size {
		window = pages.Make[dataset.Sample](size)
	}
	window = window[:0]
	err := t.data.Read(blocks, func(block []dataset.Sample) error {
		for i := range block {
			if !t.heldAside(&block[i]) {
				window = append(window, block[i])
			}
		}
		return nil
	})
	return window, err
}

// byKings appends the window's chains with these numbers. Those of the same king buckets
// come together, so that their rows stay in the cache.
func (t *trainer) byKings(batch, window []dataset.Sample, chains []int) []dataset.Sample {
	// Copied in a loop of their own, so that the cache misses overlap.
	t.drawn = t.drawn[:0]
	for _, chain := range chains {
		t.drawn = append(t.drawn, window[chain*chainLength:min((chain+1)*chainLength, len(window))]...)
	}
	groups := make([][]int, t.KingBuckets*t.KingBuckets)
	var b board
	for at := 0; at < len(t.drawn); at += chainLength {
		b.set(&t.drawn[at], t.model.Shape)
		white, black := b.views[0].KingBucket, b.views[1].KingBucket
		key := min(white, black)*t.KingBuckets + max(white, black)
		groups[key] = append(groups[key], at)
	}
	for _, at := range slices.Concat(groups...) {
		batch = append(batch, t.drawn[at:min(at+chainLength, len(t.drawn))]...)
	}
	return batch
}
