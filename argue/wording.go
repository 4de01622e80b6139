package argue

import (
	"math"
	"slices"
	"strings"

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
		return []string{working(g.Sides[0], c, env, word), working(g.Sides[1], c, env, word)}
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

func (r *Reasoner) fillSentence(c *compile.Clause, env []Value) string {
	return compile.FillSlots(c.Rule.Sentence, func(name string) (string, bool) {
		slot := c.Variable(name)
		if slot < 0 {
			return "", false
		}
		return r.word(env[slot]), true
	})
}

var comparisons = map[compile.GoalKind][2]string{
	compile.Equal:          {"is", "is not"},
	compile.Less:           {"is less than", "is not less than"},
	compile.Greater:        {"is more than", "is not more than"},
	compile.LessOrEqual:    {"is at most", "is more than"},
	compile.GreaterOrEqual: {"is at least", "is less than"},
}

// deny says that a goal does not hold.
func (r *Reasoner) deny(g *compile.Goal, c *compile.Clause, env []Value) string {
	if g.Kind == compile.Derived { // which is not to say that its negation does
		return "nothing shows that " + r.say(g, c, env, g.Negated)
	}
	return r.say(g, c, env, !g.Negated)
}

// say returns a goal, or its negation, in words.
func (r *Reasoner) say(g *compile.Goal, c *compile.Clause, env []Value, negated bool) string {
	if g.IsAggregate() {
		return r.sayAggregate(g, c, withoutLocals(g, c, env), negated)
	}
	words := terms(g, c, env, r.word)
	if verbs, ok := comparisons[g.Kind]; ok {
		if negated {
			return words[0] + " " + verbs[1] + " " + words[1]
		}
		return words[0] + " " + verbs[0] + " " + words[1]
	}
	params, sentence, negative := r.declaration(g)
	if negated && negative != "" {
		sentence, negated = negative, false
	}
	text := compile.FillSlots(sentence, func(name string) (string, bool) {
		i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
		switch {
		case i < 0:
			return "", false
		case words[i] == "_" && params[i].Type != nil && params[i].Type.Name != "":
			return "some " + params[i].Type.Name, true
		}
		return words[i], true
	})
	if sentence == "" {
		text = sayName(g.Name, words)
	}
	if negated {
		return negate(text, words)
	}
	return text
}

func (r *Reasoner) declaration(g *compile.Goal) (params []Param, sentence, negative string) {
	if g.Kind == compile.Builtin || g.Kind == compile.Absent {
		b := &r.engine.Vocabulary.Builtins[g.Builtin]
		return b.Params, b.Sentence, b.Negative
	}
	if h := r.engine.Predicates[g.Relation.Predicate()].Declared; h != nil {
		return h.Params, h.Sentence, h.Negative
	}
	return nil, "", ""
}

func (r *Reasoner) sayAggregate(g *compile.Goal, c *compile.Clause, env []Value, negated bool) string {
	var parts []string
	for _, inner := range g.Inner {
		if !inner.Hidden {
			parts = append(parts, r.say(inner, c, env, inner.Negated))
		}
	}
	where, words, is := joinWithAnd(parts), terms(g, c, env, r.word), " is "
	if negated {
		is = " is not "
	}
	switch {
	case g.Kind == compile.Least:
		return "the least " + words[1] + " where " + where + is + words[0]
	case g.Kind == compile.Greatest:
		return "the greatest " + words[1] + " where " + where + is + words[0]
	case words[0] == "0" && negated:
		return "there is a case where " + where
	case words[0] == "0":
		return "there is no case where " + where
	}
	return "the number of cases where " + where + is + words[0]
}

// sayName makes words of a predicate that has no sentence: occupies_centre(e4)
// is "e4 occupies centre", and game_phase(opening) is "game phase holds for opening".
func sayName(name string, args []string) string {
	name = strings.ReplaceAll(strings.TrimPrefix(name, "!"), "_", " ")
	first, _, _ := strings.Cut(name, " ")
	isVerb := first == "can" || strings.HasSuffix(first, "s") && !strings.HasSuffix(first, "ss") && !strings.HasSuffix(first, "us")
	switch {
	case len(args) == 0:
		return name + " holds"
	case isVerb:
		return strings.TrimSpace(args[0] + " " + name + " " + strings.Join(args[1:], ", "))
	case len(args) == 1 && strings.HasSuffix(first, "ed"):
		return args[0] + " is " + name
	}
	return name + " holds for " + joinWithAnd(args)
}

// negate turns a sentence round, in the plain way where its verb is easy to find.
func negate(text string, args []string) string {
	if before, after, ok := strings.Cut(text, " is "); ok && len(args) > 0 && before == args[0] {
		return before + " is not " + after
	}
	if strings.Count(text, " holds") == 1 && (strings.HasSuffix(text, " holds") || strings.Contains(text, " holds for ")) {
		return strings.Replace(text, " holds", " does not hold", 1)
	}
	return "it is not so that " + text
}

func joinWithAnd(parts []string) string {
	if len(parts) < 2 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:len(parts)-1], ", ") + " and " + parts[len(parts)-1]
}
