package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/search"
)

// TestMain keeps the developer's own settings out of the tests.
func TestMain(m *testing.M) {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "PUPIL_") {
			os.Unsetenv(name)
		}
	}
	userConfigDir = func() (string, error) { return "", os.ErrNotExist }
	os.Exit(m.Run())
}

func TestExitCodeTellsBadUsageFromBadInput(t *testing.T) {
	for line, want := range map[string]int{
		"--version": exitOK, "--help": exitOK, "help play": exitOK,
		"plya": exitUsage, "play --nonsense": exitUsage, "play a b": exitUsage, "play --depth 0": exitUsage,
		"play --time 500": exitUsage, "play --mode fast": exitUsage, "play --colour red": exitUsage,
		"play --clock soon": exitUsage, "play nobody": exitUsage, "play --threads 9999": exitUsage,
		"play --fen nonsense": exitFailure, "play --moves e5": exitFailure, "play --policy absent": exitFailure,
		"play --config absent.toml": exitFailure, "play uci:./absent": exitFailure, "play --pgn absent/a.pgn": exitFailure,
	} {
		if got := runPupil(t, "", strings.Fields(line)...); got.code != want || (got.stderr == "") != (want == exitOK) {
			t.Errorf("%s: got %+v, want exit %d", line, got, want)
		}
	}
}

func TestNoArgumentsAndNoTerminalMeansUCI(t *testing.T) {
	wantContains(t, runPupil(t, "uci\nisready\n").stdout, "id name Pupil", "uciok\nreadyok\n")
}

func TestFlagsAloneAndNoTerminalMeanUCI(t *testing.T) {
	wantContains(t, runPupil(t, "uci\n", "--policy=lasker", "--hash", "2").stdout, "default lasker\n", "Hash type spin default 2 ")
	wantContains(t, runPupil(t, "uci\n", "--config", tempFile(t, "a.toml", ""), "perft", "1").stdout, "Nodes searched: 20")
	wantContains(t, runPupil(t, "uci\n", "--help").stdout, "Write and debug rules:")
}

func TestFlagsBeatVariablesWhichBeatTheWorkingFolderAndThenTheUsers(t *testing.T) {
	user := filepath.Dir(tempFile(t, settingsName, "threads = 2\nhash = 2\nmode = 'search'\npolicy = 'absent'"))
	defer func(old func() (string, error)) { userConfigDir = old }(userConfigDir)
	userConfigDir = func() (string, error) { return user, nil }
	t.Chdir(filepath.Dir(tempFile(t, settingsName, "\uFEFFhash = 3\r\nmode = 'hybrid'\r\n")))
	t.Setenv("PUPIL_MODE", "coached")
	t.Setenv("PUPIL_POLICY", "absent")
	wantContains(t, runPupil(t, "uci\n", "uci", "--policy", "lasker").stdout, "Threads type spin default 2 ",
		"Hash type spin default 3 ", "Mode type combo default coached ", "Policy type string default lasker\n")
}

func TestSettingsAllowWhatTheSearchDoesAndNoMore(t *testing.T) {
	for flag, most := range map[string]int{"--threads": search.MaxThreads, "--hash": search.MaxHashMB} {
		// The largest table passes the settings, and may then be refused for the machine's memory.
		if out := runPupil(t, "uci\n", flag, strconv.Itoa(most)).stdout; !strings.Contains(out, "does not fit") {
			wantContains(t, out, "default "+strconv.Itoa(most))
		}
		if got := runPupil(t, "uci\n", flag, strconv.Itoa(most+1)); got.code != exitUsage {
			t.Errorf("%s: got %+v", flag, got)
		}
	}
}

func TestUnknownSettingIsShownToTheGUIToo(t *testing.T) {
	got := runPupil(t, "uci\n", "uci", "--config", tempFile(t, "my.toml", "\ndetph = 3"))
	const want = `my.toml:2: unknown key "detph"; did you mean "depth"?`
	wantContains(t, got.stderr, want)
	wantContains(t, got.stdout, "info string error: ", want)
}
