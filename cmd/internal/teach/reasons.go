package teach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/coach"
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

// mainReasons is how many reasons are put forward.
const mainReasons = 6

// Showing is a coach pointing at a move, or for Search at a position.
type Showing struct {
	Game *movegen.Game
	Aim  Aim
	Move movegen.Move
	// Rival is what the bot plays instead of a wanted move, if that is known.
	Rival movegen.Move
}

// Reason is a fact that a rule could rest on.
type Reason struct {
	ID   string
	Text string
	// Ticked reasons together make a rule that does what was shown.
	Ticked bool
	// Main reasons are the few that a coach is likely to mean.
	Main  bool
	Marks coach.Marks

	feature
	moves []movegen.Move // for which it holds
	rank  int
}

// Reasons lists what holds of the move and the position, the most telling first.
// The reasoner itself finds them, so a rule made of them is sure to fire.
func (s Showing) Reasons(ctx context.Context) ([]Reason, error) {
	features, err := s.features()
	if err != nil {
		return nil, err
	}
	var probe strings.Builder
	for _, f := range features {
		sentence := "{M} " + f.says
		if f.role == situation {
			sentence = "Only " + f.says
		}
		probe.WriteString(writeRule(false, f.id, sentence, append(premises(f), "my_move(M)"), "prefer(M, 1)"))
	}
	policy, err := coach.ParsePolicy("reasons", probe.String(), nil)
	if err != nil {
		return nil, err
	}
	d, err := Advice(ctx, policy, coach.Query{Game: s.Game})
	if err != nil {
		return nil, err
	} else if d.Problem != "" {
		return nil, errors.New(d.Problem)
	}

	var reasons []Reason
	for _, f := range features {
		if r, holds := s.reason(f, d); holds {
			reasons = append(reasons, r)
		}
	}
	slices.SortStableFunc(reasons, func(a, b Reason) int { return b.rank - a.rank })
	s.tick(reasons, d.Legal)
	for i := range reasons {
		reasons[i].Main = reasons[i].Ticked || i < mainReasons && reasons[i].rank > 0
	}
	return reasons, nil
}

func (s Showing) features() ([]feature, error) {
	pos := s.Game.Position()
	switch {
	case s.Aim == Search:
		return slices.Concat(situations, particulars(pos, movegen.NoMove)), nil
	case s.Aim != Play && s.Aim != Avoid:
		return nil, fmt.Errorf("no aim %.40q; there are play, avoid and search", s.Aim)
	case !pos.IsLegal(s.Move):
		return nil, movegen.ErrIllegalMove
	}
	return slices.Concat(merits, faults, particulars(pos, s.Move), situations), nil
}

func (s Showing) reason(f feature, probed *coach.Decision) (r Reason, holds bool) {
	r = Reason{ID: f.id, feature: f, rank: f.weight}
	for _, p := range probed.Preferences {
		if p.Argument.Rule != f.id {
			continue
		}
		r.moves = append(r.moves, p.Move)
		if !holds && (p.Move == s.Move || s.Aim == Search) {
			holds, r.Text, r.Marks = true, p.Argument.Text, coach.MarksOf(s.Game, p.Argument)
		}
	}
	if f.role == situation {
		r.Text, r.Marks.Moves = "Only "+f.says, nil
		if s.Aim != Search {
			r.rank /= 5 // a rule about a move starts from the move
		}
		return r, holds
	}
	// A reason tells more the fewer moves share it, and little if the bot's own does.
	r.rank += 20 - 40*len(r.moves)/len(probed.Legal)
	if s.Aim == Play && s.Rival != s.Move && slices.Contains(r.moves, s.Rival) {
		r.rank -= 25
	}
	if s.opposes(r) {
		r.rank -= 70
	}
	return r, holds
}

// opposes reports whether a reason speaks against what the coach wants.
func (s Showing) opposes(r Reason) bool {
	return s.Aim == Play && r.role == fault || s.Aim == Avoid && r.role == merit
}

// tick chooses the best reason, and the next best until they single the move out.
func (s Showing) tick(reasons []Reason, legal []movegen.Move) {
	if s.Aim == Search {
		reasons[0].Ticked = true
		return
	}
	var chosen []*Reason
	fits := legal
	for _, r := range s.preferred(reasons) {
		// A fault is one in any move that has it, as long as that leaves most moves.
		if len(chosen) > 0 && (len(fits) == 1 && !onlyMoves(chosen) || chosen[0].role == fault && 3*len(fits) <= len(legal)) {
			break
		}
		if narrower := common(fits, r.moves); len(chosen) == 0 || len(narrower) < len(fits) || onlyMoves(chosen) {
			r.Ticked, fits, chosen = true, narrower, append(chosen, r)
		}
	}
	for _, r := range chosen[1:] {
		if r.role != plain { // later choices may have made it needless
			r.Ticked = false
			r.Ticked = len(fitting(reasons, legal)) > len(fits)
		}
	}

	var guards []string
	if s.Aim == Play {
		guards = []string{safeID, calmID}
	} else if chosen[0].weight < blunderWeight {
		guards = []string{quietID, calmID}
	}
	if slices.ContainsFunc(chosen, func(r *Reason) bool { return r.names(squarePrefix) }) {
		guards = append(guards, phaseIDs...) // a square is seldom right, or wrong, all game long
	}
	for i, r := range reasons {
		reasons[i].Ticked = r.Ticked || slices.Contains(guards, r.id)
	}
}

// preferred returns the reasons worth ticking: ideas first, then the piece and its squares.
func (s Showing) preferred(reasons []Reason) []*Reason {
	var ideas, details []*Reason
	for i := range reasons {
		switch r := &reasons[i]; {
		case r.role == plain:
			details = append(details, r)
		case r.role != situation && !s.opposes(*r) && !r.isGuard():
			ideas = append(ideas, r)
		}
	}
	slices.SortStableFunc(details, func(a, b *Reason) int { return b.weight - a.weight })
	return append(ideas, details...)
}

// onlyMoves reports whether the reasons say no more than which kind of man moves.
// That is no rule, even where it happens to leave one move.
func onlyMoves(chosen []*Reason) bool {
	return len(chosen) == 1 && chosen[0].names(piecePrefix)
}

// fitting returns the moves for which every ticked reason holds.
func fitting(reasons []Reason, moves []movegen.Move) []movegen.Move {
	for _, r := range reasons {
		if r.Ticked {
			moves = common(moves, r.moves)
		}
	}
	return moves
}

func common(a, b []movegen.Move) []movegen.Move {
	return slices.DeleteFunc(slices.Clone(a), func(m movegen.Move) bool { return !slices.Contains(b, m) })
}
