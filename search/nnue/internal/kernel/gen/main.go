// Gen writes the AVX2 kernels of package kernel.
package main

import (
	"strings"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes   = 16 // values in a register
	vectors = 8  // registers in a block
	block   = lanes * vectors
	one     = 255
)

func main() {
	asm.ConstraintExpr("!purego")
	shift("moveAVX2", "removed")
	shift("captureAVX2", "removed", "taken")
	update()
	output()
	asm.Generate()
}

func pointer(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

func at(base reg.Register, vector int) operand.Mem {
	return operand.Mem{Base: base, Disp: vector * lanes * 2}
}

// blocks repeats body for n values, and moves the pointers on. Plain
// displacements keep each load fused with its operation.
func blocks(label string, n reg.Register, pointers []reg.Register, body func()) {
	asm.Label(label)
	body()
	for _, p := range pointers {
		asm.ADDQ(operand.U32(block*2), p)
	}
	asm.SUBQ(operand.U32(block), n)
	asm.JG(operand.LabelRef(label))
}

func finish() {
	asm.VZEROUPPER()
	asm.RET()
}

// shift adds one row and subtracts the others.
func shift(name string, subtracted ...string) {
	asm.TEXT(name, asm.NOSPLIT, "func(to, from, added, "+strings.Join(subtracted, ", ")+" *int16, n int)")
	asm.Pragma("noescape")
	rows := []reg.Register{pointer("to"), pointer("from"), pointer("added")}
	for _, row := range subtracted {
		rows = append(rows, pointer(row))
	}
	blocks("loop", pointer("n"), rows, func() {
		for i := range vectors {
			v := asm.YMM()
			asm.VMOVDQU(at(rows[1], i), v)
			asm.VPADDW(at(rows[2], i), v, v)
			for _, row := range rows[3:] {
				asm.VPSUBW(at(row, i), v, v)
			}
			asm.VMOVDQU(v, at(rows[0], i))
		}
	})
	finish()
}

// update keeps a block of the sum in registers while it goes through all the rows.
func update() {
	asm.TEXT("updateAVX2", asm.NOSPLIT, "func(sum, weights []int16, added, removed []uint32)")
	asm.Pragma("noescape")
	sum, weights := asm.Load(asm.Param("sum").Base(), asm.GP64()), asm.Load(asm.Param("weights").Base(), asm.GP64())
	blocks("loop", asm.Load(asm.Param("sum").Len(), asm.GP64()), []reg.Register{sum, weights}, func() {
		var v [vectors]reg.VecVirtual
		for i := range v {
			v[i] = asm.YMM()
			asm.VMOVDQU(at(sum, i), v[i])
		}
		applyRows("added", weights, v, asm.VPADDW)
		applyRows("removed", weights, v, asm.VPSUBW)
		for i := range v {
			asm.VMOVDQU(v[i], at(sum, i))
		}
	})
	finish()
}

func applyRows(list string, weights reg.Register, v [vectors]reg.VecVirtual, apply func(...operand.Op)) {
	starts, left := asm.Load(asm.Param(list).Base(), asm.GP64()), asm.Load(asm.Param(list).Len(), asm.GP64())
	asm.Label(list + "_next")
	asm.DECQ(left)
	asm.JL(operand.LabelRef(list + "_done"))
	row := asm.GP64()
	asm.MOVL(operand.Mem{Base: starts, Index: left, Scale: 4}, row.As32())
	asm.LEAQ(operand.Mem{Base: weights, Index: row, Scale: 2}, row)
	for i := range v {
		apply(at(row, i), v[i], v[i])
	}
	asm.JMP(operand.LabelRef(list + "_next"))
	asm.Label(list + "_done")
}

// output computes (v*w)*v: the first product fits 16 bits, and one instruction does the second and the sum.
func output() {
	asm.TEXT("outputAVX2", asm.NOSPLIT, "func(first, second, weights *int16, n int) int32")
	asm.Pragma("noescape")
	zero, ceiling, sums := asm.YMM(), asm.YMM(), [2]reg.VecVirtual{asm.YMM(), asm.YMM()}
	for _, v := range []reg.VecVirtual{zero, sums[0], sums[1]} {
		asm.VPXOR(v, v, v)
	}
	scalar := asm.GP32()
	asm.MOVL(operand.U32(one), scalar)
	asm.VMOVD(scalar, ceiling.AsX())
	asm.VPBROADCASTW(ceiling.AsX(), ceiling)

	weights := pointer("weights")
	for _, half := range []string{"first", "second"} {
		values := pointer(half)
		blocks(half+"_loop", pointer("n"), []reg.Register{values, weights}, func() {
			for i := range vectors {
				v, product := asm.YMM(), asm.YMM()
				asm.VPMAXSW(at(values, i), zero, v)
				asm.VPMINSW(ceiling, v, v)
				asm.VPMULLW(at(weights, i), v, product)
				asm.VPMADDWD(v, product, product)
				asm.VPADDD(product, sums[i%2], sums[i%2])
			}
		})
	}

	asm.VPADDD(sums[1], sums[0], sums[0])
	total, rest := sums[0].AsX(), asm.XMM()
	asm.VEXTRACTI128(operand.U8(1), sums[0], rest)
	asm.VPADDD(rest, total, total)
	for _, swap := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		asm.VPSHUFD(swap, total, rest)
		asm.VPADDD(rest, total, total)
	}
	asm.VMOVD(total, scalar)
	asm.Store(scalar, asm.ReturnIndex(0))
	finish()
}
