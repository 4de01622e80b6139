package main

import "github.com/spf13/cobra"

func init() { register(groupLearn, newTrainCommand) }

func newTrainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "train",
		Short: "Train a network for the evaluation",
		Long:  "Label positions with an engine's scores, then fit a network to them.",
		Example: `  pupil train label --engine uci:stockfish --selfplay 1000000 --out data
  pupil train fit data --out my.nnue`,
	}
}
