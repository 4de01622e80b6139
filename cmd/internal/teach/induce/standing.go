package induce

import (
	"cmp"
	"slices"

	"github.com/pupil-chess/pupil/cmd/internal/measure/judge"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/search"
)

// The margins that a lesson brings to a policy without any. The first is master's.
const (
	AdviceMargin   = 35
	OverrideMargin = 25
)

// never is the margin of a move that the search may not play.
const never search.Score = -1

// standing is what the rules say of a board's moves, as docs/decisions.md
// describes it. Being sets, it takes a further rule without the reasoner.
type standing struct {
	sets
	bonuses          []search.Score // by move; nil for none
	advice, override search.Score
	blind            bool // the rules allow no search
	// habits are the other controls, by name. Scores can't tell what they change.
	habits map[string]int
}

// What strict rules and advice suggest is among suggested, and likewise for rejected.
// The opposed moves must clear the advice margin, even where no move is advised.
type sets struct{ strictlyFor, advised, suggested, strictlyAgainst, rejected, opposed Set }

func standingOf(b *Board, d *coach.Decision) standing {
	s := standing{advice: AdviceMargin, override: never, habits: map[string]int{}}
	note := func(list []coach.Advice, all, strict *Set) {
		for _, a := range list {
			if *all |= b.set(a.Move); a.Argument.Crown.Strict {
				*strict |= b.set(a.Move)
			}
		}
	}
	note(d.Suggested, &s.suggested, &s.strictlyFor)
	note(d.Rejected, &s.rejected, &s.strictlyAgainst)
	if margin, advised := d.Controls[coach.AdviceMargin]; advised {
		s.advised, s.advice = b.set(d.Candidates...), search.Score(margin.Value)
	}
	if margin, open := d.Controls[coach.OverrideMargin]; open {
		s.override = search.Score(margin.Value)
	}
	for _, m := range b.Moves {
		if margin, _ := d.Margin(m); s.advised == 0 && s.override != never && margin > s.override {
			s.opposed, s.advice = s.opposed|b.set(m), margin
		}
	}
	for name, control := range d.Controls {
		if name != coach.AdviceMargin && name != coach.OverrideMargin {
			s.habits[name] = control.Value
		}
	}
	depth, bounded := d.Controls[coach.SearchDepth]
	s.blind = bounded && depth.Value == 0
	if len(d.Preferences) > 0 {
		for _, m := range b.Moves {
			s.bonuses = append(s.bonuses, d.Bonus(m))
		}
	}
	return s
}

// with returns the standing under a further rule, on top, that fits some moves.
func (s standing) with(r Rule, fits Set) standing {
	switch {
	case r.Strict && r.Rejects:
		s.strictlyAgainst |= fits
		s.strictlyFor &^= fits
	case r.Strict:
		s.strictlyFor |= fits
		s.strictlyAgainst &^= fits
	case s.override == never && fits != 0:
		s.override = OverrideMargin // which a lesson brings along
	}
	if r.Rejects {
		fits &^= s.strictlyFor
		s.rejected, s.suggested, s.advised = s.rejected|fits, s.suggested&^fits, s.advised&^fits
		if s.advice > s.override {
			s.opposed |= fits
		}
	} else {
		fits &^= s.strictlyAgainst
		s.rejected, s.suggested, s.advised = s.rejected&^fits, s.suggested|fits, s.advised|fits
	}
	return s
}

func (s *standing) equal(o *standing) bool {
	return s.sets == o.sets && s.advice == o.advice && s.override == o.override && s.blind == o.blind && slices.Equal(s.bonuses, o.bonuses)
}

func (s *standing) candidates(b *Board) Set {
	return cmp.Or(s.strictlyFor, s.advised, s.suggested, b.all()&^s.rejected, b.all()&^s.strictlyAgainst, b.all())
}

// margin returns by how much a move that is no candidate must beat them.
func (s *standing) margin(move int) search.Score {
	switch {
	case s.strictlyFor != 0 || s.strictlyAgainst.has(move):
		return never
	case s.advised == 0 && !s.opposed.has(move):
		return s.override
	case s.advised != 0 && s.suggested.has(move):
		return s.advice
	case s.override == never:
		return never
	}
	return max(s.advice, s.override)
}

func (s *standing) bonus(move int) search.Score {
	if s.bonuses == nil {
		return 0
	}
	return s.bonuses[move]
}

// played returns the move that a search would play, or the moves that a draw is among.
func (s *standing) played(b *Board, mode coach.Mode) Set {
	candidates := s.candidates(b)
	if mode == coach.Coached || s.blind {
		return highest(candidates, s.bonus)
	}
	scores := b.scores()
	best := highest(candidates, func(i int) search.Score { return scores[i] + s.bonus(i) }).first()
	var rivals Set
	for rest := b.all() &^ candidates; rest != 0; rest &= rest - 1 {
		if i := rest.first(); scores[i] > scores[best] && s.margin(i) != never && scores[i]-scores[best] > s.margin(i) {
			rivals |= 1 << i
		}
	}
	if rivals != 0 {
		best = highest(rivals, func(i int) search.Score { return scores[i] - s.margin(i) }).first()
	}
	return 1 << best
}

// highest returns the moves that tie for the highest value.
func highest(moves Set, value func(int) search.Score) (best Set) {
	var most search.Score
	for ; moves != 0; moves &= moves - 1 {
		switch i := moves.first(); {
		case best == 0 || value(i) > most:
			best, most = 1<<i, value(i)
		case value(i) == most:
			best |= 1 << i
		}
	}
	return best
}

// loss is how many centipawns worse, in the mean, one set of moves is than another.
func (b *Board) loss(before, after Set) int {
	scores := b.scores()
	top := scores[highest(b.all(), func(i int) search.Score { return scores[i] }).first()]
	mean := func(moves Set) (sum int) {
		for rest := moves; rest != 0; rest &= rest - 1 {
			sum += judge.Loss(top, scores[rest.first()])
		}
		return sum / moves.size()
	}
	return mean(after) - mean(before)
}
