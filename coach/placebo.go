package coach

import (
	"math/rand/v2"
	"slices"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
)

// placeboArgument stands for every argument of a placebo. It is never strict: a
// random move that could not be overruled would flatter the rules beside it.
var placeboArgument = &Argument{Conclusion: "placebo", Rule: "Placebo", Text: "the move was drawn at random", Crown: &argue.Rule{Name: "Placebo"}}

// placeboDice are apart from the decision's own draws.
func placeboDice(seed uint64, pos *movegen.Position) *rand.Rand { return newDice(^seed, pos) }

// scramble deals the rules' advice out to other moves, at random. As many are
// suggested, rejected and preferred as before, and the controls stay.
func (d *Decision) scramble(dice *rand.Rand) {
	order := dice.Perm(len(d.Legal))
	other := func(m movegen.Move) movegen.Move { return d.Legal[order[slices.Index(d.Legal, m)]] }
	for _, advice := range [][]Advice{d.Suggested, d.Rejected} {
		for i := range advice {
			advice[i] = Advice{other(advice[i].Move), placeboArgument}
		}
	}
	for i := range d.Preferences {
		d.Preferences[i].Move, d.Preferences[i].Argument = other(d.Preferences[i].Move), placeboArgument
	}
	for i, e := range d.Extensions {
		d.Extensions[i].Move = other(e.Move)
	}
	for i, m := range d.Candidates {
		d.Candidates[i] = other(m)
	}
	d.strict, d.abridged, d.adviceLine = false, false, nil
}
