package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCompletionKnowsPoliciesPlayersModesAndFileKinds(t *testing.T) {
	t.Chdir(filepath.Dir(tempFile(t, settingsName, "[players.lara]\ndepth = 1")))
	if err := os.WriteFile("lazy.rules", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	// The last word is cobra's directive: 0 falls back to files, 4 does not, 8 filters them and 16 wants folders.
	for line, want := range map[string]string{
		"think --policy la":     "lasker lazy.rules :0",
		"check mine.rules ./la": "./lazy.rules :0",
		"think --mode c":        "coached :4",
		"match search la":       "lara lasker lazy.rules :0",
		"play coached:las":      "coached:lasker :0",
		"play --colour b":       "black :4",
		"play --book ":          "bin :8",
		"play --config ":        "toml :8",
		"match a b --pgn ":      "pgn :8",
		"match a b --games ":    ":4",
		"match a b ":            ":4",
		"serve --data ":         ":16",
		"train fit ":            ":16",
		"find --player la":      ":4",
		"think --player lar":    "lara :0",
		"perft ":                ":4",
	} {
		got := mustRun(t, append([]string{"__complete"}, strings.Split(line, " ")...)...)
		if got = strings.Join(strings.Fields(got), " "); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	wantContains(t, mustRun(t, "__complete", "pgn", ""), "pgn\n", "zst\n", ":8")
}

func TestEachShellGetsAScript(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		wantContains(t, mustRun(t, "completion", shell), "pupil", "__complete")
	}
}
