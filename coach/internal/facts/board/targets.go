package board

import "github.com/pupil-chess/pupil/movegen"

// Forks returns the two or more pieces that the moved piece attacks at once, each
// of them the king or worth taking. A piece that is simply taken forks nothing,
// and a mate is more than a fork.
func (m *Move) Forks() (targets movegen.Bitboard) {
	struck := m.Strikes() & m.board.pieces(m.Colour.Other())
	if struck.Count() < 2 || !m.stands() {
		return 0
	}
	after := m.After()
	_, from := m.Striker()
	for struck != 0 {
		if s := struck.Pop(); after.kindAt(s) == movegen.King || after.wins(from, s, 0) > 0 {
			targets |= s.Bit()
		}
	}
	if targets.Count() < 2 || m.IsCheckmate() {
		return 0
	}
	return targets
}

// Trapped returns c's pieces that hang and have no move that saves them.
func (b *Board) Trapped(c movegen.Colour) movegen.Bitboard {
	if b.missing(trappedPart << c) {
		b.trapped[c] = b.findTrapped(c)
	}
	return b.trapped[c]
}

func (b *Board) findTrapped(c movegen.Colour) (trapped movegen.Bitboard) {
	pieces := b.pieces(c) &^ b.Pos.ByKind(movegen.King) & b.Attacked(c.Other())
	for pieces != 0 {
		if s := pieces.Pop(); !b.canFlee(s) {
			trapped |= s.Bit()
		}
	}
	// A piece that a check or a pin holds still is not shut in.
	if trapped == 0 || b.Checkers(c) != 0 {
		return 0
	}
	return trapped &^ b.pinned(c) & b.Hanging(c)
}

// canFlee reports whether the piece on s has a move that loses no material.
func (b *Board) canFlee(s movegen.Square) bool {
	piece := b.Pos.PieceAt(s)
	occ := b.Pos.Occupied() &^ s.Bit()
	exits := b.Attacks(s) &^ b.Pos.ByColour(piece.Colour())
	// An exit that is not attacked now can only be attacked through s.
	enemy := piece.Colour().Other()
	for quiet := exits &^ b.Attacked(enemy); quiet != 0; {
		if movegen.Line(s, quiet.Pop())&b.Sliders(enemy) == 0 {
			return true
		}
	}
	for exits != 0 {
		f := fight{pos: &b.Pos, square: exits.Pop()}
		if f.takeWith(piece.Colour(), piece.Kind(), values[b.kindAt(f.square)], occ|f.square.Bit()) >= 0 {
			return true
		}
	}
	return false
}

// Traps returns the enemy pieces that m leaves trapped, and that were not before.
func (m *Move) Traps() movegen.Bitboard {
	b, them := m.board, m.Colour.Other()
	if (b.Attacked(m.Colour)|m.Strikes())&b.pieces(them) == 0 && m.Unmasks() == 0 {
		return 0
	}
	trapped := m.After().Trapped(them)
	if trapped == 0 || m.Exchange() < 0 {
		return 0
	}
	return trapped &^ b.Trapped(them)
}

// SolelyDefended returns the attacked pieces that are safe only because the one on s defends them.
func (b *Board) SolelyDefended(s movegen.Square) (defended movegen.Bitboard) {
	c := b.Pos.PieceAt(s).Colour()
	pieces := b.Attacks(s) & b.Pos.ByColour(c) &^ b.Pos.ByKind(movegen.King) & b.Attacked(c.Other())
	if pieces == 0 {
		return 0
	}
	for pieces &^= b.Hanging(c); pieces != 0; {
		f := fight{pos: &b.Pos, square: pieces.Pop(), excused: b.Checkers(c.Other()), idle: s.Bit()}
		if f.nets(c.Other(), values[b.kindAt(f.square)], 0, b.Pos.Occupied()) {
			defended |= f.square.Bit()
		}
	}
	return defended
}

// Overloaded returns c's pieces on which two or more attacked pieces depend.
func (b *Board) Overloaded(c movegen.Colour) (overloaded movegen.Bitboard) {
	attacked := b.Pos.ByColour(c) & b.Attacked(c.Other())
	if attacked.Count() < 2 {
		return 0
	}
	for pieces := b.Pos.ByColour(c); pieces != 0; {
		if s := pieces.Pop(); (b.Attacks(s)&attacked).Count() >= 2 && b.SolelyDefended(s).Count() >= 2 {
			overloaded |= s.Bit()
		}
	}
	return overloaded
}

// Undermines returns the enemy pieces that m leaves hanging by taking their defender.
func (m *Move) Undermines() (loose movegen.Bitboard) {
	if !m.IsCapture() {
		return 0
	}
	b := m.board
	for defended := b.SolelyDefended(m.victim()); defended != 0; {
		// The capturer may be taken back, so another piece must do the winning.
		s := defended.Pop()
		for others := b.Attackers(s, m.Colour) &^ m.From().Bit(); others != 0; {
			if m.After().wins(others.Pop(), s, 0) > 0 {
				loose |= s.Bit()
			}
		}
	}
	return loose
}

// Abandons returns the mover's pieces that m leaves hanging by taking their defender away.
func (m *Move) Abandons() movegen.Bitboard {
	b := m.board
	unguarded := b.Attacks(m.From()) & b.Pos.ByColour(m.Colour) & b.Attacked(m.Colour.Other())
	if unguarded == 0 || unguarded&^m.Strikes() == 0 {
		return 0
	}
	return unguarded &^ m.Strikes() &^ b.Hanging(m.Colour) & m.After().Hanging(m.Colour)
}
