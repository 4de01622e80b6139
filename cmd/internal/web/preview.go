package web

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// effect is what a change does to the move in one position.
type effect struct {
	Before  *view.Decision `json:"before"`
	After   *view.Decision `json:"after"`
	Changed bool           `json:"changed"`
	Learned *bool          `json:"learned,omitempty"`
	Text    string         `json:"text"`
}

func (s *Server) preview(c *call, r changeRequest) (any, error) {
	p, err := s.propose(c.PathValue("name"), r)
	if err != nil {
		return nil, err
	}
	answer := object{"text": p.After.Text, "diagnostics": shortPaths(p.Warnings), "lessons": []lessonView{}}
	if p.After.Policy == nil {
		return answer, nil
	}
	if answer["lessons"], err = s.previewLessons(c.Context(), p, r); err != nil {
		return nil, err
	}
	if p.place != nil && p.Before.Policy != nil && p.place.board.Position().HasMoves() {
		answer["here"], err = s.effectHere(c.Context(), p, r.Lesson)
	}
	return answer, err
}

func (s *Server) previewLessons(ctx context.Context, p proposal, r changeRequest) ([]lessonView, error) {
	after, err := s.replayLessons(ctx, p.source, p.After)
	if err != nil || p.Before.Policy == nil {
		return after, err
	}
	before, err := s.replayLessons(ctx, p.source, p.Before)
	for i := range after {
		after[i].Held = new(slices.ContainsFunc(before, func(l lessonView) bool { return l.ID == after[i].ID && l.Holds }))
	}
	// A lesson that goes with the change being undone is not one that it breaks.
	if history, _ := p.source.History(p.Before); r.Action == teach.Undo && len(history) > 0 { // Plan has read it
		after = slices.DeleteFunc(after, func(l lessonView) bool { return l.ID == history[len(history)-1].Lesson })
	}
	return after, err
}

func (s *Server) effectHere(ctx context.Context, p proposal, lesson *lessonRequest) (*effect, error) {
	before, err := s.opinion(ctx, p.place, p.Before.Policy, nil)
	if err != nil {
		return nil, err
	}
	after, err := s.opinion(ctx, p.place, p.After.Policy, nil)
	if err != nil {
		return nil, err
	}
	e := &effect{Before: before.view, After: after.view, Changed: before.view.Move != after.view.Move}
	e.Text = "The bot still plays " + e.After.Move.SAN + " here."
	if e.Changed {
		e.Text = fmt.Sprintf("The bot now plays %s here, in place of %s.", e.After.Move.SAN, e.Before.Move.SAN)
	}
	d := after.decision
	switch {
	case lesson != nil:
		learned, remark := judge(d, p.move, lesson.Verdict)
		e.Learned, e.Text = &learned, e.Text+remark
	case !sameControls(e.Before, e.After):
		e.Text += fmt.Sprintf(" Its search reaches depth %d, where it reached %d.", e.After.Depth, e.Before.Depth)
		if p.place.game.Limits != (moveLimits{}) {
			e.Text += " This game's own limit on each move holds too."
		}
	case e.Changed && slices.Equal(e.Before.Candidates, e.After.Candidates) && len(d.Preferences)+len(before.decision.Preferences) == 0:
		e.Text += " The candidates are the same as before, so the two moves may just be close."
	}
	if better := betterMove(before.decision, d); better != movegen.NoMove {
		e.Text += fmt.Sprintf(" This has a price: the search finds %s clearly better.", d.Position.SAN(better))
	}
	return e, nil
}

// betterMove returns a move that the changed rules give up, at the cost of more
// than a pawn. The later search may not have looked at one that is strictly rejected.
func betterMove(before, after *coach.Decision) movegen.Move {
	const pawn = 100
	switch {
	case after.Missed != nil:
		return after.Missed.Move
	case before.Move != after.Move && before.Score != nil && after.Score != nil && *before.Score-*after.Score > pawn:
		return before.Move
	}
	return movegen.NoMove
}

func sameControls(a, b *view.Decision) bool {
	return slices.EqualFunc(a.Controls, b.Controls, func(x, y view.Control) bool { return x.Text == y.Text })
}

// judge tells whether a decision follows a lesson, and what stands in the way or could.
func judge(d *coach.Decision, move movegen.Move, verdict teach.Verdict) (learned bool, remark string) {
	san, isCandidate := d.Position.SAN(move), slices.Contains(d.Candidates, move)
	if verdict == teach.Bad {
		switch {
		case d.Move == move && d.Override != nil:
			return false, " The search overrules the rule; a strict one would bind it."
		case isCandidate:
			return d.Move != move && d.DecidedBy != coach.ByChance, fmt.Sprintf(" %s is still a candidate.", san)
		}
		return true, ""
	}

	others := view.List(slices.DeleteFunc(slices.Clone(d.Candidates), func(m movegen.Move) bool { return m == move }), d.Position.SAN)
	if len(others) > 4 {
		others = append(others[:3], fmt.Sprintf("%d more", len(others)-3))
	}
	switch against := d.Against(move); {
	case against != nil:
		remark = fmt.Sprintf(" %s rejects %s, and outranks the new rule.", against.Rule, san)
	case d.Override != nil:
		remark = " The search overrules the rules; a strict rule would bind it."
	case !isCandidate:
		remark = fmt.Sprintf(" %s is no candidate.", san)
	case len(others) > 0:
		remark = fmt.Sprintf(" Beside %s, the rules allow %s.", san, strings.Join(others, ", "))
		if a := d.For(move); a != nil && a.Crown.Strict {
			remark += " More reasons would narrow that."
		}
	}
	return d.Move == move, remark
}
