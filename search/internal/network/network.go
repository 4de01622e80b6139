package network

import (
	"github.com/pupil-chess/pupil/internal/pages"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/network/kernel"
)

// A hidden value of 1 is stored as kernel.One, and an output weight of 1 as outputOne.
const outputOne = 64

// Network is a quantised network. It never changes, so threads share it.
type Network struct {
	file                 []byte
	shape                Shape
	input, bias, outputs []int16
	outputBias           []int32
}

func newNetwork(s Shape, file []byte) *Network {
	// A row of zeros follows the input weights, to subtract where a move takes nothing.
	inputs := s.KingBuckets * BoardInputs * s.Hidden
	return &Network{
		file, s, pages.Make[int16](inputs + s.Hidden)[:inputs], pages.Make[int16](s.Hidden),
		pages.Make[int16](s.outputs() * 2 * s.Hidden), make([]int32, s.outputs()),
	}
}

// outputsFor returns the output's bias, and its weights for White's accumulator and for Black's.
func (n *Network) outputsFor(p *movegen.Position) (bias int32, white, black *int16) {
	output, us := n.shape.output(p), int(p.Side())
	return n.outputBias[output], &n.outputs[(2*output+us)*n.shape.Hidden], &n.outputs[(2*output+1-us)*n.shape.Hidden]
}

func centipawns(sum, bias int32) int {
	return int(sum/kernel.One+bias) * (OutputScale / 32) / (kernel.One * outputOne / 32)
}
