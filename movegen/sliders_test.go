package movegen

import (
	"math/rand/v2"
	"testing"
)

func TestSlidersAttackWhatAWalkAlongTheirLinesReaches(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		occupied := Bitboard(random.Uint64() & random.Uint64())
		for s := A1; s <= H8; s++ {
			if BishopAttacks(s, occupied) != slide(s, 1, 1, occupied)|slide(s, -1, 1, occupied) ||
				RookAttacks(s, occupied) != slide(s, 1, 0, occupied)|slide(s, 0, 1, occupied) {
				t.Fatalf("wrong attacks from %s among %#x", s, uint64(occupied))
			}
		}
	}
}
