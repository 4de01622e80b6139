package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

const n = 4 * Block

// arguments are random values, of which the last integers are a table of three rows.
type arguments struct {
	f [4][]float32
	i [3][]int16
}

func newArguments() (a arguments) {
	random := rand.New(rand.NewPCG(1, 2))
	for k := range a.f {
		for range n {
			a.f[k] = append(a.f[k], float32(random.NormFloat64()))
		}
	}
	for k, count := range []int{n, n, 3 * n} {
		for range count {
			a.i[k] = append(a.i[k], int16(random.NormFloat64()*[]float64{One, One, 20000}[k]))
		}
	}
	for i, x := range a.f[3] {
		a.f[3][i] = x * x
	}
	return a
}

func TestTheChosenKernelsMatchThePortableOnes(t *testing.T) {
	added, removed, step := []uint32{2 * n, 2 * n}, []uint32{0}, Step{0.9, 0.99, 1e-4, 0.1, 0.999, 1}
	for name, call := range map[string]func(a arguments, k int){
		"Gather":   func(a arguments, k int) { pick(k, Gather, gatherPortable)(a.i[0], a.i[1], a.i[2], added, removed) },
		"Scatter":  func(a arguments, k int) { pick(k, Scatter, scatterPortable)(a.i[0], a.i[1], a.i[2], added, removed) },
		"Forward":  func(a arguments, k int) { a.f[1][0] = pick(k, Forward, forwardPortable)(a.i[0], a.f[0]) },
		"Backward": func(a arguments, k int) { pick(k, Backward, backwardPortable)(a.i[0], a.f[0], a.f[2], a.f[1], 0.3) },
		"Drain":    func(a arguments, k int) { pick(k, Drain, drainPortable)(a.f[0], a.i[0], a.f[1]) },
		"Add":      func(a arguments, k int) { pick(k, Add, addPortable)(a.f[0], a.f[1], a.f[2]) },
		"Fold":     func(a arguments, k int) { pick(k, Fold, foldPortable)(a.i[0], a.f[0], a.f[1], 2) },
		"Round":    func(a arguments, k int) { pick(k, Round, roundPortable)(a.f[0], a.f[1], a.f[3], 64, 2) },
		"Adam":     func(a arguments, k int) { pick(k, Adam, adamPortable)(a.f[0], a.f[1], a.f[2], a.f[3], &step) },
	} {
		got, want := newArguments(), newArguments()
		call(got, 0)
		call(want, 1)
		for k := range got.f {
			agree(t, name, got.f[k], want.f[k])
		}
		for k := range got.i {
			agree(t, name, got.i[k], want.i[k])
		}
	}
}

func pick[F any](k int, kernels ...F) F { return kernels[k] }

func agree[T int16 | float32](t *testing.T, name string, got, want []T) {
	t.Helper()
	for i := range got {
		if g, w := float64(got[i]), float64(want[i]); !(math.Abs(g-w) < 1e-5*(10+math.Abs(w))) {
			t.Fatalf("%s: %g at %d, want %g", name, g, i, w)
		}
	}
}
