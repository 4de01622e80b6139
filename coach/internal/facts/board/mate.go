package board

import "github.com/pupil-chess/pupil/movegen"

// IsCheck reports whether m gives check.
func (m *Move) IsCheck() bool { return m.Before().GivesCheck(m.Move) }

// IsCheckmate reports whether m gives mate.
func (m *Move) IsCheckmate() bool { return m.IsCheck() && !m.After().Pos.HasMoves() }

// IsStalemate reports whether m leaves the opponent with no move and no check.
func (m *Move) IsStalemate() bool { return !m.IsCheck() && !m.After().Pos.HasMoves() }

// Checkers returns the men that give check because of m.
func (m *Move) Checkers() movegen.Bitboard {
	if !m.IsCheck() {
		return 0
	}
	return m.After().Pos.Checkers()
}

// IsDiscoveredCheck reports whether a man that did not move gives check after m.
func (m *Move) IsDiscoveredCheck() bool {
	_, s := m.Striker()
	return m.Checkers()&^s.Bit()&^m.board.Checkers(m.Colour.Other()) != 0
}

// IsBackRankMate reports whether m mates along the king's first rank, with his
// own men barring the way forward.
func (m *Move) IsBackRankMate() bool {
	them := m.Colour.Other()
	king := m.board.Pos.King(them)
	if RelativeRank(king, them) != 1 || !m.IsCheckmate() {
		return false
	}
	pos := &m.After().Pos
	front := forward(them, king.Bit()|beside(king.Bit()))
	rank := movegen.RankMask(king.Rank())
	return pos.Checkers()&rank != 0 && front&^pos.ByColour(them) == 0
}

// MatingReply returns a reply to m that mates, or NoMove.
func (m *Move) MatingReply() movegen.Move { return m.board.reader.mateInOne(&m.After().Pos) }

// ThreatenedMate returns the mate that would follow m if the opponent passed,
// or NoMove. Nobody can pass in check, so a check threatens nothing.
func (m *Move) ThreatenedMate() movegen.Move {
	after := m.After()
	if after.Pos.InCheck() {
		return movegen.NoMove
	}
	return m.board.reader.mateInOne(after.turn(m.Colour))
}

func (r *Reader) mateInOne(pos *movegen.Position) movegen.Move {
	pos.Generate(&r.list)
	king := pos.King(pos.Side().Other())
	for _, m := range r.list.Slice() {
		if m.To() != king && pos.GivesCheck(m) {
			if after := pos.After(m); !after.HasMoves() {
				return m
			}
		}
	}
	return movegen.NoMove
}
