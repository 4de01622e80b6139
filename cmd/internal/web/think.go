package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/game"
	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// longestMove leaves time within longestSearch to give the answer.
const longestMove = longestSearch - 5*time.Second

// place is a position of a game, and the seat whose move it is.
type place struct {
	game  *savedGame
	ply   int
	board *movegen.Game
	seat  seat
}

func (s *Server) placeAt(id string, ply int) (*place, error) {
	g, err := s.load(id)
	if err != nil {
		return nil, err
	}
	if err := g.checkPly(ply); err != nil {
		return nil, err
	}
	board := g.boardAt(ply)
	return &place{g, ply, board, g.Seats[board.Position().Side()]}, nil
}

// rulesAt returns the policy as the game has it.
func (s *Server) rulesAt(p *place) (*coach.Policy, error) {
	source, err := s.folder.source(p.seat.Policy)
	if err != nil {
		return nil, err
	}
	if text, pinned := p.game.Pinned[p.seat.Policy]; pinned {
		return coach.ParsePolicy(source.Name, text, source.Resolve)
	}
	return coach.LoadPolicy(source.Name, source.Resolve)
}

// pupilAt returns the bot that follows some rules at a place: the one seated
// there if it can be coached, and otherwise a person's adviser.
func (s *Server) pupilAt(p *place, rules *coach.Policy) player.Spec {
	spec := s.players[human]
	if s.coachable(p.seat.Player) {
		spec = s.players[p.seat.Player]
	}
	spec.Rules = rules
	return spec
}

// limits are the game's. Where nobody sets one, not even the rules, it is the queue's.
func (s *Server) limits(p *place, spec player.Spec, rulesLimit bool) player.Limits {
	own, clock := p.game.Limits, p.game.live.Clock()
	if p.ply < p.game.plies() {
		clock = p.game.live.Plies()[p.ply].Clock
	}
	l := player.Limits{Depth: own.Depth, Nodes: own.Nodes, Time: min(time.Duration(own.TimeMS)*time.Millisecond, longestMove)}
	if p.seat.Player != human { // advice must not take a share of the student's clock
		l.Clock = clock.For(p.board.Position().Side())
	}
	if own == (moveLimits{}) && l.Clock == nil && spec.Depth == 0 && spec.Nodes == 0 && spec.Time == 0 && !rulesLimit {
		l.Time = s.searches.fairTime()
	}
	return l
}

// thought is a decision with what it takes to question it.
type thought struct {
	spec     player.Spec
	query    coach.Query
	decision *coach.Decision
	view     *view.Decision
	asking   sync.Mutex // WhyNot may complete the decision's arguments
}

