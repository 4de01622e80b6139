package fit

import (
	"math"
	"math/rand/v2"

	"github.com/pupil-chess/pupil/cmd/internal/train/kernel"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
	"github.com/pupil-chess/pupil/internal/pages"
	"github.com/pupil-chess/pupil/search/nnue"
)

// layout places a network's parameters in one slice: a row of Hidden values for each
// input and one for the bias, then the output weights and a block of output biases.
//
// With several king buckets, a board of rows follows that all have in common. It
// lets a rare bucket learn from the others, and is folded in before use.
type layout struct{ weights.Shape }

func (l layout) boardSize() int  { return weights.BoardInputs * l.Hidden }
func (l layout) biasStart() int  { return l.KingBuckets * l.boardSize() }
func (l layout) firstSize() int  { return l.biasStart() + l.Hidden }
func (l layout) outputSize() int { return l.OutputBuckets*2*l.Hidden + kernel.Block }
func (l layout) size() int       { return l.firstSize() + l.outputSize() }

func (l layout) sharedSize() int {
	if l.KingBuckets == 1 {
		return 0
	}
	return l.boardSize()
}

// outputs returns a bucket's weights for the mover's half (0) or the other's, out of the output layer.
func (l layout) outputs(layer []float32, bucket, half int) []float32 {
	return layer[(2*bucket+half)*l.Hidden:][:l.Hidden]
}

func (l layout) outputBias(layer []float32) []float32 {
	return layer[l.OutputBuckets*2*l.Hidden:][:l.OutputBuckets]
}

// model is the parameters, Adam's memory of them, and the forms in which a pass reads them.
type model struct {
	layout
	parameters, mean, square []float32
	output                   []float32 // the output layer's parameters
	// first is the first layer as integers, with the shared rows added in.
	first []int16
	// The first layer's gradient is summed as integers, in a unit for each hidden value that follows
	// the size of its output weights. backward is the output layer with those units and the chain rule in it.
	units, backward []float32
	resolution      float32 // units in a gradient of 1 through the largest output weight
}

func newModel(r Recipe) *model {
	l := layout{r.Shape}
	n := l.size() + l.sharedSize()
	m := &model{
		layout: l, parameters: pages.Make[float32](n), mean: pages.Make[float32](n), square: pages.Make[float32](n),
		first: pages.Make[int16](l.firstSize()), units: make([]float32, l.Hidden), backward: make([]float32, l.outputSize()),
		// A batch's sum grows as the root of its size, and should seldom fill 16 bits.
		resolution: float32(1 << 18 / math.Sqrt(float64(max(r.Batch, 64)))),
	}
	m.output = m.parameters[l.firstSize():l.size()]
	random := rand.New(rand.NewPCG(r.Seed, 0))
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
	scatter(m.output[:2*l.Hidden], 1/math.Sqrt(float64(l.Hidden)))
	for bucket := 1; bucket < l.OutputBuckets; bucket++ {
		copy(l.outputs(m.output, bucket, 0)[:2*l.Hidden], m.output)
	}
	m.refresh()
	return m
}

// refresh derives from the parameters all that a pass reads.
func (m *model) refresh() {
	zeros := make([]float32, m.Hidden)
	for at := 0; at < m.firstSize(); at += m.Hidden {
		m.fold(at, zeros)
	}
	m.chooseUnits()
}

// fold brings up to date the first layer's row that starts at an index.
func (m *model) fold(at int, zeros []float32) {
	shared := zeros
	if m.sharedSize() > 0 && at < m.biasStart() {
		shared = m.parameters[m.size()+at%m.boardSize():]
	}
	kernel.Fold(m.first[at:][:m.Hidden], m.parameters[at:], shared, weights.Max)
}

