package ending

import (
	"sync"
	"sync/atomic"

	"github.com/pupil-chess/pupil/movegen"
)

// A placement numbers the squares of a king, a dark-squared bishop and a knight.
type placement int32

const placements = 64 * 32 * 64

func place(king, bishop, knight movegen.Square) placement {
	return placement(king)<<11 | placement(bishop>>1)<<6 | placement(knight)
}

func (at placement) squares() (king, bishop, knight movegen.Square) {
	bishop = movegen.Square(at >> 6 & 31 << 1)
	return movegen.Square(at >> 11), bishop | movegen.Square(bishop.Rank()&1), movegen.Square(at & 63)
}

// Mates is the solved ending of bishop and knight against a lone king.
type Mates struct {
	// digits holds, bit by bit, one more than the moves to mate for each square of
	// the lone king, with that king to move. It is 0 for a draw.
	digits [placements][6]movegen.Bitboard
}

var (
	matesOnce = sync.OnceFunc(func() { mates.Store(solveMates()) })
	mates     atomic.Pointer[Mates]
)

// BishopAndKnight returns the solved ending, which takes a tenth of a second and
// 6 MB the first time. A caller that can't wait gets nil until it is ready.
func BishopAndKnight(wait bool) *Mates {
	if wait {
		matesOnce()
	} else if mates.Load() == nil {
		go matesOnce()
	}
	return mates.Load()
}

// IsBishopAndKnight reports whether those two pieces of one side are all that the kings have.
func IsBishopAndKnight(p *movegen.Position) bool {
	bishops, knights := p.ByKind(movegen.Bishop), p.ByKind(movegen.Knight)
	return p.Occupied().Count() == 4 && bishops != 0 && knights != 0 &&
		p.PieceAt(bishops.First()).Colour() == p.PieceAt(knights.First()).Colour()
}

// Plies returns how far off the mate is, whichever side is to move, or false for a draw.
func (t *Mates) Plies(p *movegen.Position) (plies int, won bool) {
	if !IsBishopAndKnight(p) {
		return 0, false
	}
	bishop := p.ByKind(movegen.Bishop).First()
	strong := p.PieceAt(bishop).Colour()
	if p.Side() == strong {
		_, plies = t.Best(p)
		return plies, plies > 0
	}
	v := viewOf(movegen.White, !movegen.DarkSquares.Has(bishop))
	lone, moves := v.of(p.King(strong.Other())), 0
	for i, digit := range t.digits[place(v.of(p.King(strong)), v.of(bishop), v.of(p.ByKind(movegen.Knight).First()))] {
		moves |= int(digit>>lone&1) << i
	}
	return 2 * max(moves-1, 0), moves > 0
}

// Best returns the move that mates soonest or is mated last, and the plies to
// the mate. It is NoMove where none leads to one.
func (t *Mates) Best(p *movegen.Position) (best movegen.Move, plies int) {
	var moves movegen.MoveList
	p.Generate(&moves)
	attacking := p.Pieces(p.Side(), movegen.Bishop) != 0
	for _, m := range moves.Slice() {
		after := p.After(m)
		if rest, won := t.Plies(&after); won && (plies == 0 || attacking && rest+1 < plies || !attacking && rest+1 > plies) {
			best, plies = m, rest+1
		}
	}
	return best, plies
}

// solveMates works back from the mates, a move at a time, on all the lone king's squares at once.
func solveMates() *Mates {
	t := new(Mates)
	attacked, open := make([]movegen.Bitboard, placements), make([]movegen.Bitboard, placements)
	for at := range placement(placements) {
		if king, bishop, knight := at.squares(); king != bishop && king != knight && bishop != knight {
			attacked[at] = movegen.KingAttacks(king) | movegen.KnightAttacks(knight) | movegen.BishopAttacks(bishop, king.Bit()|knight.Bit())
			open[at] = ^barred(king, bishop.Bit()|knight.Bit())
		}
	}
	// The lone king's lost squares, with the strong side to move and with itself to move.
	waiting, moving, fresh := make([]movegen.Bitboard, placements), make([]movegen.Bitboard, placements), make([]movegen.Bitboard, placements)
	for count, found := 1, true; found; count++ {
		found = false
		for at := range fresh {
			fresh[at] = cornered(waiting[at]&open[at]&^attacked[at], attacked[at]) & open[at] &^ moving[at]
		}
		for at, squares := range fresh {
			if squares == 0 {
				continue
			}
			found, moving[at] = true, moving[at]|squares
			for i := range t.digits[at] {
				t.digits[at][i] |= squares * movegen.Bitboard(count>>i&1)
			}
			takeBack(waiting, placement(at), squares)
		}
	}
	return t
}

// takeBack marks the lone king's squares as lost in each placement that leads to this one.
func takeBack(lost []movegen.Bitboard, at placement, squares movegen.Bitboard) {
	king, bishop, knight := at.squares()
	for steps := movegen.KingAttacks(king); steps != 0; {
		lost[place(steps.Pop(), bishop, knight)] |= squares
	}
	for steps := movegen.KnightAttacks(knight); steps != 0; {
		lost[place(king, bishop, steps.Pop())] |= squares
	}
	for steps := movegen.BishopAttacks(bishop, king.Bit()|knight.Bit()); steps != 0; {
		from := steps.Pop()
		lost[place(king, from, knight)] |= squares &^ movegen.Between(from, bishop)
	}
}
