package engine

import (
	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// A table numbers tagged tuples from 0. All tuples with one tag have the same
// length. Its cells are stamped with a generation, so emptying it is O(1).
type table struct {
	cells      []cell // open addressing, at most half full
	shift      uint8
	generation uint32
	entries    []tableEntry
	words      []vocab.Value
}

type cell struct {
	generation uint32
	id         int32
}

type tableEntry struct {
	hash       uint64
	tag, start int32
}

func (t *table) reset() {
	t.entries, t.words = t.entries[:0], t.words[:0]
	if t.generation++; t.cells == nil || t.generation == 0 {
		t.resize(8)
	}
}

func (t *table) resize(bits uint8) {
	t.cells, t.shift, t.generation = make([]cell, 1<<bits), 64-bits, 1
	mask := uint64(len(t.cells) - 1)
	for id, entry := range t.entries {
		i := entry.hash >> t.shift
		for t.cells[i].generation == t.generation {
			i = (i + 1) & mask
		}
		t.cells[i] = cell{t.generation, int32(id)}
	}
}

// probe returns a tuple's id, or -1 and the cell where it belongs.
func (t *table) probe(hash uint64, tag int32, tuple []vocab.Value) (id int32, at uint64) {
	mask := uint64(len(t.cells) - 1)
search:
	for at = hash >> (t.shift & 63); ; at = (at + 1) & mask {
		c := t.cells[at]
		if c.generation != t.generation {
			return -1, at
		}
		entry := &t.entries[c.id]
		if entry.hash != hash || entry.tag != tag {
			continue
		}
		for i, v := range tuple {
			if t.words[int(entry.start)+i] != v {
				continue search
			}
		}
		return c.id, at
	}
}

// find returns a tuple's id, or -1.
func (t *table) find(tag int32, tuple []vocab.Value) int32 {
	id, _ := t.probe(compile.Hash(uint64(tag)+1, tuple), tag, tuple)
	return id
}

// intern returns a tuple's id, and whether the tuple is new.
func (t *table) intern(tag int32, tuple []vocab.Value) (id int32, isNew bool) {
	hash := compile.Hash(uint64(tag)+1, tuple)
	id, at := t.probe(hash, tag, tuple)
	if id >= 0 {
		return id, false
	}
	id = int32(len(t.entries))
	t.cells[at] = cell{t.generation, id}
	t.entries = append(room(t.entries, 1), tableEntry{hash, tag, int32(len(t.words))})
	t.words = appendWords(room(t.words, len(tuple)), tuple)
	if 2*len(t.entries) > len(t.cells) {
		t.resize(64 - t.shift + 1)
	}
	return id, true
}

func (t *table) tuple(id int32, length int) []vocab.Value {
	start := int(t.entries[id].start)
	return t.words[start : start+length : start+length]
}

// room returns s with space for n more. It doubles, where append would grow a
// large slice by a quarter and so copy a runaway's tables five times over.
func room[T any](s []T, n int) []T {
	if cap(s)-len(s) < n {
		return append(make([]T, 0, 2*cap(s)+n), s...)
	}
	return s
}

// appendWords is append, which for so few words is faster than a call to memmove.
func appendWords(dst, words []vocab.Value) []vocab.Value {
	for _, v := range words { //nolint:staticcheck // see above
		dst = append(dst, v)
	}
	return dst
}
