package main

import (
	"math"

	"github.com/spf13/cobra"

	"github.com/pupil-chess/pupil/cmd/internal/uci"
)

func init() { register(groupPlay, newUCICommand) }

func newUCICommand() *cobra.Command {
	var flags botFlags
	var games statisticsFlag
	cmd := &cobra.Command{
		Use:   "uci",
		Short: "Speak the engine protocol of chess GUIs",
		Long: `Speak the Universal Chess Interface on standard input and output. A chess GUI
gets this by starting pupil with no arguments.

Flags and settings give the options their defaults. A depth, node or time limit
set here caps every search except "go infinite".`,
		Example: `  printf 'position startpos moves e2e4\ngo depth 10\n' | pupil uci --policy lasker`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			spec, err := flags.spec(cmd)
			if err == nil {
				err = games.load(cmd, &spec, nil)
			}
			if err != nil {
				uci.Refuse(cmd.OutOrStdout(), err)
				return err
			}
			if !spec.IsBot() {
				return usagef("the player %s is not Pupil", spec.Name)
			}
			config := uci.Config{Spec: spec, Seed: -1, Version: buildVersion()}
			if flags.seeded {
				config.Seed = int(flags.seed & math.MaxInt)
			}
			return uci.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), config)
		},
	}
	flags.add(cmd)
	games.add(cmd)
	return cmd
}
