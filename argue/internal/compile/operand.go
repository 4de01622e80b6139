package compile

import (
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

var anything vocab.Param

// arguments returns a literal's operands. params is nil if it has no declaration.
func (r *ruleBuilder) arguments(l *syntax.Literal, params []vocab.Param, wildIsNone bool) []Operand {
	args := make([]Operand, len(l.Args))
	for i := range l.Args {
		t, param := &l.Args[i], &anything
		if params != nil {
			param = &params[i]
		}
		if wildIsNone && t.Kind == syntax.Variable && t.Name == "_" && !param.Input {
			continue
		}
		args[i] = r.operand(t)
		if args[i].Slot == ZeroSlot {
			args[i].Value = r.checkConstant(t, args[i].Value, param, l.Name)
		} else if !l.Negated {
			r.checkKind(t, args[i].Slot, param.Type)
		}
	}
	return args
}

// operand returns a term as an operand, giving arithmetic a slot of its own.
func (r *ruleBuilder) operand(t *syntax.Term) Operand {
	x := r.expr(t)
	if x.Postfix == nil {
		return x.Operand
	}
	return r.copyOf(x, strings.Join(strings.Fields(r.file.Slice(t.Span)), ""))
}

// copyOf returns a new variable that must equal x.
func (r *ruleBuilder) copyOf(x Expr, name string) Operand {
	fresh := Operand{Slot: r.newSlot(name, variable{hidden: true, local: r.local != nil})}
	r.addComparison(&Goal{Kind: Equal, Hidden: true, Written: r.written}, Expr{Operand: fresh}, x)
	return fresh
}

// distinct replaces a variable's later uses in one literal, so that a step
// never has to compare one of its outputs with another.
func (r *ruleBuilder) distinct(args []Operand) []Operand {
	for i, arg := range args {
		if arg.Slot != ZeroSlot && slices.Contains(args[:i], arg) {
			args[i] = r.copyOf(Expr{Operand: arg}, r.names[arg.Slot])
		}
	}
	return args
}

func (r *ruleBuilder) expr(t *syntax.Term) Expr {
	var x Expr
	switch t.Kind {
	case syntax.Variable:
		x.Slot = r.slot(t)
		r.variables[x.Slot].uses++
	case syntax.Constant:
		x.Value = r.Symbols.Constant(t.Name)
	case syntax.Text:
		x.Value = r.Symbols.Text(t.Name)
	case syntax.Number:
		x.Value = vocab.Number(t.Number)
	default:
		x.Postfix = make([]Instruction, len(t.Postfix))
		for i := range t.Postfix {
			if x.Postfix[i].Op = t.Postfix[i].Op; t.Postfix[i].Kind != syntax.Operator {
				x.Postfix[i].Operand = r.expr(&t.Postfix[i]).Operand
			}
		}
		if len(x.appendSlots(nil)) == 0 {
			if x.Value = calculate(x.Postfix, []vocab.Value{ZeroSlot: vocab.Unbound}); x.Value != vocab.Unbound {
				x.Postfix = nil
			}
		}
	}
	return x
}
