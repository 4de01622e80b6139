package nnue

import (
	"errors"
	"math"
	"unsafe"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue/internal/kernel"
)

// A hidden value of 1 is stored as kernel.One, and an output weight of 1 as outputOne.
const outputOne = 64

// MaxWeight bounds the input and output weights, so that the kernels' 16-bit sums and products fit.
const MaxWeight = 127.0 / outputOne

// Network is a quantised network. It never changes, so threads share it.
type Network struct {
	shape                Shape
	input, bias, outputs []int16
	outputBias           []int32
}

// Weights are a network's parameters as real numbers.
type Weights struct {
	Shape
	Input      []float32 // Hidden for each input of each king bucket
	Bias       []float32 // Hidden
	Output     []float32 // 2*Hidden for each output bucket
	OutputBias []float32 // one for each output bucket
}

func newNetwork(s Shape) *Network {
	// A row of zeros follows the input weights, to subtract where a move takes nothing.
	inputs := s.KingBuckets * BoardInputs * s.Hidden
	return &Network{s, aligned(inputs + s.Hidden)[:inputs], aligned(s.Hidden), aligned(s.OutputBuckets * 2 * s.Hidden), make([]int32, s.OutputBuckets)}
}

// aligned returns values that start on a cache line, so that no vector load straddles two.
func aligned(n int) []int16 {
	const line = 64
	values := make([]int16, n+line/2)
	skip := int(-uintptr(unsafe.Pointer(&values[0]))%line) / 2
	return values[skip : skip+n : skip+n]
}

// Quantise rounds weights into a network, clipping them to [MaxWeight].
func Quantise(w Weights) (*Network, error) {
	if err := w.Validate(); err != nil {
		return nil, err
	}
	n := newNetwork(w.Shape)
	if len(w.Input) != len(n.input) || len(w.Bias) != len(n.bias) || len(w.Output) != len(n.outputs) || len(w.OutputBias) != len(n.outputBias) {
		return nil, errors.New("the weights do not fit their shape")
	}
	round(n.input, w.Input, kernel.One, MaxWeight)
	round(n.bias, w.Bias, kernel.One, MaxWeight)
	round(n.outputs, w.Output, outputOne, MaxWeight)
	round(n.outputBias, w.OutputBias, kernel.One*outputOne, 100)
	return n, nil
}

func round[T int16 | int32](to []T, from []float32, one, limit float64) {
	for i, x := range from {
		to[i] = T(math.Round(max(-limit, min(float64(x), limit)) * one))
	}
}

// Weights returns the network's parameters, for training on from it.
func (n *Network) Weights() Weights {
	return Weights{n.shape, reals(n.input, kernel.One), reals(n.bias, kernel.One), reals(n.outputs, outputOne), reals(n.outputBias, kernel.One*outputOne)}
}

func reals[T int16 | int32](from []T, one float32) []float32 {
	to := make([]float32, len(from))
	for i, x := range from {
		to[i] = float32(x) / one
	}
	return to
}

// outputsFor returns the output's bias, and its weights for White's half and for Black's.
func (n *Network) outputsFor(p *movegen.Position) (bias int32, white, black *int16) {
	bucket, us := n.shape.OutputBucket(p.Occupied().Count()), int(p.Side())
	return n.outputBias[bucket], &n.outputs[(2*bucket+us)*n.shape.Hidden], &n.outputs[(2*bucket+1-us)*n.shape.Hidden]
}

func centipawns(sum, bias int32) int {
	return int(sum/kernel.One+bias) * (OutputScale / 32) / (kernel.One * outputOne / 32)
}
