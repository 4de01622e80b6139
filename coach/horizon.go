package coach

import "github.com/pupil-chess/pupil/movegen"

// horizon knows how far the entries in the hash table may see, so that
// search_depth hides them only when they could see past it. A depth that the
// clock seldom lets the search reach then costs no strength.
type horizon struct {
	// The last search was of the position with this hash, the game's nth.
	hash uint64
	nth  int
	// reach is the most plies that an entry may see from a later position of that game.
	reach int
}

// passes reports whether an entry may see as far as depth from the game's position.
func (h *horizon) passes(game *movegen.Game, depth int) bool {
	return h.reachIn(game) >= depth
}

func (h *horizon) reachIn(game *movegen.Game) int {
	if hashes := game.Hashes(); h.nth > 0 && (len(hashes) <= h.nth || hashes[h.nth-1] != h.hash) {
		return maxPlies // the last search may have started nearer to what lies ahead
	}
	return h.reach
}

// note records a search of the game's position. A fresh one hid all that came before.
func (h *horizon) note(game *movegen.Game, depth int, fresh bool) {
	if !fresh {
		depth = max(depth, h.reachIn(game))
	}
	*h = horizon{game.Position().Hash(), len(game.Hashes()), depth}
}
