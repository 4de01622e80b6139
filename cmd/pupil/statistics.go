package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/pupil-chess/pupil/cmd/internal/player"
)

// statisticsFlag is --games, in the commands where that names the move statistics.
type statisticsFlag string

func (f *statisticsFlag) add(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "games", "", "count the moves of this PGN `file` for unknown_move and low_winrate_move (default: the named openings)")
}

// load gives a bot the flag's statistics, or else those of its settings. stdin
// is nil in a command that has another use for it.
func (f statisticsFlag) load(cmd *cobra.Command, spec *player.Spec, stdin io.Reader) (err error) {
	if f != "" {
		if !spec.IsBot() {
			return usagef("--games is for Pupil, not for the player %s", spec.Name)
		}
		spec.Games = string(f)
	}
	spec.Statistics, err = player.LoadStatistics(cmd.Context(), spec.Games, stdin, cmd.ErrOrStderr())
	return err
}
