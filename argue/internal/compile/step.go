package compile

import (
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// StepOp is what a step does.
type StepOp uint8

// The operations of a plan.
const (
	Test      StepOp = iota // a built-in that binds nothing
	Ask                     // a built-in that binds variables
	Find                    // a derived literal that binds nothing
	Scan                    // a derived literal that binds variables
	Given                   // the literal that started a Trigger
	Each                    // Args[0] takes each of Size values from its Value on
	Compare                 // the two Sides
	Assign                  // Args[0] takes the value of the second side
	Aggregate               // over Inner, into Args[0]
)

// Step is one goal of a plan, knowing which of its arguments are bound.
type Step struct {
	Op      StepOp
	Negated bool
	// Last is set once the head is known: a single solution from here will do.
	Last bool
	// Probe is set if nothing reads what the step binds: a single row will do.
	Probe bool
	// Own marks a step that reads its clause's component. It sees the literals
	// older than the given one and, unless Older is set, that one too.
	Own, Older bool
	// Narrowed is passed on in the Question.
	Narrowed bool
	// Work is what a run counts toward the limit.
	Work uint16
	// Target is the built-in, the Relation, the GoalKind of a comparison or the size.
	Target    int32
	Component int32
	// Index numbers the table that finds a Scan's rows by its bound arguments; it is -1 if there is none.
	Index int32
	Args  []Arg
	Goal  *Goal
	// Rare is nil for most steps, which keeps plans small enough for the cache.
	Rare *Rare
}

// Rare holds the parts of a Step that few have.
type Rare struct {
	// Kinds has a built-in's argument's type where its value may be of another.
	Kinds []*vocab.Type
	Inner []Step
	// Arithmetic stands in for the Args of a comparison's sides that have any.
	Arithmetic [2][]Instruction
}

// Arg is an argument of a step. It is bound to Value | env[From], or else free
// and written to env[To]; the unused slot is ZeroSlot or TrashSlot.
type Arg struct {
	Value    vocab.Value
	From, To int32
}

// In returns the argument's value, or Unbound if it is free.
func (a Arg) In(env []vocab.Value) vocab.Value { return a.Value | env[a.From] }

// steps turns ordered goals into a plan, marking their slots in bound.
func (p *planner) steps(goals []*Goal, bound []bool, oneForEachHead bool) []Step {
	p.known = append(p.known[:0], make([]*vocab.Type, p.clause.Slots)...)
	p.implied = append(p.implied[:0], make([]bool, p.clause.Slots)...)
	return p.moreSteps(goals, bound, oneForEachHead)
}

func (p *planner) moreSteps(goals []*Goal, bound []bool, oneForEachHead bool) []Step {
	steps := cut(&p.stepPool, len(goals))[:0]
	p.effort += 100 * len(goals)
	for _, g := range goals {
		if p.isRequirement(g) && p.implied[g.Args[0].Slot] {
			continue
		}
		s := p.step(g, bound)
		s.Last = oneForEachHead && !slices.ContainsFunc(p.clause.HeadArgs, func(arg Operand) bool { return !bound[arg.Slot] })
		steps = append(steps, s)
		g.Bind(bound)
	}
	return steps
}

func (p *planner) step(g *Goal, bound []bool) Step {
	s := Step{Goal: g, Negated: g.Negated, Index: -1, Work: 1}
	if g.IsTest() && !g.IsAggregate() {
		p.comparison(&s, bound)
		return s
	}
	s.Args = p.args(g.outputs(), bound)
	binds := slices.ContainsFunc(s.Args, func(a Arg) bool { return a.To != TrashSlot })
	switch g.Kind {
	case Builtin, Absent:
		if s.Op, s.Target, s.Probe = Test, g.Builtin, p.isProbe(g, bound); binds {
			s.Op = Ask
		}
		_, cost := p.estimateBuiltin(g, bound)
		s.Work = uint16(1 + min(cost/16, 128))
		p.checkKinds(&s)
		if s.Narrowed = p.narrowing(g, bound) != nil; s.Narrowed {
			p.implied[g.Args[0].Slot] = true
		}
	case Derived:
		s.Op, s.Target, s.Own, s.Work = Find, int32(g.Relation), p.own(g), uint16(2+len(g.Args)/2)
		if s.Component = p.Predicates[g.Relation.Predicate()].Component; binds {
			s.Op, s.Index, s.Probe = Scan, p.index(g.Relation, s.Args), !s.Own && p.isProbe(g, bound)
			if by := p.within[s.Args[0].To]; by != nil && !s.Own && by.Name == p.Predicates[g.Relation.Predicate()].within {
				p.implied[s.Args[0].To] = true
			}
		}
	case Range:
		s.Op, s.Target = Each, int32(len(g.over.Members))
		s.Args[0].Value = vocab.Member(g.over.ID, 0)
		p.known[g.Args[0].Slot] = g.over
	default:
		inner, known := slices.Clone(g.Inner), slices.Clone(p.known)
		p.order(inner, bound)
		s.Op, s.Rare = Aggregate, &Rare{Inner: p.moreSteps(inner, slices.Clone(bound), false)}
		p.known = known
	}
	return s
}

func (p *planner) comparison(s *Step, bound []bool) {
	sides := *s.Goal.Sides()
	if s.Op, s.Target = Compare, int32(s.Goal.Kind); !bound[sides[1].Slot] {
		sides[0], sides[1] = sides[1], sides[0]
	}
	if !bound[sides[0].Slot] {
		s.Op = Assign
	}
	s.Args = p.args([]Operand{sides[0].Operand, sides[1].Operand}, bound)
	for i, side := range sides {
		if side.Postfix == nil {
			continue
		}
		if s.Rare == nil {
			s.Rare = &cut(&p.rarePool, 1)[0]
		}
		s.Rare.Arithmetic[i] = copyTo(&p.instructionPool, side.Postfix...)
		s.Work += uint16(len(side.Postfix) / 2)
	}
}

// Sides returns the values of a Compare's or an Assign's two sides, each Unbound if it has none.
func (s *Step) Sides(env []vocab.Value) (a, b vocab.Value) {
	a, b = s.Args[0].In(env), s.Args[1].In(env)
	if s.Rare == nil {
		return a, b
	}
	if postfix := s.Rare.Arithmetic[0]; postfix != nil {
		a = calculate(postfix, env)
	}
	if postfix := s.Rare.Arithmetic[1]; postfix != nil {
		b = calculate(postfix, env)
	}
	return a, b
}

func (p *planner) args(operands []Operand, bound []bool) []Arg {
	args := cut(&p.argPool, len(operands))
	for i, o := range operands {
		if args[i] = (Arg{Value: o.Value, From: o.Slot, To: TrashSlot}); !bound[o.Slot] {
			args[i] = Arg{From: ZeroSlot, To: o.Slot}
		}
	}
	return args
}

// checkKinds has the step check each bound argument whose type is not yet certain.
func (p *planner) checkKinds(s *Step) {
	for i, arg := range s.Args {
		kind := p.Vocabulary.Builtins[s.Target].Params[i].Type
		if arg.From != ZeroSlot && kind != nil && !sameValues(kind, p.known[arg.From]) {
			if s.Rare == nil {
				s.Rare = &cut(&p.rarePool, 1)[0]
				s.Rare.Kinds = cut(&p.kindPool, len(s.Args))
			}
			s.Rare.Kinds[i] = kind
		}
		if !s.Negated && kind != nil {
			p.known[arg.From], p.known[arg.To] = kind, kind
		}
	}
}

func (p *planner) index(relation Relation, args []Arg) int32 {
	pattern := make([]byte, len(args))
	for i, arg := range args {
		if arg.To == TrashSlot {
			pattern[i] = 1
		}
	}
	if p.indexes == nil || !slices.Contains(pattern, 1) {
		return -1
	}
	key := indexKey{relation, string(pattern)}
	if _, ok := p.indexes[key]; !ok {
		p.indexes[key] = int32(len(p.indexes))
	}
	return p.indexes[key]
}
