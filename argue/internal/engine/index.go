package engine

import (
	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// A relation up to this long is scanned, which is faster than indexing it.
const maxUnindexed = 12

// indexes find a relation's literals by some of their arguments. Each is built
// when first needed, and catches up with a relation that is still growing.
type indexes struct {
	indexed []indexState
	buckets table   // tagged by index, of the bound arguments
	chains  []chain // by bucket
	nodes   []node
}

type indexState struct {
	generation uint64
	length     int // of the relation, when last caught up
}

type chain struct{ first, last int32 }

// A node is a cell of a linked list.
type node struct{ item, next int32 }

// A cursor walks a list or a chain of literals, oldest first.
type cursor struct {
	list []int32
	node int32
}

func (c *cursor) next(e *Engine) (id int32) {
	switch {
	case len(c.list) > 0:
		id, c.list = c.list[0], c.list[1:]
	case c.node != none:
		id, c.node = e.nodes[c.node].item, e.nodes[c.node].next
	default:
		id = none
	}
	return id
}

// rowsFor returns literals among which are all that match a Scan.
func (e *Engine) rowsFor(s *compile.Step, env []vocab.Value) cursor {
	all := e.relations[s.Target]
	if s.Index < 0 || len(all) <= maxUnindexed {
		return cursor{all, none}
	}
	state := &e.indexed[s.Index]
	if state.generation != e.generation {
		*state = indexState{generation: e.generation}
	}
	for _, id := range all[state.length:] {
		e.addToIndex(s, id)
	}
	state.length = len(all)

	e.tuple = e.tuple[:0]
	for _, arg := range s.Args {
		if arg.To == compile.TrashSlot {
			e.tuple = append(e.tuple, arg.In(env))
		}
	}
	if bucket := e.buckets.find(s.Index, e.tuple); bucket != none {
		return cursor{node: e.chains[bucket].first}
	}
	return cursor{node: none}
}

func (e *Engine) addToIndex(s *compile.Step, id int32) {
	e.spend(instanceWork + len(s.Args))
	e.tuple = e.tuple[:0]
	for i, v := range e.atoms.tuple(id>>1, len(s.Args)) {
		if s.Args[i].To == compile.TrashSlot {
			e.tuple = append(e.tuple, v)
		}
	}
	at := int32(len(e.nodes))
	e.nodes = append(e.nodes, node{id, none})
	bucket, isNew := e.buckets.intern(s.Index, e.tuple)
	if isNew {
		e.chains = append(e.chains, chain{at, at})
		return
	}
	e.nodes[e.chains[bucket].last].next = at
	e.chains[bucket].last = at
}
