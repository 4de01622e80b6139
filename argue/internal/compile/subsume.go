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

// A rival is a higher clause. Its marks are a Bloom filter of its body's
// predicates and constants, all of which a clause that it subsumes must have.
type rival struct {
	*Clause
	marks uint64
}

// rivals files each clause under its head and the shape of one of its goals.
type rivals map[uint64][]rival

// warnOfLosers warns of each rule that a higher one overrules whenever it fires.
func (b *builder) warnOfLosers() {
	higher := rivals{}
	var shapes []uint64
	for i := range b.Components {
		for _, c := range b.Components[i].Clauses {
			p := &b.Predicates[c.Head.Predicate()]
			single := p.Declared != nil && p.Declared.Single && !c.Head.Negated()
			if c.Rule == nil || !single && !p.Concluded[c.Head&1^1] {
				continue
			}
			own := rival{Clause: c}
			shapes = append(shapes[:0], 0) // the shape of an empty body
			for _, g := range c.Body {
				shapes = append(shapes, g.shape(&own.marks))
			}
			winner := higher.conqueror(own, c.Head^1, shapes)
			if winner == nil && single {
				winner = higher.conqueror(own, c.Head, shapes)
			}
			// Overruling a used policy is what use is for.
			if winner != nil && (c.file == winner.file || c.file == b.unit.files[rootScope]) {
				b.report.Warnf(c.file, c.at, "`%s` can never win: whenever it fires, `%s` (line %d) fires too and outranks it",
					syntax.Clip(c.Rule.Name), syntax.Clip(winner.Rule.Name), winner.Rule.Line)
			}
			higher.add(own, shapes[min(1, len(c.Body)):])
		}
	}
}

// add files r under the least crowded of shapes, which keeps the most rules in view.
func (rs rivals) add(r rival, shapes []uint64) {
	best, least := uint64(0), maxRivals
	for _, shape := range shapes {
		if key := shape + uint64(r.Head); len(rs[key]) < least {
			best, least = key, len(rs[key])
		}
	}
	if least < maxRivals {
		rs[best] = append(rs[best], r)
	}
}

func (rs rivals) conqueror(c rival, head Relation, shapes []uint64) *Clause {
	for _, shape := range shapes {
		for _, r := range rs[shape+uint64(head)] {
			if r.marks&^c.marks == 0 && r.Head == head && r.Defence > c.Attack && subsumes(r.Clause, c.Clause) {
				return r.Clause
			}
		}
	}
	return nil
}

// shape hashes a goal with its constants but without its variables, and adds it to marks.
func (g *Goal) shape(marks *uint64) uint64 {
	name := Hash(uint64(g.Kind)+1, []vocab.Value{vocab.Value(g.Relation), vocab.Value(g.Builtin)})
	*marks |= 1 << (name >> 58)
	shape := name
	add := func(place int, o Operand) {
		if o.Value != vocab.Unbound {
			h := Hash(name+uint64(place), []vocab.Value{o.Value})
			*marks |= 1<<(h>>58) | 1<<(h>>52&63)
			shape += h
		}
	}
	for i, arg := range g.Args {
		add(i, arg)
	}
	add(-1, g.Sides()[0].Operand)
	add(-2, g.Sides()[1].Operand)
	return shape
}

// A matcher looks for values of one clause's variables that make it part of another.
type matcher struct {
	image    []Operand // by slot; the zero Operand where there is none yet
	trail    []int32
	attempts int
}

// subsumes reports whether every instance of c comes with a conflicting one of winner.
func subsumes(winner, c *Clause) bool {
	if len(winner.Body) > len(c.Body) {
		return false
	}
	m := matcher{image: make([]Operand, winner.Slots)}
	theirs, ours := winner.HeadArgs, c.HeadArgs
	if winner.Head == c.Head { // single-valued: the last arguments must be different constants
		last := len(ours) - 1
		if last < 0 || theirs[last].Slot != ZeroSlot || ours[last].Slot != ZeroSlot || theirs[last] == ours[last] {
			return false
		}
		theirs, ours = theirs[:last], ours[:last]
	}
	return m.operands(theirs, ours) && m.goals(winner.Body, c.Body)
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
		if m.operands(g.Args, h.Args) && m.expr(&g.Sides()[0], &h.Sides()[0]) && m.expr(&g.Sides()[1], &h.Sides()[1]) && m.goals(pattern[1:], body) {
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
