package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/pupil-chess/pupil/movegen"
)

// positionFlags name a position: --fen, then --moves played from it.
type positionFlags struct{ fen, moves string }

func (f *positionFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.fen, "fen", "", "start from this `FEN` (default: the initial position)")
	cmd.Flags().StringVar(&f.moves, "moves", "", "play these `moves` first, in SAN or UCI")
}

// game returns the position with the moves that led to it.
func (f *positionFlags) game() (*movegen.Game, error) {
	start := movegen.Start()
	if f.fen != "" && f.fen != "startpos" {
		var err error
		if start, err = movegen.ParseFEN(f.fen); err != nil {
			return nil, fmt.Errorf("--fen: %w", err)
		}
	}
	game := movegen.NewGame(start)
	if err := game.PlayText(f.moves); err != nil {
		return nil, fmt.Errorf("--moves: %w", err)
	}
	return game, nil
}
