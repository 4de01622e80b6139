package fit

import (
	"math"
	"math/rand/v2"

	"github.com/pupil-chess/pupil/cmd/internal/train/floats"
	"github.com/pupil-chess/pupil/search/nnue"
)

// layout places a network's parameters in one slice, so that the optimiser sees one vector.
//
// The first layer is cut into tiles of floats.Width hidden values. A tile has a row
// for each input and a last one for the bias, and is small enough to stay in the
// cache while many positions pass through it. The output weights and biases follow.
type layout struct {
	nnue.Shape
	tiles, rows int
}

func newLayout(s nnue.Shape) layout {
	return layout{s, s.Hidden / floats.Width, s.KingBuckets*nnue.BoardInputs + 1}
}

// boardSize is the values of one king bucket in a tile.
const boardSize = nnue.BoardInputs * floats.Width

func (l layout) firstSize() int { return l.Hidden * l.rows }
func (l layout) size() int      { return l.firstSize() + l.OutputBuckets*2*l.Hidden + floats.Width }

// sharedSize is the size of the weights that all king buckets have in common.
// They let a rare bucket learn from the others, and are folded in before use.
func (l layout) sharedSize() int {
	if l.KingBuckets == 1 {
		return 0
	}
	return l.tiles * boardSize
}

func (l layout) tile(all []float32, t int) []float32 {
	return all[t*l.rows*floats.Width:][:l.rows*floats.Width]
}

func (l layout) output(all []float32, bucket int) []float32 {
	return all[l.firstSize()+bucket*2*l.Hidden:][:2*l.Hidden]
}

func (l layout) outputBias(all []float32) []float32 {
	return all[l.size()-floats.Width:][:l.OutputBuckets]
}

// eachBoard calls visit with each king bucket's part of each tile, and the shared part that goes with it.
func (l layout) eachBoard(visit func(board, shared int)) {
	for t := range l.sharedSize() / boardSize {
		for bucket := range l.KingBuckets {
			visit(t*l.rows*floats.Width+bucket*boardSize, l.size()+t*boardSize)
		}
	}
}

// model is the parameters, with the shared ones last, and Adam's memory of them.
type model struct {
	layout
	parameters, mean, square []float32
	// folded is what positions are scored by: the parameters with the shared ones added in.
	folded []float32
}

func newModel(shape nnue.Shape, seed uint64) *model {
	l := newLayout(shape)
	n := l.size() + l.sharedSize()
	m := &model{l, make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, l.size())}
	random := rand.New(rand.NewPCG(seed, 0))
	scatter := func(values []float32, spread float64) {
		for i := range values {
			values[i] = float32(random.NormFloat64() * spread)
		}
	}
	if l.sharedSize() > 0 {
		scatter(m.parameters[l.size():], 0.04)
	} else {
		scatter(m.parameters[:l.firstSize()], 0.04)
	}
	// The outputs start alike, so that they ask the same of the hidden layer.
	scatter(l.output(m.parameters, 0), 1/math.Sqrt(float64(l.Hidden)))
	for bucket := 1; bucket < l.OutputBuckets; bucket++ {
		copy(l.output(m.parameters, bucket), l.output(m.parameters, 0))
	}
	m.fold()
	return m
}

func (m *model) fold() {
	copy(m.folded, m.parameters)
	m.eachBoard(func(board, shared int) {
		floats.Add(m.folded[board:][:boardSize], m.parameters[board:], m.parameters[shared:])
	})
}

// step takes the count-th step of AdamW along a gradient, and clears it.
func (m *model) step(gradient []float32, rate float64, count int) {
	const beta1, beta2, decay = 0.9, 0.995, 0.01
	m.eachBoard(func(board, shared int) {
		floats.Add(gradient[shared:][:boardSize], gradient[shared:], gradient[board:])
	})
	correction := math.Sqrt(1-math.Pow(beta2, float64(count))) / (1 - math.Pow(beta1, float64(count)))
	step := floats.Step{
		Beta1: beta1, Beta2: beta2, Epsilon: 1e-4, // the gradient is a batch's sum, not its mean
		Rate: float32(rate * correction), Keep: float32(1 - rate*decay), Limit: nnue.MaxWeight,
	}
	floats.Adam(m.parameters, gradient, m.mean, m.square, &step)
	m.fold()
}

// exchange calls move with each piece of a network's weights and its place in the layout.
func (l layout) exchange(w nnue.Weights, all []float32, move func(theirs, ours []float32)) {
	for t := range l.tiles {
		for row := range l.rows {
			theirs := w.Bias
			if row < l.rows-1 {
				theirs = w.Input[row*l.Hidden:]
			}
			move(theirs[t*floats.Width:][:floats.Width], l.tile(all, t)[row*floats.Width:][:floats.Width])
		}
	}
	move(w.Output, all[l.firstSize():][:len(w.Output)])
	move(w.OutputBias, l.outputBias(all))
}

func (m *model) network() (*nnue.Network, error) {
	w := nnue.Weights{
		Shape: m.Shape, Input: make([]float32, (m.rows-1)*m.Hidden), Bias: make([]float32, m.Hidden),
		Output: make([]float32, m.OutputBuckets*2*m.Hidden), OutputBias: make([]float32, m.OutputBuckets),
	}
	m.exchange(w, m.folded, func(theirs, ours []float32) { copy(theirs, ours) })
	return nnue.Quantise(w)
}

// startFrom takes the weights of a network of the same shape.
func (m *model) startFrom(w nnue.Weights) {
	clear(m.parameters)
	m.exchange(w, m.parameters, func(theirs, ours []float32) { copy(ours, theirs) })
	m.fold()
}
