//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func init() {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		Gather, Scatter, Forward, Backward = gatherAVX2, scatterAVX2, forwardAVX2, backwardAVX2
		Drain, Add, Fold, Round = drainAVX2, addAVX2, foldAVX2, roundAVX2
		Adam = func(weights, gradient, mean, square []float32, s *Step) {
			adamAVX2(weights, gradient, mean, square, &s.Beta1)
		}
	}
}
