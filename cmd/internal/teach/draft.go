package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// Choice is what a coach picked for a Showing.
type Choice struct {
	// Reasons are the IDs of those ticked.
	Reasons []string `json:"reasons"`
	// Habit is the ID of one of Habits, for the aim Search.
	Habit string `json:"habit"`
	// Gentle makes the rule one piece of advice among others. Otherwise it is
	// strict: a suggestion that joins a dozen more seldom changes the move, and
	// under an override_margin the search may set a rejection aside.
	Gentle bool `json:"gentle"`
	// Name and Sentence, if set, replace the ones written for the rule.
	Name     string `json:"name"`
	Sentence string `json:"sentence"`
}

// Draft is a rule written for a coach.
type Draft struct {
	Name string
	// Sentence is the rule's, as it reads in this position.
	Sentence string
	// Text is the rule, and any other that it needs.
	Text string
	// Fits are the moves here that the rule is about.
	Fits []movegen.Move
}

// Draft writes the rule for a choice, to go on top of a policy.
func (s Showing) Draft(ctx context.Context, policy *coach.Policy, c Choice) (*Draft, error) {
	reasons, err := s.Reasons(ctx)
	if err != nil {
		return nil, err
	}
	for _, id := range c.Reasons {
		if !slices.ContainsFunc(reasons, func(r Reason) bool { return r.ID == id }) {
			return nil, fmt.Errorf("the reason %.40q does not hold here", id)
		}
	}
	reasons = slices.DeleteFunc(reasons, func(r Reason) bool { return !slices.Contains(c.Reasons, r.ID) })
	query := coach.Query{Game: s.Game}
	if s.Aim == Search {
		query.Time = usualMS * time.Millisecond // a habit starts from the bounds of an ordinary move
	}
	advice, err := Advice(ctx, policy, query)
	if err != nil {
		return nil, err
	}
	w := writer{Choice: c, policy: policy, advice: advice, fits: advice.Legal}
	for _, r := range reasons {
		w.fits = common(w.fits, r.moves)
		if r.role == situation {
			w.when = append(w.when, r.feature)
		} else {
			w.what = append(w.what, r.feature)
		}
	}
	if s.Aim == Search {
		return w.habit()
	}
	if len(w.what) == 0 {
		return nil, errors.New("tick at least one reason about the move")
	}
	draft := w.moveRule(s)
	return draft, s.read(ctx, draft)
}

// read fills in the draft's sentence, as the reasoner will.
func (s Showing) read(ctx context.Context, draft *Draft) error {
	alone, err := coach.ParsePolicy("", draft.Text, nil)
	if err != nil {
		return err
	}
	d, err := Advice(ctx, alone, coach.Query{Game: s.Game})
	if err != nil {
		return err
	}
	if a := cmp.Or(d.For(s.Move), d.Against(s.Move)); a != nil {
		draft.Sentence = a.Text
	}
	return nil
}

// writer makes rules of the features that were ticked.
type writer struct {
	Choice
	policy     *coach.Policy
	advice     *coach.Decision
	what, when []feature
	fits       []movegen.Move
	named      []string
}

func (w *writer) moveRule(s Showing) *Draft {
	body, head := premises(slices.Concat(w.what, w.when)...), "suggest(M)"
	stem, sentence := w.words()
	if s.Aim == Avoid {
		head, stem = "-suggest(M)", "Avoid_"+strings.ToLower(stem)
		if after := w.advice.Position.After(s.Move); !w.Gentle && (after.HasMoves() || !after.InCheck()) {
			body = append(body, "-is_checkmate(M)") // on top and strict, it would outrank even mate
		}
	}
	d := &Draft{Name: w.name(cmp.Or(w.Name, stem)), Fits: w.fits}
	d.Text = writeRule(!w.Gentle, d.Name, cmp.Or(strings.TrimSpace(w.Sentence), sentence), body, head)

	// Strict suggestions add up, so an earlier one has to be told to give way.
	contested := slices.ContainsFunc(w.advice.Suggested, func(a coach.Advice) bool {
		return isStrict(a.Argument) && !slices.Contains(w.fits, a.Move)
	})
	if s.Aim == Play && !w.Gentle && contested {
		body = append(body, "my_move(M)", "my_move(Other)", "-?=(Other, M)", "-is_checkmate(Other)")
		d.Text += writeRule(true, w.name(d.Name+"_first"), "{Other} gives way to {M}", body, "-suggest(Other)")
	}
	return d
}

