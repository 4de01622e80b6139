package argue

import (
	"cmp"
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/compile"
)

// A miss is how far a clause gets toward a given head.
type miss struct {
	clause *compile.Clause
	held   []*compile.Goal
	env    []Value // in which they hold
	// failed is the first written literal that does not, as goals.
	failed   []*compile.Goal
	failures int
	// linked marks the head's variables, and those bound by way of them.
	linked []bool
	// relevant are the held literals that mention one.
	relevant []*compile.Goal
}

// nearerThan prefers fewer failures, and then the clause that describes the head better.
func (m *miss) nearerThan(other *miss) bool {
	return cmp.Or(other.failures-m.failures, m.progress()-other.progress(), len(m.relevant)-len(other.relevant)) > 0
}

// progress counts the relevant literals that show a clause to be about things
// like the head. A negated one holds of almost anything. And people name the kind
// of thing first, so where that fails, what follows it holds only by accident.
func (m *miss) progress() (n int) {
	wrongKind := firstMention(m.failed, m.linked) != nil
	for _, g := range m.relevant {
		if !g.Negated && (!wrongKind || g.Written < m.failed[0].Written) {
			n++
		}
	}
	return n
}

// firstMention returns the first written goal with a marked variable, or nil.
func firstMention(literal []*compile.Goal, marked []bool) *compile.Goal {
	for _, g := range literal {
		if !g.Hidden && g.Mentions(marked) {
			return g
		}
	}
	return nil
}

// try takes a clause's literals outward from the head, and keeps those that
// hold together with the ones kept before. It returns nil if the head does not
// fit, or nothing fails.
func (r *Reasoner) try(c *compile.Clause, args []Value) *miss {
	given := make([]Value, c.Slots)
	for i, arg := range c.HeadArgs {
		if arg.Slot != compile.ZeroSlot && given[arg.Slot] == Unbound {
			given[arg.Slot] = args[i]
		}
		if arg.In(given) != args[i] {
			return nil
		}
	}
	start := make([]bool, c.Slots)
	for slot, v := range given {
		start[slot] = v != Unbound || slot == compile.ZeroSlot
	}
	m := &miss{clause: c, env: given, linked: slices.Clone(start)}
	bound, waiting := start, c.Literals()
	for {
		i, after := nextLiteral(waiting, bound)
		if i < 0 {
			break
		}
		literal := waiting[i]
		waiting = slices.Delete(waiting, i, i+1)

		goals, env, holds := slices.Concat(m.held, literal), slices.Clone(given), false
		r.engine.Solve(c, r.engine.Plan(c, goals, start), env, func() bool { holds = true; return true })
		if !holds {
			if m.failures++; m.failed == nil || uint32(literal[0].Written) < uint32(m.failed[0].Written) {
				m.failed = literal
			}
			continue
		}
		if g := firstMention(literal, m.linked); g != nil {
			m.relevant = append(m.relevant, g)
			for slot := range m.linked {
				m.linked[slot] = m.linked[slot] || after[slot] && !bound[slot]
			}
		}
		m.held, m.env, bound = goals, env, after
	}
	if m.failed == nil {
		return nil
	}
	slices.SortStableFunc(m.held, func(a, b *compile.Goal) int { return cmp.Compare(a.Written, b.Written) })
	// An aggregate leaves its last row behind, which is not part of the miss.
	for slot := range m.env {
		if !bound[slot] {
			m.env[slot] = Unbound
		}
	}
	return m
}

// nextLiteral returns the first literal that can run and has a bound variable,
// or else the first that can run, or -1; and what is bound after it.
func nextLiteral(waiting [][]*compile.Goal, bound []bool) (next int, after []bool) {
	next = -1
	for i, literal := range waiting {
		then, ready := compile.AllReady(literal, bound)
		if ready && slices.ContainsFunc(literal, func(g *compile.Goal) bool { return g.Mentions(bound) }) {
			return i, then
		}
		if ready && next < 0 {
			next, after = i, then
		}
	}
	return next, after
}
