package compile

import "slices"

// Literals groups the clause's goals by the written literal that they came from.
func (c *Clause) Literals() [][]*Goal {
	var groups [][]*Goal
	place := map[int32]int{}
	for _, g := range c.Body {
		i, ok := place[g.Written]
		if !ok {
			i, place[g.Written] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], g)
	}
	return groups
}

// AllReady reports whether goals can run in some order, and what is then bound.
func AllReady(goals []*Goal, bound []bool) (after []bool, ready bool) {
	after = slices.Clone(bound)
	closeOver(goals, after)
	return after, !slices.ContainsFunc(goals, func(g *Goal) bool { return !g.Ready(after) })
}

// Outer marks the slots that an aggregate of c takes from the rest of the rule.
func (g *Goal) Outer(c *Clause) []bool {
	bound := make([]bool, c.Slots)
	bound[ZeroSlot] = true
	for _, slot := range g.needs {
		bound[slot] = true
	}
	return bound
}

// Mentions reports whether g has one of the marked variables.
func (g *Goal) Mentions(marked []bool) bool {
	return slices.ContainsFunc(g.appendSlots(nil), func(slot int32) bool { return marked[slot] })
}

// Plan returns steps that find every solution of some of a clause's goals,
// given the bound slots. It treats every component as a lower one.
func (p *Program) Plan(c *Clause, goals []*Goal, bound []bool) []Step {
	settled := *c
	settled.Own = nil
	pl := planner{Program: p}
	pl.start(&settled, goals)
	for slot := range pl.uses {
		pl.uses[slot] += 2
	}
	goals = slices.Clone(goals)
	pl.order(goals, bound)
	return pl.steps(goals, slices.Clone(bound), false)
}

// Variable returns the slot of one of the rule's own variables, or -1. They
// come before those that are local to an aggregate.
func (c *Clause) Variable(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(c.Names[:c.outer], name)
}
