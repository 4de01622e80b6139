package teach

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/movegen"
)

// Aim is what a coach wants of a Showing.
type Aim string

// The aims.
const (
	Play   Aim = "play"   // the move is wanted
	Avoid  Aim = "avoid"  // the move is bad
	Search Aim = "search" // a habit for positions like this one
)

// Showing is a coach pointing at a move, or for Search at a position.
type Showing struct {
	Game *movegen.Game
	Aim  Aim
	Move movegen.Move
	// Rival is what the bot plays instead of a wanted move, if that is known.
	Rival movegen.Move

	plan     *feature         // what Move is the first step of
	leaving  movegen.Bitboard // the squares that the plan's steps start from
	kept     *feature         // the body of a rule that is being narrowed
	findings []finding        // set by Tutor.examine
}

// Verdict returns that of the lesson which a showing of a move gives.
func (s Showing) Verdict() Verdict {
	if s.Aim == Avoid {
		return Bad
	}
	return Wanted
}

// mostSteps is far more than any plan has.
const mostSteps = 12

// A Course is a plan as far as it has been shown.
type Course struct {
	// Steps are in SAN. A piece that is sent to its goal has one.
	Steps []string
	// Next is where a further step would be made, or nil if none can be.
	Next *movegen.Position
}

// ShowPlan takes moves of one side, with the opponent passing, and makes Move the
// first. A single one that takes several moves, such as b1d5, sends that piece to its goal.
func (s *Showing) ShowPlan(ctx context.Context, moves []string) (c Course, err error) {
	if len(moves) > mostSteps {
		return c, fmt.Errorf("a plan has at most %d steps", mostSteps)
	}
	pos := *s.Game.Position()
	for i, text := range moves {
		if i > 0 && c.Next == nil {
			return c, fmt.Errorf("%s gives check, so the plan can't go on without the reply", c.Steps[i-1])
		}
		move, err := pos.ParseMove(text)
		if err != nil && len(moves) == 1 && len(text) == len("b1d5") {
			from, isFrom := movegen.ParseSquare(text[:2])
			if goal, isGoal := movegen.ParseSquare(text[2:]); isFrom && isGoal {
				return s.showGoal(ctx, from, goal)
			}
		}
		if err != nil {
			return c, err
		}
		if i == 0 {
			s.Move = move
		}
		c.Steps, s.leaving = append(c.Steps, bareSAN(&pos, move)), s.leaving|move.From().Bit()
		if pos.Make(move); pos.InCheck() {
			c.Next = nil
		} else {
			pos.Pass()
			c.Next = &pos
		}
	}
	if len(moves) > 1 {
		s.plan = new(stepsFeature(s.Game.Position().Side(), c.Steps))
	}
	return c, nil
}

// planWeight is that of a plan which the search has seen. One that the coach has shown comes before all.
const planWeight = 60

func stepsFeature(side movegen.Colour, steps []string) feature {
	words := strings.Join(steps, " ")
	return feature{identifier("Plan " + words), merit, planWeight, "is a step of the plan " + strings.Join(steps, ", "),
		fmt.Sprintf("plays_as(%v) & plan_step(M, %s)", side, argue.Quote(mirrored(words, side)))}
}

func goalFeature(pos *movegen.Position, from, goal movegen.Square) feature {
	kind := pos.PieceAt(from).Kind()
	return feature{identifier(fmt.Sprintf("%v to %v", kind, goal)), merit, planWeight, "",
		fmt.Sprintf("plays_as(%v) & heads_for(M, %v) & moves(M, %v)", pos.Side(), goal, kind)}.worded()
}

// mirrored writes moves of either side as White's.
func mirrored(san string, side movegen.Colour) string {
	return strings.Map(func(r rune) rune {
		if side == movegen.Black && '1' <= r && r <= '8' {
			return '1' + '8' - r
		}
		return r
	}, san)
}

func (s *Showing) showGoal(ctx context.Context, from, goal movegen.Square) (c Course, err error) {
	pos := s.Game.Position()
	if !pos.Occupied().Has(from) || pos.PieceAt(from).Colour() != pos.Side() {
		return c, fmt.Errorf("the bot has nothing on %v", from)
	}
	kind, plan := pos.PieceAt(from).Kind(), goalFeature(pos, from, goal)
	d, err := probe(ctx, s.Game, []feature{plan})
	if err != nil {
		return c, err
	}
	for _, p := range d.Preferences {
		if p.Move.From() == from {
			s.Move, s.plan, s.leaving = p.Move, &plan, from.Bit()
			return Course{Steps: []string{fmt.Sprintf("%s to %v", prose.Capital(kind.String()), goal)}}, nil
		}
	}
	return c, fmt.Errorf("the %v on %v has no safe route to %v", kind, from, goal)
}

func (s Showing) features() ([]feature, error) {
	pos := s.Game.Position()
	switch {
	case s.Aim == Search:
		all := slices.Concat(situations, further, particulars(pos, movegen.NoMove, 0))
		return slices.DeleteFunc(all, func(f feature) bool { return f.role != situation }), nil
	case s.Aim != Play && s.Aim != Avoid:
		return nil, fmt.Errorf("no aim %.40q; there are play, avoid and search", s.Aim)
	case !pos.IsLegal(s.Move):
		return nil, movegen.ErrIllegalMove
	}
	all := slices.Concat(merits, faults, situations, further, particulars(pos, s.Move, s.leaving|s.Move.From().Bit()))
	for _, f := range []*feature{s.plan, s.kept} {
		if f != nil {
			all = append(all, *f)
		}
	}
	for _, f := range s.findings {
		if f.own != nil && !slices.Contains(all, *f.own) {
			all = append(all, *f.own)
		}
	}
	for i, f := range all {
		all[i] = f.worded()
	}
	return all, nil
}
