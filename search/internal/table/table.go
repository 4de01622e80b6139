// Package table is the search's hash table, shared by its threads without locks.
//
// Every word is read and written atomically, but an entry and its key are two
// words, so a probe may pair them wrongly, just as two keys may collide. A
// caller must therefore check that a stored move is legal.
package table

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/pupil-chess/pupil/internal/pages"
	"github.com/pupil-chess/pupil/movegen"
)

// Bound says how a stored score relates to the true one.
type Bound uint8

// The bounds. Exact is both of the others.
const (
	None Bound = iota
	Upper
	Lower
	Exact
)

// Entry packs what is known of a position. The zero Entry is a miss.
type Entry uint64

// Bit offsets within an Entry. The move is at 0.
const (
	scoreShift = 16
	evalShift  = 32
	depthShift = 48 // depth + 1, so that no entry is zero
	boundShift = 56
	pvShift    = 58
	ageShift   = 59
	ages       = 32
)

// Pack returns an entry. The depth is from 0 to 254, and the scores fit 16 bits.
func Pack(m movegen.Move, score, eval int32, depth int, bound Bound, pv bool) Entry {
	e := Entry(m) | Entry(uint16(score))<<scoreShift | Entry(uint16(eval))<<evalShift |
		Entry(uint8(depth+1))<<depthShift | Entry(bound)<<boundShift
	if pv {
		e |= 1 << pvShift
	}
	return e
}

// Move returns the best move found, or NoMove.
func (e Entry) Move() movegen.Move { return movegen.Move(e) }

// Score returns the search's score.
func (e Entry) Score() int32 { return int32(int16(e >> scoreShift)) }

// Eval returns the static evaluation.
func (e Entry) Eval() int32 { return int32(int16(e >> evalShift)) }

// Depth returns the depth searched, or -1 for a miss.
func (e Entry) Depth() int { return int(uint8(e>>depthShift)) - 1 }

// Bound returns the kind of the score.
func (e Entry) Bound() Bound { return Bound(e>>boundShift) & Exact }

// PV reports whether the position has been on a principal variation.
func (e Entry) PV() bool { return e>>pvShift&1 != 0 }

const (
	ways    = 3
	keyBits = 21
	keyMask = 1<<keyBits - 1
)

// bucket is half a cache line.
type bucket struct {
	keys    atomic.Uint64
	entries [ways]atomic.Uint64
}

// Table maps position hashes to entries, and forgets the least useful.
type Table struct {
	buckets []bucket
	age     Entry
}

// New returns an empty table of a size in MiB.
func New(megabytes int) *Table {
	return &Table{buckets: pages.Make[bucket](megabytes << 20 / int(unsafe.Sizeof(bucket{})))}
}

// Clear empties the table. No search may be running.
func (t *Table) Clear() {
	clear(t.buckets)
	t.age = 0
}

// NextSearch makes the present entries easier to replace. No search may be running.
func (t *Table) NextSearch() { t.age = (t.age + 1) % ages }

func (t *Table) bucket(hash uint64) *bucket {
	index, _ := bits.Mul64(hash, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// Prefetch starts loading a hash's bucket into the cache.
func (t *Table) Prefetch(hash uint64) { prefetch(t.bucket(hash)) }

// Probe returns the entry for a hash, or zero.
func (t *Table) Probe(hash uint64) Entry {
	b := t.bucket(hash)
	keys := b.keys.Load()
	for way := range ways {
		if (keys^hash)&keyMask == 0 {
			return Entry(b.entries[way].Load())
		}
		keys >>= keyBits
	}
	return 0
}

// Store keeps an entry, unless this search has a much deeper one for the position.
func (t *Table) Store(hash uint64, e Entry) {
	const depthSlack = 4
	b := t.bucket(hash)
	keys := b.keys.Load()
	e |= t.age << ageShift
	victim, least := 0, 1<<30
	for way := range ways {
		old := Entry(b.entries[way].Load())
		if (keys>>(way*keyBits)^hash)&keyMask == 0 {
			if e.Move() == movegen.NoMove {
				e |= Entry(old.Move())
			}
			if e.Bound() != Exact && old>>ageShift == t.age && old.Depth() >= e.Depth()+depthSlack {
				e = old&^0xffff | Entry(e.Move())
			}
			set(b, way, e, keys)
			return
		}
		if worth := old.Depth() - 4*int((t.age-old>>ageShift)%ages); worth < least {
			victim, least = way, worth
		}
	}
	shift := victim * keyBits & 63
	set(b, victim, e, keys&^(keyMask<<shift)|hash&keyMask<<shift)
}

// Fullness estimates the thousandths of the table that this search has written.
func (t *Table) Fullness() int {
	const sample = 333
	used := 0
	for i := range t.buckets[:sample] {
		for way := range ways {
			if e := Entry(t.buckets[i].entries[way].Load()); e != 0 && e>>ageShift == t.age {
				used++
			}
		}
	}
	return used * 1000 / (sample * ways)
}
