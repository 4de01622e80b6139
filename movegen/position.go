package movegen

import (
	"math/bits"
	"sync"
)

// Position is a board with the side to move, its rights and its counters.
// Get one from [Start] or [ParseFEN]; the zero value is not a position.
type Position struct {
	kinds   [8]Bitboard // by Kind
	colours [2]Bitboard
	board   [64]Piece
	state
	fullMove int32
	side     Colour
	chess960 bool
}

// state is what a move overwrites for good. It has four fields, so that the
// compiler keeps a copy in registers.
type state struct {
	hash     uint64
	checkers Bitboard
	castles  Bitboard // the rooks that may still castle
	small    smallState
}

type smallState struct {
	halfmoves uint16
	enPassant Square // only where the capture is legal, so that equal positions hash alike
	captured  Piece  // by the last move; set only in an Undo
}

// StartFEN is the starting position of standard chess.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

// Start returns the starting position of standard chess.
func Start() Position { return start() }

var start = sync.OnceValue(func() Position {
	p, _ := ParseFEN(StartFEN)
	return p
})

// Side returns the side to move.
func (p *Position) Side() Colour { return p.side }

// PieceAt returns the piece on a square, or NoPiece.
func (p *Position) PieceAt(s Square) Piece { return p.board[s&63] }

// Pieces returns the squares of one side's pieces of one kind.
func (p *Position) Pieces(c Colour, k Kind) Bitboard { return p.colours[c&1] & p.kinds[k&7] }

// ByColour returns the squares of one side's pieces.
func (p *Position) ByColour(c Colour) Bitboard { return p.colours[c&1] }

// ByKind returns the squares of both sides' pieces of one kind.
func (p *Position) ByKind(k Kind) Bitboard { return p.kinds[k&7] }

// Occupied returns the squares of all pieces and pawns.
func (p *Position) Occupied() Bitboard { return p.colours[White] | p.colours[Black] }

// King returns the square of a side's king.
func (p *Position) King(c Colour) Square { return p.Pieces(c, King).First() }

// Checkers returns the pieces that check the side to move.
func (p *Position) Checkers() Bitboard { return p.checkers }

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.checkers != 0 }

// EnPassant returns the square on which a pawn can legally capture en passant, or NoSquare.
func (p *Position) EnPassant() Square { return p.small.enPassant }

// HalfmoveClock returns the plies since the last capture or pawn move.
func (p *Position) HalfmoveClock() int { return int(p.small.halfmoves) }

// FullMove returns the number of the move being played, from 1.
func (p *Position) FullMove() int { return int(p.fullMove) }

// Hash returns a key that is equal for positions that count as a repetition.
// It is not to be stored: the keys may change between releases.
func (p *Position) Hash() uint64 { return p.hash }

// Chess960 reports whether castling is written the Chess960 way.
func (p *Position) Chess960() bool { return p.chess960 }

// SetChess960 chooses how castling is written in FEN and UCI. It stays on where
// standard notation can't express the castling rights.
func (p *Position) SetChess960(on bool) { p.chess960 = on || !p.castlesAreStandard() }

// Captured returns the kind that a move takes, or NoKind.
func (p *Position) Captured(m Move) Kind {
	switch {
	case !m.IsCapture():
		return NoKind
	case m.IsEnPassant():
		return Pawn
	}
	return p.PieceAt(m.To()).Kind()
}

func (p *Position) diagonals() Bitboard { return p.kinds[Bishop] | p.kinds[Queen] }
func (p *Position) straights() Bitboard { return p.kinds[Rook] | p.kinds[Queen] }

// AttackersTo returns the pieces of both sides that attack s, were only the given
// squares to block. Pieces outside occupied are not left out.
func (p *Position) AttackersTo(s Square, occupied Bitboard) Bitboard {
	return PawnAttacks(White, s)&p.Pieces(Black, Pawn) |
		PawnAttacks(Black, s)&p.Pieces(White, Pawn) |
		KnightAttacks(s)&p.kinds[Knight] |
		KingAttacks(s)&p.kinds[King] |
		BishopAttacks(s, occupied)&p.diagonals() |
		RookAttacks(s, occupied)&p.straights()
}

// attacked reports whether one of by's pieces among occupied attacks s.
func (p *Position) attacked(s Square, by Colour, occupied Bitboard) bool {
	return p.AttackedBy(s, by, occupied, occupied)
}

// AttackedBy reports whether one of by's pieces among attackers attacks s, were only
// the squares of occupied to block lines. It is quicker than [Position.AttackersTo].
func (p *Position) AttackedBy(s Square, by Colour, attackers, occupied Bitboard) bool {
	pieces := p.colours[by&1] & attackers
	if (PawnAttacks(by.Other(), s)&p.kinds[Pawn]|KnightAttacks(s)&p.kinds[Knight]|KingAttacks(s)&p.kinds[King])&pieces != 0 {
		return true
	}
	// The empty-board test spares most lookups.
	if d := pieces & p.diagonals() & bishopRays[s&63]; d != 0 && BishopAttacks(s, occupied)&d != 0 {
		return true
	}
	r := pieces & p.straights() & rookRays[s&63]
	return r != 0 && RookAttacks(s, occupied)&r != 0
}

// Pinned returns a side's pieces that stand alone between their king and an enemy slider.
func (p *Position) Pinned(c Colour) Bitboard {
	king, occupied := p.King(c)&63, p.Occupied()
	var pinned Bitboard
	snipers := (bishopRays[king]&p.diagonals() | rookRays[king]&p.straights()) & p.ByColour(c.Other())
	for ; snipers != 0; snipers &= snipers - 1 {
		if between := Between(king, snipers.First()) & occupied; !between.several() {
			pinned |= between
		}
	}
	return pinned & p.ByColour(c)
}

// Mirror returns the position with the ranks reversed and the colours swapped.
func (p *Position) Mirror() Position {
	m := emptyPosition()
	for pieces := p.Occupied(); pieces != 0; {
		s := pieces.Pop()
		piece := p.PieceAt(s)
		m.put(MakePiece(piece.Colour().Other(), piece.Kind()), s.Relative(Black))
	}
	m.side, m.fullMove, m.chess960, m.small = p.side.Other(), p.fullMove, p.chess960, p.small
	m.castles = Bitboard(bits.ReverseBytes64(uint64(p.castles)))
	if ep := p.EnPassant(); ep != NoSquare {
		m.small.enPassant = ep.Relative(Black)
	}
	m.derive()
	return m
}

func emptyPosition() Position {
	p := Position{fullMove: 1}
	p.small.enPassant = NoSquare
	for s := range p.board {
		p.board[s] = NoPiece
	}
	return p
}

// derive fills in what follows from the board and the rights.
func (p *Position) derive() {
	p.checkers = p.AttackersTo(p.King(p.side), p.Occupied()) & p.ByColour(p.side.Other())
	p.hash = p.hashFromScratch()
}
