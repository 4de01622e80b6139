package engine

import (
	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// A frame is one run of a plan. Its solutions go to state, to visit, or else
// into the total of an aggregate.
type frame struct {
	env    []vocab.Value
	least  Status // that a premise must have
	doubts int    // how many premises so far are undecided

	clause     *compile.Clause
	state      *component
	given, age int32 // the literal that started a trigger

	visit func() (enough bool)

	aggregate *compile.Goal
	total     float64
	most      float64 // a count may stop above this
	seen      bool
}

// Solve calls visit for each way in which steps hold of facts and accepted
// conclusions, with env filled in, until it returns true.
func (e *Engine) Solve(c *compile.Clause, steps []compile.Step, env []vocab.Value, visit func() (enough bool)) {
	e.running = c
	e.run(&frame{env: env, least: Accepted, visit: visit}, steps)
}

// run finds the solutions of steps by nested loops. It returns true once the
// frame wants no more; in a rule, that is no more for the current head.
//
// Steps with at most one outcome go round the loop, the others recurse.
func (e *Engine) run(f *frame, steps []compile.Step) bool {
	env := f.env
	for ; len(steps) > 0; steps = steps[1:] {
		s := &steps[0]
		e.spend(int(s.Work))
		switch s.Op {
		case compile.Test:
			if e.ask(s, env) == s.Negated {
				return false
			}
		case compile.Ask:
			return e.eachFact(f, steps)
		case compile.Find:
			e.settleFor(s)
			id := e.find(s, env)
			if id == none || !f.admits(s, &e.literals[id]) {
				return false
			}
			if e.literals[id].status == Undecided {
				return e.runDoubting(f, steps[1:])
			}
		case compile.Scan:
			e.settleFor(s)
			return e.eachLiteral(f, steps)
		case compile.Given:
			if !match(s.Args, e.argsOf(f.given), env) {
				return false
			}
		case compile.Each:
			if s.Args[0].To != compile.TrashSlot {
				return e.eachMember(f, steps)
			}
			if env[s.Args[0].From]-s.Args[0].Value >= vocab.Value(s.Target) {
				return false
			}
		case compile.Compare:
			if !compare(s, env) {
				return false
			}
		case compile.Assign:
			_, v := s.Sides(env)
			if env[s.Args[0].To] = v; v == vocab.Unbound {
				return false
			}
		case compile.Aggregate:
			if !e.aggregate(s, env) {
				return false
			}
		}
	}
	switch {
	case f.state != nil:
		return e.derive(f)
	case f.visit != nil:
		return f.visit()
	}
	return f.accumulate()
}

func (e *Engine) runDoubting(f *frame, steps []compile.Step) bool {
	f.doubts++
	enough := e.run(f, steps)
	f.doubts--
	return enough
}

// passesOn reports whether "enough" from the later steps ends this step's loop too.
func (f *frame) passesOn(s *compile.Step) bool { return s.Last || f.state == nil }

// ask puts a step's question, and reports whether any fact answered it.
func (e *Engine) ask(s *compile.Step, env []vocab.Value) bool {
	q := &e.question
	for i, arg := range s.Args {
		q.Args[i] = arg.In(env)
	}
	if s.Rare != nil {
		for i, kind := range s.Rare.Kinds {
			if !kind.Has(q.Args[i]) {
				return false
			}
		}
	}
	q.Builtin, q.Narrowed, q.wantRows, q.wantOne = int(s.Target), s.Narrowed, s.Op == compile.Ask, s.Probe
	q.found, q.satisfied = 0, false
	e.facts.Ask(q)
	return q.found > 0
}

func (e *Engine) eachFact(f *frame, steps []compile.Step) (enough bool) {
	s, q, env := &steps[0], &e.question, f.env
	base := len(q.rows)
	if !e.ask(s, env) {
		return false
	}
	e.fuel -= q.found
	args, rows := s.Args, q.rows[base:]
	if s.Probe {
		rows = rows[:len(args)]
	}
	for ; len(rows) >= len(args) && !enough; rows = rows[len(args):] {
		for i, arg := range args {
			env[arg.To] = rows[i]
		}
		enough = e.run(f, steps[1:]) && f.passesOn(s)
	}
	q.rows = q.rows[:base]
	return enough
}

func (e *Engine) eachMember(f *frame, steps []compile.Step) bool {
	s := &steps[0]
	for code := range vocab.Value(s.Target) {
		e.spend(1)
		f.env[s.Args[0].To] = s.Args[0].Value + code
		if e.run(f, steps[1:]) && f.passesOn(s) {
			return true
		}
	}
	return false
}

func (e *Engine) settleFor(s *compile.Step) {
	if !s.Own && e.components[s.Component].settled != e.generation {
		e.settle(s.Component)
	}
}

func (e *Engine) find(s *compile.Step, env []vocab.Value) int32 {
	if len(e.relations[s.Target]) == 0 {
		return none
	}
	tuple := e.tuple[:0]
	for _, arg := range s.Args {
		tuple = append(tuple, arg.In(env))
	}
	e.tuple = tuple
	return e.Lookup(compile.Relation(s.Target), tuple)
}

// admits reports whether a literal may serve as the step's premise.
func (f *frame) admits(s *compile.Step, l *literal) bool {
	if s.Own {
		return l.latest != none && (l.age < f.age || l.age == f.age && !s.Older)
	}
	return l.status >= f.least
}

func (e *Engine) eachLiteral(f *frame, steps []compile.Step) bool {
	s := &steps[0]
	rows := e.rowsFor(s, f.env)
	for id := rows.next(e); id != none; id = rows.next(e) {
		e.spend(int(s.Work))
		l := &e.literals[id]
		if !f.admits(s, l) {
			if s.Own {
				break // the rest are newer still
			}
			continue
		}
		if !match(s.Args, e.atoms.tuple(id>>1, len(s.Args)), f.env) {
			continue
		}
		if l.status == Undecided {
			e.runDoubting(f, steps[1:])
			continue
		}
		if enough := e.run(f, steps[1:]) && f.passesOn(s); enough || s.Probe {
			return enough
		}
	}
	return false
}

// match binds the free arguments to a row, if the bound ones agree with it.
func match(args []compile.Arg, row, env []vocab.Value) bool {
	for i, arg := range args {
		if want := arg.In(env); want != vocab.Unbound && want != row[i] {
			return false
		}
		env[arg.To] = row[i]
	}
	return true
}

// compare reports whether a comparison holds. If a side has no value, or only
// numbers would do, neither it nor its negation does.
func compare(s *compile.Step, env []vocab.Value) bool {
	a, b := s.Sides(env)
	kind := compile.GoalKind(s.Target)
	if kind == compile.Equal {
		return a != vocab.Unbound && b != vocab.Unbound && (a == b) != s.Negated
	}
	if !a.IsNumber() || !b.IsNumber() {
		return false
	}
	switch x, y := a.Float(), b.Float(); kind {
	case compile.Less:
		return (x < y) != s.Negated
	case compile.Greater:
		return (x > y) != s.Negated
	case compile.LessOrEqual:
		return (x <= y) != s.Negated
	default:
		return (x >= y) != s.Negated
	}
}

// aggregate works out an aggregate and binds or tests its result.
func (e *Engine) aggregate(s *compile.Step, env []vocab.Value) bool {
	want := s.Args[0].In(env)
	// For a free result, most is NaN, which no count is above.
	f := frame{env: env, least: Accepted, aggregate: s.Goal, most: want.Float(), seen: s.Goal.Kind == compile.Count}
	if e.run(&f, s.Rare.Inner); !f.seen {
		return false
	}
	result := vocab.Number(f.total)
	env[s.Args[0].To] = result
	return (want == vocab.Unbound || want == result) != s.Negated
}

func (f *frame) accumulate() (enough bool) {
	if f.aggregate.Kind == compile.Count {
		f.total++
		return f.total > f.most
	}
	v := f.aggregate.Args[1].In(f.env)
	if x := v.Float(); v.IsNumber() && (!f.seen || (x < f.total) == (f.aggregate.Kind == compile.Least)) {
		f.total, f.seen = x, true
	}
	return false
}
