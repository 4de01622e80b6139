package compile

import (
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// mostTracing bounds the work of a tracer, so that a huge policy still compiles quickly.
const mostTracing = 1 << 20

// A column is one argument of a relation.
type column struct {
	relation Relation
	arg      int
}

// A domain has every value that a column or a variable can take, and perhaps more.
type domain struct {
	open   bool // it can be anything
	values map[vocab.Value]bool
	types  []*vocab.Type
	// words spells the values and the types' members, in the order found.
	words []string
	// pending are the columns whose values have yet to be added.
	pending []column
}

// lacks reports whether v is surely not in d. An empty domain has its own warning.
func (d *domain) lacks(v vocab.Value) bool {
	return !d.open && len(d.values)+len(d.types) > 0 && !d.values[v] &&
		!slices.ContainsFunc(d.types, func(t *vocab.Type) bool { return t.Has(v) })
}

// String lists what d has, if that is brief.
func (d *domain) String() string {
	switch {
	case len(d.values) == 0 && len(d.types) == 1:
		return ", only " + noun(d.types[0]) + hint(d.types[0])
	case len(d.types) == 0 && len(d.words) <= 8:
		return ", only " + syntax.Clip(strings.Join(d.words, ", "))
	}
	return ""
}

// A tracer follows values back through the rules to the constants and built-ins that they come from.
type tracer struct {
	*builder
	concluding map[Relation][]*Clause
	domains    map[column]*domain
	work       int
}

// warnOfStrayConstants warns of a constant that a premise asks for, or that ?= compares, and that can never be there.
func (b *builder) warnOfStrayConstants() {
	t := tracer{builder: b, concluding: map[Relation][]*Clause{}, domains: map[column]*domain{}}
	for _, c := range b.clauses {
		t.concluding[c.Head] = append(t.concluding[c.Head], c)
	}
	for _, c := range b.clauses {
		t.check(c, c.Body)
	}
}

func (t *tracer) check(c *Clause, goals []*Goal) {
	for _, g := range goals {
		if g.IsAggregate() {
			t.check(c, g.Inner)
			continue
		}
		for i := range g.terms {
			term := &g.terms[i]
			switch {
			case term.Kind != syntax.Constant && term.Kind != syntax.Text:
			case g.Kind == Derived && t.Predicates[g.Relation.Predicate()].Declared == nil && len(g.Args) == len(g.terms):
				if d := t.ofColumn(column{g.Relation, i}); d.lacks(g.Args[i].Value) {
					t.warn(c, term, d, "nothing concludes `%s` with `%s` here%s", g.Name)
				}
			case g.Kind == Equal && g.terms[1-i].Kind == syntax.Variable:
				d := new(domain)
				t.addVariable(d, goals, g.sides[1-i].Slot)
				if t.complete(d); d.lacks(g.sides[i].Value) {
					t.warn(c, term, d, "`%s` is never `%s`%s", g.terms[1-i].Name)
				}
			}
		}
	}
}

func (t *tracer) warn(c *Clause, term *syntax.Term, d *domain, format, subject string) {
	meant := t.report.Nearest(term.Name, d.words)
	if term.Kind == syntax.Text && slices.Contains(d.words, term.Name) {
		meant = term.Name
	}
	t.report.Warnf(c.file, term.Span, format, syntax.Clip(subject), syntax.Clip(c.file.Slice(term.Span)), d).Suggest(meant)
}

func (t *tracer) ofColumn(col column) *domain {
	if t.domains[col] == nil {
		t.domains[col] = &domain{pending: []column{col}}
		t.complete(t.domains[col])
	}
	return t.domains[col]
}

// complete adds to d what the rules conclude in its pending columns.
func (t *tracer) complete(d *domain) {
	for seen := map[column]bool{}; len(d.pending) > 0 && !d.open; {
		col := d.pending[0]
		if d.pending = d.pending[1:]; seen[col] {
			continue
		}
		seen[col] = true
		d.open = t.spoiled[t.Predicates[col.relation.Predicate()].Name]
		for _, c := range t.concluding[col.relation] {
			// Another context may have other facts.
			if t.work++; t.work > mostTracing || c.Rule == nil {
				d.open = true
				return
			}
			if arg := c.HeadArgs[col.arg]; arg.Slot != ZeroSlot {
				t.addVariable(d, c.Body, arg.Slot)
			} else if !d.values[arg.Value] {
				if d.values == nil {
					d.values = map[vocab.Value]bool{}
				}
				d.values[arg.Value], d.words = true, append(d.words, t.Symbols.Format(arg.Value))
			}
		}
	}
}

// addVariable adds to d the values that one of the goals gives a variable. A built-in's type is the surest guide.
func (t *tracer) addVariable(d *domain, goals []*Goal, slot int32) {
	var from []column
	for _, g := range goals {
		if t.work += 1 + len(g.Args); t.work > mostTracing {
			break
		}
		switch i := slices.Index(g.Args, Operand{Slot: slot}); {
		case i < 0:
		case g.Kind == Derived:
			from = append(from, column{g.Relation, i})
		case g.Kind == Builtin && t.Vocabulary.Builtins[g.Builtin].Params[i].Type != nil:
			if kind := t.Vocabulary.Builtins[g.Builtin].Params[i].Type; !slices.Contains(d.types, kind) {
				d.types, d.words = append(d.types, kind), append(d.words, kind.Members...)
			}
			return
		}
	}
	if from == nil {
		d.open = true
	} else {
		d.pending = append(d.pending, from[0])
	}
}
