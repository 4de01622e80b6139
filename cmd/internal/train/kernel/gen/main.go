// Gen writes the AVX2 kernels of the trainer.
package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorBytes = 32
	lanes       = 8 // floats in a register
	block       = 64
	rowVectors  = 8 // registers of integers in two blocks
	one         = 1024
	tiny        = 1e-8
)

func main() {
	asm.ConstraintExpr("!purego")
	for _, kernel := range []func(){gather, scatter, forward, backward, drain, add, fold, round, adam} {
		kernel()
		asm.VZEROUPPER()
		asm.RET()
	}
	asm.Generate()
}

func begin(name, signature string) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	asm.Pragma("noescape")
}

// array is a slice parameter.
type array struct {
	base reg.Register
	name string
	size int // of a value
}

func base(name string) reg.Register { return asm.Load(asm.Param(name).Base(), asm.GP64()) }
func floats(name string) array      { return array{base(name), name, 4} }
func integers(name string) array    { return array{base(name), name, 2} }

func at(base reg.Register, vector int) operand.Mem {
	return operand.Mem{Base: base, Disp: vector * vectorBytes}
}

func zeroed() reg.VecVirtual {
	v := asm.YMM()
	asm.VXORPS(v, v, v)
	return v
}

func loaded(from operand.Mem) reg.VecVirtual {
	v := asm.YMM()
	asm.VMOVUPS(from, v)
	return v
}

func constant(bits uint32) reg.VecVirtual {
	scalar, v := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(bits), scalar)
	asm.VMOVD(scalar, v.AsX())
	asm.VBROADCASTSS(v.AsX(), v)
	return v
}

func broadcast(name string) reg.VecVirtual {
	v := asm.YMM()
	asm.VBROADCASTSS(asm.Load(asm.Param(name), asm.XMM()), v)
	return v
}

// loop repeats body for the first array's length, and moves all on by so many values.
func loop(values int, body func(), arrays ...array) {
	left := asm.Load(asm.Param(arrays[0].name).Len(), asm.GP64())
	asm.Label("loop")
	body()
	for _, a := range arrays {
		asm.ADDQ(operand.U32(values*a.size), a.base)
	}
	asm.SUBQ(operand.U32(values), left)
	asm.JG(operand.LabelRef("loop"))
}

// eachVector runs body on so many values at a time of the arrays, whose addresses it is given in order.
func eachVector(values int, body func(i int, mem []operand.Mem), arrays ...array) {
	loop(block, func() {
		for i := range block / values {
			var mem []operand.Mem
			for _, a := range arrays {
				mem = append(mem, operand.Mem{Base: a.base, Disp: i * values * a.size})
			}
			body(i, mem)
		}
	}, arrays...)
}

// eachRow runs body on two blocks of each row in a list.
func eachRow(list string, table array, body func(i int, mem operand.Mem)) {
	rows, left := base(list), asm.Load(asm.Param(list).Len(), asm.GP64())
	asm.Label(list + "_next")
	asm.DECQ(left)
	asm.JL(operand.LabelRef(list + "_done"))
	row := asm.GP64()
	asm.MOVL(operand.Mem{Base: rows, Index: left, Scale: 4}, row.As32())
	asm.LEAQ(operand.Mem{Base: table.base, Index: row, Scale: 2}, row)
	for line := 0; line < rowVectors; line += 2 {
		asm.PREFETCHT0(at(row, rowVectors+line)) // for the next pass
	}
	for i := range rowVectors {
		body(i, at(row, i))
	}
	asm.JMP(operand.LabelRef(list + "_next"))
	asm.Label(list + "_done")
}

func gather() {
	begin("gatherAVX2", "func(sum, start, table []int16, added, removed []uint32)")
	sum, start, table := integers("sum"), integers("start"), integers("table")
	loop(2*block, func() {
		var v [rowVectors]reg.VecVirtual
		for i := range v {
			v[i] = loaded(at(start.base, i))
		}
		eachRow("added", table, func(i int, mem operand.Mem) { asm.VPADDW(mem, v[i], v[i]) })
		eachRow("removed", table, func(i int, mem operand.Mem) { asm.VPSUBW(mem, v[i], v[i]) })
		for i := range v {
			asm.VMOVUPS(v[i], at(sum.base, i))
		}
	}, sum, start, table)
}

