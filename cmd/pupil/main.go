// Command pupil is a chess bot that you coach with if-then rules.
//
// This package holds flags and printing only, one file a command. The work is
// done by the libraries and by the packages under cmd/internal.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/pupil-chess/pupil/cmd/internal/term"
)

const (
	exitOK      = 0
	exitFailure = 1
	exitUsage   = 2
)

// errReported fails a command that has already printed what went wrong.
var errReported = errors.New("already reported")

// usageError is a mistake in how a command was called, rather than in its input.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first Ctrl-C asks the command to wind up. The second one kills it.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run executes one command line and returns its exit code.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 && !term.IsTerminal(stdin) {
		args = []string{"uci"} // how chess GUIs start an engine
	}
	if len(args) > 0 && strings.HasPrefix(args[0], "genfens ") {
		// OpenBench passes whole UCI commands as arguments.
		args, stdin = []string{"uci"}, strings.NewReader(strings.Join(args, "\n"))
	}
	root := newRoot()
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	started := watchStart(root)

	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitOK // a reader such as head has seen all it wants
	case errors.Is(err, errReported):
		return exitFailure
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "pupil: interrupted")
		return exitFailure
	}
	fmt.Fprintln(stderr, "pupil:", term.Text(err.Error()))
	if !*started || errors.As(err, new(usageError)) {
		fmt.Fprintf(stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailure
}
