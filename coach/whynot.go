package coach

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
)

// Objection tells why a move was not played.
type Objection struct {
	// Move is in UCI.
	Move string `json:"move"`
	// Reason is one of played, not_offered, rejected, defeated, undecided,
	// not_suggested, not_strict, not_advised, book, lower_bonus, chance, cut, overridden and outscored.
	Reason string `json:"reason"`
	// Text is the Verdict, the two moves' scores, and what the rules said, a line each.
	Text string `json:"text"`
	// Verdict judges the move in chess terms. It rests on the move's Score, and its Points or its Fault.
	Verdict string  `json:"verdict"`
	Score   *Score  `json:"score,omitempty"`
	Points  []Point `json:"points,omitempty"`
	Fault   *Reason `json:"fault,omitempty"`
	// Variants are those of the move and of the one played, and Rules is the part of Text that follows them.
	Variants []Variant `json:"-"`
	Rules    []string  `json:"-"`
	// Argument rejects the move, defeats its argument or, for not_strict, suggests the one played.
	Argument *Argument `json:"argument,omitempty"`
	// Failure is the reasoner's account, for defeated, undecided and not_suggested.
	Failure *argue.Failure `json:"failure,omitempty"`
	// Fresh means that the scores in Text come from a search made for this answer.
	Fresh bool `json:"fresh,omitempty"`
}

// inquiry is one call of WhyNot.
type inquiry struct {
	Objection
	coach *Coach
	query *Query
	d     *Decision
	move  movegen.Move
	lines []string
	// comparison gives the scores and lines behind the verdict.
	comparison string
}

var errOtherDecision = errors.New("coach: the decision was made for another game, or by other rules")

// WhyNot tells why a legal move lost in d, which a Coach with these options decided for q.
// Asking changes no later decision. It may complete an abridged argument of d.
func (c *Coach) WhyNot(ctx context.Context, q Query, d *Decision, move movegen.Move) (*Objection, error) {
	switch {
	case q.Game == nil:
		return nil, errNoGame
	case q.Game.Position().Hash() != d.Position.Hash() || d.Mode != c.options.Mode:
		return nil, errOtherDecision
	case d.Move == movegen.NoMove:
		return nil, fmt.Errorf("the game is over (%s)", d.Outcome.Termination)
	case !d.Position.IsLegal(move):
		return nil, fmt.Errorf("%w %q", movegen.ErrIllegalMove, move)
	}
	if d.reasoned {
		if err := c.adviser.recall(ctx, q.Game, d, move); err != nil {
			return nil, err
		}
		c.adviser.restore(q.Game, d, move)
	}

	in := &inquiry{Objection: Objection{Move: d.Position.UCI(move)}, coach: c, query: &q, d: d, move: move}
	in.judge(ctx)
	switch {
	case move == d.Move:
		in.say("played", "%s is the move played.", d.san(move))
	case !slices.Contains(d.Legal, move):
		in.say("not_offered", "%s was not among the moves that the caller allowed.", d.san(move))
	case slices.Contains(d.Candidates, move):
		in.lostChoice()
	default:
		in.shutOut()
		in.noOverride()
	}
	in.Rules = in.lines
	in.Text = strings.Join(slices.DeleteFunc(append([]string{in.Verdict, in.comparison}, in.lines...), func(line string) bool { return line == "" }), "\n")
	return &in.Objection, nil
}

// say adds a line. The first one gives the reason.
func (in *inquiry) say(reason, format string, args ...any) {
	if in.Reason == "" {
		in.Reason = reason
	}
	in.lines = append(in.lines, fmt.Sprintf(format, args...))
}

// shutOut explains a move that is no candidate.
func (in *inquiry) shutOut() {
	d, san := in.d, in.d.san(in.move)
	if against := d.Against(in.move); against != nil {
		in.Argument = against
		in.say("rejected", "%s is rejected by %s", san, brief(against))
		return
	}
	if support := d.For(in.move); support != nil && d.advised() {
		if in.Argument = d.Argument; d.Override != nil {
			in.Argument = d.Override.Argument
		}
		in.say("not_advised", "%s is suggested by %s", san, brief(support))
		in.say("", "But advice comes first, %s", brief(in.Argument))
		return
	} else if support != nil {
		in.Argument = d.Argument
		in.say("not_strict", "%s is suggested by %s", san, brief(support))
		in.say("", "But a strict rule comes first, %s", brief(d.Argument))
		return
	}

	a := in.coach.adviser
	in.Failure = a.reasoner.WhyNot(a.suggestion(in.move, false))
	a.measureFailure(in.Failure)
	explainComparisons(in.Failure)
	switch {
	case in.Failure.Status == argue.Defeated: // through a # conflict, or it would be rejected
		in.Argument = in.Failure.By
		in.say("defeated", "%s is not suggested, because its argument is defeated.", san)
	case in.Failure.Status == argue.Undecided:
		in.say("undecided", "%s is undecided, and other moves are suggested.", san)
	case in.Failure.Rule == "":
		in.say("not_suggested", "%s was never suggested: %s.", san, in.Failure.Text)
		return
	default:
		in.say("not_suggested", "%s was never suggested. The nearest rule is %s.", san, in.Failure.Rule)
	}
	in.failure(in.Failure, "  ")
}

