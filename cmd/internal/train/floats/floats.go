// Package floats is the trainer's arithmetic: AVX2 with FMA where the processor
// has them, and else portable Go. The two agree up to rounding.
//
// Every slice of values has a length that is a multiple of Width.
package floats

//go:generate go run ./gen -out floats_amd64.s -stubs stubs_amd64.go -pkg floats

import "math"

// Width is the values in a row: as many as eight registers hold.
const Width = 64

// Step holds the numbers of one Adam step, in the order that the assembly reads them.
type Step struct {
	Beta1, Beta2, Epsilon float32
	Rate                  float32 // with the bias correction in it
	Keep                  float32 // what weight decay leaves
	Limit                 float32 // weights are clipped to this size
}

// The kernels, chosen once at start-up.
var (
	// Gather sets sum, one row, to the sum of the table's rows with these numbers. There is at least one.
	Gather = gatherPortable
	// Scatter adds one row to each of the table's rows with these numbers. There is at least one.
	Scatter = scatterPortable
	// Forward clips the hidden values to [0, 1], squares them, and returns their product with the weights.
	Forward = forwardPortable
	// Backward takes the slope of the loss in Forward's result. It adds to the
	// weights' gradient, and replaces the hidden values with their own.
	Backward = backwardPortable
	// Add sets sum = a + b.
	Add = addPortable
	// Adam moves the weights one step, updates both moments, and clears the gradient.
	Adam = adamPortable
)

func gatherPortable(sum, table []float32, rows []uint16) {
	total := (*[Width]float32)(sum)
	*total = [Width]float32{}
	for _, row := range rows {
		for i, x := range (*[Width]float32)(table[int(row)*Width:]) {
			total[i] += x
		}
	}
}

func scatterPortable(values, table []float32, rows []uint16) {
	for _, row := range rows {
		target := (*[Width]float32)(table[int(row)*Width:])
		for i, x := range (*[Width]float32)(values) {
			target[i] += x
		}
	}
}

func forwardPortable(hidden, weights []float32) (sum float32) {
	for i, x := range hidden {
		x = max(0, min(x, 1))
		sum += x * x * weights[i]
	}
	return sum
}

func backwardPortable(hidden, weights, gradient []float32, slope float32) {
	for i, x := range hidden {
		clipped := max(0, min(x, 1))
		gradient[i] += slope * clipped * clipped
		if hidden[i] = 0; x < 1 {
			hidden[i] = 2 * slope * clipped * weights[i]
		}
	}
}

func addPortable(sum, a, b []float32) {
	for i := range sum {
		sum[i] = a[i] + b[i]
	}
}

func adamPortable(weights, gradient, mean, square []float32, s *Step) {
	for i, g := range gradient {
		// The tiny term keeps the moments of unused weights from decaying into slow denormals.
		g += s.Epsilon * s.Epsilon
		mean[i] = g + s.Beta1*(mean[i]-g)
		square[i] = g*g + s.Beta2*(square[i]-g*g)
		w := weights[i]*s.Keep - s.Rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+s.Epsilon)
		weights[i], gradient[i] = max(-s.Limit, min(w, s.Limit)), 0
	}
}
