package movegen

// Colour is a side.
type Colour uint8

// The two sides.
const (
	White Colour = iota
	Black
)

// Other returns the opposing side.
func (c Colour) Other() Colour { return c ^ 1 }

// String returns "white" or "black".
func (c Colour) String() string { return [2]string{"white", "black"}[c&1] }

// Kind is a type of piece, without its colour.
type Kind uint8

// The kinds, cheapest first.
const (
	Pawn Kind = iota
	Knight
	Bishop
	Rook
	Queen
	King
	NoKind
)

var (
	kindNames  = [8]string{"pawn", "knight", "bishop", "rook", "queen", "king", "none"}
	kindValues = [8]int{100, 300, 300, 500, 900}
)

// kindLetters is indexed by Kind.
const kindLetters = "PNBRQK"

// String returns the kind's English name, in lower case.
func (k Kind) String() string { return kindNames[k&7] }

// Value returns the textbook value in centipawns. A king is never traded, so it counts 0.
func (k Kind) Value() int { return kindValues[k&7] }

// Piece is a kind with a colour. Every Piece is below 16.
type Piece uint8

// NoPiece stands on an empty square. Its kind is NoKind.
const NoPiece = Piece(NoKind)

// MakePiece returns the piece of that colour and kind.
func MakePiece(c Colour, k Kind) Piece { return Piece(c)<<3 | Piece(k) }

// Kind returns the piece's kind.
func (p Piece) Kind() Kind { return Kind(p & 7) }

// Colour returns the piece's side. It means nothing for NoPiece.
func (p Piece) Colour() Colour { return Colour(p>>3) & 1 }

// String returns the FEN letter, or "." for NoPiece.
func (p Piece) String() string { return pieceLetters[p&15 : p&15+1] }

// pieceLetters is indexed by Piece.
const pieceLetters = "PNBRQK..pnbrqk.."
