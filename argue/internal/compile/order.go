package compile

import (
	"math"
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// The planner's guesses, with costs in nanoseconds.
const (
	askCost     = 10 // one question to the facts, or one look-up
	rowCost     = 4  // taking one row of an answer
	testCost    = 3
	laterCost   = 30 // the rest of a body, for each row
	defaultSize = 8
	// Bodies up to this long have each way to start them tried out.
	maxTriedBody = 10
)

// Ready reports whether g can run once the given slots are bound.
func (g *Goal) Ready(bound []bool) bool {
	missing := int32(ZeroSlot)
	for _, slot := range g.needs {
		if bound[slot] {
			continue
		}
		if missing != ZeroSlot {
			return false
		}
		missing = slot
	}
	return missing == ZeroSlot || g.Kind == Equal && !g.Negated && (g.Sides[0].Slot == missing || g.Sides[1].Slot == missing)
}

// Bind marks the slots that are bound once g has run.
func (g *Goal) Bind(bound []bool) {
	for _, arg := range g.outputs() {
		bound[arg.Slot] = true
	}
	bound[g.Sides[0].Slot], bound[g.Sides[1].Slot] = true, true
}

func (g *Goal) outputs() []Operand {
	if g.IsAggregate() {
		return g.Args[:1]
	}
	return g.Args
}

// appendSlots appends the slots that g shares with the goals around it.
func (g *Goal) appendSlots(slots []int32) []int32 {
	for _, arg := range g.outputs() {
		if arg.Slot != ZeroSlot && !slices.Contains(g.needs, arg.Slot) {
			slots = append(slots, arg.Slot)
		}
	}
	return append(slots, g.needs...)
}

func size(t *vocab.Type) float64 {
	switch {
	case t != nil && t.Size > 0:
		return float64(t.Size)
	case t != nil && len(t.Members) > 0:
		return float64(len(t.Members))
	}
	return defaultSize
}

// estimate guesses how many rows one run of g gives, and at what cost.
func (p *planner) estimate(g *Goal, bound []bool) (rows, cost float64) {
	switch g.Kind {
	case Derived:
		rows, cost = max(p.Predicates[g.Relation.Predicate()].rows[g.Relation&1], 0.01), askCost
		if p.own(g) {
			rows = max(rows, 64)
		}
		for _, arg := range g.Args {
			if bound[arg.Slot] {
				rows /= size(p.kinds[arg.Slot])
			}
		}
	case Builtin, Absent:
		rows, cost = p.estimateBuiltin(g, bound)
	case Range:
		if rows = 1; !bound[g.Args[0].Slot] {
			rows = size(g.over)
		}
	case Count, Least, Greatest:
		rows, cost = 1, 200
		if bound[g.Args[0].Slot] {
			rows = 0.5
		}
	default:
		if bound[g.Sides[0].Slot] && bound[g.Sides[1].Slot] {
			return 0.4, testCost
		}
		return 1, testCost
	}
	if p.isProbe(g, bound) {
		rows /= 1 + rows/1.2 // the chance of at least one, roughly
		rows = min(rows, 0.95)
	}
	if g.Kind == Absent {
		rows = 1 - rows
	}
	return rows, cost + rows*rowCost
}

func (p *planner) estimateBuiltin(g *Goal, bound []bool) (rows, cost float64) {
	b := &p.Vocabulary.Builtins[g.Builtin]
	if rows = b.Rows; rows == 0 {
		if rows = 0.5; len(b.Params) > 0 {
			rows = size(b.Params[0].Type)
		}
	}
	if cost = b.Cost; cost == 0 {
		cost = 5 * rows
	}
	for i, arg := range g.Args {
		if arg == (Operand{}) || !bound[arg.Slot] {
			continue
		}
		if rows /= size(b.Params[i].Type); i == 0 {
			cost /= size(b.Params[i].Type)
		}
	}
	return rows, cost + askCost
}

// isProbe reports whether g binds nothing that is used elsewhere, so that one row is as good as many.
func (p *planner) isProbe(g *Goal, bound []bool) bool {
	for _, arg := range g.outputs() {
		if !bound[arg.Slot] && p.uses[arg.Slot] > 1 {
			return false
		}
	}
	return !g.IsAggregate()
}

// order sorts goals into the order in which to run them, and returns how many
// solutions it expects. Every goal must be able to get Ready.
func (p *planner) order(goals []*Goal, bound []bool) float64 {
	bound = slices.Clone(bound)
	// Cheap goals without variables go first: when one fails, the rule costs nothing more.
	guards := 0
	for i, g := range goals {
		if p.isGuard(g, bound) {
			goals[guards], goals[i] = g, goals[guards]
			guards++
		}
	}
	share := 1.0
	if guards <= maxTriedBody {
		share, _ = p.greedy(goals[:guards], bound, -1)
	}
	goals = goals[guards:]

	// A greedy choice is good once rows flow, but the first decides how many do.
	start, least := -1, math.Inf(1)
	if len(goals) > 1 && len(goals) <= maxTriedBody {
		for i, g := range goals {
			if !g.Ready(bound) {
				continue
			}
			p.trial, p.trialBound = append(p.trial[:0], goals...), append(p.trialBound[:0], bound...)
			if _, cost := p.greedy(p.trial, p.trialBound, i); cost < least {
				start, least = i, cost
			}
		}
	}
	rows, _ := p.greedy(goals, bound, start)
	return share * rows
}

func (p *planner) isGuard(g *Goal, bound []bool) bool {
	if g.Kind == Equal && !bound[g.Sides[0].Slot] || g.IsAggregate() || !g.Ready(bound) {
		return false
	}
	for _, arg := range g.Args {
		if !bound[arg.Slot] {
			return false
		}
	}
	_, cost := p.estimate(g, bound)
	return bound[g.Sides[1].Slot] && cost < 10*askCost
}

// greedy sorts goals by always taking the best next one, after goals[start] if start is not -1.
func (p *planner) greedy(goals []*Goal, bound []bool, start int) (flow, total float64) {
	flow = 1
	for ; len(goals) > 0; goals, start = goals[1:], -1 {
		best, least := 0, math.Inf(1)
		var bestRows, bestCost float64
		for i, g := range goals {
			if start >= 0 && i != start || !g.Ready(bound) {
				continue
			}
			rows, cost := p.estimate(g, bound)
			score := cost + rows*laterCost
			if rows < 1 && (len(goals) == 1 || cost < 20*laterCost) {
				score = (rows - 1) / cost // filters go first, by what they remove for their cost
			}
			if score < least {
				best, least, bestRows, bestCost = i, score, rows, cost
			}
		}
		p.effort += len(goals)
		goals[0], goals[best] = goals[best], goals[0]
		goals[0].Bind(bound)
		total += flow * bestCost
		flow = min(flow*bestRows, 1e12)
	}
	return flow, total
}
