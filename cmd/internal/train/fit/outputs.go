package fit

import (
	"github.com/pupil-chess/pupil/cmd/internal/train/kernel"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
)

// rareEpsilon is Adam's epsilon for the outputs of a network by material. Adam would move
// one that a batch hardly uses as far as any, and this leaves those to their traits' rows.
const rareEpsilon = 0.05

// shareOutputs moves what a bucket's outputs have in common to its trait's row, so that
// weight decay draws a rare output toward the others, not toward nothing.
func (m *model) shareOutputs() {
	if !m.ByMaterial {
		return
	}
	for output := range m.Outputs() {
		row := m.outputs(m.parameters[m.traitsStart():], weights.TraitsOf(output)[0])
		for i, x := range m.outputs(m.parameters[m.firstSize():], output) {
			row[i] += x / weights.Imbalances
		}
	}
	for output := range m.Outputs() {
		own := m.outputs(m.parameters[m.firstSize():], output)
		for i, x := range m.outputs(m.parameters[m.traitsStart():], weights.TraitsOf(output)[0]) {
			own[i] -= x
		}
	}
}

// foldOutputs brings up to date the output layer that a pass reads, and the units that follow from it.
// The weights are rounded as the file will have them, so that the fit makes up for that.
func (m *model) foldOutputs() {
	const least = 0.01
	sum, largest := make([]float32, 2*m.Hidden), make([]float32, 2*m.Hidden)
	for output := range m.Outputs() {
		copy(sum, m.outputs(m.parameters[m.firstSize():], output))
		if m.ByMaterial {
			for _, trait := range weights.TraitsOf(output) {
				kernel.Add(sum, sum, m.outputs(m.parameters[m.traitsStart():], trait))
			}
		}
		kernel.Round(m.outputs(m.output, output), sum, largest, weights.OutputOne, weights.Max)
	}
	copy(m.outputBias(m.output), m.outputBias(m.parameters[m.firstSize():]))
	for i := range m.units {
		m.units[i] = max(least, largest[i], largest[m.Hidden+i]) / m.resolution
		m.backward[i] = 2 * kernel.One / m.units[i]
	}
}

// stepOutputs moves the output layer along the passes' gradients, and clears them.
func (m *model) stepOutputs(passes []*pass, step kernel.Step) {
	gradient := passes[0].output
	for _, p := range passes[1:] {
		kernel.Add(gradient, gradient, p.output)
		clear(p.output)
	}
	if m.ByMaterial {
		traits := make([]float32, m.traitsSize())
		for output := range m.Outputs() {
			for _, trait := range weights.TraitsOf(output) {
				row := m.outputs(traits, trait)
				kernel.Add(row, row, m.outputs(gradient, output))
			}
		}
		m.move(m.traitsStart(), traits, &step)
		step.Epsilon = rareEpsilon
	}
	m.move(m.firstSize(), gradient, &step)
	m.foldOutputs()
}
