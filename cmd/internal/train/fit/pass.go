package fit

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/cmd/internal/train/kernel"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
	"github.com/pupil-chess/pupil/internal/pages"
	"github.com/pupil-chess/pupil/movegen"
)

// chainLength is how many neighbours in a file stay together when the data is shuffled.
// They mostly differ by a move or two, so each is computed from the last, as in a
// search, and its gradient flows back the same way. That halves the time of a fit.
const chainLength = 4

func chainsIn(samples int) int { return (samples + chainLength - 1) / chainLength }

// pass is one thread's forward and backward pass.
type pass struct {
	model *model
	// The gradients of the first layer, in the model's units, and of the output layer.
	first  []int16
	output []float32

	links   [chainLength][2]link // by colour
	outputs [chainLength]int
	zeros   []int16
}

// link is one side's accumulator for one sample of a chain.
type link struct {
	values         []int16 // and later their gradient
	follows        bool    // they are the last link's, changed by the rows; else the rows alone
	added, removed []uint32
}

func newPass(m *model) *pass {
	p := &pass{model: m, first: pages.Make[int16](m.firstSize()), output: pages.Make[float32](m.outputSize()), zeros: make([]int16, m.Hidden)}
	for i := range p.links {
		for side := range p.links[i] {
			p.links[i][side].values = make([]int16, m.Hidden)
		}
	}
	return p
}

// winChance squashes a score, so that errors count most where the game is open.
func winChance(output float64) float64 { return 1 / (1 + math.Exp(-output)) }

// run returns the samples' summed squared error. When learning, it adds to the gradient.
func (p *pass) run(samples []dataset.Sample, learning bool) (loss float64) {
	for chain := range slices.Chunk(samples, chainLength) {
		p.forward(chain)
		for i := range chain {
			loss += p.throughOutput(&chain[i], &p.links[i], p.outputs[i], learning)
		}
		if learning {
			p.backward(len(chain))
		}
	}
	return loss
}

func (p *pass) forward(chain []dataset.Sample) {
	var boards [2]board
	for i := range chain {
		now, before := &boards[i%2], &boards[1-i%2]
		now.set(&chain[i], p.model.Shape)
		p.outputs[i] = p.model.OutputFor(&now.squares, now.occupied.Count(), chain[i].Side)
		changed := now.differences(before)
		for side := range p.links[i] {
			l, start := &p.links[i][side], p.zeros
			l.follows = i > 0 && now.views[side] == before.views[side] && changed.Count() < now.occupied.Count()
			if l.follows {
				start = p.links[i-1][side].values
				l.added = now.rows(l.added[:0], changed, side, p.model.Hidden)
				l.removed = before.rows(l.removed[:0], changed, side, p.model.Hidden)
			} else {
				l.added = now.rows(append(l.added[:0], uint32(p.model.biasStart())), now.occupied, side, p.model.Hidden)
				l.removed = l.removed[:0]
			}
			kernel.Gather(l.values, start, p.model.first, l.added, l.removed)
		}
	}
}

func (p *pass) throughOutput(s *dataset.Sample, links *[2]link, output int, learning bool) (loss float64) {
	const squaredOne = kernel.One * kernel.One
	m := p.model
	row, halves := m.outputs(m.output, output), [2][]int16{links[s.Side].values, links[s.Side.Other()].values}
	sum := kernel.Forward(halves[0], row) + kernel.Forward(halves[1], row[m.Hidden:])
	chance := winChance(float64(sum/squaredOne + m.outputBias(m.output)[output]))
	miss := chance - winChance(float64(s.Score)/weights.OutputScale)
	if learning {
		slope := float32(2 * miss * chance * (1 - chance))
		m.outputBias(p.output)[output] += slope
		for half, values := range halves {
			kernel.Backward(values, row[half*m.Hidden:], m.backward, m.outputs(p.output, output)[half*m.Hidden:], slope/squaredOne)
		}
	}
	return miss * miss
}

// backward gives a link's rows the gradient of every link that was computed from them.
func (p *pass) backward(length int) {
	for side := range 2 {
		carry := p.zeros
		for i := length - 1; i >= 0; i-- {
			l := &p.links[i][side]
			kernel.Scatter(l.values, carry, p.first, l.added, l.removed)
			if carry = p.zeros; l.follows {
				carry = l.values
			}
		}
	}
}

// board is a sample unpacked.
type board struct {
	occupied movegen.Bitboard
	pieces   [64]byte             // 0 on an empty square, though that is a white pawn too
	squares  [16]movegen.Bitboard // by piece
	views    [2]weights.View
}

func (b *board) set(s *dataset.Sample, shape weights.Shape) {
	b.occupied, b.pieces, b.squares = s.Occupied, [64]byte{}, [16]movegen.Bitboard{}
	for i, squares := 0, s.Occupied; squares != 0; i, squares = i+1, squares&(squares-1) {
		square, piece := squares.First()&63, s.Piece(i)&15
		b.pieces[square] = byte(piece)
		b.squares[piece] |= square.Bit()
	}
	for side := movegen.White; side <= movegen.Black; side++ {
		b.views[side] = shape.View(side, b.squares[movegen.MakePiece(side, movegen.King)].First())
	}
}

// differences returns the squares on which two boards differ, comparing a rank at a time.
func (b *board) differences(other *board) movegen.Bitboard {
	const ones, gatherBits = 0x0101010101010101, 0x0102040810204080
	changed := b.occupied ^ other.occupied
	for at := 0; at < 64; at += 8 {
		unlike := binary.LittleEndian.Uint64(b.pieces[at:]) ^ binary.LittleEndian.Uint64(other.pieces[at:])
		changed |= movegen.Bitboard((unlike+15*ones)>>4&ones*gatherBits>>56) << at
	}
	return changed
}

// rows appends where a side's rows start for what stands on some squares.
func (b *board) rows(list []uint32, squares movegen.Bitboard, side, hidden int) []uint32 {
	view := b.views[side]
	for squares &= b.occupied; squares != 0; squares &= squares - 1 {
		square := squares.First() & 63
		list = append(list, uint32(view.Input(movegen.Piece(b.pieces[square]), square)*hidden))
	}
	return list
}
