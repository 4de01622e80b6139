package compile

import (
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// These bound the search for a rule's conqueror, which keeps loading linear.
// Past them a warning may be missed, but none is ever wrong.
const (
	maxRivals   = 8  // kept under one key
	maxAttempts = 64 // to match one rival's body
)

// rivalKey files a clause under its head and under one goal of its body.
type rivalKey struct {
	head Relation
	goal uint64
}

// warnOfLosers warns of each rule that a higher one overrules whenever it fires.
func (b *builder) warnOfLosers() {
	for i := range b.Components {
		higher := map[rivalKey][]*Clause{}
		for _, c := range b.Components[i].Clauses {
			if c.Rule == nil {
				continue
			}
			if rival := b.conqueror(c, higher); rival != nil {
				b.report.Warnf(c.file, c.at, "`%s` can never win: whenever it fires, `%s` (line %d) fires too and outranks it",
					syntax.Clip(c.Rule.Name), syntax.Clip(rival.Rule.Name), rival.Rule.Line)
			}
			// The least crowded key keeps the most rules in view.
			key := rivalKey{head: c.Head}
			for n, g := range c.Body {
				if next := (rivalKey{c.Head, g.shape()}); n == 0 || len(higher[next]) < len(higher[key]) {
					key = next
				}
			}
			if len(higher[key]) < maxRivals {
				higher[key] = append(higher[key], c)
			}
		}
	}
}

func (b *builder) conqueror(c *Clause, higher map[rivalKey][]*Clause) *Clause {
	p := &b.Predicates[c.Head.Predicate()]
	heads := []Relation{c.Head ^ 1, c.Head}
	if p.Declared == nil || !p.Declared.Single || c.Head.Negated() {
		heads = heads[:1]
	}
	for _, head := range heads {
		for i := -1; i < len(c.Body) && p.Concluded[head&1]; i++ {
			key := rivalKey{head: head}
			if i >= 0 {
				key.goal = c.Body[i].shape()
			}
			for _, rival := range higher[key] {
				if rival.Defence > c.Attack && subsumes(rival, c) {
					return rival
				}
			}
		}
	}
	return nil
}

// shape hashes a goal with its constants but without its variables.
func (g *Goal) shape() uint64 {
	values := append(make([]vocab.Value, 0, 8), vocab.Value(g.Relation), vocab.Value(g.Builtin), g.Sides[0].Value, g.Sides[1].Value)
	for _, arg := range g.Args {
		values = append(values, arg.Value)
	}
	return Hash(uint64(g.Kind)+1, values)
}

// A matcher looks for values of one clause's variables that make it part of another.
type matcher struct {
	image    []Operand // by slot; the zero Operand where there is none yet
	trail    []int32
	attempts int
}

// subsumes reports whether every instance of c comes with a conflicting one of rival.
func subsumes(rival, c *Clause) bool {
	if len(rival.Body) > len(c.Body) {
		return false
	}
	m := matcher{image: make([]Operand, rival.Slots)}
	theirs, ours := rival.HeadArgs, c.HeadArgs
	if rival.Head == c.Head { // single-valued: the last arguments must be different constants
		last := len(ours) - 1
		if last < 0 || theirs[last].Slot != ZeroSlot || ours[last].Slot != ZeroSlot || theirs[last] == ours[last] {
			return false
		}
		theirs, ours = theirs[:last], ours[:last]
	}
	return m.operands(theirs, ours) && m.goals(rival.Body, c.Body)
}

func (m *matcher) goals(pattern, body []*Goal) bool {
	if len(pattern) == 0 {
		return true
	}
	g, mark := pattern[0], len(m.trail)
	for _, h := range body {
		if g.Kind != h.Kind || g.Negated != h.Negated || g.Relation != h.Relation || g.Builtin != h.Builtin ||
			g.over != h.over || g.IsAggregate() {
			continue
		}
		if m.attempts++; m.attempts > maxAttempts {
			return false
		}
		if m.operands(g.Args, h.Args) && m.expr(&g.Sides[0], &h.Sides[0]) && m.expr(&g.Sides[1], &h.Sides[1]) && m.goals(pattern[1:], body) {
			return true
		}
		for _, slot := range m.trail[mark:] {
			m.image[slot] = Operand{}
		}
		m.trail = m.trail[:mark]
	}
	return false
}

func (m *matcher) expr(x, y *Expr) bool {
	return m.operand(x.Operand, y.Operand) &&
		slices.EqualFunc(x.Postfix, y.Postfix, func(a, b Instruction) bool { return a.Op == b.Op && m.operand(a.Operand, b.Operand) })
}

func (m *matcher) operands(xs, ys []Operand) bool { return slices.EqualFunc(xs, ys, m.operand) }

func (m *matcher) operand(x, y Operand) bool {
	if x.Slot == ZeroSlot || y == (Operand{}) {
		return x == y
	}
	if m.image[x.Slot] == (Operand{}) {
		m.image[x.Slot] = y
		m.trail = append(m.trail, x.Slot)
	}
	return m.image[x.Slot] == y
}
