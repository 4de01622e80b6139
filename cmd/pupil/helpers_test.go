package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what one run of the program left behind.
type outcome struct {
	stdout, stderr string
	code           int
}

// runPupil runs a command line in this process, with the given standard input.
func runPupil(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	code := run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), code}
}

// mustRun returns the output of a command line that has to succeed.
func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	got := runPupil(t, "", args...)
	if got.code != exitOK {
		t.Fatalf("pupil %q: exit %d\n%s", args, got.code, got.stderr)
	}
	return got.stdout
}

// tempFile writes a file that lasts as long as the test, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantContains fails the test for each part that the text lacks.
func wantContains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}
