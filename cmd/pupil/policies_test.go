package main

import (
	"os"
	"testing"
)

func TestPoliciesListsAndShowsTheBuiltInOnes(t *testing.T) {
	wantContains(t, mustRun(t, "policies"), "lasker", "opening principles", "master", "tactician")
	wantContains(t, mustRun(t, "policies", "show", "lasker"), "Knights_first")
	if got := runPupil(t, "", "policies", "show", "nobody"); got.code != exitFailure {
		t.Errorf("%+v", got)
	}
}

func TestPoliciesCopyNeverReplacesAFileUnasked(t *testing.T) {
	t.Chdir(t.TempDir())
	mustRun(t, "policies", "copy", "lasker")
	wantContains(t, mustRun(t, "check", "lasker.rules"), "ok")

	mine := tempFile(t, "mine.rules", "// my work")
	got := runPupil(t, "", "policies", "copy", "lasker", mine)
	if text, _ := os.ReadFile(mine); got.code != exitFailure || string(text) != "// my work" {
		t.Errorf("%+v, and the file has %q", got, text)
	}
	mustRun(t, "policies", "copy", "lasker", mine, "--force")
	if text, _ := os.ReadFile(mine); string(text) != mustRun(t, "policies", "show", "lasker") {
		t.Errorf("the file has %q", text)
	}
}
