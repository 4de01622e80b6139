package main

import "github.com/spf13/cobra"

func init() { register(groupLearn, newLearnCommand) }

func newLearnCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "learn",
		Short: "Learn rules from a coach, from mistakes or from one example",
		Long:  "Each way to learn ends in a plain .rules file that you can read, edit and play.",
		Example: `  pupil learn protocol --teacher lasker --games games.pgn --out learned.rules
  pupil learn mistakes lasker --games games.pgn`,
	}
}
