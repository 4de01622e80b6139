package main

import (
	"fmt"
	"maps"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pupil-chess/pupil/cmd/internal/files"
	"github.com/pupil-chess/pupil/cmd/internal/player/load"
	"github.com/pupil-chess/pupil/cmd/internal/render/term"
	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/cmd/internal/train/fit"
	"github.com/pupil-chess/pupil/cmd/internal/train/weights"
)

func init() { registerUnder("train", newFitCommand) }

func newFitCommand() *cobra.Command {
	o := fit.Options{
		Recipe:   fit.Recipe{Shape: weights.Shape{Hidden: 256, KingBuckets: 4, OutputBuckets: 8}, Epochs: 10, Batch: 8192},
		Patience: 5, Workers: runtime.NumCPU(),
	}
	var from string
	cmd := &cobra.Command{
		Use:   "fit FOLDER... --out FILE",
		Short: "Fit a network to labelled positions",
		Long: `Fit a network to the positions that "train label" wrote.

FILE always holds the best network so far, and FILE.svg the loss curve. Run the same
command again to go on after a stop, from FILE.checkpoint. --force starts afresh.`,
		Example: `  pupil train fit data --out my.nnue
  pupil train fit data more-data --from my.nnue --epochs 4 --out better.nnue`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, folders []string) (err error) {
			switch {
			case o.Out == "":
				return usagef("give --out FILE")
			case o.Shape.Validate() != nil:
				return usagef("%v", o.Shape.Validate())
			case !(o.Rate > 0 && o.Rate <= 1 && o.Validation > 0 && o.Validation < 1):
				return usagef("--rate and --validation lie between 0 and 1")
			}
			o.Afresh = forced(cmd)
			if o.Start, err = load.Network(from); err != nil {
				return err
			}
			if o.Start != nil {
				inheritShape(cmd, &o.Shape, weights.Of(o.Start).Shape)
			}
			return fitRun(cmd, folders, o)
		},
	}
	flags := cmd.Flags()
	output{
		path: &o.Out, fileOnly: true, noBot: true,
		resumes: func() bool { return exists(fit.CheckpointPath(o.Out)) },
		targets: func() []files.Target {
			if o.Out == "" {
				return nil
			}
			return []files.Target{{Path: o.Out}, {Path: fit.CheckpointPath(o.Out)}, {Path: o.Out + ".svg", Drawing: true}}
		},
	}.add(cmd, "out", "`file` of the network")
	flags.StringVar(&from, "from", "", "start from this `network`, in its shape unless --hidden, --king-buckets or --by-material makes it larger")
	flags.Var(atLeast(&o.Shape.Hidden, 1), "hidden", "width of the hidden layer for each side, a multiple of 128")
	flags.Var(atLeast(&o.Shape.KingBuckets, 1), "king-buckets", "sets of input weights, by the own king's place: 1, 4 or 8")
	flags.Var(atLeast(&o.Shape.OutputBuckets, 1), "output-buckets", "sets of output weights, by the number of pieces and pawns: 1 to 8")
	flags.BoolVar(&o.Shape.ByMaterial, "by-material", false, "split each output bucket by the queens, the lead in material and the minor pieces")
	flags.Var(atLeast(&o.Epochs, 1), "epochs", "passes through the data")
	flags.Var(atLeast(&o.Patience, 0), "patience", "stop after N epochs with no better validation loss; 0 never does")
	flags.Var(atLeast(&o.Batch, 1), "batch", "positions in one step")
	flags.Float64Var(&o.Rate, "rate", 0.003, "highest learning rate")
	flags.Float64Var(&o.Validation, "validation", 0.01, "`share` of the games held aside")
	flags.Uint64Var(&o.Seed, "seed", 0, "seed of the first weights and the order")
	flags.Var(workers(&o.Workers), "concurrency", "threads")
	return cmd
}

// inheritShape takes from a network's shape the sizes that no flag gives.
func inheritShape(cmd *cobra.Command, shape *weights.Shape, from weights.Shape) {
	inherit(cmd, "hidden", &shape.Hidden, from.Hidden)
	inherit(cmd, "king-buckets", &shape.KingBuckets, from.KingBuckets)
	inherit(cmd, "output-buckets", &shape.OutputBuckets, from.OutputBuckets)
	inherit(cmd, "by-material", &shape.ByMaterial, from.ByMaterial)
}

func inherit[T any](cmd *cobra.Command, flag string, field *T, value T) {
	if !cmd.Flags().Changed(flag) {
		*field = value
	}
}

func fitRun(cmd *cobra.Command, folders []string, o fit.Options) error {
	data, err := dataset.Open(folders...)
	if err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	for _, name := range slices.Sorted(maps.Keys(data.Labellers)) {
		fmt.Fprintf(out, "%d positions labelled by %s\n", data.Labellers[name], term.Line(name))
	}
	var progress *term.Progress
	o.OnBatch = func(positions int) {
		if progress == nil {
			progress = term.NewProgress(cmd.ErrOrStderr(), "this epoch", data.Count)
		}
		progress.Add(positions)
	}
	o.OnEpoch = func(curve []fit.Loss) error {
		progress.Done()
		progress = nil
		last := curve[len(curve)-1]
		fmt.Fprintf(out, "epoch %d  training loss %.6f  validation loss %.6f\n", len(curve), last.Training, last.Validation)
		return fit.WritePlot(o.Out+".svg", curve)
	}
	curve, err := fit.Run(cmd.Context(), data, o)
	progress.Done()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%s holds epoch %d, the best; the loss curve is in %[1]s.svg\n", o.Out, fit.Best(curve)+1)
	return err
}
