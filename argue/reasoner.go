package argue

import "context"

// ReasonerOptions tune a Reasoner. The zero value works.
type ReasonerOptions struct {
	// Goals, if not nil, limits Reason to what these predicates need.
	Goals []Predicate
	// Show words a value for a sentence, such as a move in SAN. Where it is
	// nil or returns "", the value reads as it is written.
	Show func(Value) string
}

// Reasoner draws a policy's conclusions, one context at a time. What it
// returns describes the last call of Reason, and Values and Args are valid
// until the next. The explaining methods ask that call's Facts again.
type Reasoner struct{}

// NewReasoner returns a reasoner for use by one goroutine.
func (p *Policy) NewReasoner(opts ReasonerOptions) *Reasoner { return &Reasoner{} }

// Reason draws the conclusions. facts may be nil if no built-in is used. It
// fails with a *LimitError if the work is past the limit or ctx ends, and then
// nothing is concluded.
func (r *Reasoner) Reason(ctx context.Context, facts Facts) error { return errPending }

// LimitError says which rule was running when reasoning had to stop.
type LimitError struct {
	Rule *Rule
	// Cause is the context's error, or nil for the limit on work.
	Cause error
}

func (e *LimitError) Error() string { return e.Rule.Name }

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
func (r *Reasoner) AppendInstances(dst []Instance, p Predicate) []Instance { return dst }

// Status returns the standing of a literal.
func (r *Reasoner) Status(l Literal) Status { return Unsupported }

// Conclusions returns the literals with the given status as text, sorted.
func (r *Reasoner) Conclusions(status Status) []string { return nil }

// Format returns a value as it is written in a rule.
func (r *Reasoner) Format(v Value) string { return "" }
