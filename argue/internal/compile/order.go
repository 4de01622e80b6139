package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// The planner's guesses, with costs in nanoseconds.
const (
	askCost     = 18 // one question to the facts, or one look-up
	rowCost     = 6  // taking one row of an answer
	testCost    = 3
	laterCost   = 40 // the rest of a body, for each row
	defaultSize = 8
	// A value that other facts have bound is likelier to have facts than one picked at random.
	joinBias = 2.5
	// Bodies up to this long have each next goal tried out.
	maxTriedBody = 14
	// Past this effort only a body's first goal is, which keeps huge policies quick to load.
	carefulEffort = 300_000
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
	return missing == ZeroSlot || g.Kind == Equal && !g.Negated && (g.Sides()[0].Slot == missing || g.Sides()[1].Slot == missing)
}

// Bind marks the slots that are bound once g has run.
func (g *Goal) Bind(bound []bool) {
	for _, arg := range g.outputs() {
		bound[arg.Slot] = true
	}
	bound[g.Sides()[0].Slot], bound[g.Sides()[1].Slot] = true, true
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
			switch by := p.within[arg.Slot]; {
			case !bound[arg.Slot]:
			case by != nil:
				rows /= max(1, p.Vocabulary.Builtins[by.Builtin].Rows)
			default:
				rows /= size(p.kinds[arg.Slot])
			}
		}
	case Builtin, Absent:
		if p.isRequirement(g) && bound[g.Args[0].Slot] {
			return 0.95, 1 // most likely implied
		}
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
		if bound[g.Sides()[0].Slot] && bound[g.Sides()[1].Slot] {
			return 0.4, testCost
		}
		return 1, testCost
	}
	if p.isProbe(g, bound) {
		rows = min(rows, 0.95) // the chance of at least one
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
		fewer := rows / size(b.Params[i].Type)
		if i > 0 && arg.Slot != ZeroSlot && size(b.Params[i].Type) > 2*defaultSize {
			fewer *= joinBias
		}
		if i == 0 {
			cost /= size(b.Params[i].Type)
		} else if g.Args[0] != (Operand{}) && bound[g.Args[0].Slot] {
			cost = max(cost-(rows-fewer)*rowCost, cost/8) // the other rows need not be made
		}
		rows = fewer
	}
	if by := p.narrowing(g, bound); by != nil {
		share := min(1, p.Vocabulary.Builtins[by.Builtin].Rows/size(b.Params[0].Type))
		rows, cost = rows*cmp.Or(share, 1), cost*cmp.Or(share, 1)
	}
	return rows, cost + askCost
}

// narrowing returns the goal that the facts can apply to g's free first argument, or nil.
func (p *planner) narrowing(g *Goal, bound []bool) *Goal {
	if g.Kind != Builtin || len(g.Args) == 0 || bound[g.Args[0].Slot] {
		return nil
	}
	if by := p.within[g.Args[0].Slot]; by != nil && by != g && by.Name == p.Vocabulary.Builtins[g.Builtin].Narrows {
		return by
	}
	return nil
}

func (p *planner) isRequirement(g *Goal) bool {
	return len(g.Args) == 1 && p.within[g.Args[0].Slot] == g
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

	// Each goal is tried as the next, and judged by a greedy order for the rest.
	for placed := 0; len(goals) > 1 && len(goals) <= maxTriedBody && (placed == 0 || p.effort < carefulEffort); placed++ {
		best, least := 0, math.Inf(1)
		for i, g := range goals {
			if !g.Ready(bound) {
				continue
			}
			if p.isGuard(g, bound) {
				best = -1 // greedy takes the best filter
				break
			}
			p.trial, p.trialBound = append(p.trial[:0], goals...), append(p.trialBound[:0], bound...)
			if _, cost := p.greedy(p.trial, p.trialBound, i); cost < least {
				best, least = i, cost
			}
		}
		rows, _ := p.placeNext(goals, bound, best)
		share, goals = share*rows, goals[1:]
	}
	rows, _ := p.greedy(goals, bound, -1)
	return share * rows
}

// isGuard reports whether g is a cheap test that can run now and binds nothing.
func (p *planner) isGuard(g *Goal, bound []bool) bool {
	if g.Kind == Equal && !bound[g.Sides()[0].Slot] || g.IsAggregate() || !g.Ready(bound) {
		return false
	}
	for _, arg := range g.Args {
		if !bound[arg.Slot] {
			return false
		}
	}
	_, cost := p.estimate(g, bound)
	return bound[g.Sides()[1].Slot] && cost < 3*askCost
}

// greedy sorts goals by always taking the best next one, after goals[start] if start is not -1.
func (p *planner) greedy(goals []*Goal, bound []bool, start int) (flow, total float64) {
	flow = 1
	for ; len(goals) > 0; goals, start = goals[1:], -1 {
		rows, cost := p.placeNext(goals, bound, start)
		total += flow * cost
		flow = min(flow*rows, 1e12)
	}
	return flow, total
}

// placeNext moves goals[choice] to the front, or for -1 the one that looks best by itself.
func (p *planner) placeNext(goals []*Goal, bound []bool, choice int) (bestRows, bestCost float64) {
	best, least := -1, 0.0
	for i, g := range goals {
		if choice >= 0 && i != choice || !g.Ready(bound) {
			continue
		}
		rows, cost := p.estimate(g, bound)
		score := cost + rows*laterCost
		if rows < 1 && cost < 20*laterCost {
			score = (rows - 1) / cost // filters go first, by what they remove for their cost
		}
		if best < 0 || score < least {
			best, least, bestRows, bestCost = i, score, rows, cost
		}
	}
	p.effort += len(goals)
	goals[0], goals[best] = goals[best], goals[0]
	goals[0].Bind(bound)
	return bestRows, bestCost
}
