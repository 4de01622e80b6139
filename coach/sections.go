package coach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/movegen"
)

func (d *Decision) rulesLines() []string {
	if d.Mode == Search {
		return nil
	}
	var lines []string
	if d.Problem != "" {
		lines = append(lines, d.problemText())
	}
	switch {
	case !d.reasoned:
	case d.DecidedBy == ByCaller:
		lines = append(lines, d.stanceLines()...)
	case d.Override != nil && d.Argument != nil:
		lines = append(lines, brief(d.Argument), d.wantedText())
	case d.Override != nil:
		lines = append(lines, d.wantedText())
	case d.Argument != nil:
		lines = append(lines, brief(d.Argument), strings.TrimSpace(d.filterText()+" "+d.RulesPart()))
	case !d.ByHabit() || len(d.Rejected) > 0:
		lines = append(lines, d.filterText())
	}
	return lines
}

func (d *Decision) problemText() string {
	if d.reasoned {
		return "The rules were given up inside the search: " + d.Problem + "."
	}
	return "The rules gave no answer, so the search chose alone: " + d.Problem + "."
}

// filterText says where the candidates came from.
func (d *Decision) filterText() string {
	of := fmt.Sprintf("%d of %s", len(d.Candidates), english.Plural(len(d.Legal), "move", "moves"))
	switch {
	case d.Fallback == NotRejected && len(d.Rejected) == 0:
		return "No rule suggests or rejects a move."
	case d.Fallback == NotRejected:
		return "No rule suggests a move; " + of + " not rejected."
	case d.Fallback == NotStrictlyRejected:
		return "Every move is rejected; " + of + " not by a strict rule."
	case d.Fallback == AllMoves:
		return "Every move is strictly rejected, so all remain."
	case d.strict:
		return of + " suggested by a strict rule."
	case d.advised():
		return of + " advised."
	}
	return of + " suggested."
}

func (d *Decision) bonusLines() []string {
	if d.DecidedBy == ByCaller {
		return nil
	} else if d.ByHabit() {
		return d.habitLines()
	}
	var lines []string
	for _, p := range d.Preferences {
		if p.Move == d.Move {
			lines = append(lines, signedPawns(p.Bonus)+" "+brief(p.Argument))
		}
	}
	if len(lines) > longestList+1 {
		lines = append(lines[:longestList], fmt.Sprintf("With %d more rules, %s in all.", len(lines)-longestList, signedPawns(d.preferred(d.Move))))
	}
	lines = append(lines, d.capLines(d.Move)...)
	switch {
	case len(lines) == 0 || d.Bonus(d.Move) == d.countedBonus():
	case d.DecidedBy == ByBook:
		lines = append(lines, "Not counted here: the book goes by its own weights.")
	default:
		lines = append(lines, "Not counted here: a bonus applies only to a candidate, and never to a mate score.")
	}
	return lines
}

func (d *Decision) choiceLines() []string {
	var lines []string
	if d.DecidedBy != ByCaller {
		lines = append(lines, d.choiceText())
	}
	width := 0
	for _, v := range d.Variants {
		width = max(width, len(d.san(v.Move)))
	}
	for _, v := range d.Variants {
		line := fmt.Sprintf("%-*s %s  %s", width, d.san(v.Move), d.scoreAndBonus(v), d.replies(v.Move, v.Line[1:]))
		lines = append(lines, strings.TrimSpace(line))
		if text := d.AlternativeOf(v.Move).Text(&d.Position); text != "" && v.Move != d.Move {
			lines = append(lines, strings.Repeat(" ", width+1)+text)
		}
	}
	if len(d.Cut) > 0 {
		lines = append(lines, fmt.Sprintf("Cut after a look of %s: %s.", plies(d.lookDepth), listSome(d.sans(d.Cut))))
	}
	return lines
}

