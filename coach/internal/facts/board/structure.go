package board

import (
	"math/bits"

	"github.com/pupil-chess/pupil/movegen"
)

const (
	fileA        movegen.Bitboard = 0x0101010101010101
	fileH                         = fileA << 7
	lightSquares movegen.Bitboard = ^movegen.DarkSquares
)

// outpostRanks are each colour's fourth to sixth ranks.
var outpostRanks = [2]movegen.Bitboard{0x0000ffffff000000, 0x000000ffffff0000}

// RelativeRank returns the rank of s, from 1 to 8, counted from c's side.
func RelativeRank(s movegen.Square, c movegen.Colour) int { return s.Relative(c).Rank() + 1 }

// IsLight reports whether s is a light square.
func IsLight(s movegen.Square) bool { return lightSquares.Has(s) }

// ShadeOf returns the squares of the same shade as s.
func ShadeOf(s movegen.Square) movegen.Bitboard {
	if IsLight(s) {
		return lightSquares
	}
	return ^lightSquares
}

// forward moves a set one rank towards c's opponent.
func forward(c movegen.Colour, set movegen.Bitboard) movegen.Bitboard {
	if c == movegen.White {
		return set << 8
	}
	return set >> 8
}

// ahead returns every square in front of a set, as c sees it.
func ahead(c movegen.Colour, set movegen.Bitboard) movegen.Bitboard {
	if c == movegen.White {
		set |= set << 8
		set |= set << 16
		return (set | set<<32) << 8
	}
	set |= set >> 8
	set |= set >> 16
	return (set | set>>32) >> 8
}

func beside(set movegen.Bitboard) movegen.Bitboard { return set&^fileA>>1 | set&^fileH<<1 }

func wholeFiles(set movegen.Bitboard) movegen.Bitboard {
	return set | ahead(movegen.White, set) | ahead(movegen.Black, set)
}

func (b *Board) pawns(c movegen.Colour) movegen.Bitboard { return b.Pos.Pieces(c, movegen.Pawn) }

// Passed returns c's pawns with no enemy pawn ahead on their file or the next.
func (b *Board) Passed(c movegen.Colour) movegen.Bitboard {
	barred := ahead(c.Other(), b.pawns(c.Other()))
	return b.pawns(c) &^ (barred | beside(barred))
}

// Isolated returns c's pawns with no friendly pawn on a neighbouring file.
func (b *Board) Isolated(c movegen.Colour) movegen.Bitboard {
	return b.pawns(c) &^ beside(wholeFiles(b.pawns(c)))
}

// Doubled returns c's pawns that share their file with a friendly pawn.
func (b *Board) Doubled(c movegen.Colour) movegen.Bitboard {
	own := b.pawns(c)
	return own & (ahead(c, own) | ahead(c.Other(), own))
}

// Backward returns c's pawns whose neighbours have all gone ahead, and whose
// next square an enemy pawn attacks.
func (b *Board) Backward(c movegen.Colour) movegen.Bitboard {
	own, them := b.pawns(c), c.Other()
	supportable := beside(own | ahead(c, own))
	stopped := forward(them, movegen.PawnSpread(them, b.pawns(them)))
	return own & stopped &^ supportable &^ b.Isolated(c)
}

// Outposts returns the squares on c's fourth to sixth ranks that c's pawns
// defend, that hold no pawn, and that no enemy pawn can come to attack.
func (b *Board) Outposts(c movegen.Colour) movegen.Bitboard {
	contested := beside(ahead(c.Other(), b.pawns(c.Other())))
	return outpostRanks[c] & movegen.PawnSpread(c, b.pawns(c)) &^ contested &^ b.Pos.ByKind(movegen.Pawn)
}

// PawnFiles returns the files that hold a pawn of c's, the a-file in bit 0.
func (b *Board) PawnFiles(c movegen.Colour) uint8 { return uint8(wholeFiles(b.pawns(c))) }