func scatter() {
	begin("scatterAVX2", "func(values, carry, table []int16, added, removed []uint32)")
	values, carry, table := integers("values"), integers("carry"), integers("table")
	loop(2*block, func() {
		var v [rowVectors]reg.VecVirtual
		for i := range v {
			v[i] = loaded(at(values.base, i))
			asm.VPADDSW(at(carry.base, i), v[i], v[i])
			asm.VMOVUPS(v[i], at(values.base, i))
		}
		apply := func(operation func(...operand.Op)) func(int, operand.Mem) {
			return func(i int, mem operand.Mem) {
				sum := loaded(mem)
				operation(v[i], sum, sum)
				asm.VMOVUPS(sum, mem)
			}
		}
		eachRow("added", table, apply(asm.VPADDSW))
		eachRow("removed", table, apply(asm.VPSUBSW))
	}, values, carry, table)
}

// clipped loads 16 hidden values. It returns them as integers, and as floats in two registers.
func clipped(from operand.Mem, zero, ceiling reg.VecVirtual) (words reg.VecVirtual, halves [2]reg.VecVirtual) {
	words, halves = asm.YMM(), [2]reg.VecVirtual{asm.YMM(), asm.YMM()}
	asm.VPMAXSW(from, zero, words)
	asm.VPMINSW(ceiling, words, words)
	asm.VPMOVSXWD(words.AsX(), halves[0])
	asm.VEXTRACTI128(operand.U8(1), words, halves[1].AsX())
	asm.VPMOVSXWD(halves[1].AsX(), halves[1])
	for _, half := range halves {
		asm.VCVTDQ2PS(half, half)
	}
	return words, halves
}

// packed rounds two registers of floats into one of 16-bit integers.
func packed(halves [2]reg.VecVirtual) reg.VecVirtual {
	for _, half := range halves {
		asm.VCVTPS2DQ(half, half)
	}
	asm.VPACKSSDW(halves[1], halves[0], halves[0])
	asm.VPERMQ(operand.U8(0b11_01_10_00), halves[0], halves[0]) // packing interleaves the lanes
	return halves[0]
}

func forward() {
	begin("forwardAVX2", "func(hidden []int16, weights []float32) float32")
	zero, ceiling, sums := zeroed(), constant(one<<16|one), [4]reg.VecVirtual{zeroed(), zeroed(), zeroed(), zeroed()}
	eachVector(2*lanes, func(i int, mem []operand.Mem) {
		_, halves := clipped(mem[0], zero, ceiling)
		for k, v := range halves {
			asm.VMULPS(v, v, v)
			asm.VFMADD231PS(mem[1].Offset(k*vectorBytes), v, sums[(2*i+k)%len(sums)])
		}
	}, integers("hidden"), floats("weights"))
	for _, sum := range sums[1:] {
		asm.VADDPS(sum, sums[0], sums[0])
	}
	total, upper := asm.XMM(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), sums[0], upper)
	asm.VADDPS(upper, sums[0].AsX(), total)
	asm.VHADDPS(total, total, total)
	asm.VHADDPS(total, total, total)
	asm.Store(total, asm.ReturnIndex(0))
}

func backward() {
	begin("backwardAVX2", "func(hidden []int16, weights, scales, gradient []float32, slope float32)")
	slope, zero, ceiling := broadcast("slope"), zeroed(), constant(one<<16|one)
	eachVector(2*lanes, func(_ int, mem []operand.Mem) {
		words, halves := clipped(mem[0], zero, ceiling)
		for k, v := range halves {
			scaled, gradient := asm.YMM(), mem[2].Offset(k*vectorBytes)
			asm.VMULPS(slope, v, scaled)
			asm.VFMADD213PS(gradient, scaled, v)
			asm.VMOVUPS(v, gradient)
			asm.VMULPS(mem[1].Offset(k*vectorBytes), scaled, v)
			asm.VMULPS(mem[3].Offset(k*vectorBytes), v, v)
		}
		asm.VPCMPGTW(words, ceiling, words)
		asm.VPAND(packed(halves), words, words)
		asm.VMOVUPS(words, mem[0])
	}, integers("hidden"), floats("weights"), floats("gradient"), floats("scales"))
}

