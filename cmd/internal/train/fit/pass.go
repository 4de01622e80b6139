package fit

import (
	"math"
	"slices"

	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/cmd/internal/train/floats"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue"
)

// chunkSize is the positions that pass through one tile before the next is loaded.
const chunkSize = 512

// pass is one thread's forward and backward pass.
type pass struct {
	layout
	gradient []float32
	samples  [chunkSize]dataset.Sample
	// inputs lists the rows that are on, for each position from the mover's side and then the other's.
	inputs [2 * chunkSize][]uint16
	hidden []float32
}

func newPass(l layout) *pass {
	return &pass{layout: l, gradient: make([]float32, l.size()+l.sharedSize()), hidden: make([]float32, 2*chunkSize*l.Hidden)}
}

// winChance squashes a score, so that errors count most where the game is open.
func winChance(output float64) float64 { return 1 / (1 + math.Exp(-output)) }

// run returns the summed squared error of the chosen samples. When learning, it adds to the gradient.
func (p *pass) run(weights []float32, all []dataset.Sample, chosen []uint32, learning bool) (loss float64) {
	for chunk := range slices.Chunk(chosen, chunkSize) {
		// Copied in a loop of their own, so that the cache misses overlap.
		for i, index := range chunk {
			p.samples[i] = all[index]
		}
		for i := range chunk {
			p.listInputs(i)
		}
		p.throughTiles(len(chunk), weights, floats.Gather)
		for i := range chunk {
			loss += p.throughOutput(i, weights, learning)
		}
		if learning {
			p.throughTiles(len(chunk), p.gradient, floats.Scatter)
		}
	}
	return loss
}

func (p *pass) listInputs(i int) {
	s := &p.samples[i]
	var kings [2]movegen.Square
	for n, men := 0, s.Occupied; men != 0; n++ {
		if square, piece := men.Pop(), s.Piece(n); piece.Kind() == movegen.King {
			kings[piece.Colour()] = square
		}
	}
	us, them := p.View(s.Side, kings[s.Side]), p.View(s.Side.Other(), kings[s.Side.Other()])
	bias := uint16(p.rows - 1)
	ours, theirs := append(p.inputs[2*i][:0], bias), append(p.inputs[2*i+1][:0], bias)
	for n, men := 0, s.Occupied; men != 0; n++ {
		square, piece := men.Pop(), s.Piece(n)
		ours, theirs = append(ours, uint16(us.Input(piece, square))), append(theirs, uint16(them.Input(piece, square)))
	}
	p.inputs[2*i], p.inputs[2*i+1] = ours, theirs
}

func (p *pass) throughTiles(count int, table []float32, kernel func(values, table []float32, rows []uint16)) {
	for t := range p.tiles {
		tile := p.tile(table, t)
		for half, rows := range p.inputs[:2*count] {
			kernel(p.hidden[half*p.Hidden+t*floats.Width:], tile, rows)
		}
	}
}

func (p *pass) throughOutput(i int, weights []float32, learning bool) (loss float64) {
	s := &p.samples[i]
	bucket, hidden := p.OutputBucket(s.Occupied.Count()), p.hidden[2*i*p.Hidden:][:2*p.Hidden]
	chance := winChance(float64(floats.Forward(hidden, p.output(weights, bucket)) + p.outputBias(weights)[bucket]))
	miss := chance - winChance(float64(s.Score)/nnue.OutputScale)
	if learning {
		slope := float32(2 * miss * chance * (1 - chance))
		p.outputBias(p.gradient)[bucket] += slope
		floats.Backward(hidden, p.output(weights, bucket), p.output(p.gradient, bucket), slope)
	}
	return miss * miss
}
