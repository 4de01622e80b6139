package movegen

var (
	pawnTable              [2][64]Bitboard
	knightTable, kingTable [64]Bitboard
	bishopRays, rookRays   [64]Bitboard // attacks on an empty board
	betweenTable           [64][64]Bitboard
	lineTable              [64][64]Bitboard
)

// PawnAttacks returns the squares that a pawn of colour c on s attacks.
func PawnAttacks(c Colour, s Square) Bitboard { return pawnTable[c&1][s&63] }

// KnightAttacks returns the squares that a knight on s attacks.
func KnightAttacks(s Square) Bitboard { return knightTable[s&63] }

// KingAttacks returns the squares next to s.
func KingAttacks(s Square) Bitboard { return kingTable[s&63] }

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
	fillSliders()
	for s := A1; s <= H8; s++ {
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
