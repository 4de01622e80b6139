package floats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTheChosenKernelsMatchThePortableOnes(t *testing.T) {
	const n = 3 * Width
	rows, step := []uint16{2, 0, 2}, Step{0.9, 0.99, 1e-4, 0.1, 0.999, 1}
	squared := func(v []float32) []float32 {
		for i := range v {
			v[i] *= v[i]
		}
		return v
	}
	for name, pair := range map[string][2]func(v [4][]float32){
		"Gather":   {func(v [4][]float32) { Gather(v[0], v[1], rows) }, func(v [4][]float32) { gatherPortable(v[0], v[1], rows) }},
		"Scatter":  {func(v [4][]float32) { Scatter(v[0], v[1], rows) }, func(v [4][]float32) { scatterPortable(v[0], v[1], rows) }},
		"Forward":  {func(v [4][]float32) { v[2][0] = Forward(v[0], v[1]) }, func(v [4][]float32) { v[2][0] = forwardPortable(v[0], v[1]) }},
		"Backward": {func(v [4][]float32) { Backward(v[0], v[1], v[2], 0.3) }, func(v [4][]float32) { backwardPortable(v[0], v[1], v[2], 0.3) }},
		"Add":      {func(v [4][]float32) { Add(v[0], v[1], v[2]) }, func(v [4][]float32) { addPortable(v[0], v[1], v[2]) }},
		"Adam": {
			func(v [4][]float32) { Adam(v[0], v[1], v[2], squared(v[3]), &step) },
			func(v [4][]float32) { adamPortable(v[0], v[1], v[2], squared(v[3]), &step) },
		},
	} {
		var results [2][4][]float32
		for k, kernel := range pair {
			random := rand.New(rand.NewPCG(1, 2))
			for i := range results[k] {
				for range n {
					results[k][i] = append(results[k][i], float32(random.NormFloat64()))
				}
			}
			kernel(results[k])
		}
		for i, got := range results[0] {
			for j := range got {
				if want := results[1][i][j]; !(math.Abs(float64(got[j]-want)) < 1e-4) {
					t.Fatalf("%s: argument %d has %g at %d, want %g", name, i, got[j], j, want)
				}
			}
		}
	}
}