// choiceText says how the move was picked from the candidates.
func (d *Decision) choiceText() string {
	switch d.DecidedBy {
	case ByForce:
		if len(d.Position.LegalMoves()) > 1 {
			return "The only move allowed."
		}
		return "The only legal move."
	case ByBook:
		return "From the opening book."
	case ByOverride:
		return d.overrideText()
	case ByRules:
		if len(d.Candidates) > 1 {
			return fmt.Sprintf("The highest bonus of %d candidates.", len(d.Candidates))
		}
		return "The only candidate."
	case ByChance:
		if d.Odds != nil {
			return d.OddsText()
		}
		if d.drawnFrom < len(d.Candidates) {
			return fmt.Sprintf("Drawn at random from the %d candidates with the highest bonus.", d.drawnFrom)
		}
		return fmt.Sprintf("Drawn at random from %d candidates.", d.drawnFrom)
	}
	among := english.Plural(len(d.Candidates), "candidate", "candidates")
	if !d.reasoned {
		among = english.Plural(len(d.Candidates), "move", "moves")
	} else if _, counted := d.Controls[VariantsCount]; counted {
		among = english.Plural(len(d.Candidates)-len(d.Cut), "variant", "variants")
	}
	if slices.ContainsFunc(d.Candidates, func(m movegen.Move) bool { return d.Bonus(m) != 0 }) && !isMate(*d.Score) {
		return "Best of " + among + " by score and bonus."
	}
	return "Best of " + among + "."
}

func (d *Decision) overrideText() string {
	o := d.Override
	coached := d.scored(Variant{Move: o.Move, Score: o.Score, Line: append([]movegen.Move{o.Move}, o.Refutation...)})
	margin, _ := d.Margin(d.Move)
	reason := "by more than the margin of " + pawns(margin)
	switch {
	case *d.Score == o.Score:
		return fmt.Sprintf("The search overrides the rules: %s is as good as %s, and there is no margin.", d.san(d.Move), coached)
	case isMate(*d.Score) || isMate(o.Score):
		reason = "and a mate beats any margin"
	}
	return fmt.Sprintf("The search overrides the rules: %s (%s) beats %s %s.", d.san(d.Move), d.scoreText(*d.Score), coached, reason)
}

func (d *Decision) lossLines() []string {
	if d.Missed == nil || d.BestCut != nil {
		return d.cutLines()
	}
	loss := "loses " + pawns(d.Missed.Score-*d.Score)
	switch {
	case isMate(*d.Score) && *d.Score < 0:
		loss = "loses to mate"
	case isMate(d.Missed.Score):
		loss = "loses a forced mate"
	}
	if d.Chance(d.Missed.Move) > 0 {
		return []string{d.oversightText(loss)}
	}
	return []string{fmt.Sprintf("The rules bind, and %s %s: %s is better.", d.san(d.Move), loss, d.scored(*d.Missed))}
}

// controlLines gives each rule's controls as "Opening_budget: 3 variants, 10 plies".
func (d *Decision) controlLines() []string {
	if !d.bounded() {
		return nil
	}
	var rules []string
	bounds := map[string][]string{}
	for _, kind := range controlKinds {
		control, ok := d.Controls[kind.name]
		if !ok {
			continue
		}
		rule := control.source()
		if bounds[rule] == nil {
			rules = append(rules, rule)
		}
		bounds[rule] = append(bounds[rule], kind.describe(control))
	}
	for i, rule := range rules {
		rules[i] = rule + ": " + strings.Join(bounds[rule], ", ")
	}
	return slices.Concat(rules, d.extensionLines(), d.stopLines())
}

// againstLines names one rejected move for each of so many rules: first the
// move played, if it was rejected, then those that some rule had wanted.
func (d *Decision) againstLines(most int) []string {
	rejected := slices.Clone(d.Rejected)
	if d.Override != nil && len(d.Points) > 0 {
		// The search has refuted that objection.
		rejected = slices.DeleteFunc(rejected, func(a Advice) bool { return a.Move == d.Move })
	}
	interest := func(a Advice) int {
		if a.Move == d.Move {
			return 2
		}
		return min(len(a.Argument.Defeats), 1)
	}
	slices.SortStableFunc(rejected, func(a, b Advice) int { return interest(b) - interest(a) })

	var lines []string
	for len(rejected) > 0 && len(lines) < most {
		first := rejected[0]
		var alike []string
		rejected = slices.DeleteFunc(rejected[1:], func(a Advice) bool {
			if a.Argument.Rule == first.Argument.Rule {
				alike = append(alike, d.san(a.Move))
			}
			return a.Argument.Rule == first.Argument.Rule
		})
		line := d.san(first.Move) + ": " + strings.Replace(brief(first.Argument), ":", ",", 1)
		if len(alike) > 0 {
			line += " Also " + listSome(alike) + "."
		}
		lines = append(lines, line)
	}
	if len(rejected) > 0 {
		lines = append(lines, english.Plural(len(rejected), "more move is", "more moves are")+" rejected by other rules.")
	}
	return lines
}
