package protocol

import (
	"cmp"
	"maps"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// topic is what a conclusion is about: a control, whether to play a move, or one
// rule's bonus for a move.
type topic struct {
	control string
	move    movegen.Move
	// bonus counts the move's preferences, from 1.
	bonus int
}

func compareTopics(a, b topic) int {
	return cmp.Or(cmp.Compare(a.control, b.control), cmp.Compare(a.move, b.move), cmp.Compare(a.bonus, b.bonus))
}

// verdict is all of a conclusion that bears on play.
type verdict struct {
	drawn bool
	// value is 1 for a suggestion and -1 for a rejection, or a control's, or a move's whole bonus.
	value  int
	strict bool
}

type conclusion struct {
	verdict
	argument *coach.Argument
}

// conclusions returns all that the rules hand on to the choice of a move.
func conclusions(d *coach.Decision) map[topic]conclusion {
	all := make(map[topic]conclusion, len(d.Suggested)+len(d.Rejected)+len(d.Preferences)+len(d.Controls))
	for value, advice := range map[int][]coach.Advice{1: d.Suggested, -1: d.Rejected} {
		for _, a := range advice {
			all[topic{move: a.Move}] = conclusion{verdict{true, value, a.Argument.Crown.Strict}, a.Argument}
		}
	}
	for _, p := range d.Preferences {
		t := topic{move: p.Move, bonus: 1}
		for all[t].drawn {
			t.bonus++
		}
		all[t] = conclusion{verdict{true, int(d.Bonus(p.Move)), false}, p.Argument}
	}
	for name, control := range d.Controls {
		all[topic{control: name}] = conclusion{verdict{true, control.Value, false}, control.Argument}
	}
	return all
}

// agree reports whether two policies conclude the same, by whatever arguments.
func agree(a, b map[topic]conclusion) bool {
	return maps.EqualFunc(a, b, func(x, y conclusion) bool { return x.verdict == y.verdict })
}
