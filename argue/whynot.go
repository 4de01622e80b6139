package argue

import (
	"context"
	"fmt"
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/compile"
)

// maxBecause is how many premises deep a Failure goes.
const maxBecause = 8

const pastLimit = "finding out why would pass the limit on work"

// Failure tells why a literal is not accepted.
type Failure struct {
	Conclusion string `json:"conclusion"`
	Status     Status `json:"-"`
	// Text says it all in a sentence.
	Text string `json:"text"`

	// Argument is the best one for a Defeated or Undecided literal. By defeats
	// it or ties with it, and is nil if the trouble is an undecided premise.
	Argument *Argument `json:"argument,omitempty"`
	By       *Argument `json:"by,omitempty"`

	// Rule names the rule that came nearest to giving an Unsupported literal,
	// if any rule has such a head. Held are its premises that hold, and Failed
	// is the first that does not, with its unbound variables left in.
	Rule   string      `json:"rule,omitempty"`
	Held   []*Argument `json:"held,omitempty"`
	Failed *Argument   `json:"failed,omitempty"`
	// Because explains that premise in turn, where rules conclude it.
	Because *Failure `json:"because,omitempty"`
}

// WhyNot tells why a literal is not accepted, or returns nil if it is.
func (r *Reasoner) WhyNot(l Literal) *Failure { return r.whyNot(l, maxBecause) }

func (r *Reasoner) whyNot(l Literal, depth int) *Failure {
	if !r.knows(l) {
		return &Failure{Text: "no rule concludes it"}
	}
	e := r.engine
	p := &e.Predicates[l.Predicate]
	if e.Limited(context.Background(), func() { e.Settle(p.Component) }) != nil {
		r.valid = false // a component is left half done
		return &Failure{Text: pastLimit}
	}
	status, crown := r.standing(l)
	if status == Accepted {
		return nil
	}
	f := &Failure{Conclusion: writeLiteral(p.Name, l.Negated, r.formatAll(l.Args)), Status: status}
	if status == Unsupported {
		r.blameNearest(f, compile.RelationOf(int32(l.Predicate), l.Negated), l.Args, depth)
		return f
	}
	f.Argument = r.newTree().whole(crown)
	f.Text = fmt.Sprintf("%s (%s) ", f.Argument.Rule, f.Argument.Text)
	by := e.Instance(crown).By
	if by < 0 {
		f.Text += "rests on an undecided premise"
		return f
	}
	switch f.By = r.newTree().whole(by); {
	case f.By.Crown == nil:
		f.Text += "goes against the fact " + f.By.Conclusion
	case status == Defeated:
		f.Text += fmt.Sprintf("is overruled by %s (%s)", f.By.Rule, f.By.Text)
	default:
		f.Text += fmt.Sprintf("is left undecided against %s (%s)", f.By.Rule, f.By.Text)
	}
	return f
}

func (r *Reasoner) blameNearest(f *Failure, head compile.Relation, args []Value, depth int) {
	e := r.engine
	var nearest *miss
	stop := e.Limited(context.Background(), func() {
		for _, c := range e.Components[e.Predicates[head.Predicate()].Component].Clauses {
			if c.Head != head {
				continue
			}
			if m := r.try(c, args); m != nil && (nearest == nil || m.nearerThan(nearest)) {
				nearest = m
			}
		}
	})
	if stop != nil {
		r.valid = false
		f.Text = pastLimit
		return
	}
	if nearest == nil {
		f.Text = "no rule concludes " + f.Conclusion
		return
	}
	t, c, env := r.newTree(), nearest.clause, nearest.env
	for _, g := range nearest.held {
		if !g.Hidden {
			f.Held = append(f.Held, t.goal(g, c, env))
		}
	}
	g := nearest.failed[max(0, slices.IndexFunc(nearest.failed, func(g *compile.Goal) bool { return !g.Hidden }))]
	f.Rule, f.Failed = c.Rule.Name, t.literal(g, c, env)
	f.Text = fmt.Sprintf("%s comes nearest, but %s", f.Rule, t.deny(g, c, env))
	premise := Literal{Predicate(g.Relation.Predicate()), g.Negated, f.Failed.Args}
	if g.Kind == compile.Derived && depth > 1 && r.knows(premise) {
		f.Because = r.whyNot(premise, depth-1)
	}
}