func (in *inquiry) failure(f *argue.Failure, indent string) {
	if f.Failed == nil {
		in.say("", "%s%s", indent, sentence(oneLine(f.Text)))
		return
	}
	if isComparison(f.Failed) {
		in.say("", "%s%s", indent, oneLine(f.Failed.Text))
	} else {
		in.say("", "%snot so: %s", indent, oneLine(f.Failed.Text))
	}
	if because := f.Because; because != nil {
		if because.Failed != nil {
			in.say("", "%s  The nearest rule for that is %s.", indent, because.Rule)
		}
		in.failure(because, indent+"  ")
	}
}

// comparisonText is how the reasoner words a comparison: "3 is at least 4".
var comparisonText = regexp.MustCompile(`^(\S+) is ((?:at least|at most|more than|less than|not) )?(.+)$`)

func isComparison(a *Argument) bool {
	return strings.HasPrefix(strings.TrimPrefix(a.Conclusion, "-"), "?")
}

// explainComparisons words each failed comparison with the premise that gave its number.
func explainComparisons(f *argue.Failure) {
	for ; f != nil && f.Failed != nil; f = f.Because {
		if !isComparison(f.Failed) {
			continue
		}
		parts := comparisonText.FindStringSubmatch(f.Failed.Text)
		if parts == nil {
			f.Failed.Text = "the rule needs that " + f.Failed.Text
			continue
		}
		f.Failed.Text = fmt.Sprintf("the rule needs %s%s, and counts %s", parts[2], parts[3], parts[1])
		for _, held := range slices.Backward(f.Held) {
			if slices.Contains(strings.FieldsFunc(held.Text, func(r rune) bool { return r == ' ' || r == ',' }), parts[1]) {
				f.Failed.Text = fmt.Sprintf("%s, where the rule needs %s%s", strings.TrimSuffix(oneLine(held.Text), "."), parts[2], parts[3])
				break
			}
		}
	}
}

// noOverride tells why the search did not play a move that the rules shut out.
func (in *inquiry) noOverride() {
	d := in.d
	switch {
	case d.Score == nil, d.DecidedBy == ByCaller:
	case d.Missed != nil && d.Missed.Move == in.move:
		in.lines = append(in.lines, d.lossLines()...)
	case !slices.Contains(d.overridable(), in.move), in.Fault != nil:
	case d.Override != nil:
		in.say("", "The search overrode the rules, but for %s.", d.san(d.Move))
	default:
		margin, _ := d.Margin(in.move)
		in.say("", "The search did not find it better than %s by more than the override margin of %s.", d.san(d.Move), pawns(margin))
	}
}

// lostChoice explains a candidate that was not picked.
func (in *inquiry) lostChoice() {
	d, san, played := in.d, in.d.san(in.move), in.d.san(in.d.Move)
	switch {
	case d.DecidedBy == ByCaller:
		in.say("outscored", "%s is a candidate.", san)
	case d.DecidedBy == ByBook:
		in.say("book", "%s is a candidate, but %s came from the opening book.", san, played)
	case d.Chance(in.move) > 0:
		in.lostDraw()
	case d.Score == nil && d.Bonus(in.move) < d.Bonus(d.Move):
		in.say("lower_bonus", "%s is a candidate, but its bonus is %s and that of %s is %s.",
			san, signedPawns(d.Bonus(in.move)), played, signedPawns(d.Bonus(d.Move)))
	case d.Score == nil:
		in.say("chance", "%s is a candidate as good as %s, which was drawn at random from %d.", san, played, d.drawnFrom)
	case slices.Contains(d.Cut, in.move):
		control := d.Controls[VariantsCount]
		in.say("cut", "%s is a candidate, but was cut by variants_count (%s): a look of %s kept %s.", san,
			control.source(), plies(d.lookDepth), listSome(d.sans(without(d.Candidates, d.Cut))))
	case d.Override != nil && d.Override.Move == in.move:
		in.say("overridden", "%s was the choice of the rules. %s", san, d.overrideText())
	default:
		in.say("outscored", "%s is a candidate, but the search preferred %s.", san, played)
	}
}
