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
// input and one for the bias, then the output weights and blocks of output biases.
//
// With several king buckets, a board of rows follows that all have in common. It
// lets a rare bucket learn from the others, and is folded in before use. So are
// the last rows, in a network by material: one for each trait that outputs have in common.
type layout struct{ weights.Shape }

func (l layout) boardSize() int { return weights.BoardInputs * l.Hidden }
func (l layout) biasStart() int { return l.KingBuckets * l.boardSize() }
func (l layout) firstSize() int { return l.biasStart() + l.Hidden }
func (l layout) outputSize() int {
	return l.Outputs()*2*l.Hidden + (l.Outputs()+kernel.Block-1)/kernel.Block*kernel.Block
}
func (l layout) size() int { return l.firstSize() + l.outputSize() }

func (l layout) sharedSize() int {
	if l.KingBuckets == 1 {
		return 0
	}
	return l.boardSize()
}

func (l layout) traitsStart() int { return l.size() + l.sharedSize() }

func (l layout) traitsSize() int {
	if !l.ByMaterial {
		return 0
	}
	return weights.Traits * 2 * l.Hidden
}

// outputs returns one output's weights, the mover's half first, out of the output layer. The traits' rows lie alike.
func (l layout) outputs(layer []float32, output int) []float32 {
	return layer[2*output*l.Hidden:][:2*l.Hidden]
}

func (l layout) outputBias(layer []float32) []float32 {
	return layer[l.Outputs()*2*l.Hidden:][:l.Outputs()]
}

// model is the parameters, Adam's memory of them, and the forms in which a pass reads them.
type model struct {
	layout
	parameters, mean, square []float32
	// The first layer as integers and the output layer, with the shared rows added in.
	first  []int16
	output []float32
	// The first layer's gradient is summed as integers, in a unit for each hidden value that follows
	// the size of its output weights. backward has those units and the chain rule in it.
	units, backward []float32
	resolution      float32 // units in a gradient of 1 through the largest output weight
}

func newModel(r Recipe) *model {
	l := layout{r.Shape}
	n := l.traitsStart() + l.traitsSize()
	m := &model{
		layout: l, parameters: pages.Make[float32](n), mean: pages.Make[float32](n), square: pages.Make[float32](n),
		first: pages.Make[int16](l.firstSize()), output: pages.Make[float32](l.outputSize()),
		units: make([]float32, l.Hidden), backward: make([]float32, l.Hidden),
		// A batch's sum grows as the root of its size, and should seldom fill 16 bits.
		resolution: float32(1 << 18 / math.Sqrt(float64(max(r.Batch, 64)))),
	}
	random := rand.New(rand.NewPCG(r.Seed, 0))
	scatter := func(values []float32, spread float64) {
		for i := range values {
			values[i] = float32(random.NormFloat64() * spread)
		}
	}
	if l.sharedSize() > 0 {
		scatter(m.parameters[l.size():l.traitsStart()], 0.04)
	} else {
		scatter(m.parameters[:l.firstSize()], 0.04)
	}
	// The outputs start alike, so that they ask the same of the hidden layer.
	layer := m.parameters[l.firstSize():]
	scatter(l.outputs(layer, 0), 1/math.Sqrt(float64(l.Hidden)))
	for output := 1; output < l.Outputs(); output++ {
		copy(l.outputs(layer, output), layer)
	}
	m.shareOutputs()
	m.refresh()
	return m
}

// refresh derives from the parameters all that a pass reads.
func (m *model) refresh() {
	zeros := make([]float32, m.Hidden)
	for at := 0; at < m.firstSize(); at += m.Hidden {
		m.fold(at, zeros)
	}
	m.foldOutputs()
}

// fold brings up to date the first layer's row that starts at an index.
func (m *model) fold(at int, zeros []float32) {
	shared := zeros
	if m.sharedSize() > 0 && at < m.biasStart() {
		shared = m.parameters[m.size()+at%m.boardSize():]
	}
	kernel.Fold(m.first[at:][:m.Hidden], m.parameters[at:], shared, weights.Max)
}

// move takes a step with the parameters from an index on, and clears their gradient.
func (m *model) move(at int, gradient []float32, step *kernel.Step) {
	kernel.Adam(m.parameters[at:][:len(gradient)], gradient, m.mean[at:], m.square[at:], step)
}

// step takes the count-th step of AdamW along the passes' gradients, and clears them.
func (m *model) step(passes []*pass, rate float64, count int) {
	const beta1, beta2, decay = 0.9, 0.995, 0.01
	correction := math.Sqrt(1-math.Pow(beta2, float64(count))) / (1 - math.Pow(beta1, float64(count)))
	step := kernel.Step{
		Beta1: beta1, Beta2: beta2, Epsilon: 1e-4, // the gradient is a batch's sum, not its mean
		Rate: float32(rate * correction), Keep: float32(1 - rate*decay), Limit: weights.Max,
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
			m.move(at, row, &step)
		}
		if buckets > 1 {
			m.move(m.size()+start, shared, &step)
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
	m.stepOutputs(passes, step)
}

func (m *model) network() (*nnue.Network, error) {
	input := make([]float32, m.biasStart())
	copy(input, m.parameters)
	for at := 0; at < len(input) && m.sharedSize() > 0; at += m.boardSize() {
		kernel.Add(input[at:][:m.boardSize()], input[at:], m.parameters[m.size():])
	}
	return weights.Weights{
		Shape: m.Shape, Input: input, Bias: m.parameters[m.biasStart():m.firstSize()],
		Output: m.output[:m.Outputs()*2*m.Hidden], OutputBias: m.outputBias(m.output),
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
	layer := m.parameters[m.firstSize():m.size()]
	clear(layer)
	clear(m.parameters[m.traitsStart():])
	for output := range m.Outputs() {
		source := output / (m.Outputs() / w.Outputs())
		for half := range 2 {
			copy(m.outputs(layer, output)[half*m.Hidden:], w.Output[(2*source+half)*w.Hidden:][:w.Hidden])
		}
		m.outputBias(layer)[output] = w.OutputBias[source]
	}
	m.shareOutputs()
	m.refresh()
}
