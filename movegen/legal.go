package movegen

import "slices"

// IsLegal reports whether m is a legal move here. Any value may be asked
// about, such as one from a hash table or another position.
func (p *Position) IsLegal(m Move) bool {
	us, from, to := p.side, m.From(), m.To()
	own, enemy := p.ByColour(us), p.ByColour(us.Other())
	if !own.Has(from) {
		return false
	}
	piece, flags, occupied := p.PieceAt(from), m&flagMask, own|enemy
	if flags&^flagCapture != 0 && flags != flagDouble {
		return p.generates(m)
	}
	if own.Has(to) || m.IsCapture() != enemy.Has(to) {
		return false
	}

	reach := Attacks(piece, from, occupied)
	if piece.Kind() == Pawn {
		push := from.Bit().shifted(pawnStep(us)) &^ occupied
		switch flags {
		case 0:
			reach = push
		case flagDouble:
			reach = push.shifted(pawnStep(us)) & RankMask(3+int(us))
		}
		reach &^= lastRanks
	} else if flags == flagDouble {
		return false
	}
	return reach.Has(to) && p.keepsKingSafe(us, from, to, occupied)
}

// generates is the slow test, for castling, promotions and en passant.
func (p *Position) generates(m Move) bool {
	var list MoveList
	p.Generate(&list)
	return slices.Contains(list.Slice(), m)
}

// keepsKingSafe reports whether c's king is unattacked once a piece has gone from
// one square to another, on a board that holds only the pieces in occupied.
func (p *Position) keepsKingSafe(c Colour, from, to Square, occupied Bitboard) bool {
	king := p.King(c)
	if king == from {
		king = to
	}
	occupied &^= from.Bit()
	return !p.AttackedBy(king, c.Other(), occupied&^to.Bit(), occupied|to.Bit())
}

// GivesCheck reports whether a legal move checks the other king.
func (p *Position) GivesCheck(m Move) bool {
	if m&flagMask&^flagCapture > flagDouble || m.IsEnPassant() {
		next := p.After(m)
		return next.InCheck()
	}
	from, to, king := m.From(), m.To(), p.King(p.side.Other())
	occupied := p.Occupied()&^from.Bit() | to.Bit()
	if Attacks(p.PieceAt(from), to, occupied).Has(king) {
		return true
	}
	if Line(from, king) == 0 {
		return false
	}
	sliders := BishopAttacks(king, occupied)&p.diagonals() | RookAttacks(king, occupied)&p.straights()
	return sliders&p.ByColour(p.side)&^from.Bit() != 0
}
