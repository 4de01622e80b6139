package main

import "testing"

func TestVersionIsTheTagOrTheCommit(t *testing.T) {
	for module, want := range map[string]string{
		"": "dev", "(devel)": "dev", "v1.2.0": "1.2.0", "v1.2.0+dirty": "1.2.0+dirty", "v1.2.0-rc.1": "1.2.0-rc.1",
		"v0.0.0-20260102030405-0123456789ab":         "dev-0123456789ab",
		"v1.2.1-0.20260102030405-0123456789ab+dirty": "dev-0123456789ab+dirty",
	} {
		if got := shortVersion(module); got != want {
			t.Errorf("%q: got %q, want %q", module, got, want)
		}
	}
}

func TestReleaseShowsItsVersionToPeopleAndGUIs(t *testing.T) {
	defer func(old string) { version = old }(version)
	version = "1.2.0"
	wantContains(t, mustRun(t, "--version"), "pupil 1.2.0\n")
	wantContains(t, runPupil(t, "uci\n").stdout, "id name Pupil 1.2.0\n")
}
