// Package magics holds the multipliers that hash a slider's blockers into its
// attack table, and the slow ray walk that defines those attacks.
package magics

//go:generate go run find.go

// Directions are a slider's four steps, as file and rank.
type Directions [4][2]int

// The directions of a bishop and of a rook.
var (
	Diagonal = Directions{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
	Straight = Directions{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
)

func onBoard(file, rank int) bool { return uint(file|rank) < 8 }

// Walk returns the squares attacked from a square, blockers included.
func (d *Directions) Walk(square int, occupied uint64) (attacks uint64) {
	for _, step := range d {
		for f, r := square&7+step[0], square>>3+step[1]; onBoard(f, r); f, r = f+step[0], r+step[1] {
			bit := uint64(1) << uint(r<<3|f)
			attacks |= bit
			if occupied&bit != 0 {
				break
			}
		}
	}
	return attacks
}

// Blockers returns the squares whose men change the attacks: each ray without its last square.
func (d *Directions) Blockers(square int) (mask uint64) {
	for _, step := range d {
		for f, r := square&7+step[0], square>>3+step[1]; onBoard(f+step[0], r+step[1]); f, r = f+step[0], r+step[1] {
			mask |= 1 << uint(r<<3|f)
		}
	}
	return mask
}
