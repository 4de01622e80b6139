package board

import "github.com/pupil-chess/pupil/movegen"

// kingValue only says that the king is more valuable than all the rest.
const kingValue = 10000

var values = [8]int{
	movegen.Pawn.Value(), movegen.Knight.Value(), movegen.Bishop.Value(),
	movegen.Rook.Value(), movegen.Queen.Value(), kingValue,
}

// Value returns what a piece is worth, in centipawns.
func Value(k movegen.Kind) int { return values[k] }

const lastRanks movegen.Bitboard = 0xff000000000000ff

// A fight is a series of legal captures on one square. Where Position.Exchange
// weighs a move, a fight asks "what if": with the other side to move, without
// some defender, or once a piece has left the line.
type fight struct {
	pos    *movegen.Position
	square movegen.Square
	// excused are checking pieces to overlook, when the question is what a side
	// could take once it has a free move.
	excused movegen.Bitboard
	// idle are pieces that take no part, though they still block lines.
	idle movegen.Bitboard
}

// take returns what c nets by taking a piece worth prize with its cheapest one,
// when only the pieces of occ are left. It reports false if c cannot take.
func (f *fight) take(c movegen.Colour, prize int, occ movegen.Bitboard) (int, bool) {
	k, rest := f.cheapest(c, occ)
	if k == movegen.NoKind {
		return 0, false
	}
	return f.takeWith(c, k, prize, rest), true
}

// cheapest returns the kind that c would take with, or NoKind, and occ without that piece.
func (f *fight) cheapest(c movegen.Colour, occ movegen.Bitboard) (movegen.Kind, movegen.Bitboard) {
	pieces := f.pos.AttackersTo(f.square, occ) & occ & f.pos.ByColour(c) &^ (f.idle | f.square.Bit())
	for k := movegen.Pawn; pieces != 0; k++ {
		for these := pieces & f.pos.ByKind(k); these != 0; {
			if from := these.Pop(); f.legal(c, from, occ) {
				return k, occ &^ from.Bit()
			}
		}
		pieces &^= f.pos.ByKind(k)
	}
	return movegen.NoKind, occ
}

// nets reports whether take would return more than least, which is not negative.
// It stops once that is settled, most often after two captures.
func (f *fight) nets(c movegen.Colour, prize, least int, occ movegen.Bitboard) bool {
	if lastRanks.Has(f.square) {
		net, _ := f.take(c, prize, occ) // a promotion may add to the prize
		return net > least
	}
	if prize <= least {
		return false
	}
	k, rest := f.cheapest(c, occ)
	return k == movegen.King || k != movegen.NoKind && !f.nets(c.Other(), values[k], prize-least-1, rest)
}

// takeWith returns what c nets by taking with a piece of kind k, which has left occ.
func (f *fight) takeWith(c movegen.Colour, k movegen.Kind, prize int, occ movegen.Bitboard) int {
	if k == movegen.King {
		return prize
	}
	if k == movegen.Pawn && lastRanks.Has(f.square) {
		k = movegen.Queen
		prize += values[k] - values[movegen.Pawn]
	}
	reply, _ := f.take(c.Other(), values[k], occ)
	return prize - max(reply, 0)
}

// legal reports whether c's king is safe once the piece on from has taken.
func (f *fight) legal(c movegen.Colour, from movegen.Square, occ movegen.Bitboard) bool {
	occ &^= from.Bit()
	left := occ &^ f.square.Bit()
	if king := f.pos.King(c); king != from {
		return !f.pos.AttackedBy(king, c.Other(), left&^f.excused, occ)
	}
	return !f.pos.AttackedBy(f.square, c.Other(), left, occ)
}

// capture returns what c nets by taking the piece on s, en passant included, and
// whether it can.
func capture(pos *movegen.Position, s movegen.Square, c movegen.Colour, excused movegen.Bitboard) (int, bool) {
	kind := pos.PieceAt(s).Kind()
	f := fight{pos: pos, square: s, excused: excused}
	net, can := f.take(c, values[kind], pos.Occupied())
	if behind := pos.EnPassant(); behind != movegen.NoSquare && c == pos.Side() && forward(c, s.Bit()) == behind.Bit() {
		f.square = behind
		occ := pos.Occupied()&^s.Bit() | behind.Bit()
		for pawns := beside(s.Bit()) & pos.Pieces(c, movegen.Pawn); pawns != 0; {
			if from := pawns.Pop(); f.legal(c, from, occ) {
				passing := f.takeWith(c, movegen.Pawn, values[kind], occ&^from.Bit())
				if !can || passing > net {
					net, can = passing, true
				}
			}
		}
	}
	return net, can
}

