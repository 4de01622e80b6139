package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestExplainedExamplePlaysAsAPolicy(t *testing.T) {
	if testing.Short() {
		t.Skip("the table takes a second to solve")
	}
	dir := t.TempDir()
	rules, plot := filepath.Join(dir, "pin.rules"), filepath.Join(dir, "coverage.svg")
	wantContains(t, mustRun(t, "learn", "explain", "--fen", "4k3/8/8/4n3/8/8/8/R5K1 w", "--plies", "3",
		"--sample", "2000", "--timing", "--out", rules, "--plot", plot, "--dir", dir),
		"Re1 [Pin_in_3]", "Partly checked: 0 false positives in a sample of 2,000", "plain search")
	wantContains(t, mustRun(t, "think", "--policy", rules, "--mode", "coached", "--fen", "8/1k3n2/8/8/6R1/6K1/8/8 w"), "Rg7 wins by a pin")
	if svg, err := os.ReadFile(plot); err != nil {
		t.Error(err)
	} else {
		wantContains(t, string(svg), "Coverage of won-3")
	}
}

func TestExplainRefusesBadRequestsBeforeAnyWork(t *testing.T) {
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{nil, exitUsage, "give an example"},
		{[]string{"--examples", "1", "--plies", "7"}, exitUsage, "5 at most"},
		{[]string{"--examples", "1", "--concurrency", "1025"}, exitUsage, "--concurrency"},
		{[]string{"--fen", "8/8 w"}, exitFailure, "8 ranks"},
		{[]string{"--fen", "4k3/8/8/8/8/8/8/R5K1 w"}, exitFailure, "rook against king and knight"},
		{[]string{"--examples", "1", "--out", filepath.Join(t.TempDir(), "absent", "a.rules")}, exitFailure, "a.rules"},
	} {
		got := runPupil(t, "", append([]string{"learn", "explain"}, c.args...)...)
		if wantContains(t, got.stderr, c.want); got.code != c.code {
			t.Errorf("%q: exit %d, want %d", c.args, got.code, c.code)
		}
	}
}