// words returns a move rule's name and sentence. They give the idea, and leave
// the guards to the premises.
func (w *writer) words() (stem, sentence string) {
	what, when := slices.DeleteFunc(slices.Clone(w.what), feature.isGuard), slices.DeleteFunc(slices.Clone(w.when), feature.isGuard)
	if len(what) == 0 {
		what = w.what
	}
	slices.SortStableFunc(what, func(a, b feature) int { return b.weight - a.weight })
	what = pieceOnSquare(what)
	return what[0].id, strings.TrimSpace("{M} " + phrase(what) + " " + phrase(when))
}

// pieceOnSquare says "moves a pawn" and "goes to h6" in one breath.
func pieceOnSquare(what []feature) []feature {
	piece := slices.IndexFunc(what, func(f feature) bool { return f.names(piecePrefix) })
	square := slices.IndexFunc(what, func(f feature) bool { return f.names(squarePrefix) })
	if piece < 0 || square < 0 {
		return what
	}
	kind, to := strings.TrimPrefix(what[piece].id, piecePrefix), strings.TrimPrefix(what[square].id, squarePrefix)
	what[piece].id, what[piece].says = kind+"_to_"+to, "puts a "+kind+" on "+to
	return slices.Delete(what, square, square+1)
}

// name turns any words into a rule name that is free.
func (w *writer) name(words string) string {
	stem := strings.Join(strings.FieldsFunc(words, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
	if stem == "" || unicode.IsDigit(rune(stem[0])) {
		stem = strings.TrimSuffix("Lesson_"+stem, "_")
	}
	name := FreeName(title(stem), func(name string) bool {
		return slices.Contains(w.named, name) || slices.ContainsFunc(w.policy.Rules(), func(r *argue.Rule) bool { return r.Name == name })
	})
	w.named = append(w.named, name)
	return name
}

// phrase lists what features say: "a, b and c".
func phrase(features []feature) string {
	var text strings.Builder
	for i, f := range features {
		says := f.says
		if i > 0 && strings.HasPrefix(features[i-1].says, "when ") {
			says = strings.TrimPrefix(says, "when ")
		}
		switch i {
		case 0:
		case len(features) - 1:
			text.WriteString(" and ")
		default:
			text.WriteString(", ")
		}
		text.WriteString(says)
	}
	return text.String()
}

// premises returns the features' literals, each once, with the colours bound.
func premises(features ...feature) (body []string) {
	add := func(literal string, needed bool) {
		if needed && !slices.Contains(body, literal) {
			body = append(body, literal)
		}
	}
	for _, f := range features {
		words := strings.FieldsFunc(f.body, func(r rune) bool { return strings.ContainsRune("(), ", r) })
		add("plays_as(Me)", slices.Contains(words, "Me"))
		add("-plays_as(Them)", slices.Contains(words, "Them"))
		for literal := range strings.SplitSeq(f.body, " & ") {
			add(literal, true)
		}
	}
	return body
}

// writeRule lays a rule out as the built-in policies do.
func writeRule(strict bool, name, sentence string, body []string, head string) string {
	const width, indent = 96, "\n    "
	text := name + " " + argue.Quote(sentence) + " ::" + indent
	if strict {
		text = "strict " + text
	}
	column := 0
	for i, word := range append(slices.Clone(body), "implies "+head+";") {
		if i < len(body)-1 {
			word += ","
		}
		if column > 0 && column+len(word) > width {
			text, column = text+indent, 0
		} else if column > 0 {
			word = " " + word
		}
		text, column = text+word, column+len(word)
	}
	return text + "\n"
}
