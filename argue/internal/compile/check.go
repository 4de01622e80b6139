package compile

import (
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// checkArity returns params if the literal has as many arguments, else nil.
func (r *ruleBuilder) checkArity(l *syntax.Literal, params []vocab.Param) []vocab.Param {
	if len(l.Args) == len(params) {
		return params
	}
	noun := "arguments"
	if len(params) == 1 {
		noun = "argument"
	}
	r.errorf(l.NameAt, "`%s` takes %d %s, not %d: %s", l.Name, len(params), noun, len(l.Args), signature(l.Name, params))
	return nil
}

func signature(name string, params []vocab.Param) string {
	if len(params) == 0 {
		return name
	}
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	return name + "(" + strings.Join(names, ", ") + ")"
}

// checkConstant refuses a constant that param can never take, and returns the value to use.
func (r *ruleBuilder) checkConstant(t *syntax.Term, v vocab.Value, param *vocab.Param, predicate string) vocab.Value {
	kind := param.Type
	if kind != nil && kind.Kind == vocab.Texts && t.Kind == syntax.Constant {
		v = r.Symbols.Text(t.Name) // the quotes around one word may be left out
	}
	var err error
	switch {
	case !kind.Has(v):
		meant := r.report.Nearest(t.Name, kind.Members)
		if t.Kind == syntax.Text && kind.Has(r.Symbols.Lookup(t.Name)) {
			meant = t.Name
		}
		r.errorf(t.Span, "`%s` is not %s%s", syntax.Clip(r.file.Slice(t.Span)), noun(kind), hint(kind)).Suggest(meant)
		return v
	case v.IsText():
		_, err = r.Symbols.Prepare(kind, v)
	}
	if err == nil && param.Check != nil {
		err = param.Check(v)
	}
	if err != nil {
		r.errorf(t.Span, "`%s` is impossible in `%s`: %v", syntax.Clip(r.file.Slice(t.Span)), predicate, err)
	}
	return v
}

func noun(t *vocab.Type) string {
	name := t.Name
	if name == "" {
		name = [...]string{vocab.Constants: "constant", vocab.Numbers: "number", vocab.Texts: "quoted text"}[t.Kind]
	}
	if strings.ContainsAny(name[:1], "aeio") {
		return "an " + name
	}
	return "a " + name
}

func hint(t *vocab.Type) string {
	switch {
	case t.Hint != "":
		return " (" + t.Hint + ")"
	case len(t.Members) > 8:
		return " (" + t.Members[0] + " to " + t.Members[len(t.Members)-1] + ")"
	case len(t.Members) > 0:
		return " (" + strings.Join(t.Members, ", ") + ")"
	}
	return ""
}

// checkKind warns of a variable that would need to be of two types.
func (r *ruleBuilder) checkKind(t *syntax.Term, slot int32, kind *vocab.Type) {
	v := &r.variables[slot]
	switch {
	case kind == nil:
	case v.kind == nil:
		v.kind = kind
	case !sameValues(v.kind, kind):
		r.report.Warnf(r.file, t.Span, "`%s` is %s here but %s before, so this can never hold",
			syntax.Clip(r.names[slot]), noun(kind), noun(v.kind))
	}
}

func sameValues(a, b *vocab.Type) bool {
	return a != nil && b != nil && a.Kind == b.Kind && (a.Kind != vocab.Constants || a.ID == b.ID)
}

// checkBound refuses variables that nothing binds, after letting those of
// negated built-ins range over their types.
func (r *ruleBuilder) checkBound() {
	bound := make([]bool, len(r.names))
	bound[ZeroSlot] = true
	r.goals = r.bindAll(r.goals, bound)
	for _, g := range r.goals {
		if g.IsAggregate() {
			for _, slot := range g.needs {
				r.requireBound(slot, bound)
			}
			g.Inner = r.bindAll(g.Inner, bound)
			g.Bind(bound)
		}
	}
	for slot := range r.names {
		r.requireBound(int32(slot), bound)
	}
}

// bindAll marks the slots that goals bind, and returns goals with the ranges that they need.
func (r *ruleBuilder) bindAll(goals []*Goal, bound []bool) []*Goal {
	closeOver(goals, bound)
	written := len(goals)
	for _, g := range goals[:written] {
		if g.Kind != Absent || len(g.needs) == 0 {
			continue
		}
		for i, arg := range g.Args {
			kind := r.Vocabulary.Builtins[g.Builtin].Params[i].Type
			if bound[arg.Slot] || r.variables[arg.Slot].hidden || r.names[arg.Slot] == "_" {
				continue
			}
			if over := r.rangeOver(kind, arg); over != nil {
				over.Written = g.Written
				goals = append(goals, over)
				bound[arg.Slot] = true
			}
		}
	}
	if len(goals) > written {
		closeOver(goals, bound)
	}
	return goals
}

func closeOver(goals []*Goal, bound []bool) {
	waiting := slices.Clone(goals)
	for before := len(waiting) + 1; len(waiting) < before; {
		before = len(waiting)
		waiting = slices.DeleteFunc(waiting, func(g *Goal) bool {
			if !g.Ready(bound) {
				return false
			}
			g.Bind(bound)
			return true
		})
	}
}

// rangeOver returns a hidden goal that gives a variable each value of a
// finite type, or nil if the type is not finite.
func (r *ruleBuilder) rangeOver(kind *vocab.Type, v Operand) *Goal {
	if kind == nil {
		return nil
	}
	if len(kind.Members) > 0 {
		return &Goal{Kind: Range, Hidden: true, Args: []Operand{v}, over: kind}
	}
	i, ok := r.builtins[kind.Domain]
	if !ok {
		return nil
	}
	args := make([]Operand, len(r.Vocabulary.Builtins[i].Params))
	args[0] = v
	return &Goal{Kind: Builtin, Hidden: true, Builtin: i, Name: kind.Domain, Args: args}
}

func (r *ruleBuilder) requireBound(slot int32, bound []bool) {
	v, name := r.variables[slot], syntax.Clip(r.names[slot])
	if bound[slot] || v.hidden {
		return
	}
	switch {
	case v.uses == 0: // in a literal that was refused
	case name == "_":
		r.errorf(v.at, "`_` has no value, and one is needed here")
	case v.inHead && v.uses == 1:
		r.errorf(v.at, "the head's variable `%s` is not bound by the body", name).Suggest(r.report.Nearest(name, r.names))
	default:
		r.errorf(v.at, "nothing binds `%s`; it must be a plain argument of a positive literal, or be set by `?=`", name).
			Suggest(r.report.Nearest(name, r.names))
	}
	bound[slot], r.variables[slot].hidden = true, true // one message is enough
}

// checkVariables warns of a slot in the sentence that is no variable, and of a variable used once.
func (r *ruleBuilder) checkVariables() {
	s := r.statement
	FillSlots(s.Sentence, func(name string) (string, bool) {
		if slot, ok := r.outer[name]; ok {
			r.variables[slot].uses++
		} else if syntax.IsVariable(name) {
			r.report.Warnf(r.file, s.SentenceAt, "the sentence has a slot for `%s`, which is not a variable of the rule", syntax.Clip(name)).
				Suggest(r.report.Nearest(name, r.names))
		}
		return "", true
	})
	for slot, v := range r.variables {
		if name := r.names[slot]; v.uses == 1 && !v.hidden && !v.local && name[0] != '_' {
			r.report.Warnf(r.file, v.at, "the variable `%s` is used only once (write `_` if any value will do)", syntax.Clip(name)).
				Suggest(r.report.Nearest(name, r.names))
		}
	}
}

// FillSlots replaces each {Name} in a sentence for which fill has a text.
func FillSlots(sentence string, fill func(name string) (string, bool)) string {
	var out strings.Builder
	for {
		end := strings.IndexByte(sentence, '}')
		if end < 0 {
			return out.String() + sentence
		}
		piece := sentence[:end+1]
		if start := strings.LastIndexByte(piece, '{'); start >= 0 {
			if text, ok := fill(strings.TrimSpace(piece[start+1 : end])); ok {
				out.WriteString(piece[:start])
				piece = text
			}
		}
		out.WriteString(piece)
		sentence = sentence[end+1:]
	}
}
