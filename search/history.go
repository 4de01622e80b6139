package search

import "github.com/pupil-chess/pupil/movegen"

const (
	historyLimit = 16384
	pieceSquares = 16 * 64
)

// counter is a running average of how a move has done, within ±historyLimit.
type counter int16

func (c *counter) add(bonus int) {
	*c += counter(bonus - int(*c)*max(bonus, -bonus)/historyLimit)
}

// continuationTable scores moves, by piece and destination, as continuations of one earlier move.
type continuationTable [pieceSquares]counter

// history is what one thread has learned about moves and evaluations.
type history struct {
	quiet        [2]quietTable
	noisy        [pieceSquares][8]counter           // by piece and destination, then victim
	continuation [2][pieceSquares]continuationTable // after a quiet move, and after a capture
	corrections  corrections
}

func pieceTo(p *movegen.Position, m movegen.Move) uint {
	return (uint(p.PieceAt(m.From()))<<6 | uint(m.To())) % pieceSquares
}

// age weakens what the searches of earlier moves have learned about quiet moves.
func (h *history) age() {
	for side := range h.quiet {
		for attacked := range h.quiet[side] {
			counters := &h.quiet[side][attacked]
			for i, c := range counters {
				counters[i] = c - c/counter(ageDivisor)
			}
		}
	}
}

// noContinuation returns the table for continuations of a null move.
func (h *history) noContinuation() *continuationTable {
	return &h.continuation[0][uint(movegen.NoPiece)<<6]
}

// quietTable scores one side's quiet moves: by whether the origin and the destination are attacked, and both squares.
type quietTable [4][64 * 64]counter

func (t *quietTable) counter(threats movegen.Bitboard, m movegen.Move) *counter {
	return &t[threats>>(m&63)&1<<1|threats>>(m>>6&63)&1][m%(64*64)]
}

func (h *history) noisyCounter(p *movegen.Position, m movegen.Move) *counter {
	return &h.noisy[pieceTo(p, m)][p.PieceAt(m.To()).Kind()]
}

// continuations are the tables for the moves 1, 2 and 4 plies before a node.
type continuations struct{ first, second, fourth *continuationTable }

func (s continuations) rate(i uint) int {
	return int(s.first[i%pieceSquares]) + int(s.second[i%pieceSquares]) + int(s.fourth[i%pieceSquares]>>2)
}

func (s continuations) teach(i uint, bonus int) {
	s.first[i%pieceSquares].add(bonus)
	s.second[i%pieceSquares].add(bonus)
	s.fourth[i%pieceSquares].add(bonus)
}

func (w *worker) continuations(ply int) continuations {
	f := w.frames[ply:][:lookBack+1]
	return continuations{f[lookBack-1].continuation, f[lookBack-2].continuation, f[lookBack-4].continuation}
}

// quietRater sums a quiet move's histories at one node.
type quietRater struct {
	quiet         *quietTable
	threats       movegen.Bitboard
	continuations continuations
}

func (w *worker) quietRater(ply int) quietRater {
	return quietRater{&w.history.quiet[w.position.Side()&1], w.frame(ply).threats.all, w.continuations(ply)}
}

func (r quietRater) rate(p *movegen.Position, m movegen.Move) int {
	return int(*r.quiet.counter(r.threats, m)) + r.continuations.rate(pieceTo(p, m))
}

func (r quietRater) teach(p *movegen.Position, m movegen.Move, bonus int) {
	r.quiet.counter(r.threats, m).add(bonus)
	r.continuations.teach(pieceTo(p, m), bonus)
}