func drain() {
	begin("drainAVX2", "func(sum []float32, values []int16, scales []float32)")
	zero := zeroed()
	eachVector(lanes, func(_ int, mem []operand.Mem) {
		v, sum := asm.YMM(), loaded(mem[0])
		asm.VPMOVSXWD(mem[1], v)
		asm.VMOVUPS(zero.AsX(), mem[1])
		asm.VCVTDQ2PS(v, v)
		asm.VFMADD231PS(mem[2], v, sum)
		asm.VMOVUPS(sum, mem[0])
	}, floats("sum"), integers("values"), floats("scales"))
}

func add() {
	begin("addAVX2", "func(sum, a, b []float32)")
	eachVector(lanes, func(_ int, mem []operand.Mem) {
		v := loaded(mem[1])
		asm.VADDPS(mem[2], v, v)
		asm.VMOVUPS(v, mem[0])
	}, floats("sum"), floats("a"), floats("b"))
}

func fold() {
	begin("foldAVX2", "func(sum []int16, a, b []float32, limit float32)")
	limit, floor, scale := broadcast("limit"), zeroed(), constant(math.Float32bits(one))
	asm.VSUBPS(limit, floor, floor)
	eachVector(2*lanes, func(_ int, mem []operand.Mem) {
		var halves [2]reg.VecVirtual
		for k := range halves {
			v := loaded(mem[1].Offset(k * vectorBytes))
			asm.VADDPS(mem[2].Offset(k*vectorBytes), v, v)
			asm.VMINPS(limit, v, v)
			asm.VMAXPS(floor, v, v)
			asm.VMULPS(scale, v, v)
			halves[k] = v
		}
		asm.VMOVUPS(packed(halves), mem[0])
	}, integers("sum"), floats("a"), floats("b"))
}

func round() {
	begin("roundAVX2", "func(out, values, largest []float32, one, limit float32)")
	limit, floor, scale, inverse := broadcast("limit"), zeroed(), broadcast("one"), constant(math.Float32bits(1))
	noSign := constant(math.MaxInt32)
	asm.VSUBPS(limit, floor, floor)
	asm.VDIVPS(scale, inverse, inverse)
	eachVector(lanes, func(_ int, mem []operand.Mem) {
		v := asm.YMM()
		asm.VMINPS(mem[1], limit, v)
		asm.VMAXPS(floor, v, v)
		asm.VMULPS(scale, v, v)
		asm.VROUNDPS(operand.U8(0), v, v)
		asm.VMULPS(inverse, v, v)
		asm.VMOVUPS(v, mem[0])
		asm.VANDPS(noSign, v, v)
		asm.VMAXPS(mem[2], v, v)
		asm.VMOVUPS(v, mem[2])
	}, floats("out"), floats("values"), floats("largest"))
}

func adam() {
	begin("adamAVX2", "func(weights, gradient, mean, square []float32, step *float32)")
	step := asm.Load(asm.Param("step"), asm.GP64())
	var fields [6]reg.VecVirtual
	for i := range fields {
		fields[i] = asm.YMM()
		asm.VBROADCASTSS(operand.Mem{Base: step, Disp: 4 * i}, fields[i])
	}
	beta1, beta2, epsilon, rate, keep, limit := fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]
	zero, floor, least := zeroed(), asm.YMM(), constant(math.Float32bits(tiny))
	asm.VSUBPS(limit, zero, floor)
	// average moves a moment toward x, and returns it.
	average := func(moment operand.Mem, x, beta reg.VecVirtual) reg.VecVirtual {
		v := loaded(moment)
		asm.VSUBPS(x, v, v)
		asm.VFMADD213PS(x, beta, v)
		asm.VMOVUPS(v, moment)
		return v
	}
	eachVector(lanes, func(_ int, mem []operand.Mem) {
		g, w := loaded(mem[1]), asm.YMM()
		asm.VMOVUPS(zero, mem[1])
		asm.VADDPS(least, g, g)
		mean := average(mem[2], g, beta1)
		asm.VMULPS(g, g, g)
		spread := average(mem[3], g, beta2)
		asm.VSQRTPS(spread, spread)
		asm.VADDPS(epsilon, spread, spread)
		asm.VDIVPS(spread, mean, mean)
		asm.VMULPS(mem[0], keep, w)
		asm.VFNMADD231PS(rate, mean, w)
		asm.VMINPS(limit, w, w)
		asm.VMAXPS(floor, w, w)
		asm.VMOVUPS(w, mem[0])
	}, floats("weights"), floats("gradient"), floats("mean"), floats("square"))
}
