package argue

import (
	"math"

	"github.com/pupil-chess/pupil/argue/internal/compile"
)

// literal returns a goal as an Argument with no reasons. In env, and so in its
// Args, a variable may be Unbound.
func (r *Reasoner) literal(g *compile.Goal, c *compile.Clause, env []Value) *Argument {
	a := &Argument{Conclusion: r.write(g, c, env), Text: r.say(g, c, env, g.Negated), Name: g.Name, Negated: g.Negated}
	if !g.IsTest() {
		a.Args = valuesOf(g.Args, env)
	}
	return a
}

// term returns a value through word, or else the variable or arithmetic that has none.
func term(o compile.Operand, c *compile.Clause, env []Value, word func(Value) string) string {
	switch v := o.In(env); {
	case v != Unbound:
		return word(v)
	case o.Slot != compile.ZeroSlot:
		return c.Names[o.Slot]
	}
	return "_"
}

// working returns a side of a comparison. Arithmetic is shown with its variables
// filled in, since "3.5 is 3.5" would explain nothing.
func working(x compile.Expr, c *compile.Clause, env []Value, word func(Value) string) string {
	if x.Postfix == nil {
		return term(x.Operand, c, env, word)
	}
	return x.Spell(func(o compile.Operand) string { return term(o, c, env, word) })
}

func terms(g *compile.Goal, c *compile.Clause, env []Value, word func(Value) string) []string {
	if g.IsTest() && !g.IsAggregate() {
		return []string{working(g.Sides()[0], c, env, word), working(g.Sides()[1], c, env, word)}
	}
	words := make([]string, len(g.Args))
	for i, arg := range g.Args {
		words[i] = term(arg, c, env, word)
	}
	return words
}

// withoutLocals returns env with only what an aggregate shares with its rule.
func withoutLocals(g *compile.Goal, c *compile.Clause, env []Value) []Value {
	shared := make([]Value, len(env))
	for slot, outer := range g.Outer(c) {
		if outer || int32(slot) == g.Args[0].Slot {
			shared[slot] = env[slot]
		}
	}
	return shared
}

// write returns a goal in the language, without spaces.
func (r *Reasoner) write(g *compile.Goal, c *compile.Clause, env []Value) string {
	if g.IsAggregate() {
		env = withoutLocals(g, c, env)
	}
	args := terms(g, c, env, r.Format)
	for _, inner := range g.Inner {
		if !inner.Hidden {
			args = append(args, r.write(inner, c, env))
		}
	}
	return writeLiteral(g.Name, g.Negated, args)
}

// word returns a value as it reads in a sentence.
func (r *Reasoner) word(v Value) string {
	if r.show != nil {
		if shown := r.show(v); shown != "" {
			return shown
		}
	}
	if x := v.Float(); v.IsNumber() && x > -1e9 && x < 1e9 && (x < -0.01 || x > 0.01) {
		v = Number(math.Round(x*1000) / 1000)
	}
	return r.engine.Symbols.Plain(v)
}

// wordIn is word for the values of one instance of c. The built-ins that have a
// value are asked first: g, which may be nil, and then those of the body.
func (r *Reasoner) wordIn(g *compile.Goal, c *compile.Clause, env []Value) func(Value) string {
	return func(v Value) string {
		shown := r.shownIn(g, env, v)
		for i := 0; i < len(c.Body) && shown == ""; i++ {
			shown = r.shownIn(c.Body[i], env, v)
		}
		if shown == "" {
			return r.word(v)
		}
		return shown
	}
}

func (r *Reasoner) shownIn(g *compile.Goal, env []Value, v Value) string {
	if r.showIn == nil || g == nil || g.Kind != compile.Builtin {
		return ""
	}
	for i, arg := range g.Args {
		if arg.In(env) == v {
			r.shownArgs = appendValues(r.shownArgs[:0], g.Args, env)
			return r.showIn(int(g.Builtin), r.shownArgs, i)
		}
	}
	return ""
}

func (r *Reasoner) fillSentence(c *compile.Clause, env []Value) string {
	return compile.FillSlots(c.Rule.Sentence, func(name string) (string, bool) {
		slot := c.Variable(name)
		if slot < 0 {
			return "", false
		}
		return r.wordIn(nil, c, env)(env[slot]), true
	})
}
