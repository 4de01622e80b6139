package argue

import (
	"slices"
	"strings"
)

// Argument is a conclusion with the reasons for it: a fact, or a crown rule
// and an Argument for each premise. It stays valid after the next Reason.
type Argument struct {
	// Conclusion is the literal, written without spaces.
	Conclusion string `json:"conclusion"`
	// Rule is the crown rule's name, or "" for a fact.
	Rule string `json:"rule,omitempty"`
	// Text is the rule's sentence with its slots filled. Where there is none,
	// it is made from the conclusion and the premises.
	Text     string      `json:"text,omitempty"`
	Premises []*Argument `json:"premises,omitzero"`
	// Checks are the body's comparisons and aggregates. An aggregate's
	// Premises are what it counted.
	Checks []*Argument `json:"checks,omitempty"`
	// Defeats are the conflicting arguments that this one overrules.
	Defeats []*Argument `json:"defeats,omitzero"`
	// Repeated marks a premise that is unfolded earlier in the same tree.
	Repeated bool `json:"repeated,omitempty"`

	// Name, Negated and Args are the Conclusion in parts.
	Name    string  `json:"-"`
	Negated bool    `json:"-"`
	Args    []Value `json:"-"`
	// Crown is nil for a fact.
	Crown *Rule `json:"-"`
}

// Rules returns the names of the rules that the argument rests on, crown
// first, each once. A nil Argument has none.
func (a *Argument) Rules() []string {
	var names []string
	seen := map[string]bool{"": true}
	var walk func(*Argument)
	walk = func(a *Argument) {
		if !seen[a.Rule] {
			seen[a.Rule] = true
			names = append(names, a.Rule)
		}
		for _, part := range slices.Concat(a.Premises, a.Checks) {
			walk(part)
		}
	}
	if a != nil {
		walk(a)
	}
	return names
}

// String returns the argument as an indented tree of literals.
func (a *Argument) String() string {
	var out strings.Builder
	a.print(&out, 0, "")
	return strings.TrimSuffix(out.String(), "\n")
}

func (a *Argument) print(out *strings.Builder, depth int, role string) {
	const maxIndent = 40
	out.WriteString(strings.Repeat("  ", min(depth, maxIndent)) + role + a.Conclusion)
	if a.Crown != nil {
		out.WriteString("  by " + a.Rule)
		if a.Crown.Sentence != "" {
			out.WriteString(": " + a.Text)
		}
	}
	if a.Repeated {
		out.WriteString(" (as above)")
	}
	out.WriteByte('\n')
	for _, part := range slices.Concat(a.Premises, a.Checks) {
		part.print(out, depth+1, "")
	}
	for _, loser := range a.Defeats {
		loser.print(out, depth+1, "overrules ")
	}
}

// Explain returns the argument of the highest rule that gives a literal its
// status, or nil if the literal is Unsupported.
func (r *Reasoner) Explain(l Literal) *Argument {
	if _, crown := r.standing(l); crown >= 0 {
		return r.Argument(Instance{id: crown})
	}
	return nil
}

// Argument returns the argument that an instance crowns, whatever its status.
func (r *Reasoner) Argument(in Instance) *Argument {
	if !r.valid {
		return nil
	}
	return r.newTree().whole(in.id)
}

// Arguments returns an argument for each accepted literal that is not a fact,
// premises first. One that rests on an earlier one has it as Repeated.
func (r *Reasoner) Arguments() []*Argument {
	var all []*Argument
	t := r.newTree()
	for _, in := range r.AppendInstances(nil, AnyPredicate) {
		if status, crown := r.standing(in.Literal); status == Accepted && crown == in.id && in.Rule != nil {
			delete(t.unfolded, crown)
			all = append(all, t.whole(crown))
		}
	}
	return all
}
