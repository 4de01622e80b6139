package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFileNamedTwiceIsRefusedHoweverItIsSpelt(t *testing.T) {
	policy, games := tempFile(t, "mine.rules", greedyPolicy), learningPositions(t)
	dir := filepath.Dir(policy)
	t.Chdir(dir)
	for _, c := range []struct{ line, last string }{
		{"think --depth 1 --policy mine.rules --svg", policy},
		{"think --depth 1 --policy mine.rules --dot", "./mine.rules"},
		{"think --depth 1 --svg new --dot", filepath.Join(dir, "new")},
		{"learn explain --examples 1 --out new --plot", "./new"},
		{"learn protocol --teacher lasker --out new --plot ../" + filepath.Base(dir) + "/new --games", games},
	} {
		got := runPupil(t, "", append(strings.Fields(c.line), c.last)...)
		if got.code != exitUsage || !strings.Contains(got.stderr, "named twice") {
			t.Errorf("%s %s: %+v", c.line, c.last, got)
		}
	}
	if _, err := os.Stat("new"); err == nil || learnedText(t, policy) != greedyPolicy {
		t.Error("a file was written")
	}
	mustRun(t, "think", "--depth", "1", "--svg", "new", "--dot", filepath.Join(t.TempDir(), "new"))
}
