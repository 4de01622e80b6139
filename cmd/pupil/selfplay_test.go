package main

import (
	"path/filepath"
	"strings"
	"testing"
)

// In these games 1. e4 always loses, and nothing but it and 1. d4 is known.
const selfplayGames = "1. e4 e5 0-1\n\n1. e4 c5 0-1\n\n1. d4 d5 1-0\n"

func TestSelfplayWritesAStyleThatPlays(t *testing.T) {
	out := filepath.Join(t.TempDir(), "run")
	got := runPupil(t, selfplayGames, "selfplay", "--games", "-", "--rounds", "1", "--depth", "1", "--resign", "100", "--max-loss", "40", "--out", out)
	wantContains(t, got.stdout+got.stderr, "Games played: 1.", "white.low_winrate_move", "2.0%")
	wantContains(t, mustRun(t, "think", "--depth", "1", "--policy", filepath.Join(out, "style.rules")), "maximum loss 0.40")
}

func TestSelfplayRefusesBadUsage(t *testing.T) {
	for _, flags := range []string{"--theta -1", "--accept one", "--max-loss 20000", "--threshold pins=0.1", "--out -", "--rounds 2 --shard 1/3"} {
		if got := runPupil(t, "", strings.Fields("selfplay "+flags)...); got.code != exitUsage {
			t.Errorf("%s: exit %d, %s", flags, got.code, got.stderr)
		}
	}
}

func TestSelfplayStatisticsReachTheFrontEnds(t *testing.T) {
	games := tempFile(t, "club.pgn", selfplayGames)
	policy := tempFile(t, "odd.rules", "Risky :: low_winrate_move(M) implies suggest(M);")
	const reason = "Risky"
	wantContains(t, mustRun(t, "think", "--policy", policy, "--depth", "1", "--games", games), reason)
	wantContains(t, mustRun(t, "think", "--player", "coached:"+policy+",games="+games), reason)
	wantContains(t, mustRun(t, "facts", "--only", "low_winrate_move", "--games", games), "low_winrate_move(e2e4)")
	wantContains(t, mustRun(t, "facts", "--only", "unknown_move", "--moves", "e4 e5 Nf3 Nc6"), "unknown_move(h1g1)")
	wantContains(t, runPupil(t, "quit\n", "play", "coached:"+policy, "--colour", "black", "--games", games).stdout, reason)
	wantContains(t, runPupil(t, "go depth 1\n", "uci", "--policy", policy, "--games", games).stdout, reason)
	wantContains(t, runPupil(t, "setoption name GamesFile value "+games+"\ngo depth 1\n", "uci", "--policy", policy).stdout, reason)
	if got := runPupil(t, "", "think", "--games", games+".gone"); got.code != exitFailure {
		t.Errorf("a missing file: exit %d", got.code)
	}
	t.Setenv("PUPIL_GAMES", games)
	wantContains(t, mustRun(t, "facts", "--only", "low_winrate_move"), "low_winrate_move(e2e4)")
}
