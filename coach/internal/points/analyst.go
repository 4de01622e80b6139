package points

import (
	"context"
	"slices"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
	"github.com/pupil-chess/pupil/search/nnue"
	"github.com/pupil-chess/pupil/search/syzygy"
)

const (
	// DefaultNodes is the look at a position that decides whether a move is an error.
	DefaultNodes = 30_000
	// A move that seems to lose suspectLoss of the chances gets closerLook times the nodes.
	suspectLoss = 4.0
	closerLook  = 4
	// deepLook times the nodes go to a line of checks or captures that proves nothing, which often hides a win.
	deepLook = 16

	// lineNodes is the least search that a move's own line comes from: a shorter one misses the best defence.
	lineNodes = 2 * DefaultNodes

	// probeNodes is the search behind a test, and glanceNodes one that carries a line on.
	probeNodes  = 8000
	glanceNodes = 3000
	hashMB      = 2

	// pointless is the loss, in centipawns, at which a move gets no points even if the game stays won or lost.
	pointless = 90
)

// An Analyst explains moves, one at a time. The same question always gets the same answer.
type Analyst struct {
	searcher *search.Searcher
	tables   *syzygy.Tables
}

// NewAnalyst returns an Analyst that searches with a network and tables. Without them it has the built-in network.
func NewAnalyst(network *nnue.Network, tables *syzygy.Tables) *Analyst {
	return &Analyst{search.New(search.Options{HashMB: hashMB, Network: network, Tables: tables}), tables}
}

// A Question asks what a legal move is for.
type Question struct {
	// Game ends in the position before the move. Explain does not change it.
	Game *movegen.Game
	Move movegen.Move
	// Played and Best are the lines of that move and of the best one, if the caller has searched both.
	Played, Best search.Variant
	// Nodes is the size of that search.
	Nodes uint64
	// Limits bound the search for them otherwise. Without any it takes DefaultNodes.
	Limits search.Limits
	// OnlyMarked leaves out the points of a move that earns no mark.
	OnlyMarked bool
	// Blame asks for the reason in place of the points, however little the move loses.
	Blame bool
}

// An Explanation has a move's points or, if the move is an error, the reason. It may have neither.
type Explanation struct {
	// Played and Best are scored for the mover. Their lines are as long as the reason needs.
	Played, Best search.Variant
	Judgement    Judgement
	// Mark is "!" for an only move, "!!" for a sound sacrifice, or the Judgement's glyph.
	Mark   string
	Points []Point
	Reason *Reason
	// Depth and Nodes are those of the search for Played and Best, if one was made.
	Depth int
	Nodes uint64
}

// Explain answers a question. If ctx ends first, the answer has what was proved by then.
func (a *Analyst) Explain(ctx context.Context, q Question) *Explanation {
	a.searcher.Clear()
	p := &prober{searcher: a.searcher, tables: a.tables, ctx: ctx}
	if len(q.Played.Line) == 0 || len(q.Best.Line) == 0 {
		q.Played, q.Best = p.assess(q)
		q.Nodes = p.nodes
	}
	if Judge(q.Best.Score, q.Played.Score).IsError() || q.Played.Score == 0 && q.Best.Score > 0 {
		q.Played = p.confirmDraw(q.Game, q.Played)
	}
	e := p.explain(q)
	if e.isObscure(q.Game.Position()) {
		if q.Played = p.probe(q.Game, deepLook*DefaultNodes, q.Move); ctx.Err() == nil {
			return p.explain(q)
		}
	}
	return e
}

// isObscure reports whether a move loses much to a forcing reply, and its line does not show how.
func (e *Explanation) isObscure(pos *movegen.Position) bool {
	if e.Judgement != Blunder || e.Best.Score-e.Played.Score < 2*pawn || e.Reason != nil && e.Reason.IsTactical() {
		return false
	}
	l := newLine(movegen.NewGame(*pos), e.Played.Score, e.Played.Line)
	return l.has(1) && (l.checks(1) || l.forcing(1) && !l.takenBack(0))
}

// explain answers a question that has both lines.
func (p *prober) explain(q Question) *Explanation {
	if q.Played.Score >= q.Best.Score || q.Best.Move == q.Move {
		q.Best = q.Played
	}
	e := &Explanation{Played: q.Played, Best: q.Best, Judgement: Judge(q.Best.Score, q.Played.Score), Points: []Point{}, Depth: p.depth, Nodes: p.nodes}
	if e.Mark = e.Judgement.Glyph(); q.Best.Move == q.Move {
		e.Judgement = Best
	}
	own := p.inquire(q.Game, q.Played)
	if e.Judgement.IsError() || q.Blame && q.Best.Move != q.Move || q.Best.Score-q.Played.Score >= pointless && !decided(q.Best.Score, q.Played.Score) {
		f := &fault{better: p.inquire(q.Game, q.Best), worse: own}
		if reason := f.reason(); p.ctx.Err() == nil {
			e.Reason = reason
		}
		e.Best.Line, e.Played.Line = f.better.main().shown(f.betterProof), f.worse.main().shown(f.worseProof+1)
		return e
	}
	if e.Mark = own.mark(); p.ctx.Err() != nil {
		e.Mark = ""
	}
	if e.Mark != "" || !q.OnlyMarked {
		if q.Nodes < lineNodes && mateIn(q.Played.Score) == 0 && own.isSharp() {
			own = p.inquire(q.Game, p.probe(q.Game, lineNodes, q.Move))
		}
		for _, c := range own.claims() {
			e.Points = append(e.Points, c.point())
		}
	}
	return e
}

