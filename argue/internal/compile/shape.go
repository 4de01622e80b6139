package compile

import (
	"encoding/binary"
	"math"
	"slices"
)

// knownOrder is the planner's choice for one shape of clause.
type knownOrder struct {
	places []int // in the body
	rows   float64
}

// orderBody returns a clause's goals in the order in which to run them, valid
// until the next call, and how many solutions it expects. Large policies are
// written by programs, from a few shapes with different constants, so each
// shape is ordered once.
func (p *planner) orderBody(c *Clause, bound []bool) ([]*Goal, float64) {
	p.shape = appendOperands(p.shape[:0], c.HeadArgs...)
	for _, g := range c.Body {
		p.shape = p.appendShape(p.shape, g)
	}
	known, ok := p.orders[string(p.shape)]
	if !ok {
		goals := slices.Clone(c.Body)
		known.rows = p.order(goals, bound)
		for _, g := range goals {
			known.places = append(known.places, slices.Index(c.Body, g))
		}
		p.orders[string(p.shape)] = known
	}
	p.ordered = p.ordered[:0]
	for _, i := range known.places {
		p.ordered = append(p.ordered, c.Body[i])
	}
	return p.ordered, known.rows
}

// appendShape encodes all that decides when g is Ready, and what it costs.
func (p *planner) appendShape(shape []byte, g *Goal) []byte {
	which := int64(g.Builtin)
	if g.Kind == Derived {
		_, scale := math.Frexp(p.Predicates[g.Relation.Predicate()].rows[g.Relation&1])
		which = int64(scale)
	}
	if shape = append(shape, byte(g.Kind)); g.Negated {
		shape[len(shape)-1] |= 0x80
	}
	shape = binary.AppendVarint(shape, which)
	shape = appendOperands(appendOperands(shape, g.Args...), g.Sides()[0].Operand, g.Sides()[1].Operand)
	for _, slot := range g.needs {
		shape = binary.AppendVarint(shape, int64(slot))
	}
	return append(shape, 0)
}

func appendOperands(shape []byte, operands ...Operand) []byte {
	shape = binary.AppendVarint(shape, int64(len(operands)))
	for _, o := range operands {
		shape = binary.AppendVarint(shape, int64(o.Slot)-int64(min(o.Value, 1)))
	}
	return shape
}
