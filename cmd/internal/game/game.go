// Package game keeps a game as it is played: the moves with their explanations,
// the clock and the result. It is saved as PGN or JSON. Who makes the moves is
// the caller's business.
package game

import (
	"errors"
	"fmt"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/movegen"
)

// timeForfeit is the Termination of a game that was lost on time.
const timeForfeit = "time forfeit"

// ErrOver is returned for a move in a finished game.
var ErrOver = errors.New("the game is over")

// Game is a game in progress, or finished.
type Game struct {
	White, Black string
	Date         time.Time // zero if unknown
	// Comments stand before the first move.
	Comments []string

	start  movegen.Position
	board  *movegen.Game
	plies  []Ply
	clock  Clock
	ending Ending // set for an end off the board, and for a result that was given
}

// Ply is one move of a game.
type Ply struct {
	player.Turn
	Took time.Duration
	// SetUp marks a move that was given rather than played, and not clocked.
	SetUp bool
	// Clock is the clock before the move.
	Clock Clock
	Annotations
}

// Ending is how a game ended. The zero value is a game that goes on.
type Ending struct {
	Result movegen.Result
	// Reason is in plain words, such as "checkmate" or "White resigns".
	Reason string
	// Termination is the value of PGN's tag of that name; empty for a normal end.
	Termination string
}

// New starts a game from the end of an opening, whose moves it keeps.
func New(opening *movegen.Game, control TimeControl) *Game {
	g := &Game{start: *opening.Start(), board: opening.Clone(), clock: NewClock(control)}
	for _, move := range opening.Moves() {
		g.plies = append(g.plies, Ply{Turn: player.Turn{Move: move}, SetUp: true, Clock: g.clock})
	}
	return g
}

// Board returns the moves and positions, from the last null move if there is one. The caller must not change it.
func (g *Game) Board() *movegen.Game { return g.board }

// Side returns the side to move.
func (g *Game) Side() movegen.Colour { return g.board.Position().Side() }

// Plies returns the moves so far. The caller must not change them.
func (g *Game) Plies() []Ply { return g.plies }

// Clock returns the clock as it stood after the last move.
func (g *Game) Clock() Clock { return g.clock }

// Play makes a move that took so long. If that is more than the mover had, the
// game ends on time instead.
func (g *Game) Play(turn player.Turn, took time.Duration) error {
	if g.Over() {
		return ErrOver
	}
	clock := g.clock
	if !clock.Spend(g.Side(), took) {
		g.Flag()
		return nil
	}
	if err := g.board.Play(turn.Move); err != nil {
		return err
	}
	g.plies = append(g.plies, Ply{Turn: turn, Took: took, Clock: g.clock})
	g.clock = clock
	return nil
}

// Undo takes back the last move with its time, and reopens a finished game. It
// reports whether there was a move.
func (g *Game) Undo() bool {
	if !g.board.Undo() {
		return false
	}
	last := len(g.plies) - 1
	g.clock, g.plies, g.ending = g.plies[last].Clock, g.plies[:last], Ending{}
	return true
}

// End finishes the game off the board, unless it is over.
func (g *Game) End(ending Ending) {
	if !g.Over() {
		g.ending = ending
	}
}

// Resign ends the game as a loss for a side.
func (g *Game) Resign(side movegen.Colour) {
	g.End(Ending{Result: movegen.WinFor(side.Other()), Reason: Title(side) + " resigns"})
}

// Forfeit ends the game as a loss for the side to move, whose engine failed.
func (g *Game) Forfeit(fault *player.Fault) {
	g.End(Ending{movegen.WinFor(g.Side().Other()), fault.Error(), "rules infraction"})
}

// Flag ends the game because the side to move is out of time. That is a draw if
// the other side could never mate.
func (g *Game) Flag() {
	side := g.Side()
	ending := Ending{movegen.WinFor(side.Other()), Title(side) + " ran out of time", timeForfeit}
	if !g.board.Position().HasMatingMaterial(side.Other()) {
		ending.Result = movegen.Draw
		ending.Reason += fmt.Sprintf(", but %s cannot mate", Title(side.Other()))
	}
	g.End(ending)
}

// Ending returns how the game ended. A draw that can be claimed counts as claimed.
func (g *Game) Ending() Ending {
	if outcome := g.board.Outcome(); outcome.Over() && (g.ending.Result == movegen.Unfinished || g.ending.Result == outcome.Result) {
		return Ending{Result: outcome.Result, Reason: outcome.Termination.String()}
	}
	return g.ending
}

// EndedOffBoard reports whether the game is over although the position is not.
func (g *Game) EndedOffBoard() bool { return g.Over() && !g.board.Outcome().Over() }

// Start returns the first position.
func (g *Game) Start() movegen.Position { return g.start }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.Ending().Result != movegen.Unfinished }

// Title returns "White" or "Black".
func Title(side movegen.Colour) string { return prose.Capital(side.String()) }
