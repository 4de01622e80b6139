// Package weights is a network as the trainer sees it, in real numbers. It writes the
// file that search/internal/network describes and reads, and numbers the inputs alike.
package weights

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue"
)

const (
	// BoardInputs is the number of inputs in one king bucket.
	BoardInputs = 2 * 6 * 64
	// OutputScale is the centipawns in one unit of the output.
	OutputScale = 160
	// Max bounds the input and output weights, so that the search's 16-bit sums and products fit.
	Max = 127.0 / OutputOne
	// OutputOne is the file's integer for an output weight of 1, and hiddenOne for a hidden value.
	OutputOne, hiddenOne = 64, 255

	maxOutputBuckets = 8

	magic                       = "PUPILNET"
	plainFormat, materialFormat = 1, 2
)

// Shape is a network's size.
type Shape struct {
	// Hidden is the width of one side's accumulator.
	Hidden int
	// KingBuckets are sets of input weights, by where the own king is.
	KingBuckets int
	// OutputBuckets are sets of output weights, by the number of pieces and pawns.
	OutputBuckets int
	// ByMaterial gives each of them a set for each of the [Imbalances].
	ByMaterial bool `json:",omitempty"`
}

// Validate says why the search would not take a shape.
func (s Shape) Validate() error {
	switch {
	case s.Hidden < 1 || s.Hidden > 2048 || s.Hidden%128 != 0:
		return fmt.Errorf("the hidden size is a multiple of 128 up to 2048, not %d", s.Hidden)
	case s.KingBuckets != 1 && s.KingBuckets != 4 && s.KingBuckets != 8:
		return fmt.Errorf("there are 1, 4 or 8 king buckets, not %d", s.KingBuckets)
	case s.OutputBuckets < 1 || s.OutputBuckets > maxOutputBuckets:
		return fmt.Errorf("there are 1 to 8 output buckets, not %d", s.OutputBuckets)
	}
	return nil
}

// Holds reports whether a network of the other shape can grow into this one.
func (s Shape) Holds(other Shape) bool {
	return s.Hidden >= other.Hidden && s.KingBuckets >= other.KingBuckets && s.OutputBuckets == other.OutputBuckets && (s.ByMaterial || !other.ByMaterial)
}

// View is how one side sees the board, with its king at the bottom left.
type View struct {
	KingBucket int
	side       movegen.Colour
	turn       movegen.Square
}

// kingBuckets has the buckets of the first five ranks, for 1, 4 and 8 of them. The fifth's go on to the last.
var kingBuckets = [3][5][4]uint8{
	{},
	{{0, 0, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}, {3, 3, 3, 3}, {3, 3, 3, 3}},
	{{0, 0, 1, 2}, {3, 3, 4, 4}, {5, 5, 5, 5}, {6, 6, 6, 6}, {7, 7, 7, 7}},
}

// View returns the view of a side whose king stands on a square.
func (s Shape) View(side movegen.Colour, king movegen.Square) View {
	turn := movegen.A1.Relative(side) ^ king>>2&1*7
	king ^= turn
	return View{int(kingBuckets[s.KingBuckets/4][min(king.Rank(), 4)][king.File()]), side, turn}
}

// BucketsIn returns, for each king bucket, the one that has its squares in a shape with no more of them.
func (s Shape) BucketsIn(coarser Shape) []int {
	buckets := make([]int, s.KingBuckets)
	for king := range movegen.Square(64) {
		buckets[s.View(movegen.White, king).KingBucket] = coarser.View(movegen.White, king).KingBucket
	}
	return buckets
}

// Input returns the number of the input that a piece or pawn turns on.
func (v View) Input(piece movegen.Piece, s movegen.Square) int {
	return v.KingBucket*BoardInputs + (6*int(piece.Colour()^v.side)+int(piece.Kind()))*64 + int(s^v.turn)
}

// Weights are a network's parameters.
type Weights struct {
	Shape
	Input      []float32 // Hidden for each input of each king bucket
	Bias       []float32 // Hidden
	Output     []float32 // 2*Hidden for each output
	OutputBias []float32 // one for each output
}

// Network rounds the weights, and clips them to [Max].
func (w Weights) Network() (*nnue.Network, error) {
	le, data := binary.LittleEndian, []byte(magic)
	format := plainFormat
	if w.ByMaterial {
		format = materialFormat
	}
	for _, size := range []int{format, w.Hidden, w.KingBuckets, w.OutputBuckets} {
		data = le.AppendUint32(data, uint32(size))
	}
	round := func(x float32, one, limit float64) int {
		return int(math.Round(max(-limit, min(float64(x), limit)) * one))
	}
	words := func(values []float32, one float64) {
		for _, x := range values {
			data = le.AppendUint16(data, uint16(round(x, one, Max)))
		}
	}
	words(w.Input, hiddenOne)
	words(w.Bias, hiddenOne)
	words(w.Output, OutputOne)
	for _, x := range w.OutputBias {
		data = le.AppendUint32(data, uint32(round(x, hiddenOne*OutputOne, 100)))
	}
	return nnue.Parse(le.AppendUint32(data, crc32.ChecksumIEEE(data)))
}

// Of returns a network's weights, for training on from it.
func Of(n *nnue.Network) (w Weights) {
	le, rest := binary.LittleEndian, n.Bytes()[len(magic):]
	long := func() int {
		x := int32(le.Uint32(rest))
		rest = rest[4:]
		return int(x)
	}
	words := func(count int, one float32) []float32 {
		values := make([]float32, count)
		for i := range values {
			values[i], rest = float32(int16(le.Uint16(rest)))/one, rest[2:]
		}
		return values
	}
	format := long()
	w.Shape = Shape{long(), long(), long(), format == materialFormat}
	w.Input = words(w.KingBuckets*BoardInputs*w.Hidden, hiddenOne)
	w.Bias = words(w.Hidden, hiddenOne)
	w.Output = words(w.Outputs()*2*w.Hidden, OutputOne)
	for range w.Outputs() {
		w.OutputBias = append(w.OutputBias, float32(long())/(hiddenOne*OutputOne))
	}
	return w
}
