package movegen

import "math/bits"

// Bitboard is a set of squares, one bit each.
type Bitboard uint64

const (
	fileA      Bitboard = 0x0101010101010101
	fileH               = fileA << 7
	rank1      Bitboard = 0xff
	rank8               = rank1 << 56
	lastRanks           = rank1 | rank8
	everywhere          = ^Bitboard(0)
)

// DarkSquares are those of a1's colour.
const DarkSquares Bitboard = 0xaa55aa55aa55aa55

// FileMask returns the squares of a file, from 0 to 7.
func FileMask(file int) Bitboard { return fileA << (file & 7) }

// RankMask returns the squares of a rank, from 0 to 7.
func RankMask(rank int) Bitboard { return rank1 << (8 * (rank & 7)) }

func backRank(c Colour) Bitboard { return rank1 << (56 * uint(c&1)) }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b&s.Bit() != 0 }

// Count returns the number of squares.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// First returns the lowest square, or NoSquare for the empty set.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

func (b Bitboard) last() Square { return Square(63 - bits.LeadingZeros64(uint64(b))) }

// Pop removes the lowest square and returns it.
func (b *Bitboard) Pop() Square {
	s := b.First()
	*b &= *b - 1
	return s
}

func (b Bitboard) several() bool { return b&(b-1) != 0 }

// shifted moves every square by a number of indices. It rotates, which needs no
// branch on the sign, so the caller must leave out squares that would wrap.
func (b Bitboard) shifted(by int) Bitboard { return Bitboard(bits.RotateLeft64(uint64(b), by)) }

// pawnStep is what one step forward adds to a pawn's square.
func pawnStep(c Colour) int { return 8 - 16*int(c) }

// PawnSpread returns every square that these pawns of colour c attack.
func PawnSpread(c Colour, pawns Bitboard) Bitboard {
	return ((pawns&^fileA)>>1 | (pawns&^fileH)<<1).shifted(pawnStep(c))
}
