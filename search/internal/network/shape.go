// Package network evaluates positions with an efficiently updatable neural network.
//
// Each side sees the board as 768 inputs (own and enemy pieces and pawns, by kind and square),
// turned so that its king is at the bottom left. Their weights sum to that
// side's accumulator, which a move changes by only a few rows. Both
// accumulators are clipped to [0, 1] and squared, the mover's first, and feed the output that the material picks.
//
// The trainer's side of the file and of the inputs is in cmd/internal/train/weights.
package network

import (
	"fmt"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/network/kernel"
)

const (
	// BoardInputs is the number of inputs in one king bucket.
	BoardInputs = 2 * 6 * 64
	// OutputScale is the centipawns in one unit of the output.
	OutputScale = 160

	maxHidden        = 2048
	maxKingBuckets   = 8
	maxOutputBuckets = 8
)

// Shape is a network's size.
type Shape struct {
	// Hidden is the width of one side's accumulator: a multiple of 128, up to 2048.
	Hidden int
	// KingBuckets is 1, or 4 or 8 for input weights that depend on where the own king is.
	KingBuckets int
	// OutputBuckets, from 1 to 8, are output weights that depend on the number of pieces and pawns.
	OutputBuckets int
	// ByMaterial splits each of them further, by how the two sides' material differs.
	ByMaterial bool
}

// Validate says why a shape is not supported.
func (s Shape) Validate() error {
	switch {
	case s.Hidden < 1 || s.Hidden > maxHidden || s.Hidden%kernel.Block != 0:
		return fmt.Errorf("the hidden size is a multiple of %d up to %d, not %d", kernel.Block, maxHidden, s.Hidden)
	case s.KingBuckets != 1 && s.KingBuckets != 4 && s.KingBuckets != 8:
		return fmt.Errorf("there are 1, 4 or 8 king buckets, not %d", s.KingBuckets)
	case s.OutputBuckets < 1 || s.OutputBuckets > maxOutputBuckets:
		return fmt.Errorf("there are 1 to %d output buckets, not %d", maxOutputBuckets, s.OutputBuckets)
	}
	return nil
}

// View is how one side sees the board, which depends on its king.
type View struct {
	// origin is the king bucket's first input, plus what is xor'ed into each square.
	origin uint32
}

// View returns the view of a side whose king stands on a square.
func (s Shape) View(side movegen.Colour, king movegen.Square) View {
	turn := movegen.A1.Relative(side) ^ king>>2&1*7
	bucket := kingBuckets[s.KingBuckets/4][(king^turn).Rank()&7][(king^turn)&3]
	return View{uint32(bucket)*BoardInputs | uint32(turn)}
}

// kingBuckets maps the king's half of the board, by rank and file, for 1, 4 and 8 buckets.
var kingBuckets = [3][8][4]uint8{
	{},
	{{0, 0, 1, 1}, {2, 2, 2, 2}, {3, 3, 3, 3}, {3, 3, 3, 3}, {3, 3, 3, 3}, {3, 3, 3, 3}, {3, 3, 3, 3}, {3, 3, 3, 3}},
	{{0, 0, 1, 2}, {3, 3, 4, 4}, {5, 5, 5, 5}, {6, 6, 6, 6}, {7, 7, 7, 7}, {7, 7, 7, 7}, {7, 7, 7, 7}, {7, 7, 7, 7}},
}

// planes holds where each piece's 64 inputs start: for White in the low half, and for Black above.
var planes = func() (starts [16]uint64) {
	for kind := movegen.Pawn; kind <= movegen.King; kind++ {
		own, enemy := 64*uint64(kind), 64*(6+uint64(kind))
		starts[movegen.MakePiece(movegen.White, kind)] = own | enemy<<32
		starts[movegen.MakePiece(movegen.Black, kind)] = enemy | own<<32
	}
	return starts
}()

// Input returns the number of the input that a piece or pawn turns on.
func (v View) Input(piece movegen.Piece, s movegen.Square) int {
	// Only Black's view turns the ranks.
	return int(v.origin ^ uint32(s) + uint32(planes[piece&15]>>(v.origin&32)))
}
