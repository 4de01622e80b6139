// Package player puts one interface over everything that can play a game:
// Pupil in any mode, a random mover and outside UCI engines. It also turns the
// names that users type into players.
package player

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player/engine"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// Player plays one game at a time, from one goroutine.
type Player interface {
	// NewGame forgets earlier games, and seeds the player's random choices.
	NewGame(ctx context.Context, seed uint64) error
	// Move chooses a legal move, even in a game that is drawn by rule. If ctx ends
	// first, that is the error. A [*Fault] is an outside engine's, and loses the game.
	Move(ctx context.Context, game *movegen.Game, limits Limits) (Turn, error)
	// Close ends an outside engine's process.
	Close() error
}

// Fault is the failure of an outside engine.
type Fault = engine.Fault

// Clock is both sides' time.
type Clock = engine.Clock

// Limits hold for one move, beside the player's own; the tighter one wins.
type Limits struct {
	Depth int
	Nodes int64
	Time  time.Duration
	Clock *Clock
}

// Turn is a move and what the player can say about it.
type Turn struct {
	Move     movegen.Move
	Score    *search.Score  // from the mover's side; nil where nothing was searched
	Line     []movegen.Move // the play expected, from Move on; may be empty
	Depth    int
	Nodes    uint64
	Decision *coach.Decision // nil unless the player is Pupil
	Note     string          // how a player without a Decision chose, such as "book"
}

// Comment explains the move in one line. It opens with any score and depth, as
// in "+0.31/10", which is where engine testers' tools look for them.
func (t Turn) Comment() string {
	comment := t.Note
	if t.Decision != nil {
		comment = t.Decision.Summary()
	}
	if t.Score != nil {
		comment = strings.TrimSpace(fmt.Sprintf("%v/%d %s", *t.Score, t.Depth, comment))
	}
	return comment
}

var errNoMoves = errors.New("the game is over: there is no legal move")

// Open starts a player. One Spec may be opened many times.
func Open(ctx context.Context, spec Spec) (Player, error) {
	var player Player
	var err error
	switch {
	case spec.IsBot():
		player, err = NewBot(spec, 0)
	case spec.Command != "":
		player, err = openOutside(ctx, spec)
	default:
		player = &random{newRand(0)}
	}
	if err != nil {
		return nil, err
	}
	return player, nil
}

type random struct{ rand *rand.Rand }

func newRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

func (r *random) NewGame(_ context.Context, seed uint64) error {
	r.rand = newRand(seed)
	return nil
}

func (r *random) Move(ctx context.Context, game *movegen.Game, _ Limits) (Turn, error) {
	moves := game.Position().LegalMoves()
	if len(moves) == 0 {
		return Turn{}, errNoMoves
	}
	return Turn{Move: moves[r.rand.IntN(len(moves))], Note: "random"}, ctx.Err()
}

func (r *random) Close() error { return nil }

// Within tightens the limits to a player's own.
func (l Limits) Within(spec Spec) Limits {
	return Limits{tighter(l.Depth, spec.Depth), tighter(l.Nodes, spec.Nodes), tighter(l.Time, spec.Time), l.Clock}
}

// tighter returns the smaller of two limits, where zero means none.
func tighter[T ~int | ~int64](a, b T) T {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}
