package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomValues(random *rand.Rand, n, limit int) []int16 {
	values := make([]int16, n)
	for i := range values {
		values[i] = int16(random.IntN(2*limit) - limit)
	}
	return values
}

func TestTheChosenKernelsMatchThePortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// The second limit overflows every sum and product.
	for _, limit := range []int{300, 32768} {
		for n := Block; n <= 4*Block; n += Block {
			rows := randomValues(random, 5*n, limit)
			a, b, c, d := &rows[0], &rows[n], &rows[2*n], &rows[3*n]
			got, want := make([]int16, n), make([]int16, n)
			check := func(name string) {
				if !slices.Equal(got, want) {
					t.Errorf("%s differs for %d values within %d", name, n, limit)
				}
			}
			Move(&got[0], a, b, c, n)
			movePortable(&want[0], a, b, c, n)
			check("Move")
			Capture(&got[0], a, b, c, d, n)
			capturePortable(&want[0], a, b, c, d, n)
			check("Capture")
			for _, starts := range [][2][]uint32{{}, {{0, uint32(4 * n)}, nil}, {{uint32(n)}, {0, uint32(2 * n)}}} {
				Update(got, rows, starts[0], starts[1])
				updatePortable(want, rows, starts[0], starts[1])
				check("Update")
			}
			if Output(a, b, c, n) != outputPortable(a, b, c, n) {
				t.Errorf("Output differs for %d values within %d", n, limit)
			}
		}
	}
}

// BenchmarkNode is the arithmetic of one quiet move and its score.
func BenchmarkNode(b *testing.B) {
	const n = 256
	rows := randomValues(rand.New(rand.NewPCG(1, 2)), 8*n, 200)
	for _, k := range []struct {
		name   string
		move   func(to, from, added, removed *int16, n int)
		output func(first, second, weights *int16, n int) int32
	}{{"chosen", Move, Output}, {"portable", movePortable, outputPortable}} {
		b.Run(k.name, func(b *testing.B) {
			for b.Loop() {
				k.move(&rows[0], &rows[2*n], &rows[3*n], &rows[4*n], n)
				k.move(&rows[n], &rows[3*n], &rows[4*n], &rows[5*n], n)
				k.output(&rows[0], &rows[n], &rows[6*n], n)
			}
		})
	}
}
