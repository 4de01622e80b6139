package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/game"
	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/movegen"
)

type plyRequest struct {
	Ply int `json:"ply"`
}

type moveRequest struct {
	Ply  int    `json:"ply"`
	Move string `json:"move"`
}

var errMovedOn = fail(conflict, "the game has moved on meanwhile")

func (s *Server) move(c *call, r struct {
	moveRequest
	Replace bool `json:"replace"`
},
) (any, error) {
	return s.changeGame(c, func(g *savedGame) error {
		if r.Replace && (r.Ply != g.plies() || g.live.Over()) {
			if err := g.cutBack(r.Ply); err != nil {
				return err
			}
		}
		if r.Ply != g.plies() {
			return errMovedOn
		} else if g.live.Over() {
			return game.ErrOver
		}
		move, err := g.live.Board().Position().ParseMove(r.Move)
		if err != nil {
			return err
		}
		return g.play(game.Ply{Turn: player.Turn{Move: move}, Took: g.spent()})
	})
}

func (s *Server) takeBack(c *call, r struct {
	Ply *int `json:"ply"`
},
) (any, error) {
	if r.Ply == nil { // or a slip would wipe the game
		return nil, errors.New("name the ply to go back to")
	}
	return s.changeGame(c, func(g *savedGame) error { return g.cutBack(*r.Ply) })
}

func (s *Server) resign(c *call, r struct {
	Side string `json:"side"`
},
) (any, error) {
	return s.changeGame(c, func(g *savedGame) error {
		if g.live.Over() {
			return game.ErrOver
		}
		for _, side := range []movegen.Colour{movegen.White, movegen.Black} {
			if side.String() == r.Side {
				g.live.Resign(side)
				return nil
			}
		}
		return fmt.Errorf("the side is white or black, not %.20q", r.Side)
	})
}

func (s *Server) pause(c *call, r struct {
	Paused bool `json:"paused"`
},
) (any, error) {
	return s.changeGame(c, func(g *savedGame) error {
		if g.outOfTime() {
			g.live.Flag()
		}
		if g.SpentMS, g.Since = g.spent().Milliseconds(), (time.Time{}); !r.Paused && g.live.Clock().Running() {
			g.Since = time.Now()
		}
		return nil
	})
}

// botMove searches with no lock held, and moves only if the game has stood still.
func (s *Server) botMove(c *call, r plyRequest) (any, error) {
	p, err := s.placeAt(c.PathValue("id"), r.Ply)
	switch {
	case err != nil:
		return nil, err
	case r.Ply != p.game.plies():
		return nil, errMovedOn
	case p.game.live.Over():
		return nil, game.ErrOver
	case p.seat.Player == human:
		return nil, errors.New("it is a person's move")
	}
	ply, t, err := s.choose(c, p)
	fault, forfeits := errors.AsType[*player.Fault](err)
	if err != nil && !forfeits {
		return nil, err
	}

	answer := object{}
	g, err := s.update(p.game.id, func(g *savedGame) error {
		if g.live.Over() || !slices.Equal(g.live.Board().Moves(), p.board.Moves()) {
			return errMovedOn
		} else if forfeits {
			g.live.Forfeit(fault)
			return nil
		}
		if err := g.play(ply); err != nil || t == nil || g.plies() == r.Ply {
			return err
		}
		answer["decision"], g.Explained = t.view, append(g.Explained, r.Ply)
		s.recent.put(p.key(played), t)
		return s.writeJSON(savedDecision{decisionFormat, t.spec.Rules.Digest(), t.view}, gamesFolder, g.id, numberedFile(r.Ply))
	})
	if err != nil {
		return nil, err
	}
	answer["game"] = s.viewGame(g)
	return answer, nil
}

// choose returns the seated player's move and, if that is Pupil, its thought.
func (s *Server) choose(c *call, p *place) (ply game.Ply, t *thought, err error) {
	spec, known := s.players[p.seat.Player]
	if !known {
		return ply, nil, fmt.Errorf("the player %s is no longer in the settings", p.seat.Player)
	}
	if spec.IsBot() {
		if spec.Rules, err = s.rulesAt(p); err != nil {
			return ply, nil, err
		}
		if t, err = s.decide(c.Context(), p, spec, c.stream()); err != nil {
			return ply, nil, err
		}
		d := t.decision
		return game.Ply{Turn: player.Turn{Move: d.Move, Score: d.Score, Depth: d.Depth, Nodes: d.Nodes, Decision: d}, Took: d.Time}, t, nil
	}

	c.stream()
	// An engine lives for one move, so that idle games hold no processes.
	err = s.searching(c.Context(), func(ctx context.Context) error {
		other, err := player.Open(ctx, spec)
		if err == nil {
			defer other.Close()
			err = other.NewGame(ctx, p.game.Seed+uint64(p.ply))
		}
		if err != nil {
			return fail(failed, "%s did not start: %v", spec.Name, err)
		}
		limits, began := s.limits(p, spec, false), time.Now()
		limits.Time = cmp.Or(limits.Time, longestMove)
		ply.Turn, err = other.Move(ctx, p.board, limits)
		ply.Took = time.Since(began)
		return err
	})
	return ply, nil, err
}
