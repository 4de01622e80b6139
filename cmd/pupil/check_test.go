package main

import (
	"encoding/json"
	"testing"
)

const checkFaulty = `A :: is_captur(M) implies suggest(M);
B :: moves(M, horse) implies suggest(M);
C :: implies variants_count(0);
`

func TestCheckReportsEveryMistakeAtOnce(t *testing.T) {
	got := runPupil(t, "", "check", tempFile(t, "bad.rules", checkFaulty))
	if got.code != exitFailure {
		t.Errorf("exit %d", got.code)
	}
	wantContains(t, got.stdout, "bad.rules:1:6:", "did you mean `is_capture`?", "bad.rules:2:15:", "bad.rules:3:29:", "^")
}

func TestCheckJSONPlacesEachError(t *testing.T) {
	got := runPupil(t, checkFaulty, "check", "-", "--json")
	var report checkReport
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil {
		t.Fatal(err)
	}
	if last := report.Errors[len(report.Errors)-1]; got.code != exitFailure || report.OK || last.Line != 3 || last.Column != 29 {
		t.Errorf("%+v", got)
	}
}

func TestCheckPassesWithWarningsAlone(t *testing.T) {
	wantContains(t, mustRun(t, "check", tempFile(t, "p.rules", "A :: moves(M, Piece) implies suggest(M);"), "lasker"),
		"warning", "p.rules: ok, 1 rule, 1 warning", "lasker: ok")
}

func TestCheckFailsForAMissingFile(t *testing.T) {
	got := runPupil(t, "", "check", "missing.rules")
	if wantContains(t, got.stderr, "missing.rules"); got.code != exitFailure {
		t.Errorf("exit %d", got.code)
	}
}
