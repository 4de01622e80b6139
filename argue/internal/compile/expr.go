package compile

import (
	"math"
	"strings"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// Expr is a term: a lone operand, or arithmetic in postfix order.
type Expr struct {
	Operand
	Postfix []Instruction
}

// Instruction applies Op, or without one pushes its Operand.
type Instruction struct {
	Operand
	Op syntax.Op
}

// calculate returns the value of arithmetic, or Unbound if it has none.
func calculate(postfix []Instruction, env []vocab.Value) vocab.Value {
	stack := make([]float64, 0, 8)
	for _, in := range postfix {
		switch top := len(stack) - 1; {
		case in.Op == syntax.NoOp:
			stack = append(stack, in.In(env).Float())
		case in.Op >= syntax.Neg:
			stack[top] = applyUnary(in.Op, stack[top])
		default:
			stack[top-1] = applyBinary(in.Op, stack[top-1], stack[top])
			stack = stack[:top]
		}
		// A later step must not hide a missing value, as 1/(1/0) would.
		if result := stack[len(stack)-1]; math.IsNaN(result) || math.IsInf(result, 0) {
			return vocab.Unbound
		}
	}
	return vocab.Number(stack[0])
}

func applyBinary(op syntax.Op, a, b float64) float64 {
	switch op {
	case syntax.Add:
		return a + b
	case syntax.Sub:
		return a - b
	case syntax.Mul:
		return a * b
	case syntax.Quo:
		return a / b
	case syntax.Mod:
		return math.Mod(a, b) // as in Java and JavaScript, in which the paper's reasoners are written
	case syntax.Div:
		return math.Trunc(a / b)
	case syntax.Pow:
		return math.Pow(a, b)
	case syntax.Min:
		return min(a, b)
	}
	return max(a, b)
}

func applyUnary(op syntax.Op, a float64) float64 {
	switch op {
	case syntax.Neg:
		return -a
	case syntax.Abs:
		return math.Abs(a)
	case syntax.Sin:
		return math.Sin(a)
	case syntax.Cos:
		return math.Cos(a)
	case syntax.Tan:
		return math.Tan(a)
	case syntax.Cot:
		return 1 / math.Tan(a)
	case syntax.Exp:
		return math.Exp(a)
	case syntax.Log:
		return math.Log(a)
	case syntax.Log2:
		return math.Log2(a)
	}
	return math.Sqrt(a)
}

// spellings give each operation's text and how tightly it binds; 0 is a function.
var spellings = [...]struct {
	text    string
	binding int
}{
	syntax.Add: {"+", 1}, syntax.Sub: {"-", 1}, syntax.Mul: {"*", 2}, syntax.Quo: {"/", 2}, syntax.Mod: {"%", 2},
	syntax.Div: {" div ", 2}, syntax.Neg: {"-", 3}, syntax.Pow: {"^", 4}, syntax.Min: {"min", 0}, syntax.Max: {"max", 0},
	syntax.Abs: {"abs", 0}, syntax.Sin: {"sin", 0}, syntax.Cos: {"cos", 0}, syntax.Tan: {"tan", 0}, syntax.Cot: {"cot", 0},
	syntax.Exp: {"exp", 0}, syntax.Log: {"log", 0}, syntax.Log2: {"log2", 0}, syntax.Sqrt: {"sqrt", 0},
}

// Spell writes arithmetic in infix, with the brackets that it needs.
func (x *Expr) Spell(operand func(Operand) string) string {
	const tightest = 5
	type piece struct {
		text    string
		binding int
	}
	var stack []piece
	pop := func(binding int) string {
		top := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; top.binding < binding {
			return "(" + top.text + ")"
		}
		return top.text
	}
	for _, in := range x.Postfix {
		op := spellings[in.Op]
		next := piece{binding: op.binding}
		switch {
		case in.Op == syntax.NoOp:
			if next = (piece{operand(in.Operand), tightest}); strings.HasPrefix(next.text, "-") {
				next.binding = 1
			}
		case op.binding == 0:
			if next = (piece{pop(0), tightest}); in.Op < syntax.Neg {
				next.text = pop(0) + "," + next.text
			}
			next.text = op.text + "(" + next.text + ")"
		case in.Op == syntax.Neg:
			next.text = op.text + pop(op.binding)
		case in.Op == syntax.Pow:
			right := pop(op.binding)
			next.text = pop(tightest) + op.text + right
		default:
			right := pop(op.binding + 1)
			next.text = pop(op.binding) + op.text + right
		}
		stack = append(stack, next)
	}
	return pop(0)
}

// isVariable reports whether the term is a lone variable.
func (x *Expr) isVariable() bool { return x.Slot != ZeroSlot }

// appendSlots appends the slots that the term reads.
func (x *Expr) appendSlots(slots []int32) []int32 {
	if x.isVariable() {
		return append(slots, x.Slot)
	}
	for _, in := range x.Postfix {
		if in.Slot != ZeroSlot {
			slots = append(slots, in.Slot)
		}
	}
	return slots
}
