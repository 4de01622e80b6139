package network

import (
	"github.com/pupil-chess/pupil/internal/pages"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/network/kernel"
)

// Evaluator follows a line of play. A move only notes what it changed; the
// hidden layer catches up when a score is asked for, which many nodes never do.
// It serves one goroutine.
type Evaluator struct {
	network      *Network
	top          int
	steps        []step
	accumulators []int16 // the hidden layer, by step and side
	// refreshCache holds the last board seen under each view, since one that differs by
	// a few pieces is a cheaper start than an empty one.
	refreshCache [2][2][maxKingBuckets]cached
	rows         [64]uint32 // scratch for refresh
}

// step is a position of the line.
type step struct {
	change kernel.Change // what the move did to the inputs
	views  uint64        // the origins of White's view and, above it, Black's
	// A bit for each side: its accumulator is computed, and its accumulator is the last step's plus the change.
	ready, follows uint8
}

const bothSides = 1<<movegen.White | 1<<movegen.Black

type cached struct {
	accumulator     []int16
	white, occupied movegen.Bitboard
	kinds           [movegen.King]movegen.Bitboard
	board           [64]movegen.Piece
}

// NewEvaluator returns an evaluator for lines of up to so many plies.
func NewEvaluator(n *Network, plies int) *Evaluator {
	e := &Evaluator{network: n, steps: make([]step, plies+1), accumulators: pages.Make[int16]((plies + 1) * 2 * n.shape.Hidden)}
	for side := range e.refreshCache {
		for wing := range e.refreshCache[side] {
			for bucket := range n.shape.KingBuckets {
				accumulator := pages.Make[int16](n.shape.Hidden)
				copy(accumulator, n.bias)
				e.refreshCache[side][wing][bucket].accumulator = accumulator
			}
		}
	}
	return e
}

// Reset starts a new line from a position.
func (e *Evaluator) Reset(p *movegen.Position) {
	shape := e.network.shape
	e.top = 0
	white, black := shape.View(movegen.White, p.King(movegen.White)), shape.View(movegen.Black, p.King(movegen.Black))
	e.steps[0] = step{views: uint64(white.origin) | uint64(black.origin)<<32}
}

// Push notes a move that is about to be made in p. A null move needs no note.
func (e *Evaluator) Push(p *movegen.Position, m movegen.Move) {
	n, views := e.network, e.steps[e.top].views
	e.top++
	s := &e.steps[e.top]
	s.ready, s.follows = 0, bothSides
	from, to, taken := m.From(), m.To(), m.To()
	piece := p.PieceAt(from)
	landed := piece
	switch us := p.Side(); {
	case piece.Kind() == movegen.King:
		shift := 32 * (us & 1)
		if change := uint32(views>>shift) ^ n.shape.View(us, to).origin; change != 0 {
			views ^= uint64(change) << shift
			s.follows &^= 1 << (us & 1)
		}
		if m.IsCastling() {
			s.follows = 0 // too rare for a kernel that moves two pieces
		}
	case m.Promotion() != movegen.NoKind:
		landed = movegen.MakePiece(us, m.Promotion())
	case m.IsEnPassant():
		taken ^= 8
	}
	// One sum and one product serve both sides, as View.Input would each.
	const twice = 1<<32 | 1
	hidden, victim := uint64(n.shape.Hidden), p.PieceAt(taken)
	takenRows := (views ^ uint64(taken)*twice + planes[victim&15]) * hidden
	if zeros := uint64(len(n.input)) * twice; victim == movegen.NoPiece {
		takenRows = zeros
	}
	s.views, s.change[2] = views, takenRows
	s.change[0] = (views ^ uint64(to)*twice + planes[landed&15]) * hidden
	s.change[1] = (views ^ uint64(from)*twice + planes[piece&15]) * hidden
}

// Pop takes back the last Push.
func (e *Evaluator) Pop() { e.top-- }

// Evaluate returns centipawns for the side to move in p, which must be where the line has led.
func (e *Evaluator) Evaluate(p *movegen.Position) int {
	n, s, accumulators := e.network, &e.steps[e.top], e.accumulator(e.top, movegen.White)
	bias, white, black := n.outputsFor(p)
	if s.follows&^s.ready == bothSides && e.steps[e.top-1].ready == bothSides {
		s.ready = bothSides
		return centipawns(kernel.Advance(accumulators, e.accumulator(e.top-1, movegen.White), &n.input[0], &s.change, white, black, n.shape.Hidden), bias)
	}
	e.catchUp(p, movegen.White)
	e.catchUp(p, movegen.Black)
	return centipawns(kernel.Output(accumulators, white, black, n.shape.Hidden), bias)
}

func (e *Evaluator) accumulator(step int, side movegen.Colour) *int16 {
	return &e.accumulators[(2*step+int(side))*e.network.shape.Hidden]
}

// catchUp computes one side's accumulator from the nearest step that has it.
func (e *Evaluator) catchUp(p *movegen.Position, side movegen.Colour) {
	n, at, bit := e.network, e.top, uint8(1)<<(side&1)
	for ; e.steps[at].ready&bit == 0; at-- {
		if e.steps[at].follows&bit == 0 {
			e.refresh(p, side)
			return
		}
	}
	for at++; at <= e.top; at++ {
		s := &e.steps[at]
		kernel.Shift(e.accumulator(at, side), e.accumulator(at-1, side), &n.input[0], &s.change, int(side), n.shape.Hidden)
		s.ready |= bit
	}
}

// refresh computes one side's accumulator from the refresh cache, and leaves p there.
func (e *Evaluator) refresh(p *movegen.Position, side movegen.Colour) {
	n, s := e.network, &e.steps[e.top]
	view := View{uint32(s.views >> (32 * (side & 1)))}
	b := &e.refreshCache[side&1][view.origin&1][view.origin/BoardInputs]
	changed := b.white ^ p.ByColour(movegen.White) | (b.occupied ^ p.Occupied())
	for kind := range b.kinds {
		now := p.ByKind(movegen.Kind(kind))
		changed |= b.kinds[kind] ^ now
		b.kinds[kind] = now
	}
	added, removed := e.rows[:0:32], e.rows[32:32]
	for squares := changed & b.occupied; squares != 0; squares &= squares - 1 {
		removed = append(removed, uint32(view.Input(b.board[squares.First()&63], squares.First())*n.shape.Hidden))
	}
	for squares := changed & p.Occupied(); squares != 0; squares &= squares - 1 {
		square := squares.First() & 63
		b.board[square] = p.PieceAt(square)
		added = append(added, uint32(view.Input(b.board[square], square)*n.shape.Hidden))
	}
	b.white, b.occupied = p.ByColour(movegen.White), p.Occupied()
	kernel.Update(e.accumulator(e.top, side), b.accumulator, n.input, added, removed)
	s.ready |= 1 << (side & 1)
}
