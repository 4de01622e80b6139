package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/teach/induce"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// Choice is what a coach picked for a Showing.
type Choice struct {
	// Reasons are the IDs of those ticked.
	Reasons []string `json:"reasons"`
	// Reach, if not set, is Here where that is among the reasons, and otherwise Like.
	Reach Reach `json:"reach"`
	// Strict binds the bot wherever the rule applies, even if it loses. Otherwise
	// the rule is advice there, which gives way to a tactic.
	Strict bool `json:"strict"`
	// Gentle makes it only advice in the position shown, too.
	Gentle bool `json:"gentle"`
	// NotHere has the FENs of boards of a trial that the rule is to keep off.
	NotHere []string `json:"not_here"`
	// Habit is the ID of one of Habits, for the aim Search.
	Habit string `json:"habit"`
	// Name and Sentence, if set, replace the ones written for the rule.
	Name     string `json:"name"`
	Sentence string `json:"sentence"`
}

// Draft is a rule written for a coach.
type Draft struct {
	Name string
	// Sentence is the rule's, as it reads in this position.
	Sentence string
	// Text is the rule, with its parts.
	Text string
	// Fits are the moves here that the rule is about.
	Fits []movegen.Move
	// Added are the reasons that keep it off the boards of Choice.NotHere.
	Added []Reason
	// Replaces names the habit that this one says again, if there is one.
	Replaces string
}

