package weights

import "github.com/pupil-chess/pupil/movegen"

// Imbalances is how many outputs a bucket has in a network that tells them apart: one for
// each case of the queens, of the lead in material, and of the minor pieces.
const Imbalances = queenCases * leadCases * minorCases

const queenCases, leadCases, minorCases = 4, 9, 4

// Traits is how many cases there are of all that decides an output, one thing at a time.
const Traits = maxOutputBuckets + queenCases + leadCases + minorCases

// Outputs returns the number of sets of output weights.
func (s Shape) Outputs() int {
	if s.ByMaterial {
		return s.OutputBuckets * Imbalances
	}
	return s.OutputBuckets
}

// OutputFor returns the set of output weights that scores a board of at most 32 pieces and pawns, given as their squares.
func (s Shape) OutputFor(squares *[16]movegen.Bitboard, men int, us movegen.Colour) int {
	bucket := (men - 1) * s.OutputBuckets / 32
	if !s.ByMaterial {
		return bucket
	}
	own, enemy := squares[movegen.MakePiece(us, movegen.Pawn):], squares[movegen.MakePiece(us.Other(), movegen.Pawn):]
	more := func(kind movegen.Kind) int { return own[kind].Count() - enemy[kind].Count() }
	minors := more(movegen.Knight) + more(movegen.Bishop)
	lead := more(movegen.Pawn) + 3*minors + 5*more(movegen.Rook) + 9*more(movegen.Queen)
	queens := min(own[movegen.Queen].Count(), 1) + 2*min(enemy[movegen.Queen].Count(), 1)
	minorCase, bishops := 1+max(-1, min(minors, 1)), own[movegen.Bishop]|enemy[movegen.Bishop]
	if minors == 0 && more(movegen.Bishop) == 0 && bishops.Count() == 2 && (bishops&movegen.DarkSquares).Count() == 1 {
		minorCase = 3
	}
	leadCase := [...]int{0, 1, 1, 2, 3, 4, 5, 6, 7, 7, 8}[5+max(-5, min(lead, 5))]
	return ((bucket*queenCases+queens)*leadCases+leadCase)*minorCases + minorCase
}

// TraitsOf returns the cases, numbered below [Traits], that choose an output of a network by material.
func TraitsOf(output int) [4]int {
	return [4]int{
		output / Imbalances,
		maxOutputBuckets + output/(leadCases*minorCases)%queenCases,
		maxOutputBuckets + queenCases + output/minorCases%leadCases,
		maxOutputBuckets + queenCases + leadCases + output%minorCases,
	}
}
