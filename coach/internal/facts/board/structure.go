package board

import "github.com/pupil-chess/pupil/movegen"

const (
	fileA        movegen.Bitboard = 0x0101010101010101
	fileH                         = fileA << 7
	lightSquares movegen.Bitboard = 0x55aa55aa55aa55aa
)

// outpostRanks are each colour's fourth to sixth ranks.
var outpostRanks = [2]movegen.Bitboard{0x0000ffffff000000, 0x000000ffffff0000}

// RelativeRank returns the rank of s, from 1 to 8, counted from c's side.
func RelativeRank(s movegen.Square, c movegen.Colour) int { return s.Relative(c).Rank() + 1 }

// IsLight reports whether s is a light square.
func IsLight(s movegen.Square) bool { return lightSquares.Has(s) }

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
