package movegen

// Square numbers the board from a1 (0) by ranks to h8 (63).
type Square uint8

// The squares.
const (
	A1 Square = iota
	B1
	C1
	D1
	E1
	F1
	G1
	H1
	A2
	B2
	C2
	D2
	E2
	F2
	G2
	H2
	A3
	B3
	C3
	D3
	E3
	F3
	G3
	H3
	A4
	B4
	C4
	D4
	E4
	F4
	G4
	H4
	A5
	B5
	C5
	D5
	E5
	F5
	G5
	H5
	A6
	B6
	C6
	D6
	E6
	F6
	G6
	H6
	A7
	B7
	C7
	D7
	E7
	F7
	G7
	H7
	A8
	B8
	C8
	D8
	E8
	F8
	G8
	H8
	NoSquare
)

const squareNames = "" +
	"a1b1c1d1e1f1g1h1" +
	"a2b2c2d2e2f2g2h2" +
	"a3b3c3d3e3f3g3h3" +
	"a4b4c4d4e4f4g4h4" +
	"a5b5c5d5e5f5g5h5" +
	"a6b6c6d6e6f6g6h6" +
	"a7b7c7d7e7f7g7h7" +
	"a8b8c8d8e8f8g8h8"

// MakeSquare returns the square on a file and a rank, both from 0 to 7.
func MakeSquare(file, rank int) Square { return Square(rank<<3 | file) }

// ParseSquare reads a name such as "e4".
func ParseSquare(name string) (Square, bool) {
	if len(name) != 2 || !isFile(name[0]) || !isRank(name[1]) {
		return NoSquare, false
	}
	return MakeSquare(int(name[0]-'a'), int(name[1]-'1')), true
}

func isFile(c byte) bool { return 'a' <= c && c <= 'h' }
func isRank(c byte) bool { return '1' <= c && c <= '8' }

// File returns 0 for the a-file, up to 7.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for White's back rank, up to 7.
func (s Square) Rank() int { return int(s >> 3) }

// Relative returns the square as that side sees it: unchanged for White, and
// with the ranks reversed for Black.
func (s Square) Relative(c Colour) Square { return s ^ Square(c)*56 }

// Bit returns the set that holds only s, which must be on the board.
func (s Square) Bit() Bitboard { return 1 << (s & 63) }

// String returns a name such as "e4", or "-" for NoSquare.
func (s Square) String() string {
	if s >= NoSquare {
		return "-"
	}
	return squareNames[2*s : 2*s+2]
}

// Distance returns the number of king moves between two squares.
func Distance(a, b Square) int {
	files, ranks := a.File()-b.File(), a.Rank()-b.Rank()
	return max(files, -files, ranks, -ranks)
}
