package compile

import (
	"math"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// Expr is a term: a lone operand, or arithmetic in postfix order.
type Expr struct {
	Operand
	Postfix []Instruction
	// Text is the term as written.
	Text string
}

// Instruction applies Op, or without one pushes its Operand.
type Instruction struct {
	Operand
	Op syntax.Op
}

// Eval returns the term's value, or Unbound if it has none.
func (x *Expr) Eval(env []vocab.Value) vocab.Value {
	if x.Postfix == nil {
		return x.In(env)
	}
	return x.calculate(env)
}

func (x *Expr) calculate(env []vocab.Value) vocab.Value {
	stack := make([]float64, 0, 16)
	for _, in := range x.Postfix {
		switch top := len(stack) - 1; {
		case in.Op == syntax.NoOp:
			stack = append(stack, in.In(env).Float())
		case in.Op >= syntax.Neg:
			stack[top] = unary(in.Op, stack[top])
		default:
			stack[top-1] = binary(in.Op, stack[top-1], stack[top])
			stack = stack[:top]
		}
		// A later step must not hide a missing value, as 1/(1/0) would.
		if result := stack[len(stack)-1]; math.IsNaN(result) || math.IsInf(result, 0) {
			return vocab.Unbound
		}
	}
	return vocab.Number(stack[0])
}

func binary(op syntax.Op, a, b float64) float64 {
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

func unary(op syntax.Op, a float64) float64 {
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
