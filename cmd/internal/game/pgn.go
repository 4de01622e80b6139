package game

import (
	"fmt"
	"time"

	"github.com/pupil-chess/pupil/movegen/pgn"
)

// PGN returns the game with each move's explanation, and its clock, as a comment.
func (g *Game) PGN() *pgn.Game {
	out := pgn.NewGame(*g.board.Start(), g.board.Moves())
	ending := g.Ending()
	out.Result = ending.Result.String()
	setTag := func(name, value string, known bool) {
		if known {
			out.SetTag(name, value)
		}
	}
	setTag("Date", g.Date.Format("2006.01.02"), !g.Date.IsZero())
	setTag("White", g.White, g.White != "")
	setTag("Black", g.Black, g.Black != "")
	setTag("TimeControl", g.clock.control.String(), g.clock.Running())
	setTag("Termination", ending.Termination, ending.Termination != "")

	comments, side := &out.Comments, g.board.Start().Side()
	for i, ply := range g.plies {
		comments = &out.Moves[i].Comments
		if comment := ply.Comment(); comment != "" {
			*comments = append(*comments, comment)
		}
		if clock := ply.Clock; clock.Running() && !ply.SetUp {
			clock.Spend(side, ply.Took)
			*comments = append(*comments, clockComment(clock.Left(side)))
		}
		side = side.Other()
	}
	if ending.Reason != "" {
		*comments = append(*comments, ending.Reason)
	}
	return out
}

func clockComment(left time.Duration) string {
	tenths := left.Milliseconds() / 100
	return fmt.Sprintf("[%%clk %d:%02d:%02d.%d]", tenths/36000, tenths/600%60, tenths/10%60, tenths%10)
}
