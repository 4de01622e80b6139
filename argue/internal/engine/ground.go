package engine

import (
	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// ground finds a component's instances: those whose premises from lower
// components are at least undecided, and whose own premises are derivable when
// conflicts are ignored. Recursion is semi-naive, one new literal at a time.
func (e *Engine) ground(plan *compile.Component, state *component) {
	f := frame{state: state, least: Undecided}
	for _, c := range plan.Clauses {
		if c.Rule == nil {
			e.spent -= factAllowance // the limit on a context's size bounds these
		}
		if len(c.Own) == 0 {
			e.fire(&f, c, c.Steps)
		}
	}
	for age := 0; plan.Recursive && age < len(state.literals); age++ {
		f.given, f.age = state.literals[age], int32(age)
		if rival := e.literals[f.given^1].crown; rival != none && e.instances[rival].Clause.Rule == nil {
			continue // a fact denies it, so nothing can rest on it
		}
		for _, hash := range [2]uint64{0, compile.Hash(1, e.argsOf(f.given))} {
			for _, t := range plan.Triggers[compile.TriggerKey{Relation: e.relationOf(f.given), Hash: hash}] {
				e.fire(&f, t.Clause, t.Steps)
			}
		}
	}
}

func (e *Engine) fire(f *frame, c *compile.Clause, steps []compile.Step) {
	e.running, f.clause = c, c
	base, top := len(e.stack), len(e.stack)+int(c.Slots)
	if top > cap(e.stack) {
		// Running clauses keep their slices of the old array.
		e.stack = make([]vocab.Value, base, 2*top)
	}
	e.stack = e.stack[:top]
	f.env = e.stack[base:]
	f.env[compile.ZeroSlot] = vocab.Unbound
	e.run(f, steps)
	e.stack = e.stack[:base]
}

// derive records the instance that the frame has found. It reports whether
// other instances of the clause with this head could add nothing.
func (e *Engine) derive(f *frame) bool {
	c, doubtful := f.clause, f.doubts > 0
	e.spend(2 + len(c.HeadArgs))
	atom, isNew := e.atoms.intern(c.Head.Predicate(), e.values(c.HeadArgs, f.env))
	if isNew {
		e.literals = append(room(e.literals, 2), underived, underived)
	}
	id := 2*atom + int32(c.Head&1)
	l := &e.literals[id]
	if l.latest == none {
		e.fuel -= literalWork
		l.age = int32(len(f.state.literals))
		f.state.literals = append(f.state.literals, id)
		e.relations[c.Head] = append(e.relations[c.Head], id)
	} else if twin := &e.instances[l.latest]; twin.Clause == c && len(c.Own) == 0 {
		if twin.doubtful && !doubtful {
			twin.doubtful = false
			copy(e.saved[twin.env:], f.env[compile.FirstSlot:])
		}
		return !twin.doubtful
	}
	e.fuel -= instanceWork + len(f.env)
	l.latest = int32(len(e.instances))
	if c.Rule == nil {
		l.crown = l.latest
	}
	e.instances = append(room(e.instances, 1), Instance{
		Clause: c, Literal: id, By: none, env: int32(len(e.saved)), attack: c.Attack, defence: c.Defence, doubtful: doubtful,
	})
	e.saved = appendWords(room(e.saved, len(f.env)), f.env[compile.FirstSlot:])
	f.state.instances = append(f.state.instances, l.latest)
	f.state.doubtful = f.state.doubtful || doubtful
	return !doubtful
}

// values returns the operands' values in a buffer that the next call overwrites.
func (e *Engine) values(operands []compile.Operand, env []vocab.Value) []vocab.Value {
	tuple := e.tuple[:0]
	for _, o := range operands {
		tuple = append(tuple, o.In(env))
	}
	e.tuple = tuple
	return tuple
}
