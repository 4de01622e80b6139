package coach

import (
	"slices"
	"strings"
	"sync"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/coach/internal/facts"
	"github.com/pupil-chess/pupil/movegen"
)

// Argument is the reasoner's own ground for a conclusion. Its Conclusion has
// moves in UCI, and its Text has them in SAN.
type Argument = argue.Argument

// Marks are what a diagram shows of an argument: the Squares that it is about,
// the Moves that it names, and Arrows for the attacks that make it true.
type Marks = facts.Marks

// Arrow goes From one square To another.
type Arrow = facts.Arrow

// markContexts spares a large allocation to callers that mark each premise apart.
var markContexts = sync.Pool{New: func() any { return new(facts.Context) }}

// MarksOf returns the marks of an argument about a game's position. A nil argument has none.
func MarksOf(game *movegen.Game, a *Argument) Marks {
	position := markContexts.Get().(*facts.Context)
	defer markContexts.Put(position)
	position.Reset(game, nil)
	return marksIn(position, a)
}

func marksIn(position *facts.Context, a *Argument) (marks Marks) {
	walk(a, func(part *Argument) {
		if part.Crown == nil && !part.Negated {
			position.Mark(&marks, part.Name, part.Args)
		}
	})
	return marks
}

// walk visits an argument and all that it rests on, but not what they defeat.
func walk(a *Argument, visit func(*Argument)) {
	if a == nil {
		return
	}
	visit(a)
	for _, premise := range slices.Concat(a.Premises, a.Checks) {
		walk(premise, visit)
	}
}

// unfold appends an argument down to its facts, one line each.
func unfold(lines []string, a *Argument, indent, lead string) []string {
	line := indent + lead + crownText(a)
	if a.Text != a.Conclusion {
		line += "  [" + a.Conclusion + "]"
	}
	if a.Repeated {
		line += " (as above)"
	}
	lines = append(lines, line)
	for _, premise := range slices.Concat(a.Premises, a.Checks) {
		lines = unfold(lines, premise, indent+"  ", "- ")
	}
	for _, loser := range a.Defeats {
		lines = unfold(lines, loser, indent+"  ", "overrules ")
	}
	return lines
}

// crownText is the crown rule and its sentence, on one line.
func crownText(a *Argument) string {
	text := strings.TrimSuffix(oneLine(a.Text), ".")
	if a.Rule == "" {
		return text
	}
	return a.Rule + ": " + text
}

// brief is crownText with the rules that the argument overrules, as a sentence.
func brief(a *Argument) string {
	var losers []string
	for _, loser := range a.Defeats {
		if loser.Rule != "" {
			losers = append(losers, loser.Rule)
		}
	}
	if losers = slices.Compact(losers); len(losers) > 0 {
		return crownText(a) + " (overrules " + listSome(losers) + ")."
	}
	return sentence(crownText(a))
}