// Reply returns what the opponent nets by taking the piece that m moved, and
// whether it can be taken at all.
func (m *Move) Reply() (int, bool) {
	b, them := m.board, m.Colour.Other()
	// Most moves go to a square that nothing attacks, and need not be played.
	occ := b.Pos.Occupied() &^ m.From().Bit()
	if m.Kind == movegen.King ||
		m.Kind != movegen.Pawn && !b.Pos.AttackedBy(m.To(), them, occ, occ) {
		return 0, false
	}
	return capture(&m.After().Pos, m.To(), them, 0)
}

// Exchange returns what m wins or loses once both sides have made the captures
// on its square that pay.
func (m *Move) Exchange() int {
	if !m.weighed {
		m.weighed = true
		// Most moves are quiet ones between squares that nothing attacks.
		path := m.From().Bit() | m.To().Bit()
		if m.Kind == movegen.Pawn {
			path |= forward(m.Colour, m.From().Bit()) // where it could be taken en passant
		}
		if !m.IsQuiet() || m.board.Attacked(m.Colour.Other())&path != 0 {
			m.exchange = int16(m.Before().Exchange(m.Move))
		}
	}
	return int(m.exchange)
}

// stands reports whether the moved piece cannot simply be taken: it is out of
// reach, or taking it loses material.
func (m *Move) stands() bool {
	net, can := m.Reply()
	return !can || net < 0
}

// IsSacrifice reports whether m puts a piece where taking it wins material.
func (m *Move) IsSacrifice() bool { return m.Exchange() < 0 }

// IsTrade reports whether m is a capture that the opponent does well to answer
// by taking back.
func (m *Move) IsTrade() bool {
	if !m.IsCapture() {
		return false
	}
	net, can := m.Reply()
	return can && net >= 0
}

// WinsHangingPiece reports whether m takes a piece that nothing defends. To
// take back what was just taken wins nothing.
func (m *Move) WinsHangingPiece() bool {
	got := m.Captured()
	if got == movegen.NoKind || got == movegen.Pawn {
		return false
	}
	if m.IsRecapture() && values[m.board.lastCaptured()] >= values[got] {
		return false
	}
	occ := m.board.Pos.Occupied() &^ m.From().Bit()
	return m.board.Pos.AttackersTo(m.To(), occ)&m.board.Pos.ByColour(m.Colour.Other()) == 0
}

// wins returns what the piece on from nets by taking the one on to, with the pieces
// of gone off the board. A capture that is not legal nets nothing.
func (b *Board) wins(from, to movegen.Square, gone movegen.Bitboard) int {
	piece := b.Pos.PieceAt(from)
	f := fight{pos: &b.Pos, square: to, excused: b.Checkers(movegen.White) | b.Checkers(movegen.Black)}
	occ := b.Pos.Occupied() &^ gone
	if !f.legal(piece.Colour(), from, occ) {
		return 0
	}
	return f.takeWith(piece.Colour(), piece.Kind(), values[b.kindAt(to)], occ&^from.Bit())
}

// Hanging returns c's pieces that the opponent, given a free move, wins material
// by taking.
func (b *Board) Hanging(c movegen.Colour) movegen.Bitboard {
	if b.missing(hangingPart << c) {
		b.hanging[c] = b.findHanging(c)
	}
	return b.hanging[c]
}

func (b *Board) findHanging(c movegen.Colour) (hanging movegen.Bitboard) {
	them := c.Other()
	var passing movegen.Bitboard // the pawn that can be taken en passant
	if behind := b.Pos.EnPassant(); behind != movegen.NoSquare && b.Pos.Side() == them {
		passing = forward(c, behind.Bit())
	}
	exposed := (b.Attacked(them) | passing) & b.Pos.ByColour(c) &^ b.Pos.ByKind(movegen.King)
	if exposed == 0 {
		return 0
	}
	excused := b.Checkers(them)
	for exposed != 0 {
		s := exposed.Pop()
		f := fight{pos: &b.Pos, square: s, excused: excused}
		wins := f.nets(them, values[b.kindAt(s)], 0, b.Pos.Occupied())
		if !wins && passing.Has(s) {
			net, _ := capture(&b.Pos, s, them, excused)
			wins = net > 0
		}
		if wins {
			hanging |= s.Bit()
		}
	}
	return hanging
}

// Undefended returns c's pieces, the king aside, that nothing defends.
func (b *Board) Undefended(c movegen.Colour) movegen.Bitboard {
	return b.Pos.ByColour(c) &^ b.Pos.ByKind(movegen.King) &^ b.Attacked(c)
}
