package movegen

import "github.com/pupil-chess/pupil/movegen/internal/magics"

// slider finds one square's attacks in sliderTable by magic multiplication.
type slider struct {
	blockers Bitboard
	factor   Bitboard
	offset   uint32
	shift    uint32
}

// The table needs 107,648 entries; a power of two lets a mask stand in for the bounds check.
const sliderTableSize = 1 << 17

var (
	pawnTable              [2][64]Bitboard
	knightTable, kingTable [64]Bitboard
	bishopRays, rookRays   [64]Bitboard // attacks on an empty board
	bishops, rooks         [64]slider
	sliderTable            [sliderTableSize]Bitboard
	betweenTable           [64][64]Bitboard
	lineTable              [64][64]Bitboard
)

func (m *slider) index(occupied Bitboard) uint32 {
	return (m.offset + uint32((occupied&m.blockers)*m.factor>>(m.shift&63))) % sliderTableSize
}

// PawnAttacks returns the squares that a pawn of colour c on s attacks.
func PawnAttacks(c Colour, s Square) Bitboard { return pawnTable[c&1][s&63] }

// KnightAttacks returns the squares that a knight on s attacks.
func KnightAttacks(s Square) Bitboard { return knightTable[s&63] }

// KingAttacks returns the squares next to s.
func KingAttacks(s Square) Bitboard { return kingTable[s&63] }

// BishopAttacks returns the diagonals from s, each up to and including its first occupied square.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderTable[bishops[s&63].index(occupied)]
}

// RookAttacks returns the file and rank from s, each way up to and including the first occupied square.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	return sliderTable[rooks[s&63].index(occupied)]
}

// Attacks returns the squares that a piece on s attacks, whoever stands on them.
func Attacks(piece Piece, s Square, occupied Bitboard) Bitboard {
	switch piece.Kind() {
	case Pawn:
		return PawnAttacks(piece.Colour(), s)
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King:
		return KingAttacks(s)
	}
	return 0
}

// Between returns the squares strictly between two that share a line, or else none.
func Between(a, b Square) Bitboard { return betweenTable[a&63][b&63] }

// Line returns the whole file, rank or diagonal through two squares, or else none.
func Line(a, b Square) Bitboard { return lineTable[a&63][b&63] }

func init() {
	next := uint32(0)
	for s := A1; s <= H8; s++ {
		next = bishops[s].fill(s, magics.Diagonal, magics.BishopFactors[s], next)
		next = rooks[s].fill(s, magics.Straight, magics.RookFactors[s], next)
		bishopRays[s], rookRays[s] = BishopAttacks(s, 0), RookAttacks(s, 0)
	}
	for a := A1; a <= H8; a++ {
		pawnTable[White][a] = PawnSpread(White, a.Bit()&^rank8)
		pawnTable[Black][a] = PawnSpread(Black, a.Bit()&^rank1)
		for b := A1; b <= H8; b++ {
			relate(a, b)
		}
	}
}

// fill writes a square's attacks for every set of blockers, and returns the next free offset.
func (m *slider) fill(s Square, directions magics.Directions, factor uint64, offset uint32) uint32 {
	blockers := Bitboard(directions.Blockers(int(s)))
	*m = slider{blockers, Bitboard(factor), offset, uint32(64 - blockers.Count())}
	for subset := blockers; ; subset = (subset - 1) & blockers {
		sliderTable[m.index(subset)] = Bitboard(directions.Walk(int(s), uint64(subset)))
		if subset == 0 {
			return offset + 1<<blockers.Count()
		}
	}
}

// relate records how b lies from a.
func relate(a, b Square) {
	aligned := true
	switch {
	case bishopRays[a].Has(b):
		lineTable[a][b] = bishopRays[a]&bishopRays[b] | a.Bit() | b.Bit()
		betweenTable[a][b] = BishopAttacks(a, b.Bit()) & BishopAttacks(b, a.Bit())
	case rookRays[a].Has(b):
		lineTable[a][b] = rookRays[a]&rookRays[b] | a.Bit() | b.Bit()
		betweenTable[a][b] = RookAttacks(a, b.Bit()) & RookAttacks(b, a.Bit())
	default:
		aligned = false
	}
	switch distance := Distance(a, b); {
	case distance == 1:
		kingTable[a] |= b.Bit()
	case distance == 2 && !aligned:
		knightTable[a] |= b.Bit()
	}
}