// Draft writes the rule for a choice, to go on top of the policy.
func (t *Tutor) Draft(ctx context.Context, s Showing, c Choice) (*Draft, error) {
	if len(c.Reasons) > 0 {
		if err := t.examine(ctx, &s); err != nil {
			return nil, err
		}
	}
	holding, err := s.holding(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.settle(holding); err != nil {
		return nil, err
	}
	w := writer{Choice: c, Showing: s}
	if w.policy, err = t.before(s); err != nil {
		return nil, err
	}
	if w.advice, err = NewAdviser(w.policy, 0).Advise(ctx, s.Game, false); err != nil {
		return nil, err
	}
	d := &Draft{Fits: w.advice.Legal}
	if len(c.NotHere) > 0 && c.Reach != Here && s.Aim != Search {
		if d.Added, err = t.keepOff(ctx, &w, holding); err != nil {
			return nil, err
		}
	}
	for _, r := range holding {
		if !slices.Contains(w.Reasons, r.ID) || r.Kind == Point && c.Reach != Here {
			continue
		}
		d.Fits = slices.DeleteFunc(slices.Clone(d.Fits), func(m movegen.Move) bool { return !slices.Contains(r.moves, m) })
		if r.role == situation {
			w.when = append(w.when, r.feature)
		} else {
			w.what = append(w.what, r)
		}
	}
	switch {
	case s.Aim == Search:
		return d, t.habit(&w, d)
	case c.Reach == Here:
		w.positionRule(d)
		return d, nil
	case len(w.what) == 0:
		return nil, errors.New("tick at least one reason about the move")
	}
	return d, w.generalRule(ctx, d)
}

// settle checks a choice, and makes its reasons and its reach agree.
func (c *Choice) settle(holding []Reason) error {
	for _, id := range c.Reasons {
		if find(holding, id) == nil {
			return fmt.Errorf("the reason %.40q does not hold here", id)
		}
	}
	c.Reasons, c.Sentence = slices.Clone(c.Reasons), strings.TrimSpace(c.Sentence)
	switch {
	case c.Strict && c.Gentle:
		return errors.New("a rule is strict or gentle, not both")
	case c.Reach == Here || c.Reach == "" && slices.Contains(c.Reasons, hereID):
		c.Reach, c.Reasons = Here, append(c.Reasons, hereID)
	case c.Reach != Like && c.Reach != Always && c.Reach != "":
		return fmt.Errorf("no reach %.40q; there are here, like and always", c.Reach)
	}
	return nil
}

// keepOff narrows a rule, for each board that the coach has marked, by the fact that
// best tells it from the position shown. Where none does, the board is an exception.
func (t *Tutor) keepOff(ctx context.Context, w *writer, holding []Reason) (added []Reason, err error) {
	trial, err := t.trial(ctx, w.policy, w.Game.Position())
	if err != nil {
		return nil, err
	}
	for _, fen := range w.NotHere {
		rule, rest := w.split(holding, w.Reasons)
		rule.Strict = w.Strict
		best, fitsThere, err := trial.Separate(ctx, rule, fen, conditions(rest))
		switch {
		case err != nil:
			return nil, err
		case best >= 0:
			w.Reasons, added = append(w.Reasons, rest[best].id), append(added, *find(holding, rest[best].id))
		case fitsThere:
			w.exceptions = append(w.exceptions, "-position("+argue.Quote(fen)+")")
		}
	}
	return added, nil
}

// writer makes rules of the reasons that were ticked.
type writer struct {
	Choice
	Showing
	policy     *coach.Policy
	advice     *coach.Decision
	what       []Reason
	when       []feature
	exceptions []string
}

func (w *writer) san() string { return w.Game.Position().SAN(w.Move) }

func (w *writer) head() string {
	if w.Aim == Avoid {
		return "-suggest(M)"
	}
	return "suggest(M)"
}

// ideas are the ticked reasons that a sentence tells. The rest stay in the premises.
func (w *writer) ideas() (ideas []feature) {
	for _, r := range w.what {
		if r.Kind == Idea && len(ideas) < 2 {
			ideas = append(ideas, r.feature)
		}
	}
	return ideas
}

// plainWords are a name and a sentence for a move that has no idea ticked.
func (w *writer) plainWords() (stem, sentence string) {
	if w.Aim == Avoid {
		return "Avoid " + w.san(), "{M} is a move that the coach has ruled out"
	}
	return "Play " + w.san(), "{M} is the move that the coach wants"
}

// positionRule writes a lesson for the position shown alone.
func (w *writer) positionRule(d *Draft) {
	stem, sentence := w.plainWords()
	sentence += " here"
	if at := slices.IndexFunc(w.what, Reason.isTold); at >= 0 {
		sentence = w.what[at].Text
	}
	sentence = cmp.Or(w.Sentence, sentence)
	d.Name, d.Sentence, d.Fits = ruleName(w.policy, cmp.Or(w.Name, stem)), strings.ReplaceAll(sentence, "{M}", w.san()), []movegen.Move{w.Move}
	d.Text = writeRule(!w.Gentle, d.Name, sentence, w.shown(), w.head())
	if w.Gentle {
		d.Text += w.margins(d.Name, w.shown())
	} else {
		d.Text += w.precedence(d.Name)
	}
}

// shown is the body that holds of the move shown, and of no other anywhere.
func (w *writer) shown() []string {
	return []string{atPosition(w.Game.Position()), "san(M, " + argue.Quote(w.san()) + ")"}
}

// generalRule writes a lesson that reaches past the position shown.
func (w *writer) generalRule(ctx context.Context, d *Draft) error {
	var features []feature
	for _, r := range w.what {
		features = append(features, r.feature)
	}
	body := append(premises(append(features, w.when...)...), w.exceptions...)
	if after := w.Game.Position().After(w.Move); w.Aim == Avoid && w.Strict && (after.HasMoves() || !after.InCheck()) {
		body = append(body, "-is_checkmate(M)") // on top and strict, it would outrank even mate
	}
	stem, sentence := w.plainWords()
	if ideas := w.ideas(); len(ideas) > 0 {
		if stem, sentence = ideas[0].id, "{M} "+phrase(ideas); w.Aim == Avoid {
			stem = "Avoid_" + strings.ToLower(stem)
		}
	} else {
		sentence += " in such positions"
	}
	d.Name = ruleName(w.policy, cmp.Or(w.Name, stem))
	d.Text = writeRule(w.Strict, d.Name, cmp.Or(w.Sentence, sentence), body, w.head())
	if err := w.read(ctx, d); err != nil {
		return err
	}

	// Strict suggestions add up, so one that fits other moves here leaves this position to its part.
	ambiguous := w.Strict && w.Aim == Play && len(d.Fits) > 1
	if ambiguous {
		d.Text = writeRule(true, d.Name, cmp.Or(w.Sentence, sentence), append(body, "-"+atPosition(w.Game.Position())), w.head())
	}
	if ambiguous || !w.Strict && !w.Gentle {
		d.Text += writeRule(true, d.Name+hereEnding, d.Sentence, w.shown(), w.head())
	}
	if !w.Gentle {
		d.Text += w.precedence(d.Name)
	}
	if !w.Strict {
		d.Text += w.margins(d.Name, body)
	}
	return nil
}

// read fills in the draft's sentence, as the reasoner will.
func (w *writer) read(ctx context.Context, draft *Draft) error {
	alone, err := coach.ParsePolicy("", draft.Text, nil)
	if err != nil {
		return err
	}
	d, err := NewAdviser(alone, 0).Advise(ctx, w.Game, false)
	if err != nil {
		return err
	}
	if a := cmp.Or(d.For(w.Move), d.Against(w.Move)); a != nil {
		draft.Sentence = a.Text
	}
	return nil
}

// precedence is the part that tells an earlier strict suggestion to give way here, since they add up.
func (w *writer) precedence(name string) string {
	contested := slices.ContainsFunc(w.advice.Suggested, func(a coach.Advice) bool { return a.Argument.Crown.Strict && a.Move != w.Move })
	if w.Aim != Play || !contested {
		return ""
	}
	body := append(w.shown(), "my_move(M)", "my_move(Other)", "-?=(Other, M)")
	return writeRule(true, name+firstEnding, "{Other} gives way to {M}", body, "-suggest(Other)")
}

// margins are the parts that make a rule advice where it applies, in a policy
// that does not do so for all, as master does.
func (w *writer) margins(name string, body []string) (text string) {
	always := func(control string) bool {
		return slices.ContainsFunc(w.policy.Rules(), func(r *argue.Rule) bool { return Concludes(r) == control && len(r.Body) == 0 })
	}
	body = append(slices.Clone(body), "my_move(M)")
	if !always(coach.AdviceMargin) {
		text = writeRule(false, name+adviceEnding, "the coach's advice comes first", body, head(coach.AdviceMargin, induce.AdviceMargin))
	}
	if !always(coach.OverrideMargin) {
		text += writeRule(false, name+overrideEnding, "the coach's advice gives way to a tactic", body, head(coach.OverrideMargin, induce.OverrideMargin))
	}
	return text
}
