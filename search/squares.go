package search

import "github.com/pupil-chess/pupil/movegen"

// tapered is a sum of piece-square values for White, and of the men that make it a middlegame.
type tapered struct{ middle, end, phase int32 }

const (
	fullPhase = 24
	tempo     = 12
)

var squareValues [16][64]tapered

func (t tapered) plus(u tapered) tapered {
	return tapered{t.middle + u.middle, t.end + u.end, t.phase + u.phase}
}

func (t tapered) minus(u tapered) tapered {
	return tapered{t.middle - u.middle, t.end - u.end, t.phase - u.phase}
}

func (t tapered) score(p *movegen.Position) Score {
	phase := min(t.phase, fullPhase)
	score := Score((t.middle*phase + t.end*(fullPhase-phase)) / fullPhase)
	if p.Side() == movegen.Black {
		score = -score
	}
	return max(-evalBound, min(score+tempo, evalBound))
}

func init() {
	for kind := movegen.Pawn; kind <= movegen.King; kind++ {
		for s := movegen.A1; s <= movegen.H8; s++ {
			t := squareValue(kind, s)
			squareValues[movegen.MakePiece(movegen.White, kind)][s] = t
			squareValues[movegen.MakePiece(movegen.Black, kind)][s.Relative(movegen.Black)] = tapered{-t.middle, -t.end, t.phase}
		}
	}
}

// squareValue prices a white man: pieces like the centre, pawns like to advance, and the king hides until the ending.
func squareValue(kind movegen.Kind, s movegen.Square) tapered {
	rank := s.Rank()
	inward := int32(min(s.File(), 7-s.File()))
	central := inward + int32(min(rank, 7-rank))
	switch kind {
	case movegen.Pawn:
		return tapered{
			75 + [8]int32{0, 0, 0, 0, 4, 20, 70}[rank] + inward*[8]int32{0, -2, 2, 7, 8, 8, 8}[rank],
			95 + [8]int32{0, 0, 0, 6, 22, 65, 130}[rank], 0,
		}
	case movegen.Knight:
		return tapered{285 + 11*central + 3*int32(min(rank, 5)), 265 + 10*central, 1}
	case movegen.Bishop:
		return tapered{325 + 5*central + [8]int32{-10, 6, 6}[rank], 295 + 5*central, 1}
	case movegen.Rook:
		return tapered{455 + 5*inward + [8]int32{5: 10, 25, 15}[rank], 515 + [8]int32{6: 10}[rank], 2}
	case movegen.Queen:
		return tapered{980 + central, 930 + 8*central, 4}
	}
	return tapered{[4]int32{20, 35, 10, -5}[inward] - 22*int32(min(rank, 4)), 13 * central, 0}
}

func sumSquares(p *movegen.Position) (sum tapered) {
	for men := p.Occupied(); men != 0; {
		s := men.Pop()
		sum = sum.plus(squareValues[p.PieceAt(s)][s])
	}
	return sum
}

// evaluator keeps the sum up to date along a line.
type evaluator struct {
	stack [maxPly + 1]tapered
	top   int
}

func (e *evaluator) reset(p *movegen.Position) { e.top, e.stack[0] = 0, sumSquares(p) }

func (e *evaluator) pop() { e.top-- }

// push follows a move that is about to be made.
func (e *evaluator) push(p *movegen.Position, m movegen.Move) {
	us, to := p.Side(), m.To()
	piece := p.PieceAt(m.From())
	sum := e.stack[e.top].minus(squareValues[piece&15][m.From()])
	if promoted := m.Promotion(); promoted != movegen.NoKind {
		piece = movegen.MakePiece(us, promoted)
	}
	switch {
	case m.IsEnPassant():
		sum = sum.minus(squareValues[p.PieceAt(to^8)&15][to^8])
	case m.IsCapture():
		sum = sum.minus(squareValues[p.PieceAt(to)&15][to])
	case m.IsCastling():
		rook := &squareValues[movegen.MakePiece(us, movegen.Rook)]
		rookFrom, rookTo := p.CastlingRook(m)
		sum = sum.minus(rook[rookFrom]).plus(rook[rookTo])
	}
	e.top++
	e.stack[e.top] = sum.plus(squareValues[piece&15][to])
}
