package main

import "testing"

const reasonBirds = `Penguin "{X} is a penguin" :: penguin(X) implies -flies(X);
Bird :: bird(X) implies flies(X);
Kind :: penguin(X) implies bird(X);
`

func TestReasonPrintsConclusionsWithTheContext(t *testing.T) {
	policy, facts := tempFile(t, "birds.rules", reasonBirds), tempFile(t, "zoo.facts", "bird(bob); penguin(tux)")
	want := `{"conclusions":["-flies(tux)","bird(bob)","bird(tux)","flies(bob)","penguin(tux)"],"undecided":[]}` + "\n"
	if got := mustRun(t, "reason", policy, "--context", facts, "--json"); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	wantContains(t, mustRun(t, "reason", policy, "--context", facts, "--why"),
		"\n-flies(tux)  by Penguin: tux is a penguin\n  penguin(tux)\n  overrules flies(tux)  by Bird\n")
}

func TestReasonKeepsOneValueOfAControl(t *testing.T) {
	got := runPupil(t, "A :: implies search_depth(4); B :: implies search_depth(8); C :: implies x | 1; D :: implies -x | 1;", "reason", "-")
	if want := "search_depth(4)\nundecided:\n  -x\n  x\n"; got.stdout != want {
		t.Errorf("got %q, want %q\n%s", got.stdout, want, got.stderr)
	}
}

func TestReasonRefusesBadInputWithItsPlace(t *testing.T) {
	for _, c := range []struct{ policy, context, want string }{
		{reasonBirds, "bird(bob);\n-bird(bob);", ":2:1: error: this fact conflicts with `bird(bob)`"},
		{"R :: a implies", "a;", "p.rules:1:15: error: expected a literal"},
		{"Count :: p(N) implies p(N+1);", "p(0);", "rule Count: past the limit"},
	} {
		got := runPupil(t, c.context, "reason", tempFile(t, "p.rules", c.policy), "--context", "-")
		if got.code != 1 || got.stdout != "" {
			t.Errorf("%s: exit %d, printed %q", c.policy, got.code, got.stdout)
		}
		wantContains(t, got.stderr, c.want)
	}
}
