package uci

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/config"
)

func testConfig() Config {
	return Config{Version: "test", Spec: player.Spec{
		Player:   config.Player{Mode: "hybrid", Policy: "master", Threads: 1, HashMB: 1},
		Overhead: 30 * time.Millisecond,
	}}
}

// script sends all its lines at once, as a pipe does, and returns the answers.
func script(t *testing.T, lines ...string) []string {
	t.Helper()
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(strings.Join(lines, "\n")), &out, testConfig()); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(out.String()), "\n")
}

// gui talks to an engine line by line.
type gui struct {
	t     *testing.T
	in    io.Writer
	lines chan string
}

func newGUI(t *testing.T) *gui {
	inRead, inWrite := io.Pipe()
	outRead, outWrite := io.Pipe()
	g := &gui{t, inWrite, make(chan string, 1<<16)}
	go func() {
		outWrite.CloseWithError(Serve(t.Context(), inRead, outWrite, testConfig()))
		inRead.Close()
	}()
	go func() {
		defer close(g.lines)
		for out := bufio.NewScanner(outRead); out.Scan(); {
			g.lines <- out.Text()
		}
	}()
	t.Cleanup(func() { inWrite.Close() })
	return g
}

// until sends commands, and returns the answers up to the first with the prefix.
func (g *gui) until(prefix string, commands ...string) (lines []string) {
	g.t.Helper()
	for _, command := range commands {
		fmt.Fprintln(g.in, command)
	}
	for line := range g.lines {
		if lines = append(lines, line); strings.HasPrefix(line, prefix) {
			return lines
		}
	}
	g.t.Fatalf("the engine ended before %q:\n%s", prefix, strings.Join(lines, "\n"))
	return nil
}

// usePolicy returns the command that loads these rules.
func usePolicy(t *testing.T, rules string) (command, path string) {
	path = filepath.Join(t.TempDir(), "my value policy.rules")
	if err := os.WriteFile(path, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	return "setoption name Policy value " + path, path
}

func having(lines []string, part string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.Contains(line, part) })
}

// field returns the word after a name.
func field(line, name string) string {
	_, rest, _ := strings.Cut(" "+line, " "+name+" ")
	word, _ := cutWord(rest)
	return word
}

func bestMoves(lines []string) string {
	var moves []string
	for _, line := range lines {
		if strings.HasPrefix(line, "bestmove ") {
			moves = append(moves, field(line, "bestmove"))
		}
	}
	return strings.Join(moves, " ")
}

// lastScored returns the last info line that has a score.
func lastScored(t *testing.T, lines []string) string {
	t.Helper()
	scored := having(having(lines, "info depth"), " score ")
	if len(scored) == 0 {
		t.Fatalf("no score in %q", lines)
	}
	return scored[len(scored)-1]
}
