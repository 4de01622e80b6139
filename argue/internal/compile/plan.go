package compile

import (
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// maxEffort bounds the planning of a policy's long rules to about a second.
const maxEffort = 60_000_000

type indexKey struct {
	relation Relation
	bound    string
}

type planner struct {
	*Program
	// indexes is nil when planning for an explanation, which must not change the Program.
	indexes        map[indexKey]int32
	effort, spared int
	orders         map[string]knownOrder // by the shape of a clause
	shape          []byte
	ordered        []*Goal

	clause *Clause
	uses   []int         // by slot: how many goals and heads have it
	kinds  []*vocab.Type // by slot: its likely type
	known  []*vocab.Type // by slot: its certain type, so far in the plan
	// within has, by slot, a one-argument built-in that the body requires of it.
	// It is implied once a Narrowed step has bound the slot.
	within     []*Goal
	implied    []bool
	slots      []int32
	trial      []*Goal
	trialBound []bool

	// All that a run reads is cut from these, in the order in which it is read.
	// A policy too large for the cache then streams through it, at half the cost.
	clausePool      []Clause
	stepPool        []Step
	argPool         []Arg
	operandPool     []Operand
	rarePool        []Rare
	kindPool        []*vocab.Type
	instructionPool []Instruction
}

func cut[T any](pool *[]T, n int) []T {
	if cap(*pool)-len(*pool) < n {
		*pool = make([]T, 0, max(n, min(2*cap(*pool), 4096), 16))
	}
	start := len(*pool)
	*pool = (*pool)[:start+n]
	return (*pool)[start : start+n : start+n]
}

func copyTo[T any](pool *[]T, items ...T) []T {
	copied := cut(pool, len(items))
	copy(copied, items)
	return copied
}

func (b *builder) planAll() {
	p := planner{Program: b.Program, indexes: map[indexKey]int32{}, orders: map[string]knownOrder{}}
	for i := range b.Components {
		component := &b.Components[i]
		for j, scattered := range component.Clauses {
			c := &copyTo(&p.clausePool, *scattered)[0]
			c.HeadArgs, component.Clauses[j] = copyTo(&p.operandPool, c.HeadArgs...), c
			b.narrow(c)
			before := p.effort
			if p.planClause(c, component); len(c.Body) <= maxTriedBody {
				p.spared += p.effort - before // the limit on rules bounds this
			}
			if p.exhausted() {
				b.report.Errorf(c.file, c.at, "the policy has too many very long rules to compile")
				return
			}
		}
	}
	b.Indexes = len(p.indexes)
}

// narrow adds the condition under which the caller cares for a head, if nothing else does.
func (b *builder) narrow(c *Clause) {
	head := &b.Predicates[c.Head.Predicate()]
	if head.Declared == nil || head.read || c.Rule == nil {
		return
	}
	only, ok := b.builtins[head.Declared.Only]
	if ok && !slices.ContainsFunc(c.Body, func(g *Goal) bool { return g.Kind == Builtin && g.Builtin == only && g.Args[0] == c.HeadArgs[0] }) {
		b.NeedsFacts = true
		c.Body = append(c.Body, &Goal{Kind: Builtin, Hidden: true, Written: -1, Builtin: only, Name: head.Declared.Only, Args: c.HeadArgs[:1]})
	}
}

func (p *planner) exhausted() bool { return p.effort-p.spared > maxEffort }

func (p *planner) planClause(c *Clause, component *Component) {
	if c.Rule == nil {
		head := &p.Predicates[c.Head.Predicate()]
		head.rows[c.Head&1]++
		head.within = notWithin
		return
	}
	p.start(c, c.Body)
	p.noteWithin(c)
	bound := p.noneBound()
	if len(c.Own) == 0 {
		goals, rows := p.orderBody(c, bound)
		c.Steps = p.steps(goals, bound, true)
		most := 1.0
		for _, arg := range c.HeadArgs {
			if arg.Slot != ZeroSlot {
				most *= 4 * size(p.kinds[arg.Slot])
			}
		}
		p.Predicates[c.Head.Predicate()].rows[c.Head&1] += min(rows, most)
		return
	}
	if component.Triggers == nil {
		component.Triggers = map[TriggerKey][]Trigger{}
	}
	for n := 0; n < len(c.Own) && !p.exhausted(); n++ {
		given := c.Own[n]
		goals := append([]*Goal{given}, c.Body...)
		at := 1 + slices.Index(c.Body, given)
		goals = slices.Delete(goals, at, at+1)
		after := p.noneBound()
		given.Bind(after)
		p.order(goals[1:], after)
		steps := p.steps(goals, p.noneBound(), false)
		steps[0].Op = Given
		for i := range steps {
			steps[i].Older = steps[i].Own && slices.Contains(c.Own[:n], steps[i].Goal)
		}
		key := TriggerKey{Relation: given.Relation}
		if args := groundArgs(given.Args); args != nil {
			key.Hash = Hash(1, args)
		}
		component.Triggers[key] = append(component.Triggers[key], Trigger{c, steps})
	}
}

// notWithin is the name of no built-in.
const notWithin = "-"

// noteWithin records what every clause so far requires of its head's first argument.
func (p *planner) noteWithin(c *Clause) {
	head, name := &p.Predicates[c.Head.Predicate()], notWithin
	if len(c.HeadArgs) > 0 && p.within[c.HeadArgs[0].Slot] != nil {
		name = p.within[c.HeadArgs[0].Slot].Name
	}
	if head.within != "" && head.within != name {
		name = notWithin
	}
	head.within = name
}

func (p *planner) start(c *Clause, goals []*Goal) {
	p.clause = c
	n := int(c.Slots)
	p.uses = append(p.uses[:0], make([]int, n)...)
	p.kinds = append(p.kinds[:0], make([]*vocab.Type, n)...)
	p.within = append(p.within[:0], make([]*Goal, n)...)
	for _, arg := range c.HeadArgs {
		p.uses[arg.Slot]++
	}
	p.survey(goals, nil)
}

// survey counts the uses of slots and notes their types. In an aggregate
// every variable counts as used twice, since each row matters.
func (p *planner) survey(goals []*Goal, aggregate *Goal) {
	weight := 1
	if aggregate != nil {
		weight = 2
	}
	for _, g := range goals {
		if g.Kind == Builtin && len(g.Args) == 1 && p.narrowers[g.Name] {
			if slot := g.Args[0].Slot; slot != ZeroSlot && (aggregate == nil || !slices.Contains(aggregate.needs, slot)) {
				p.within[slot] = g
			}
		}
		p.slots = g.appendSlots(p.slots[:0])
		for _, slot := range p.slots {
			p.uses[slot] += weight
		}
		for i, arg := range g.Args {
			if g.Kind == Builtin && arg.Slot != ZeroSlot {
				p.kinds[arg.Slot] = p.Vocabulary.Builtins[g.Builtin].Params[i].Type
			}
		}
		p.survey(g.Inner, g)
	}
}

func (p *planner) noneBound() []bool {
	bound := make([]bool, p.clause.Slots)
	bound[ZeroSlot] = true
	return bound
}

func (p *planner) own(g *Goal) bool {
	return len(p.clause.Own) > 0 && p.Predicates[g.Relation.Predicate()].Component == p.Predicates[p.clause.Head.Predicate()].Component
}
