package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

const serveDataVariable = "SERVE_TEST_DATA"

// TestServeInChildProcess is the server that the test below kills.
func TestServeInChildProcess(t *testing.T) {
	data := os.Getenv(serveDataVariable)
	if data == "" {
		t.Skip("runs only as the child of another test")
	}
	run(t.Context(), []string{"serve", "--no-open", "--listen", "127.0.0.1:0", "--data", data}, nil, os.Stdout, os.Stderr)
}

func serveStart(t *testing.T, data string) (url string, kill func()) {
	t.Helper()
	child := exec.Command(os.Args[0], "-test.run=^TestServeInChildProcess$")
	child.Env = append(os.Environ(), serveDataVariable+"="+data)
	out, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = child.Process.Kill(), child.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	url, found := strings.CutPrefix(strings.TrimSpace(line), "Pupil is at ")
	if err != nil || !found || !strings.HasPrefix(url, "http://127.0.0.1:") {
		t.Fatalf("got %q, %v", line, err)
	}
	return url + "api/", func() { _ = child.Process.Kill() }
}

// serveCall posts a body, or gets if there is none, and reports whether that was acknowledged.
func serveCall(url, body string, answer any) bool {
	method := http.MethodPost
	if body == "" {
		method = http.MethodGet
	}
	request, _ := http.NewRequest(method, url, strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(answer) == nil
}

func TestServeLosesNothingAcknowledgedWhenKilled(t *testing.T) {
	data := filepath.Dir(tempFile(t, "mine.rules", "// Mine.\n"))
	url, kill := serveStart(t, data)
	var game struct {
		ID       string
		Position struct {
			Ply   int
			Legal []struct{ UCI string }
		}
	}
	if !serveCall(url+"games", `{"moves": "d4 d5"}`, &game) {
		t.Fatal("no game")
	}
	var rules atomic.Int64
	done := make(chan struct{})
	go func() {
		defer close(done)
		for serveCall(url+"policies/mine/changes", fmt.Sprintf(`{"action": "add", "text": "R%d :: implies p;"}`, rules.Load()), new(any)) {
			rules.Add(1)
		}
	}()
	for game.Position.Ply < 8 {
		if !serveCall(url+"games/"+game.ID+"/moves", fmt.Sprintf(`{"ply": %d, "move": %q}`, game.Position.Ply, game.Position.Legal[0].UCI), &game) {
			t.Fatal("a move was refused")
		}
	}
	kill()
	<-done

	url, _ = serveStart(t, data)
	var policy struct{ Rules, History []any }
	if game.Position.Ply = 0; !serveCall(url+"games/"+game.ID, "", &game) || game.Position.Ply != 8 {
		t.Errorf("the game has %d plies, want 8", game.Position.Ply)
	}
	if !serveCall(url+"policies/mine", "", &policy) || len(policy.Rules) < int(rules.Load()) || len(policy.History) != len(policy.Rules) {
		t.Errorf("%d rules were acknowledged; there are %d, and %d can be undone", rules.Load(), len(policy.Rules), len(policy.History))
	}
}

func TestCheckLessonsFailsOnceARuleUndoesOne(t *testing.T) {
	read := func(name string) string {
		text, err := os.ReadFile("../../testdata/data-1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	policy := tempFile(t, "mine.rules", read("mine.rules"))
	wantContains(t, mustRun(t, "check", policy, "--lessons"), "0 lessons kept")
	_ = os.WriteFile(filepath.Join(filepath.Dir(policy), "mine.lessons.json"), []byte(read("mine.lessons.json")), 0o600)
	wantContains(t, mustRun(t, "check", policy, "--lessons"), "ok", "1 lesson kept")

	_ = os.WriteFile(policy, []byte("strict No_pawns :: moves(M, pawn) implies -suggest(M);\n"+read("mine.rules")), 0o600)
	got := runPupil(t, "", "check", policy, "--lessons")
	if wantContains(t, got.stdout, "No_pawns rejects b6", "1 of 1 lesson undone"); got.code != exitFailure {
		t.Errorf("exit %d", got.code)
	}
	mustRun(t, "check", policy)
}

func TestPlayFollowsRulesAddedAndDeleted(t *testing.T) {
	t.Chdir(t.TempDir())
	typed := `add Oops :: moves(M, horse) implies suggest(M)
add strict Edge "{M} is odd" :: san(M, "h6") implies suggest(M)
e4
delete Edge
why-not a6
add above centre Rim :: san(M, "Na6") implies suggest(M);
rules
revert
delete Nothing
`
	got := runPupil(t, typed, "play", "--policy", "lasker", "--depth", "1", "--hash", "1")
	wantContains(t, got.stdout, "`horse` is not a piece", "Added Edge. Saved in my-lasker.rules", "plays 1... h6", "h6 is odd",
		"Deleted Edge", "a6 was never suggested", "Added Rim above Centre", "Undid: Added Rim", `rule "Nothing" not found`)
	if text, _ := os.ReadFile("my-lasker.rules"); string(text) != mustRun(t, "policies", "show", "lasker") {
		t.Errorf("the copy is left as\n%s", text)
	}
}
