package main

import (
	"encoding/json"
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const thinkFork = "r3k3/5ppp/8/3N4/8/8/5PPP/4K3 w - - 0 1"

func TestThinkJSONHasTheDesignedFields(t *testing.T) {
	policy := tempFile(t, "p.rules", `
		Rim :: implies -suggest(g1h3);
		Develop "{M} brings out a knight" :: moves(M, knight), from_square(M, g1) implies suggest(M);
		Budget :: implies search_depth(3);`)
	out := mustRun(t, "think", "--policy", policy, "--json", "--why-not", "Nh3")
	var got struct {
		Suggested, Candidates []string
		Rejected              []struct {
			Move     string
			Argument struct{ Defeats []struct{ Rule string } }
		}
		Controls map[string]struct {
			Value int
			Rule  string
		}
		Score    struct{ Cp *int }
		Variants []struct{ Line []string }
		WhyNot   struct{ Reason string } `json:"why_not"`
	}
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatal(err)
	}
	wantContains(t, out, `"mode":"hybrid","move":"g1f3","san":"Nf3","decided_by":"rules"`, `"depth":3`,
		`"argument":{"conclusion":"suggest(g1f3)","rule":"Develop","text":"Nf3 brings out a knight","premises":[{"conclusion":"moves(g1f3,knight)"`, `"defeats":[]`)
	if only := []string{"g1f3"}; !slices.Equal(got.Suggested, only) || !slices.Equal(got.Candidates, only) ||
		got.Rejected[0].Move != "g1h3" || got.Rejected[0].Argument.Defeats[0].Rule != "Develop" ||
		got.Controls["search_depth"].Value != 3 || got.Controls["search_depth"].Rule != "Budget" ||
		got.Score.Cp == nil || got.Variants[0].Line[0] != "g1f3" || got.WhyNot.Reason != "rejected" {
		t.Error(out)
	}
}

func TestThinkJSONHasNullsWhereNothingWasArguedOrSearched(t *testing.T) {
	out := mustRun(t, "think", "--policy", tempFile(t, "empty.rules", ""), "--mode", "coached", "--json")
	wantContains(t, out, `"decided_by":"chance"`, `"suggested":[]`, `"fallback":"not_rejected"`, `"argument":null`, `"controls":{}`, `"score":null`, `"variants":[]`)
}

func TestThinkDecidesEachEPDLineAsIfAloneAndReportsBadOnes(t *testing.T) {
	got := runPupil(t, "7k/8/6K1/8/8/8/8/R7 w - - id \"mate\";\nnonsense w\n"+thinkFork+"\n", "think", "--epd", "-", "--depth", "4", "--json")
	lines := strings.SplitAfter(got.stdout, "\n")
	if got.code != exitFailure || len(lines) != 3 {
		t.Fatalf("%+v", got)
	}
	wantContains(t, got.stderr, ":2:")
	wantContains(t, lines[0], `"score":{"mate":1}`, `"id":"mate"`)
	if alone := mustRun(t, "think", "--fen", thinkFork, "--depth", "4", "--json"); lines[1] != alone {
		t.Errorf("got  %swant %s", lines[1], alone)
	}
}

func TestThinkWhyUnfoldsTheFactsAndWhatWasDefeated(t *testing.T) {
	wantContains(t, mustRun(t, "think", "--policy", "lasker", "--moves", "f3 e5 g4", "--depth", "2", "--why"),
		"Qh4#  mate in 1", "[is_checkmate(d8h4)]", "overrules Queen_waits", "[move_count(2)]")
}

func TestThinkDrawsTheMotifAndKeepsUsersTextAsText(t *testing.T) {
	policy := tempFile(t, "p.rules", `Fork "<b>{M}</b> & \"co\" \\" :: is_fork(M) implies suggest(M);
		Also :: implies suggest(h2h3); Shy :: moves(M, knight) implies -suggest(M);`)
	svg, dot := filepath.Join(t.TempDir(), "a.svg"), filepath.Join(t.TempDir(), "a.dot")
	mustRun(t, "think", "--policy", policy, "--fen", thinkFork, "--depth", "4", "--svg", svg, "--dot", dot)

	var picture struct {
		Title  string `xml:"title"`
		Arrows []struct {
			Class   string `xml:"class,attr"`
			Squares string `xml:"data-squares,attr"`
		} `xml:"path"`
	}
	if data, err := os.ReadFile(svg); err != nil || xml.Unmarshal(data, &picture) != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	var arrows []string
	for _, arrow := range picture.Arrows {
		arrows = append(arrows, arrow.Class+" "+arrow.Squares)
	}
	if want := []string{"candidate h2h3", "move d5c7", "motif c7a8", "motif c7e8"}; !slices.Equal(arrows, want) {
		t.Errorf("arrows %v, want %v", arrows, want)
	}
	wantContains(t, picture.Title, `<b>Nc7+</b> & "co" \`)

	graph, err := os.ReadFile(dot)
	if err != nil {
		t.Fatal(err)
	}
	wantContains(t, string(graph), `label="Fork\n<b>Nc7+</b> &amp; \"co\" \\\nsuggest(d5c7)"`, "n2 -> n1;", `label="defeats"`)
}

func TestThinkRefusesBadInput(t *testing.T) {
	for _, test := range []struct {
		args []string
		code int
		text string
	}{
		{[]string{"--why-not", "Ke2"}, exitFailure, "--why-not: illegal move"},
		{[]string{"--epd", "-", "--moves", "e4"}, exitUsage, "--moves is for one position"},
		{[]string{"--policy", "nobody"}, exitFailure, "lasker"},
	} {
		got := runPupil(t, "", append([]string{"think"}, test.args...)...)
		if wantContains(t, got.stderr, test.text); got.code != test.code || got.stdout != "" {
			t.Errorf("%v: %+v", test.args, got)
		}
	}
}

func TestThinkMentionsThePolicysWarnings(t *testing.T) {
	got := runPupil(t, "", "think", "--mode", "coached", "--policy", tempFile(t, "p.rules", "A :: lovely(M) implies suggest(M);"))
	if wantContains(t, got.stderr, "1 warning", "pupil check"); got.code != exitOK {
		t.Errorf("%+v", got)
	}
}
