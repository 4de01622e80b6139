package movegen

// CanCastle reports whether a side still has the right to castle on that wing.
func (p *Position) CanCastle(c Colour, kingside bool) bool {
	return p.castles&wing(p.King(c), kingside)&backRank(c) != 0
}

// CastlingRook returns where the rook of a legal castling move starts and lands.
func (p *Position) CastlingRook(m Move) (from, to Square) { return castlingRook(p.castles, m) }

func castlingRook(castles Bitboard, m Move) (from, to Square) {
	from = (castles & wing(m.From(), m.IsKingside())).First()
	if m.IsKingside() {
		return from, m.To() - 1
	}
	return from, m.To() + 1
}

// wing returns the squares of the king's rank on one side of it.
func wing(king Square, kingside bool) Bitboard {
	below := king.Bit() - 1
	if kingside {
		return RankMask(king.Rank()) &^ below &^ king.Bit()
	}
	return RankMask(king.Rank()) & below
}

// castling returns the move that castles with a rook that has the right to, or
// NoMove if it is not legal now. The king must not be in check.
func (p *Position) castling(king, rook Square) Move {
	us := p.side
	kingTo, rookTo, flag := G1.Relative(us), F1.Relative(us), flagKingside
	if rook < king {
		kingTo, rookTo, flag = C1.Relative(us), D1.Relative(us), flagQueenside
	}
	// The rook is lifted too: in Chess960 it may be all that shields the king's goal.
	others := p.Occupied() &^ king.Bit() &^ rook.Bit()
	walk := Between(king, kingTo) | kingTo.Bit()
	if others&(walk|Between(rook, rookTo)|rookTo.Bit()) != 0 {
		return NoMove
	}
	for ; walk != 0; walk &= walk - 1 {
		if p.attacked(walk.First(), us.Other(), others) {
			return NoMove
		}
	}
	return makeMove(king, kingTo, flag)
}

// castlesAreStandard reports whether every right is a corner rook's, with its king on the e-file.
func (p *Position) castlesAreStandard() bool { return p.castles == p.standardCastles() }

func (p *Position) standardCastles() Bitboard {
	var home Bitboard
	for c := White; c <= Black; c++ {
		if p.King(c) == E1.Relative(c) {
			home |= backRank(c) & (fileA | fileH)
		}
	}
	return p.castles & home
}