// Shield returns c's pawns on the two ranks in front of a king that stands on
// its first two ranks, on its file or the next.
func (b *Board) Shield(c movegen.Colour) movegen.Bitboard {
	king := b.Pos.King(c)
	if RelativeRank(king, c) > 2 {
		return 0
	}
	front := forward(c, king.Bit()|beside(king.Bit()))
	return b.pawns(c) & (front | forward(c, front))
}

// HasBishopPair reports whether c has bishops on both shades.
func (b *Board) HasBishopPair(c movegen.Colour) bool {
	bishops := b.Pos.Pieces(c, movegen.Bishop)
	return bishops&lightSquares != 0 && bishops&^lightSquares != 0
}

// HasOpposition reports whether the kings face each other across an odd number
// of empty squares, with c's opponent to move.
func (b *Board) HasOpposition(c movegen.Colour) bool {
	gap := movegen.Between(b.Pos.King(c), b.Pos.King(c.Other()))
	return b.Pos.Side() != c && gap.Count()%2 == 1 && gap&b.Pos.Occupied() == 0
}

// SeenBy flips a set for Black, so that c's first rank is the first.
func SeenBy(c movegen.Colour, set movegen.Bitboard) movegen.Bitboard {
	if c == movegen.Black {
		return movegen.Bitboard(bits.ReverseBytes64(uint64(set)))
	}
	return set
}

// WeakSquares returns the squares of c's third and fourth ranks that hold no pawn, and that no pawn of c's can come to guard.
func (b *Board) WeakSquares(c movegen.Colour) movegen.Bitboard {
	return SeenBy(c, movegen.RankMask(2)|movegen.RankMask(3)) &^ beside(ahead(c, b.pawns(c))) &^ b.Pos.ByKind(movegen.Pawn)
}

// BadBishops returns c's bishops whose own pawns are fixed on their shade. The
// pawns that count are those that an enemy pawn blocks, and those that have
// advanced in the centre. One that is both counts twice.
func (b *Board) BadBishops(c movegen.Colour) (bad movegen.Bitboard) {
	blocked := b.pawns(c) & forward(c.Other(), b.pawns(c.Other()))
	central := b.pawns(c) & (fileA<<3 | fileA<<4) &^ SeenBy(c, movegen.RankMask(1))
	for _, shade := range [...]movegen.Bitboard{lightSquares, ^lightSquares} {
		excess := (blocked & shade).Count() + (central & shade).Count() - (blocked &^ shade).Count() - (central &^ shade).Count()
		if blocked&shade != 0 && ((blocked|central)&shade).Count() >= 2 && excess >= 2 {
			bad |= b.Pos.Pieces(c, movegen.Bishop) & shade
		}
	}
	return bad
}

// OppositeCastling reports whether the kings have settled on opposite wings, each on its first two ranks.
func (b *Board) OppositeCastling() bool {
	wings := 1
	for _, c := range [...]movegen.Colour{movegen.White, movegen.Black} {
		king := b.Pos.King(c)
		switch {
		case RelativeRank(king, c) > 2 || b.Pos.CanCastle(c, true) || b.Pos.CanCastle(c, false) || king.File() >= 3 && king.File() <= 5:
			return false
		case king.File() < 3:
			wings = -wings
		}
	}
	return wings < 0
}

// Levers returns the enemy pawns that m attacks, if it is a pawn's advance.
func (m *Move) Levers() movegen.Bitboard {
	if m.Kind != movegen.Pawn || m.IsCapture() {
		return 0
	}
	return movegen.PawnAttacks(m.Colour, m.To()) & m.board.pawns(m.Colour.Other())
}

// Blockades returns the passed, isolated or backward enemy pawn in front of which m safely puts a piece, as a set.
func (m *Move) Blockades() movegen.Bitboard {
	b, them := m.board, m.Colour.Other()
	pawn := forward(m.Colour, m.To().Bit()) & b.pawns(them)
	if pawn == 0 || m.Kind == movegen.Pawn || m.IsSacrifice() {
		return 0
	}
	return pawn & (b.Passed(them) | b.Isolated(them) | b.Backward(them))
}
