package coach

import (
	"slices"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// adviceLine returns the lowest rule that speaks of advice_margin, or nil. What
// is suggested above it is advice, even where a higher rule gives the value.
func (a *adviser) adviceLine() *argue.Rule {
	found := a.instances(a.rules.Predicate(AdviceMargin, 1))
	if len(found) == 0 {
		return nil
	}
	return found[len(found)-1].Rule
}

// heedAdvice narrows the candidates to those that a rule above the advice line suggests.
// Where there are none, advice_margin leaves Controls, and holds only for warnings and bonuses.
func (d *Decision) heedAdvice() {
	control, asked := d.Controls[AdviceMargin]
	if !asked || d.strict {
		d.adviceLine = nil
	}
	d.adviceMargin = search.Score(control.Value)
	var advised []movegen.Move
	for _, s := range d.Suggested {
		if d.isAdvice(s.Argument) {
			advised = append(advised, s.Move)
		}
	}
	if advised != nil {
		d.Candidates = advised
	} else {
		delete(d.Controls, AdviceMargin)
	}
}

// isAdvice reports whether there is an argument, and its rule stands above the advice line.
func (d *Decision) isAdvice(a *Argument) bool {
	line := d.adviceLine
	return a != nil && line != nil && (a.Crown.Index < line.Index || a.Crown.Priority != nil && line.Priority == nil)
}

// favours reports whether a rule above the advice line gives a candidate a bonus.
func (d *Decision) favours() bool {
	return slices.ContainsFunc(d.Preferences, func(p Preference) bool {
		return p.Bonus > 0 && d.isAdvice(p.Argument) && slices.Contains(d.Candidates, p.Move)
	})
}

// advised reports whether the candidates are a coach's advice.
func (d *Decision) advised() bool {
	_, ok := d.Controls[AdviceMargin]
	return ok
}

// Margin returns by how much a move that is no candidate must beat them, and
// whether the search may play it at all.
func (d *Decision) Margin(m movegen.Move) (search.Score, bool) {
	if d.advised() && d.For(m) != nil {
		return d.adviceMargin, true
	}
	override, allowed := d.Controls[OverrideMargin]
	margin, against := search.Score(override.Value), d.Against(m)
	if d.advised() || d.isAdvice(against) || d.favours() {
		margin = max(margin, d.adviceMargin)
	}
	return margin, allowed && !d.strict && (against == nil || !against.Crown.Strict)
}

// overridable returns the moves that the search may play against the rules.
func (d *Decision) overridable() []movegen.Move {
	return slices.DeleteFunc(without(d.Legal, d.Candidates), func(m movegen.Move) bool {
		_, allowed := d.Margin(m)
		return !allowed
	})
}

// Playable returns the moves that a search may end on: the candidates, and then
// those by which it may overrule the rules.
func (d *Decision) Playable() []movegen.Move { return slices.Concat(d.Candidates, d.overridable()) }

// addRivals puts the overridable moves into limits, each with its margin.
func (d *Decision) addRivals(limits *search.Limits) {
	limits.Rivals, limits.Margin = d.overridable(), maxCentipawns
	for _, m := range limits.Rivals {
		margin, _ := d.Margin(m)
		limits.Margin = min(limits.Margin, margin)
	}
	for _, m := range limits.Rivals {
		if margin, _ := d.Margin(m); margin > limits.Margin {
			if limits.Bonus == nil {
				limits.Bonus = map[movegen.Move]search.Score{}
			}
			limits.Bonus[m] = limits.Margin - margin
		}
	}
}
