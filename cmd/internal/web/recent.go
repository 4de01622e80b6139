package web

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"
)

// rememberedThoughts gives each game of a class its last few moves.
const rememberedThoughts = 128

// played keys the thought behind the move that was made.
const played = ""

type thoughtKey [sha256.Size]byte

// key names a thought at the place, by the moves that led there and what it is about.
func (p *place) key(about string) thoughtKey {
	return sha256.Sum256(fmt.Append(nil, p.game.id, p.board.Moves(), about))
}

// recent keeps the thoughts last used. Older ones are thought again if need be.
type recent struct {
	mu      sync.Mutex
	entries []recentEntry // the oldest first
}

type recentEntry struct {
	key     thoughtKey
	thought *thought
}

func (r *recent) get(key thoughtKey) *thought {
	r.mu.Lock()
	defer r.mu.Unlock()
	at := slices.IndexFunc(r.entries, func(e recentEntry) bool { return e.key == key })
	if at < 0 {
		return nil
	}
	entry := r.entries[at]
	r.entries = append(slices.Delete(r.entries, at, at+1), entry)
	return entry.thought
}

func (r *recent) put(key thoughtKey, t *thought) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.entries = slices.DeleteFunc(r.entries, func(e recentEntry) bool { return e.key == key })
	if len(r.entries) == rememberedThoughts {
		r.entries = slices.Delete(r.entries, 0, 1)
	}
	r.entries = append(r.entries, recentEntry{key, t})
}
