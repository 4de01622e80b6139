// Package ending knows what the textbooks say about endings, where a general
// evaluation goes wrong: which ones are drawn in spite of the material, and the
// exact results of two that it solves when first asked.
package ending

import "github.com/pupil-chess/pupil/movegen"

// Neighbours returns the squares that a king could step to from any of these.
func Neighbours(squares movegen.Bitboard) movegen.Bitboard {
	beside := squares&^movegen.FileMask(0)>>1 | squares&^movegen.FileMask(7)<<1
	row := squares | beside
	return beside | row<<8 | row>>8
}

// A view turns the board so that the strong side plays upwards, and perhaps mirrors it.
type view movegen.Square

func viewOf(strong movegen.Colour, mirror bool) view {
	v := view(movegen.A1.Relative(strong))
	if mirror {
		v ^= 7
	}
	return v
}

func (v view) of(s movegen.Square) movegen.Square { return s ^ movegen.Square(v) }

// cornered is the step that both solvers share. They keep, for each placement of
// the strong side, the set of squares on which the lone king is lost. Given those
// with the strong side to move, it returns those with the lone king to move.
func cornered(lost, attacked movegen.Bitboard) movegen.Bitboard {
	hasMove, escapes := Neighbours(^attacked), Neighbours(^attacked&^lost)
	return (hasMove | attacked) &^ escapes
}

// barred returns where the lone king can't stand: beside the other, or on a piece.
func barred(king movegen.Square, others movegen.Bitboard) movegen.Bitboard {
	return movegen.KingAttacks(king) | king.Bit() | others
}
