package network

import "github.com/pupil-chess/pupil/movegen"

// A network by material has an output in each bucket for each case of three things:
//   - who has a queen: neither, the mover, the opponent, or both;
//   - the mover's lead in pawns: 0, 1, 2, 3 or 4, or more, either way;
//   - the mover's minor pieces: fewer, as many, more, or as many with bishops of opposite colours.
const queenCases, leadCases, minorCases = 4, 9, 4

// outputs returns the number of sets of output weights.
func (s Shape) outputs() int {
	if s.ByMaterial {
		return s.OutputBuckets * queenCases * leadCases * minorCases
	}
	return s.OutputBuckets
}

var leadCase = [...]int{0, 1, 1, 2, 3, 4, 5, 6, 7, 7, 8}

// output returns the set of output weights that scores a position. The last bucket takes any more than 32 pieces and pawns.
func (s Shape) output(p *movegen.Position) int {
	bucket := int(uint(min(p.Occupied().Count(), 32)-1) * uint(s.OutputBuckets) / 32)
	if !s.ByMaterial {
		return bucket
	}
	us, them := p.ByColour(p.Side()), p.ByColour(p.Side().Other())
	more := func(squares movegen.Bitboard) int { return (squares & us).Count() - (squares & them).Count() }
	bishops, queens := p.ByKind(movegen.Bishop), p.ByKind(movegen.Queen)
	minors := more(p.ByKind(movegen.Knight) | bishops)
	lead := more(p.ByKind(movegen.Pawn)) + 3*minors + 5*more(p.ByKind(movegen.Rook)) + 9*more(queens)
	queenCase, minorCase := min((queens&us).Count(), 1)+2*min((queens&them).Count(), 1), 1+max(-1, min(minors, 1))
	if bishops.Count() == 2 && (bishops&movegen.DarkSquares).Count() == 1 && minors|more(bishops) == 0 {
		minorCase = 3
	}
	return ((bucket*queenCases+queenCase)*leadCases+leadCase[5+max(-5, min(lead, 5))])*minorCases + minorCase
}
