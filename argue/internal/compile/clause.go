package compile

import (
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// A ruleBuilder turns one statement's literals into goals over numbered slots.
type ruleBuilder struct {
	*builder
	file      *syntax.File
	scope     int
	statement *syntax.Statement
	failed    bool

	goals     []*Goal
	written   int32 // the literal being added
	names     []string
	variables []variable // by slot
	outer     map[string]int32
	local     map[string]int32 // of the aggregate being added, or nil
}

type variable struct {
	at     syntax.Span // of its first use
	uses   int
	local  bool
	hidden bool // made by the compiler
	inHead bool
	kind   *vocab.Type
}

var testKinds = map[string]GoalKind{
	"?=": Equal, "?<": Less, "?>": Greater, "?<=": LessOrEqual, "?>=": GreaterOrEqual,
	"?count": Count, "?min": Least, "?max": Greatest,
}

func (b *builder) startRule(file *syntax.File, scope int, s *syntax.Statement) *ruleBuilder {
	r := &b.rule
	outer := r.outer
	if clear(outer); outer == nil {
		outer = map[string]int32{}
	}
	*r = ruleBuilder{
		builder: b, file: file, scope: scope, statement: s, outer: outer,
		goals: make([]*Goal, 0, len(s.Body)), names: make([]string, FirstSlot, FirstSlot+3),
		variables: append(r.variables[:0], variable{hidden: true}, variable{hidden: true}),
	}
	return r
}

func (r *ruleBuilder) errorf(at syntax.Span, format string, args ...any) *syntax.Problem {
	r.failed = true
	return r.report.Errorf(r.file, at, format, args...)
}

// eachOuterVariable visits the variables that stand outside what aggregates range over.
func eachOuterVariable(literals []syntax.Literal, visit func(*syntax.Term)) {
	for i := range literals {
		args := literals[i].Args
		if literals[i].Inner != nil {
			args = args[:1]
		}
		eachVariable(args, visit)
	}
}

func eachVariable(terms []syntax.Term, visit func(*syntax.Term)) {
	for i := range terms {
		if terms[i].Kind == syntax.Variable {
			visit(&terms[i])
		}
		eachVariable(terms[i].Postfix, visit)
	}
}

func (r *ruleBuilder) newSlot(name string, v variable) int32 {
	r.names, r.variables = append(r.names, name), append(r.variables, v)
	return int32(len(r.names) - 1)
}

func (r *ruleBuilder) slot(t *syntax.Term) int32 {
	slot, ok := r.outer[t.Name]
	if !ok {
		slot, ok = r.local[t.Name]
	}
	if !ok {
		slot = r.newSlot(t.Name, variable{at: t.Span, local: r.local != nil})
		switch {
		case t.Name == "_":
		case r.local != nil:
			r.local[t.Name] = slot
		default:
			r.outer[t.Name] = slot
		}
	}
	return slot
}

func (r *ruleBuilder) addBody() {
	s := r.statement
	declare := func(t *syntax.Term) {
		if t.Name != "_" {
			r.slot(t)
		}
	}
	eachOuterVariable(s.Body, declare)
	eachVariable(s.Head.Args, declare)
	for i := range s.Body {
		r.written = int32(i)
		r.addLiteral(&s.Body[i])
	}
	r.written = -1
}

func (r *ruleBuilder) newGoal(kind GoalKind, l *syntax.Literal) *Goal {
	return &Goal{Kind: kind, Negated: l.Negated, Written: r.written, Name: l.Name, at: l.NameAt, terms: l.Args}
}

func (r *ruleBuilder) addLiteral(l *syntax.Literal) {
	if l.IsTest() {
		if g := r.newGoal(testKinds[l.Name], l); g.IsAggregate() {
			r.addAggregate(g, l)
		} else {
			r.addComparison(g, r.expr(&l.Args[0]), r.expr(&l.Args[1]))
		}
		return
	}
	i, isBuiltin := r.builtin(l.Name, r.scope)
	if !isBuiltin {
		for _, part := range r.derived(l) {
			r.Predicates[part.Relation.Predicate()].read = true
			r.reads = append(r.reads, read{part.Relation, r.file, l.NameAt})
			part.Args = r.distinct(part.Args)
			r.goals = append(r.goals, part)
		}
		return
	}
	params := r.checkArity(l, r.Vocabulary.Builtins[i].Params)
	g := r.newGoal(Builtin, l)
	g.Builtin = i
	r.Uses[l.Name], r.NeedsFacts = true, true
	if l.Negated {
		g.Kind = Absent
	}
	if g.Args = r.arguments(l, params, g.Kind == Absent); g.Kind == Builtin {
		g.Args = r.distinct(g.Args)
	}
	for i, arg := range g.Args {
		if arg.Slot != ZeroSlot && params != nil && (g.Kind == Absent || params[i].Input) {
			g.needs = append(g.needs, arg.Slot)
		}
	}
	r.goals = append(r.goals, g)
}

// derived returns the goal for a literal that is not built in, or for a
// shorthand, those that it stands for.
func (r *ruleBuilder) derived(l *syntax.Literal) []*Goal {
	goal := func(name string, args []Operand) *Goal {
		g := r.newGoal(Derived, l)
		g.Name, g.Args, g.Relation = name, args, RelationOf(r.predicate(name, len(args), r.scope), l.Negated)
		return g
	}
	head := r.declared(l.Name, len(l.Args))
	if head == nil {
		if others := r.heads[l.Name]; len(others) > 0 && len(r.builtins) > 0 {
			r.checkArity(l, others[0].Params)
		}
		return []*Goal{goal(l.Name, r.arguments(l, nil, false))}
	}
	args := r.arguments(l, head.Params, false)
	if head.Means == nil {
		return []*Goal{goal(l.Name, args)}
	}
	if l.Negated {
		r.errorf(l.Span, "`%s` is a shorthand for %d conclusions, so it cannot be negated", signature(l.Name, head.Params), len(head.Means))
	}
	var goals []*Goal
	for _, part := range head.Means {
		picked := make([]Operand, len(part.Args))
		for i, from := range part.Args {
			picked[i] = args[from]
		}
		goals = append(goals, goal(part.Name, picked))
	}
	return goals
}

// addHead returns what the rule concludes, in the shape of goals.
func (r *ruleBuilder) addHead() []*Goal {
	l := &r.statement.Head
	eachVariable(l.Args, func(t *syntax.Term) {
		if t.Name != "_" {
			r.variables[r.slot(t)].inHead = true
		}
	})
	if l.IsTest() {
		r.errorf(l.NameAt, "`%s` cannot be concluded; it belongs in a rule's body", l.Name)
		return nil
	}
	i, isBuiltin := r.builtin(l.Name, r.scope)
	if !isBuiltin {
		return r.derived(l)
	}
	r.arguments(l, r.checkArity(l, r.Vocabulary.Builtins[i].Params), false)
	r.report.Warnf(r.file, l.NameAt, "`%s` is a fact that no rule can change, so `%s` can never win", l.Name, syntax.Clip(r.statement.Name))
	return nil
}

func (r *ruleBuilder) addComparison(g *Goal, left, right Expr) {
	g.sides = &[2]Expr{left, right}
	g.needs = right.appendSlots(left.appendSlots(nil))
	r.goals = append(r.goals, g)
}

func (r *ruleBuilder) addAggregate(g *Goal, l *syntax.Literal) {
	if r.local != nil {
		r.errorf(l.NameAt, "an aggregate cannot stand inside another; give the inner one a rule of its own")
		return
	}
	g.Args = []Operand{r.operand(&l.Args[0])}
	around := r.goals
	r.goals, r.local = nil, map[string]int32{}
	if g.Kind != Count {
		g.Args = append(g.Args, r.operand(&l.Args[1]))
	}
	for i := range l.Inner {
		r.addLiteral(&l.Inner[i])
	}
	g.Inner, r.goals, r.local = r.goals, append(around, g), nil

	var slots []int32
	for _, inner := range g.Inner {
		slots = inner.appendSlots(slots)
	}
	if g.Kind != Count {
		slots = append(slots, g.Args[1].Slot)
	}
	g.needs = slices.DeleteFunc(slots, func(slot int32) bool { return slot == ZeroSlot || r.variables[slot].local })
	if g.Negated && g.Args[0].Slot != ZeroSlot {
		g.needs = append(g.needs, g.Args[0].Slot)
	}
}
