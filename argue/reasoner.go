package argue

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/engine"
)

// ReasonerOptions tune a Reasoner. The zero value works.
type ReasonerOptions struct {
	// Goals, if not nil, limits Reason to what these predicates need. Others
	// may then seem to have no instances.
	Goals []Predicate
	// Show words a value for a sentence, such as a move in SAN. Where it is
	// nil or returns "", the value reads as it is written.
	Show func(Value) string
	// ShowIn comes before Show for argument i of a rule's built-in premise, whose
	// words may depend on the other arguments. Those may be Unbound, or of any type.
	// It must not keep args.
	ShowIn func(builtin int, args []Value, i int) string
}

// Reasoner draws a policy's conclusions, one context at a time. What it
// returns describes the last call of Reason, and Values and Args are valid
// until the next. The explaining methods ask that call's Facts again.
type Reasoner struct {
	engine *engine.Engine
	goals  []int32 // components
	show   func(Value) string
	showIn func(builtin int, args []Value, i int) string
	// shownArgs is scratch space for showIn.
	shownArgs []Value
	// valid is set while the engine holds a finished reasoning.
	valid bool
	// losers caches, for explanations, the defeated instances of each component.
	losers map[int32]*losers
}

// NewReasoner returns a reasoner for use by one goroutine.
func (p *Policy) NewReasoner(opts ReasonerOptions) *Reasoner {
	r := &Reasoner{engine: engine.New(p.program), show: opts.Show, showIn: opts.ShowIn}
	for _, goal := range opts.Goals {
		if goal >= 0 {
			r.goals = append(r.goals, p.program.Predicates[goal].Component)
		}
	}
	if opts.Goals == nil || slices.Contains(opts.Goals, AnyPredicate) {
		for c := range p.program.Components {
			r.goals = append(r.goals, int32(c))
		}
	}
	return r
}

var errNoFacts = errors.New("argue: the policy uses built-ins, but Reason was given no Facts")

// Reason draws the conclusions. facts may be nil if no built-in is used, by
// a rule or by the Only of a Head. It fails with a *LimitError if the work is
// past the limit or ctx ends, and then nothing is concluded.
func (r *Reasoner) Reason(ctx context.Context, facts Facts) error {
	r.valid, r.losers = false, nil
	if facts == nil && r.engine.NeedsFacts {
		return errNoFacts
	}
	if stop := r.engine.Reason(ctx, facts, r.goals); stop != nil {
		rule := stop.Clause.Rule
		if rule == nil {
			rule = &Rule{Name: "(facts)", File: "context", Line: 1}
		}
		return &LimitError{Rule: rule, Cause: stop.Cause}
	}
	r.valid = true
	return nil
}

// LimitError says which rule was running when reasoning had to stop.
type LimitError struct {
	Rule *Rule
	// Cause is the context's error, or nil for the limit on work.
	Cause error
}

func (e *LimitError) Error() string {
	where := fmt.Sprintf("%s:%d: reasoning stopped in rule %s", e.Rule.File, e.Rule.Line, e.Rule.Name)
	if e.Cause != nil {
		return fmt.Sprintf("%s: %v", where, e.Cause)
	}
	return fmt.Sprintf("%s: past the limit of %d million steps of work, as happens when a rule counts without end or combines too many values",
		where, engine.MaxWork/1_000_000)
}

// Unwrap returns Cause.
func (e *LimitError) Unwrap() error { return e.Cause }

// Literal is a predicate or its negation, with values for its arguments.
type Literal struct {
	Predicate Predicate
	Negated   bool
	Args      []Value
}

// Status is the standing of a literal or of a rule instance.
type Status uint8

// The statuses, from worst to best.
const (
	Unsupported Status = iota // no rule for it has a body that holds
	Defeated                  // a fact or an accepted rule overrules it
	Undecided                 // caught in a tie, or resting on one
	Accepted
)

func (s Status) String() string {
	return [...]string{"unsupported", "defeated", "undecided", "accepted"}[s]
}

// Instance is a rule that fired, with the head that it gave.
type Instance struct {
	Literal
	// Rule is nil for a fact of a context file.
	Rule   *Rule
	Status Status
	// By is the rule that defeated it or ties with it, if a rule did.
	By *Rule

	id int32
}

// AppendInstances appends the instances for a predicate and its negation to
// dst, highest rule first, one for each rule and head.
func (r *Reasoner) AppendInstances(dst []Instance, p Predicate) []Instance {
	if p >= 0 {
		return r.appendComponent(dst, r.engine.Predicates[p].Component, p)
	}
	for c := 0; p == AnyPredicate && c < len(r.engine.Components); c++ {
		dst = r.appendComponent(dst, int32(c), p)
	}
	return dst
}

func (r *Reasoner) appendComponent(dst []Instance, c int32, p Predicate) []Instance {
	e := r.engine
	if !r.valid || !e.Settled(c) {
		return dst
	}
	for _, id := range e.InstancesOf(c) {
		in := e.Instance(id)
		head := in.Clause.Head
		if p != AnyPredicate && head.Predicate() != int32(p) {
			continue
		}
		dst = append(dst, Instance{})
		out := &dst[len(dst)-1]
		out.Predicate, out.Negated, out.Args = Predicate(head.Predicate()), head.Negated(), e.Head(in)
		out.Rule, out.Status, out.id = in.Clause.Rule, Status(in.Status), id
		if in.By >= 0 {
			out.By = e.Instance(in.By).Clause.Rule
		}
	}
	return dst
}

// Status returns the standing of a literal.
func (r *Reasoner) Status(l Literal) Status {
	status, _ := r.standing(l)
	return status
}

// standing returns a literal's status and its crown instance, or -1.
func (r *Reasoner) standing(l Literal) (Status, int32) {
	if !r.knows(l) {
		return Unsupported, -1
	}
	status, crown := r.engine.Standing(r.engine.Lookup(compile.RelationOf(int32(l.Predicate), l.Negated), l.Args))
	return Status(status), crown
}

func (r *Reasoner) knows(l Literal) bool {
	return r.valid && l.Predicate >= 0 && len(l.Args) == r.engine.Predicates[l.Predicate].Arity && !slices.Contains(l.Args, Unbound)
}

// Conclusions returns the literals with the given status as text, sorted.
func (r *Reasoner) Conclusions(status Status) []string {
	all := []string{}
	for _, in := range r.AppendInstances(nil, AnyPredicate) {
		if got, _ := r.standing(in.Literal); got == status {
			all = append(all, writeLiteral(r.engine.Predicates[in.Predicate].Name, in.Negated, r.formatAll(in.Args)))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Format returns a value as it is written in a rule.
func (r *Reasoner) Format(v Value) string { return r.engine.Symbols.Format(v) }

func (r *Reasoner) formatAll(values []Value) []string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = r.Format(v)
	}
	return words
}

func writeLiteral(name string, negated bool, args []string) string {
	if negated {
		name = "-" + name
	}
	if len(args) == 0 {
		return name
	}
	return name + "(" + strings.Join(args, ",") + ")"
}
