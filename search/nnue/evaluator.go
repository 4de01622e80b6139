package nnue

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/nnue/internal/kernel"
)

// Evaluator follows a line of play. A move only notes what it changed; the
// hidden layer catches up when a score is asked for, which many nodes never do.
// It serves one goroutine.
type Evaluator struct {
	network *Network
	top     int
	steps   []step
	halves  []int16 // the hidden layer, by step and side
	// bases holds the last board seen under each view, since one that differs by
	// a few men is a cheaper start than an empty one.
	bases [2][2][maxKingBuckets]base
}

type man struct {
	piece  movegen.Piece
	square movegen.Square
}

// step is a position of the line.
type step struct {
	views [2]View
	ready [2]bool // that side's half is computed
	// How the move changed the board. The second of each pair may be NoPiece.
	added, removed [2]man
}

type base struct {
	half []int16
	men  [2][6]movegen.Bitboard
}

// NewEvaluator returns an evaluator for lines of up to so many plies.
func (n *Network) NewEvaluator(plies int) *Evaluator {
	e := &Evaluator{network: n, steps: make([]step, plies+1), halves: aligned((plies + 1) * 2 * n.shape.Hidden)}
	for side := range e.bases {
		for wing := range e.bases[side] {
			for bucket := range n.shape.KingBuckets {
				half := aligned(n.shape.Hidden)
				copy(half, n.bias)
				e.bases[side][wing][bucket].half = half
			}
		}
	}
	return e
}

// Reset starts a new line from a position.
func (e *Evaluator) Reset(p *movegen.Position) {
	shape := e.network.shape
	e.top = 0
	e.steps[0] = step{views: [2]View{shape.View(movegen.White, p.King(movegen.White)), shape.View(movegen.Black, p.King(movegen.Black))}}
}

// Push notes a move that is about to be made in p. A null move needs no note.
func (e *Evaluator) Push(p *movegen.Position, m movegen.Move) {
	views := e.steps[e.top].views
	e.top++
	s := &e.steps[e.top]
	us, to := p.Side(), m.To()
	piece := p.PieceAt(m.From())
	s.views, s.ready = views, [2]bool{}
	s.added[0], s.added[1].piece = man{piece, to}, movegen.NoPiece
	s.removed[0], s.removed[1] = man{piece, m.From()}, man{p.PieceAt(to), to}
	switch piece.Kind() {
	case movegen.Pawn:
		if promoted := m.Promotion(); promoted != movegen.NoKind {
			s.added[0].piece = movegen.MakePiece(us, promoted)
		} else if m.IsEnPassant() {
			s.removed[1] = man{p.PieceAt(to ^ 8), to ^ 8}
		}
	case movegen.King:
		s.views[us&1] = e.network.shape.View(us, to)
		if m.IsCastling() {
			rook := movegen.MakePiece(us, movegen.Rook)
			rookFrom, rookTo := p.CastlingRook(m)
			s.removed[1], s.added[1] = man{rook, rookFrom}, man{rook, rookTo}
		}
	}
}

// Pop takes back the last Push.
func (e *Evaluator) Pop() { e.top-- }

// Evaluate returns centipawns for the side to move in p, which must be where the line has led.
func (e *Evaluator) Evaluate(p *movegen.Position) int {
	us := p.Side()
	e.catchUp(p, movegen.White)
	e.catchUp(p, movegen.Black)
	return e.network.score(e.half(e.top, us), e.half(e.top, us.Other()), p.Occupied().Count())
}

func (e *Evaluator) half(step int, side movegen.Colour) *int16 {
	return &e.halves[(2*step+int(side))*e.network.shape.Hidden]
}

// catchUp computes one side's half from the nearest step that has it under the same view.
func (e *Evaluator) catchUp(p *movegen.Position, side movegen.Colour) {
	side &= 1
	n, at := e.network, e.top
	view := e.steps[at].views[side]
	for ; !e.steps[at].ready[side]; at-- {
		if at == 0 || e.steps[at-1].views[side] != view {
			e.rebuild(p, side, view)
			return
		}
	}
	for at++; at <= e.top; at++ {
		s, to, from := &e.steps[at], e.half(at, side), e.half(at-1, side)
		added := n.row(view.Input(s.added[0].piece, s.added[0].square))
		removed := n.row(view.Input(s.removed[0].piece, s.removed[0].square))
		if second := s.removed[1]; second.piece == movegen.NoPiece {
			kernel.Move(to, from, added, removed, n.shape.Hidden)
		} else if taken := n.row(view.Input(second.piece, second.square)); s.added[1].piece == movegen.NoPiece {
			kernel.Capture(to, from, added, removed, taken, n.shape.Hidden)
		} else {
			kernel.Move(to, from, added, removed, n.shape.Hidden)
			kernel.Move(to, to, n.row(view.Input(s.added[1].piece, s.added[1].square)), taken, n.shape.Hidden)
		}
		s.ready[side] = true
	}
}

// rebuild computes one side's half from the view's base, and makes p that base.
func (e *Evaluator) rebuild(p *movegen.Position, side movegen.Colour, view View) {
	n, b := e.network, &e.bases[side][view.turn&1][view.bucket]
	var addedBuffer, removedBuffer [32]uint32
	added, removed := addedBuffer[:0], removedBuffer[:0]
	for c := movegen.White; c <= movegen.Black; c++ {
		for kind := movegen.Pawn; kind <= movegen.King; kind++ {
			piece, was, now := movegen.MakePiece(c, kind), b.men[c][kind], p.Pieces(c, kind)
			for men := now &^ was; men != 0; men &= men - 1 {
				added = append(added, uint32(view.Input(piece, men.First())*n.shape.Hidden))
			}
			for men := was &^ now; men != 0; men &= men - 1 {
				removed = append(removed, uint32(view.Input(piece, men.First())*n.shape.Hidden))
			}
			b.men[c][kind] = now
		}
	}
	kernel.Update(b.half, n.input, added, removed)
	copy(e.halves[(2*e.top+int(side))*n.shape.Hidden:], b.half)
	e.steps[e.top].ready[side] = true
}