func (m *model) chooseUnits() {
	const least = 0.01
	outputs := m.output[:m.OutputBuckets*2*m.Hidden]
	for i := range m.units {
		largest := float32(least)
		for at := i; at < len(outputs); at += m.Hidden {
			largest = max(largest, outputs[at], -outputs[at])
		}
		m.units[i] = largest / m.resolution
		for at := i; at < len(outputs); at += m.Hidden {
			m.backward[at] = 2 * kernel.One * outputs[at] / m.units[i]
		}
	}
}

// step takes the count-th step of AdamW along the passes' gradients, and clears them.
func (m *model) step(passes []*pass, rate float64, count int) {
	const beta1, beta2, decay = 0.9, 0.995, 0.01
	correction := math.Sqrt(1-math.Pow(beta2, float64(count))) / (1 - math.Pow(beta1, float64(count)))
	step := kernel.Step{
		Beta1: beta1, Beta2: beta2, Epsilon: 1e-4, // the gradient is a batch's sum, not its mean
		Rate: float32(rate * correction), Keep: float32(1 - rate*decay), Limit: weights.Max,
	}
	move := func(at int, gradient []float32) {
		kernel.Adam(m.parameters[at:][:len(gradient)], gradient, m.mean[at:], m.square[at:], &step)
	}
	// moveRows takes the rows of one input in so many buckets, while they are in the cache.
	moveRows := func(start, buckets int, row, shared []float32) {
		end := start + buckets*m.boardSize()
		for at := start; at < end; at += m.boardSize() {
			for _, p := range passes {
				kernel.Drain(row, p.first[at:], m.units)
			}
			if buckets > 1 {
				kernel.Add(shared, shared, row)
			}
			move(at, row)
		}
		if buckets > 1 {
			move(m.size()+start, shared)
		}
		for at := start; at < end; at += m.boardSize() {
			m.fold(at, row)
		}
	}
	share(weights.BoardInputs, len(passes), func(thread, from, to int) {
		row, shared := make([]float32, m.Hidden), make([]float32, m.Hidden)
		for input := from; input < to; input++ {
			moveRows(input*m.Hidden, m.KingBuckets, row, shared)
		}
		if thread == 0 {
			moveRows(m.biasStart(), 1, row, shared)
		}
	})

	gradient := passes[0].output
	for _, p := range passes[1:] {
		kernel.Add(gradient, gradient, p.output)
		clear(p.output)
	}
	move(m.firstSize(), gradient)
	m.chooseUnits()
}

func (m *model) network() (*nnue.Network, error) {
	input := make([]float32, m.biasStart())
	copy(input, m.parameters)
	for at := 0; at < len(input) && m.sharedSize() > 0; at += m.boardSize() {
		kernel.Add(input[at:][:m.boardSize()], input[at:], m.parameters[m.size():])
	}
	return weights.Weights{
		Shape: m.Shape, Input: input, Bias: m.parameters[m.biasStart():m.firstSize()],
		Output: m.output[:m.OutputBuckets*2*m.Hidden], OutputBias: m.outputBias(m.output),
	}.Network()
}

// startFrom takes the weights of a network that the model's shape holds. Further hidden
// values keep their random inputs, and start with no say in the output.
func (m *model) startFrom(w weights.Weights) {
	for bucket, source := range m.BucketsIn(w.Shape) {
		for input := range weights.BoardInputs {
			copy(m.parameters[(bucket*weights.BoardInputs+input)*m.Hidden:], w.Input[(source*weights.BoardInputs+input)*w.Hidden:][:w.Hidden])
		}
	}
	for at := m.size(); at < len(m.parameters); at += m.Hidden {
		clear(m.parameters[at:][:w.Hidden])
	}
	copy(m.parameters[m.biasStart():], w.Bias)
	clear(m.output)
	for half := range 2 * m.OutputBuckets {
		copy(m.output[half*m.Hidden:], w.Output[half*w.Hidden:][:w.Hidden])
	}
	copy(m.outputBias(m.output), w.OutputBias)
	m.refresh()
}