// A prober makes the searches of one question.
type prober struct {
	searcher *search.Searcher
	tables   *syzygy.Tables
	ctx      context.Context
	// depth and nodes are those of compare.
	depth int
	nodes uint64
}

// probe returns the best of some moves, or of all. The game must have a legal move.
func (p *prober) probe(game *movegen.Game, nodes uint64, moves ...movegen.Move) search.Variant {
	return p.searcher.Search(p.ctx, game, search.Limits{Nodes: nodes, Moves: moves}).Variants[0]
}

// Compare searches for the best of limits.Moves, or of all, and then a given move alike.
func (a *Analyst) Compare(ctx context.Context, game *movegen.Game, m movegen.Move, limits search.Limits) (played, best search.Variant) {
	a.searcher.Clear()
	return (&prober{searcher: a.searcher, ctx: ctx}).compare(game, m, limits)
}

func (p *prober) compare(game *movegen.Game, m movegen.Move, limits search.Limits) (played, best search.Variant) {
	result := p.searcher.Search(p.ctx, game, limits)
	if best = result.Variants[0]; best.Move != m {
		p.nodes += result.Nodes
		limits.Moves = []movegen.Move{m}
		result = p.searcher.Search(p.ctx, game, limits)
	}
	p.depth, p.nodes = result.Depth, p.nodes+result.Nodes
	return result.Variants[0], best
}

// assess compares the move with the best, and looks closer if they differ much.
func (p *prober) assess(q Question) (played, best search.Variant) {
	limits := q.Limits
	if limits.Depth == 0 && limits.Nodes == 0 && limits.Time == 0 {
		limits.Nodes = DefaultNodes
	}
	limits.Time /= 2
	played, best = p.compare(q.Game, q.Move, limits)
	if limits.Nodes > 0 && limits.Time == 0 && (Chances(best.Score)-Chances(played.Score) >= suspectLoss || best.Score-played.Score >= pointless) {
		limits.Nodes *= closerLook
		return p.compare(q.Game, q.Move, limits)
	}
	return played, best
}

// confirmDraw looks much deeper at a line that is level although the opponent keeps checking, or dead level after an exchange of checks.
func (p *prober) confirmDraw(game *movegen.Game, v search.Variant) search.Variant {
	if max(v.Score, -v.Score) > pawn/2 {
		return v
	}
	if l := p.playOut(game, v, usualLine); l.has(5) && l.checks(1) && (l.checks(3) && l.checks(5) || v.Score == 0 && (l.checks(3) || l.checks(4))) {
		return p.probe(game, deepLook*DefaultNodes, v.Move)
	}
	return v
}

// playOut lays out a line of at least so many plies, until the captures stop, and up to the mate that its score promises.
// The end of a searched line is seen only a ply or two deep, so it is searched again.
func (p *prober) playOut(game *movegen.Game, v search.Variant, plies int) *line {
	moves, isMate := v.Score.Mate()
	trusted := len(p.untilTables(game, v.Line[:min(len(v.Line), max(2, min(len(v.Line)-soon, usualLine)))]))
	if isMate {
		trusted, plies = len(v.Line), max(plies, min(2*max(moves, -moves), longestMate))
	}
	l := newLine(game, v.Score, v.Line[:trusted])
	most := plies
	if plies >= shortLine {
		most += usualLine
	}
	p.playOn(l, glanceNodes, plies, most)
	return l
}

// playOn extends a line to the least plies, and on until it is quiet or has the most, with a search at every turn.
func (p *prober) playOn(l *line, nodes uint64, least, most int) {
	for ply := len(l.moves); (ply < least || ply < most && !l.quiet(ply)) && !l.over() && p.ctx.Err() == nil; ply = len(l.moves) {
		next := p.probe(l.end, nodes).Line
		l.extend(p.untilTables(l.end, next[:min(len(next), atOnce)]))
	}
}

// stands gives a second opinion on a gain of one pawn, which often comes back in a line's shallow end.
func (p *prober) stands(c *claim, owed int) bool {
	if !c.takesOnePawn() {
		return true
	}
	l := newLine(c.line.game(0), c.line.score, c.line.moves[:1])
	p.playOn(l, probeNodes, horizon-atOnce, horizon+soon)
	return l.mates() || l.gain(len(l.moves)) > owed
}

// bestLine searches a position, among some moves or all, and plays the line out.
func (p *prober) bestLine(game *movegen.Game, plies int, moves ...movegen.Move) *line {
	return p.playOut(game, p.probe(game, probeNodes, moves...), plies)
}

// otherMoves returns the legal moves but one.
func otherMoves(pos *movegen.Position, m movegen.Move) []movegen.Move {
	return slices.DeleteFunc(pos.LegalMoves(), func(o movegen.Move) bool { return o == m })
}
