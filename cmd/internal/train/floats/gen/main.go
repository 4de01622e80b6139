// Gen writes the AVX2 kernels of package floats.
package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes    = 8 // values in a register
	vectors  = 8 // registers in a row
	rowShift = 8 // a row is 256 bytes
)

func main() {
	asm.ConstraintExpr("!purego")
	for _, kernel := range []func(){gather, scatter, forward, backward, add, adam} {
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

func base(name string) reg.Register { return asm.Load(asm.Param(name).Base(), asm.GP64()) }

func at(base reg.Register, vector int) operand.Mem {
	return operand.Mem{Base: base, Disp: vector * lanes * 4}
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

func ones() reg.VecVirtual {
	bits, v := asm.GP32(), asm.YMM()
	asm.MOVL(operand.U32(math.Float32bits(1)), bits)
	asm.VMOVD(bits, v.AsX())
	asm.VBROADCASTSS(v.AsX(), v)
	return v
}

// eachVector runs body along the named slices, whose addresses it is given in order.
func eachVector(body func(i int, mem []operand.Mem), names ...string) {
	left := asm.Load(asm.Param(names[0]).Len(), asm.GP64())
	bases, mem := make([]reg.Register, len(names)), make([]operand.Mem, len(names))
	for k, name := range names {
		bases[k] = base(name)
	}
	asm.Label("loop")
	for i := range vectors {
		for k := range bases {
			mem[k] = at(bases[k], i)
		}
		body(i, mem)
	}
	for _, b := range bases {
		asm.ADDQ(operand.U32(1<<rowShift), b)
	}
	asm.SUBQ(operand.U32(lanes*vectors), left)
	asm.JG(operand.LabelRef("loop"))
}

// eachRow runs body on every vector of the table's listed rows.
func eachRow(body func(i int, mem operand.Mem)) {
	table, rows, left := base("table"), base("rows"), asm.Load(asm.Param("rows").Len(), asm.GP64())
	asm.Label("loop")
	row := asm.GP64()
	asm.MOVWQZX(operand.Mem{Base: rows, Index: left, Scale: 2, Disp: -2}, row)
	asm.SHLQ(operand.U8(rowShift), row)
	asm.ADDQ(table, row)
	for i := range vectors {
		body(i, at(row, i))
	}
	asm.DECQ(left)
	asm.JG(operand.LabelRef("loop"))
}

func gather() {
	begin("gatherAVX2", "func(sum, table []float32, rows []uint16)")
	var sums [vectors]reg.VecVirtual
	for i := range sums {
		sums[i] = zeroed()
	}
	eachRow(func(i int, mem operand.Mem) { asm.VADDPS(mem, sums[i], sums[i]) })
	out := base("sum")
	for i := range sums {
		asm.VMOVUPS(sums[i], at(out, i))
	}
}

func scatter() {
	begin("scatterAVX2", "func(values, table []float32, rows []uint16)")
	var values [vectors]reg.VecVirtual
	in := base("values")
	for i := range values {
		values[i] = loaded(at(in, i))
	}
	eachRow(func(i int, mem operand.Mem) {
		v := asm.YMM()
		asm.VADDPS(mem, values[i], v)
		asm.VMOVUPS(v, mem)
	})
}

func clipped(x operand.Op, zero, one reg.VecVirtual) reg.VecVirtual {
	v := asm.YMM()
	asm.VMAXPS(x, zero, v)
	asm.VMINPS(one, v, v)
	return v
}

func forward() {
	begin("forwardAVX2", "func(hidden, weights []float32) float32")
	zero, one, sums := zeroed(), ones(), [4]reg.VecVirtual{zeroed(), zeroed(), zeroed(), zeroed()}
	eachVector(func(i int, mem []operand.Mem) {
		v := clipped(mem[0], zero, one)
		asm.VMULPS(v, v, v)
		asm.VFMADD231PS(mem[1], v, sums[i%len(sums)])
	}, "hidden", "weights")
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
	begin("backwardAVX2", "func(hidden, weights, gradient []float32, slope float32)")
	slope := asm.YMM()
	asm.VBROADCASTSS(asm.Load(asm.Param("slope"), asm.XMM()), slope)
	zero, one := zeroed(), ones()
	eachVector(func(_ int, mem []operand.Mem) {
		const lessThan = 1
		v, scaled, open := clipped(mem[0], zero, one), asm.YMM(), asm.YMM()
		asm.VCMPPS(operand.U8(lessThan), one, v, open)
		asm.VMULPS(slope, v, scaled)
		asm.VFMADD213PS(mem[2], scaled, v)
		asm.VMOVUPS(v, mem[2])
		asm.VADDPS(scaled, scaled, scaled)
		asm.VMULPS(mem[1], scaled, scaled)
		asm.VANDPS(open, scaled, scaled)
		asm.VMOVUPS(scaled, mem[0])
	}, "hidden", "weights", "gradient")
}

func add() {
	begin("addAVX2", "func(sum, a, b []float32)")
	eachVector(func(_ int, mem []operand.Mem) {
		v := loaded(mem[1])
		asm.VADDPS(mem[2], v, v)
		asm.VMOVUPS(v, mem[0])
	}, "sum", "a", "b")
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
	zero, floor := zeroed(), asm.YMM()
	asm.VSUBPS(limit, zero, floor)
	// average moves a moment toward x, and returns it.
	average := func(moment operand.Mem, x, beta reg.VecVirtual) reg.VecVirtual {
		v := loaded(moment)
		asm.VSUBPS(x, v, v)
		asm.VFMADD213PS(x, beta, v)
		asm.VMOVUPS(v, moment)
		return v
	}
	eachVector(func(_ int, mem []operand.Mem) {
		g, w := loaded(mem[1]), asm.YMM()
		asm.VMOVUPS(zero, mem[1])
		asm.VFMADD231PS(epsilon, epsilon, g)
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
	}, "weights", "gradient", "mean", "square")
}
