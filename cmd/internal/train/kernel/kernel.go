// Package kernel is the trainer's arithmetic: AVX2 with FMA where the processor
// has them, and else portable Go. The two agree up to rounding.
//
// The first layer's rows pass as 16-bit integers, since the speed of memory is
// what limits a fit. Every slice of values has a length that is a multiple of Block.
package kernel

//go:generate go run ./gen -out kernel_amd64.s -stubs stubs_amd64.go -pkg kernel

import "math"

const (
	// Block is the values in one pass of a loop.
	Block = 64
	// One is the integer that stands for a first-layer weight or a hidden value of 1.
	One = 1024

	tiny = 1e-8
)

// Step holds the numbers of one Adam step, in the order that the assembly reads them.
type Step struct {
	Beta1, Beta2, Epsilon float32
	Rate                  float32 // with the bias correction in it
	Keep                  float32 // what weight decay leaves
	Limit                 float32 // weights are clipped to this size
}

// The kernels, chosen once at start-up. A row is given by where it starts in its table, and is two Blocks or a multiple.
var (
	// Gather sets sum to start, plus the rows added, minus those removed.
	Gather = gatherPortable
	// Scatter adds carry to values. It then adds them to the rows added, and subtracts them from those removed. Sums saturate.
	Scatter = scatterPortable
	// Forward clips the hidden values to [0, One], squares them, and returns their product with the weights.
	Forward = forwardPortable
	// Backward adds slope times those squares to the weights' gradient. It replaces
	// each hidden value below One with its product with slope, its weight and its scale, and the others with 0.
	Backward = backwardPortable
	// Drain adds values times their scales to sum, and clears them.
	Drain = drainPortable
	// Add sets sum = a + b.
	Add = addPortable
	// Fold sets sum = (a + b) × One, clipped to limit × One.
	Fold = foldPortable
	// Round sets out to the values, clipped to limit and rounded to multiples of 1 / one. It raises largest to their sizes.
	Round = roundPortable
	// Adam moves the weights one step, updates both moments, and clears the gradient.
	Adam = adamPortable
)

func gatherPortable(sum, start, table []int16, added, removed []uint32) {
	copy(sum, start)
	for _, row := range added {
		for i, x := range table[row:][:len(sum)] {
			sum[i] += x
		}
	}
	for _, row := range removed {
		for i, x := range table[row:][:len(sum)] {
			sum[i] -= x
		}
	}
}

func saturate(x int) int16 { return int16(max(math.MinInt16, min(x, math.MaxInt16))) }

func rounded(x float32) int16 { return saturate(int(math.RoundToEven(float64(x)))) }

func scatterPortable(values, carry, table []int16, added, removed []uint32) {
	for i := range values {
		values[i] = saturate(int(values[i]) + int(carry[i]))
	}
	for list, rows := range [2][]uint32{added, removed} {
		for _, row := range rows {
			target := table[row:][:len(values)]
			for i, x := range values {
				target[i] = saturate(int(target[i]) + (1-2*list)*int(x))
			}
		}
	}
}

func forwardPortable(hidden []int16, weights []float32) (sum float32) {
	for i, x := range hidden {
		clipped := float32(max(0, min(x, One)))
		sum += clipped * clipped * weights[i]
	}
	return sum
}

func backwardPortable(hidden []int16, weights, scales, gradient []float32, slope float32) {
	for i, x := range hidden {
		clipped := float32(max(0, min(x, One)))
		gradient[i] += slope * clipped * clipped
		if hidden[i] = 0; x < One {
			hidden[i] = rounded(slope * clipped * weights[i] * scales[i])
		}
	}
}

func drainPortable(sum []float32, values []int16, scales []float32) {
	for i := range sum {
		sum[i] += float32(values[i]) * scales[i]
		values[i] = 0
	}
}

func addPortable(sum, a, b []float32) {
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
}

func foldPortable(sum []int16, a, b []float32, limit float32) {
	for i := range sum {
		sum[i] = rounded(max(-limit, min(a[i]+b[i], limit)) * One)
	}
}

func roundPortable(out, values, largest []float32, one, limit float32) {
	for i := range out {
		out[i] = float32(rounded(max(-limit, min(values[i], limit))*one)) / one
		largest[i] = max(largest[i], out[i], -out[i])
	}
}

func adamPortable(weights, gradient, mean, square []float32, s *Step) {
	for i := range weights {
		// The tiny term keeps the moments of unused weights from decaying into slow denormals.
		g := gradient[i] + tiny
		mean[i] = g + s.Beta1*(mean[i]-g)
		square[i] = g*g + s.Beta2*(square[i]-g*g)
		w := weights[i]*s.Keep - s.Rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
		weights[i], gradient[i] = max(-s.Limit, min(w, s.Limit)), 0
	}
}
