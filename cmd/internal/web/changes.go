package web

import (
	"context"
	"errors"
	"fmt"

	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

const nextGame = "next_game"

type changeRequest struct {
	teach.Edit
	Game   string         `json:"game,omitempty"`
	Ply    *int           `json:"ply,omitempty"`
	When   string         `json:"when,omitempty"`
	Lesson *lessonRequest `json:"lesson,omitempty"`
}

type lessonRequest struct {
	Verdict teach.Verdict `json:"verdict"`
	Move    string        `json:"move"`
}

// proposal is a change worked out.
type proposal struct {
	*teach.Plan
	source teach.Source
	place  *place       // nil outside a game
	move   movegen.Move // the lesson's, if there is one
}

func (s *Server) propose(name string, r changeRequest) (p proposal, err error) {
	if r.When != "" && r.When != "now" && r.When != nextGame {
		return p, fmt.Errorf("when is now or %s, not %.40q", nextGame, r.When)
	}
	if r.Lesson != nil && (r.Game == "" || r.Ply == nil || r.Action == teach.Undo) {
		return p, errors.New("a lesson needs its game and ply, and a change that is no undo")
	}
	if r.Game != "" {
		if r.Ply == nil {
			g, err := s.load(r.Game)
			if err != nil {
				return p, err
			}
			r.Ply = new(g.plies())
		}
		if p.place, err = s.placeAt(r.Game, *r.Ply); err != nil {
			return p, err
		}
	}
	if r.Lesson != nil {
		if p.move, err = p.place.board.Position().ParseMove(r.Lesson.Move); err != nil {
			return p, err
		}
	}
	if p.source, err = s.folder.source(name); err != nil {
		return p, err
	}
	p.Plan, err = p.source.Plan(r.Edit)
	return p, err
}

func (s *Server) change(c *call, r changeRequest) (any, error) {
	return s.apply(c.Context(), c.PathValue("name"), r)
}

// apply saves a change to a policy, with its place in the history.
func (s *Server) apply(ctx context.Context, name string, r changeRequest) (*changed, error) {
	defer s.policyLocks.lock(name)()
	p, err := s.propose(name, r)
	if err != nil {
		return nil, err
	}
	var lesson *teach.Lesson
	if r.Lesson != nil {
		occasion := teach.Occasion{Move: p.move, Verdict: r.Lesson.Verdict, Policy: p.After.Policy}
		if lesson, err = s.newLesson(ctx, p.place, occasion); err != nil {
			return nil, err
		}
	}
	owned, err := p.source.Apply(p.Plan, lesson)
	if err != nil {
		return nil, err
	}
	return s.afterCoaching(name, owned, r.Game, func(g *savedGame, name string) {
		if _, pinned := g.Pinned[name]; r.When != nextGame {
			delete(g.Pinned, name)
		} else if !pinned && p.Before.Policy != nil {
			g.Pinned[name] = p.Before.Text
		}
	})
}

// changed is the answer to coaching.
type changed struct {
	Policy object    `json:"policy"`
	Game   *gameView `json:"game,omitempty"`
	// name is the policy's: that of the copy, if one was made.
	name string
}

// afterCoaching moves a game's seats to the copy, if one was made, and answers.
func (s *Server) afterCoaching(name string, owned teach.Source, id string, adjust func(g *savedGame, name string)) (_ *changed, err error) {
	newName := name
	if _, err := coach.FindBuiltIn(name); err == nil {
		newName = policyName(owned.Name)
	}
	answer := &changed{name: newName}
	if id != "" {
		g, err := s.update(id, func(g *savedGame) error {
			for side := range g.Seats {
				if g.Seats[side].Policy == name {
					g.Seats[side].Policy = newName
				}
			}
			if g.Pinned == nil {
				g.Pinned = map[string]string{}
			}
			adjust(g, newName)
			return nil
		})
		if err != nil {
			return nil, err
		}
		answer.Game = s.viewGame(g)
	}
	answer.Policy, err = s.viewPolicy(newName)
	return answer, err
}

func (s *Server) newLesson(ctx context.Context, p *place, o teach.Occasion) (lesson *teach.Lesson, err error) {
	spec := s.pupilAt(p, o.Policy)
	limits := s.limits(p, spec, true).Within(spec)
	o.Game, o.Mode, o.Depth, o.Nodes = p.board, coach.Mode(spec.Mode), limits.Depth, uint64(limits.Nodes)
	err = s.searching(ctx, func(ctx context.Context) (err error) {
		lesson, err = teach.NewLesson(ctx, o)
		return err
	})
	return lesson, err
}

func (s *Server) approve(c *call, r moveRequest) (any, error) {
	p, move, err := s.moveAt(c.PathValue("id"), r)
	if err != nil {
		return nil, err
	}
	source, v, err := s.readPolicy(p.seat.Policy)
	if err != nil {
		return nil, err
	} else if v.Policy == nil {
		return nil, v.Err()
	}
	occasion := teach.Occasion{Move: move, Verdict: teach.Approved, Policy: v.Policy}
	if saved, _ := s.decisionAt(p.game, p.ply); saved != nil && s.coachable(p.seat.Player) { // without it, the lesson is tried
		occasion.Played = saved.Digest == v.Policy.Digest() && saved.Decision.Move.UCI == p.board.Position().UCI(move)
	}
	if t := s.recent.get(p.key(p.seat.Policy + " " + v.Policy.Digest())); t != nil && t.decision.Move == move {
		occasion.Played = true
	}
	lesson, err := s.newLesson(c.Context(), p, occasion)
	if err != nil {
		return nil, err
	}
	owned, err := source.Keep(lesson)
	if err != nil {
		return nil, err
	}
	return s.afterCoaching(p.seat.Policy, owned, p.game.id, func(*savedGame, string) {})
}