// decide has a bot think at a place. If the client leaves, there is no decision.
func (s *Server) decide(ctx context.Context, p *place, spec player.Spec, report func(any)) (*thought, error) {
	pos := p.board.Position()
	if !pos.HasMoves() {
		return nil, game.ErrOver
	}
	bot, err := player.NewBot(spec, p.game.Seed)
	if err != nil {
		return nil, err
	}
	t := &thought{spec: spec}
	err = s.searching(ctx, func(ctx context.Context) error {
		limited, err := limitsItself(ctx, spec, p.board)
		if err != nil {
			return err
		}
		t.query = bot.Query(p.board, s.limits(p, spec, limited))
		t.query.PlayOn = true
		query := t.query
		query.Progress = progressTo(report, pos)
		// As the query's Time, rules would read the ceiling as time to be used.
		capped, cancel := context.WithTimeout(ctx, longestMove)
		defer cancel()
		t.decision, err = bot.Coach.Decide(capped, query)
		return cmp.Or(err, ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	t.view = view.NewDecision(p.board, t.decision, p.seat.Policy)
	return t, nil
}

// limitsItself reports whether the rules say how long to think here. A default
// time would then undo a habit such as "look deeper". Rules that only keep to
// the time that they are given do not.
func limitsItself(ctx context.Context, spec player.Spec, board *movegen.Game) (bool, error) {
	if spec.Mode != hybrid {
		return false, nil
	}
	advice, err := teach.Advice(ctx, spec.Rules, coach.Query{Game: board, Time: usualTime})
	if err != nil {
		return false, err
	}
	if limit, set := advice.Controls[coach.SearchTime]; set {
		return int64(limit.Value) != usualTime.Milliseconds(), nil
	}
	return advice.Controls[coach.SearchDepth].Rule != "" || advice.Controls[coach.SearchNodes].Rule != "", nil
}

func progressTo(report func(any), pos *movegen.Position) func(search.Result) {
	if report == nil {
		return nil
	}
	var last time.Time
	return func(r search.Result) {
		if time.Since(last) < 40*time.Millisecond { // the first iterations come faster than a screen is drawn
			return
		}
		last = time.Now()
		variants := view.List(r.Variants, func(v search.Variant) view.Variant { return view.NewVariant(pos, v) })
		report(object{"depth": r.Depth, "nodes": r.Nodes, "variants": variants})
	}
}

// opinion returns what some rules play at a place. It is searched once and
// remembered, so that the questions that follow are about the move that was shown.
func (s *Server) opinion(ctx context.Context, p *place, rules *coach.Policy, report func(any)) (*thought, error) {
	if t := s.recent.get(p.key(played)); t != nil && slices.Contains(p.game.Explained, p.ply) &&
		s.coachable(p.seat.Player) && t.spec.Rules.Digest() == rules.Digest() {
		return t, nil
	}
	key := p.key(p.seat.Policy + " " + rules.Digest())
	if t := s.recent.get(key); t != nil {
		return t, nil
	}
	t, err := s.decide(ctx, p, s.pupilAt(p, rules), report)
	if err == nil {
		s.recent.put(key, t)
	}
	return t, err
}

func (s *Server) think(c *call, r plyRequest) (any, error) {
	p, err := s.placeAt(c.PathValue("id"), r.Ply)
	if err != nil {
		return nil, err
	}
	rules, err := s.rulesAt(p)
	if err != nil {
		return nil, err
	}
	t, err := s.opinion(c.Context(), p, rules, c.stream())
	if err != nil {
		return nil, err
	}
	return t.view, nil
}

// inQuestion returns the thought behind the move played at a place or, if there
// is none in memory, the present opinion. caveat owns up to a difference.
func (s *Server) inQuestion(ctx context.Context, p *place) (t *thought, caveat string, err error) {
	saved, err := s.decisionAt(p.game, p.ply)
	if err != nil {
		return nil, "", err
	}
	if t = s.recent.get(p.key(played)); t != nil && saved != nil {
		return t, "", nil
	}
	rules, err := s.rulesAt(p)
	if err != nil {
		return nil, "", err
	}
	switch t, err = s.opinion(ctx, p, rules, nil); {
	case err != nil || saved == nil:
	case saved.Digest != rules.Digest():
		caveat = fmt.Sprintf("The rules have changed since this move. They now play %s.\n", t.view.Move.SAN)
	case saved.Decision.Move != t.view.Move:
		caveat = fmt.Sprintf("This is about a new search, which plays %s.\n", t.view.Move.SAN)
	}
	return t, caveat, err
}

func (s *Server) whyNot(c *call, r moveRequest) (any, error) {
	p, move, err := s.moveAt(c.PathValue("id"), r)
	if err != nil {
		return nil, err
	}
	t, caveat, err := s.inQuestion(c.Context(), p)
	if err != nil {
		return nil, err
	}
	bot, err := player.NewBot(t.spec, p.game.Seed)
	if err != nil {
		return nil, err
	}
	answer := object{"move": view.NewMove(p.board.Position(), move)}
	return answer, s.searching(c.Context(), func(ctx context.Context) error {
		t.asking.Lock()
		defer t.asking.Unlock()
		o, err := bot.Coach.WhyNot(ctx, t.query, t.decision, move)
		if err != nil {
			return err
		}
		answer["reason"], answer["text"], answer["fresh"] = o.Reason, caveat+o.Text, o.Fresh
		if o.Argument != nil {
			answer["argument"] = view.NewArgument(p.board, o.Argument)
		}
		return ctx.Err()
	})
}

func (s *Server) moveAt(id string, r moveRequest) (*place, movegen.Move, error) {
	p, err := s.placeAt(id, r.Ply)
	if err != nil {
		return nil, movegen.NoMove, err
	}
	move, err := p.board.Position().ParseMove(r.Move)
	return p, move, err
}
