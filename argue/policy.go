package argue

import (
	"errors"

	"github.com/pupil-chess/pupil/argue/internal/compile"
	"github.com/pupil-chess/pupil/argue/internal/syntax"
)

type (
	// Source is the Name and UTF-8 Text of a policy or a context.
	Source = compile.Source
	// Resolver finds the policy that `use "name";` means in the source called from.
	Resolver = compile.Resolver
	// Rule is a rule as it was written, with its place in its source.
	Rule = compile.Rule
	// Diagnostic is an error or a warning, with its place.
	Diagnostic = syntax.Diagnostic
	// Diagnostics is the error that Parse returns: every error and warning.
	Diagnostics = syntax.Diagnostics
)

// Options are what Parse needs beside the text. Both may be nil.
type Options struct {
	Vocabulary *Vocabulary
	Resolve    Resolver
}

// Policy is a compiled list of rules. It is safe for concurrent use.
type Policy struct{}

var errPending = errors.New("argue: the compiler has not landed yet")

// Parse compiles a policy. Its error is always a Diagnostics.
func Parse(src Source, opts Options) (*Policy, error) { return nil, errPending }

// Name returns the name of the policy's source.
func (p *Policy) Name() string { return "" }

// Warnings returns what is probably a mistake in the policy.
func (p *Policy) Warnings() Diagnostics { return nil }

// Rules returns the rules in the order of the text, used policies in place.
func (p *Policy) Rules() []*Rule { return nil }

// Predicate identifies a predicate within one Policy.
type Predicate int32

// Special values of Predicate.
const (
	NoPredicate  Predicate = -1 // has no instances
	AnyPredicate Predicate = -2 // for AppendInstances
)

// Predicate returns the predicate of that name and arity, or NoPredicate if no
// rule concludes it or its negation.
func (p *Policy) Predicate(name string, arity int) Predicate { return NoPredicate }

// Uses reports whether any rule asks for the built-in of that name.
func (p *Policy) Uses(builtin string) bool { return false }

// Constant returns the value that a name has in the policy, or Unbound.
func (p *Policy) Constant(name string) Value { return Unbound }

// WithContext returns the policy together with the facts of a context file.
func (p *Policy) WithContext(context Source) (*Policy, error) { return nil, errPending }

// Query is a policy with one more rule, whose conclusions are the ways in
// which a body holds. Reason with Goals: {Answer}, and read the Accepted
// instances of Answer: their Args are the values of Variables.
type Query struct {
	*Policy
	Answer    Predicate
	Variables []string
}

// Query compiles a rule body against the policy.
func (p *Policy) Query(body string) (*Query, error) { return nil, errPending }
