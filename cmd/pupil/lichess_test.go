package main

import (
	"os"
	"strings"
	"testing"
)

// lichessSection returns the pairs under a key of the config.yml in docs/playing.md.
func lichessSection(t *testing.T, key string) (pairs [][2]string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/playing.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n  "+key+":\n")
	for line := range strings.Lines(section) {
		if !strings.HasPrefix(line, "    ") {
			break
		}
		line, _, _ = strings.Cut(line, "#")
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		pairs = append(pairs, [2]string{name, strings.Trim(value, `"`)})
	}
	if len(pairs) == 0 {
		t.Fatalf("the page has no %s", key)
	}
	return pairs
}

// lichess-bot stops at an option that the engine does not declare.
func TestDocumentedLichessConfigurationPlays(t *testing.T) {
	var args []string
	for _, pair := range lichessSection(t, "engine_options") {
		args = append(args, "--"+pair[0]+"="+pair[1])
	}
	// Its library, python-chess, sets these three itself.
	options := append(lichessSection(t, "uci_options"), [][2]string{{"Ponder", "true"}, {"MultiPV", "1"}, {"UCI_Chess960", "true"}}...)
	script := "uci\n"
	for _, option := range options {
		script += "setoption name " + option[0] + " value " + option[1] + "\n"
	}
	script += `ucinewgame
position fen rk5r/pp6/8/8/8/8/PP6/RK5R w HAha - 0 1
go movetime 10000 depth 2
position fen rk5r/pp6/8/8/8/8/PP6/RK5R w HAha - 0 1 moves b1h1 h8h7
go ponder wtime 58000 btime 60000 winc 0 binc 0 depth 2
ponderhit
`
	got := runPupil(t, script, args...)
	for _, option := range options {
		wantContains(t, got.stdout, "option name "+option[0]+" type ")
	}
	if got.code != exitOK || strings.Contains(got.stdout, "error") || strings.Count(got.stdout, "\nbestmove ") != 2 {
		t.Errorf("got %+v", got)
	}
}
