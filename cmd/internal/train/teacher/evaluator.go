package teacher

import "github.com/pupil-chess/pupil/movegen"

// unitsPerPawn is how many of the network's units Stockfish 15.1 prints as 1.00.
const unitsPerPawn = 361

// Evaluator scores positions in any order, and fastest when each is like the last. It serves one goroutine.
type Evaluator struct {
	// accumulators holds the last board seen by each side, for each square of its king.
	accumulators   [2][64]accumulator
	products       [width]uint8
	network        *Network
	added, removed [32]uint32
}

type accumulator struct {
	values   [width]int16
	material [stacks]int32
	pieces   [2][movegen.King + 1]movegen.Bitboard
}

// NewEvaluator returns an evaluator of the network.
func (n *Network) NewEvaluator() *Evaluator {
	e := &Evaluator{network: n}
	for side := range e.accumulators {
		for king := range e.accumulators[side] {
			e.accumulators[side][king].values = n.bias
		}
	}
	return e
}

// Centipawns returns the score for the side to move, on the scale that Stockfish reports.
// There an output counts for about a quarter more on a full board than on an empty one.
func (e *Evaluator) Centipawns(p *movegen.Position) int {
	minors := p.ByKind(movegen.Knight) | p.ByKind(movegen.Bishop)
	material := 3*minors.Count() + 5*p.ByKind(movegen.Rook).Count() + 9*p.ByKind(movegen.Queen).Count()
	return e.output(p) * (9700 + 45*material) / (100 * unitsPerPawn)
}

// output returns the network's own value for the side to move.
func (e *Evaluator) output(p *movegen.Position) int {
	const (
		one       = 127 // an activation of 1
		weightOne = 64
	)
	us, them := e.accumulate(p, p.Side()), e.accumulate(p, p.Side().Other())
	multiplyPairs(&e.products[0], &us.values[0])
	multiplyPairs(&e.products[width/2], &them.values[0])
	bucket := (p.Occupied().Count() - 1) / 4
	s := &e.network.stacks[bucket]

	first := s.FirstBias
	addProducts(first[:], e.products[:], &e.network.first[bucket][0])
	var activations [secondWidth]uint8
	for i, x := range first[:firstWidth-1] {
		activations[i] = uint8(min(int64(x)*int64(x)/(weightOne*weightOne*128), one))
		activations[firstWidth-1+i] = uint8(max(0, min(x/weightOne, one)))
	}
	second := s.SecondBias
	addProducts(second[:], activations[:], &s.Second[0])
	sum := int(s.OutputBias)
	for i, x := range second {
		sum += int(max(0, min(x/weightOne, one))) * int(s.Output[i])
	}
	// The output counts sixteenths of a unit, and a skipped value of 1 is 600 units.
	sum += int(first[firstWidth-1]) * 600 * 16 / (one * weightOne)
	return (sum + int(us.material[bucket]-them.material[bucket])/2) / 16
}

// accumulate brings a side's accumulator to p. The side sees its king at the bottom right.
func (e *Evaluator) accumulate(p *movegen.Position, side movegen.Colour) *accumulator {
	king, turn := p.King(side), movegen.A1.Relative(side)
	if king.File() < 4 {
		turn ^= 7
	}
	origin := ((7-(king^turn).Rank())*4 + 7 - (king ^ turn).File()) * boardInputs
	a, added, removed := &e.accumulators[side][king], e.added[:0], e.removed[:0]
	for colour := movegen.White; colour <= movegen.Black; colour++ {
		for kind := movegen.Pawn; kind <= movegen.King; kind++ {
			before, now := a.pieces[colour][kind], p.Pieces(colour, kind)
			if before == now {
				continue
			}
			a.pieces[colour][kind] = now
			plane := origin + 64*min(2*int(kind)+int(colour^side), 10)
			for squares := now &^ before; squares != 0; {
				added = append(added, uint32(plane+int(squares.Pop()^turn)))
			}
			for squares := before &^ now; squares != 0; {
				removed = append(removed, uint32(plane+int(squares.Pop()^turn)))
			}
		}
	}
	update(&a.values[0], &e.network.weights[0], added, removed, &a.material[0], &e.network.material[0][0])
	return a
}
