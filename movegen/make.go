package movegen

import "math"

// Undo holds what [Position.Unmake] and [Position.Unpass] need to take a move back.
type Undo struct{ state }

func (p *Position) put(piece Piece, s Square) {
	p.toggle(piece, s.Bit())
	p.board[s&63] = piece
}

func (p *Position) lift(piece Piece, s Square) {
	p.toggle(piece, s.Bit())
	p.board[s&63] = NoPiece
}

func (p *Position) toggle(piece Piece, squares Bitboard) {
	p.kinds[piece.Kind()] ^= squares
	p.colours[piece.Colour()] ^= squares
}

// behind returns the square of the pawn that a capture en passant on s takes.
// It also maps that pawn back to s.
func behind(s Square) Square { return s ^ 8 }

// Make plays a legal move.
func (p *Position) Make(m Move) Undo {
	undo := Undo{p.state}
	us, from, to := p.side, m.From(), m.To()
	piece := p.PieceAt(from)
	hash := p.turn() ^ pieceKey(piece, from)
	p.lift(piece, from)

	if m.IsCapture() {
		at := to
		if m.IsEnPassant() {
			at = behind(to)
		}
		victim := p.PieceAt(at)
		undo.small.captured = victim
		p.lift(victim, at)
		hash ^= pieceKey(victim, at)
		p.small.halfmoves = 0
	}
	lost := from.Bit() | to.Bit()
	switch piece.Kind() {
	case Pawn:
		p.small.halfmoves = 0
		if m&flagPromotion != 0 {
			piece = MakePiece(us, m.Promotion())
		}
	case King:
		lost |= backRank(us)
		if m.IsCastling() {
			rook := MakePiece(us, Rook)
			rookFrom, rookTo := castlingRook(p.castles, m)
			p.lift(rook, rookFrom)
			p.put(rook, rookTo)
			hash ^= pieceKey(rook, rookFrom) ^ pieceKey(rook, rookTo)
		}
	}
	p.put(piece, to)
	hash ^= pieceKey(piece, to)
	for lost &= p.castles; lost != 0; lost &= lost - 1 {
		hash ^= castleKeys[lost.First()&63]
		p.castles &^= lost
	}

	them, occupied := p.side, p.Occupied()
	king := p.King(them)
	p.checkers = p.ByColour(us) & (PawnAttacks(them, king)&p.kinds[Pawn] | KnightAttacks(king)&p.kinds[Knight] |
		BishopAttacks(king, occupied)&p.diagonals() | RookAttacks(king, occupied)&p.straights())
	if m&flagMask == flagDouble && PawnAttacks(us, behind(to))&p.Pieces(them, Pawn) != 0 && p.enPassantTakers(behind(to)) != 0 {
		p.small.enPassant = behind(to)
		hash ^= enPassantKeys[to.File()]
	}
	p.hash = hash
	return undo
}

// turn hands the move to the other side, and returns the hash with that much done.
func (p *Position) turn() uint64 {
	hash := p.hash ^ blackKey
	if ep := p.small.enPassant; ep != NoSquare {
		hash ^= enPassantKeys[ep&7]
		p.small.enPassant = NoSquare
	}
	if p.small.halfmoves < math.MaxUint16 {
		p.small.halfmoves++
	}
	p.fullMove += int32(p.side)
	p.side ^= 1
	return hash
}

// Unmake takes back the last move made.
func (p *Position) Unmake(m Move, undo Undo) {
	p.Unpass(undo)
	from, to := m.From(), m.To()
	piece := p.PieceAt(to)
	p.lift(piece, to)
	if m&flagMask > flagDouble {
		switch {
		case m.IsEnPassant():
			p.put(undo.small.captured, behind(to))
		case m.IsCapture():
			p.put(undo.small.captured, to)
		case m.IsCastling():
			rook := MakePiece(p.side, Rook)
			rookFrom, rookTo := castlingRook(p.castles, m)
			p.lift(rook, rookTo)
			p.put(rook, rookFrom)
		}
		if m&flagPromotion != 0 {
			piece = MakePiece(p.side, Pawn)
		}
	}
	p.put(piece, from)
}

// After returns the position after a legal move.
func (p *Position) After(m Move) Position {
	next := *p
	next.Make(m)
	return next
}

// Pass gives the move to the other side. A side that passes in check leaves its
// king attacked: the moves generated then include its capture, which must not be made.
func (p *Position) Pass() Undo {
	undo := Undo{p.state}
	p.hash = p.turn()
	p.checkers = 0
	return undo
}

// Unpass takes back [Position.Pass].
func (p *Position) Unpass(undo Undo) {
	p.state = undo.state
	p.small.captured = 0
	p.side ^= 1
	p.fullMove -= int32(p.side)
}
