package uci

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/coach"
)

const onlyE4 = `King_pawn "{M} takes the centre" :: san(M, "e4") implies suggest(M);
Shallow :: implies search_depth(2);`

var modes = []string{"hybrid", "coached", "search"}

// queryFor returns what the coach would be asked.
func queryFor(t *testing.T, position, arguments string) coach.Query {
	t.Helper()
	e, err := newEngine(&strings.Builder{}, testConfig())
	if err != nil || e.position(t.Context(), position) != nil || e.prepare() != nil {
		t.Fatal("no engine:", err)
	}
	r, _ := parseGo(arguments, e.game.Position())
	return e.query(r)
}

func TestIncrementIsNotSpentBeforeItIsEarned(t *testing.T) {
	const position, arguments = "startpos moves e2e4", "btime 300 binc 2000 movestogo 1"
	if _, most := queryFor(t, position, arguments).Clock.Budget(); most <= 0 || most > 270*time.Millisecond {
		t.Errorf("may think %v of 300ms, with 30ms of overhead", most)
	}
	if got := bestMoves(script(t, "position "+position, "go "+arguments)); len(got) != 4 {
		t.Errorf("got %q", got)
	}
}

func TestNegativeTimeMovesAtOnce(t *testing.T) {
	for _, arguments := range []string{"wtime -40", "wtime 0 btime 60000 winc 1000"} {
		if _, most := queryFor(t, "startpos", arguments).Clock.Budget(); most > 5*time.Millisecond {
			t.Errorf("%s: may think %v", arguments, most)
		}
		if got := bestMoves(script(t, "go "+arguments)); len(got) != 4 || got == nullMove {
			t.Errorf("%s: got %q", arguments, got)
		}
	}
}

func TestLimitOfZeroIsStillALimit(t *testing.T) {
	if q := queryFor(t, "startpos", "depth 0 nodes 0 movetime 0"); q.Depth != 1 || q.Nodes != 1 || q.Time != time.Millisecond {
		t.Errorf("got %+v", q)
	}
}

func TestNoBestMoveBeforeTheGUIAsks(t *testing.T) {
	policy, _ := usePolicy(t, onlyE4)
	for _, mode := range modes {
		for _, step := range [][3]string{
			{"startpos", "go infinite", "stop"},
			{"startpos", "go ponder wtime 1 btime 1", "stop"},
			{"startpos", "go ponder wtime 1 btime 1", "ponderhit"},
			{"fen 7k/8/8/8/8/8/6q1/7K w", "go infinite depth 2", "stop"},
			{"startpos moves f2f3 e7e5 g2g4 d8h4", "go infinite", "stop"},
		} {
			g := newGUI(t)
			early := g.until("readyok", policy, "setoption name Mode value "+mode, "position "+step[0], step[1], "isready")
			time.Sleep(10 * time.Millisecond) // a wrong answer has time to come; a right one needs none
			if early = append(early, g.until("readyok", "isready")...); bestMoves(early) != "" {
				t.Fatalf("%s, %q: answered early: %q", mode, step, early)
			}
			g.until("bestmove", step[2])
			if late := g.until("readyok", "stop", "isready"); len(late) != 1 {
				t.Errorf("%s, %q: said more: %q", mode, step, late)
			}
		}
	}
}

func TestIsReadyDoesNotEndTheSearch(t *testing.T) {
	g := newGUI(t)
	g.until("info depth 1 ", "setoption name Mode value search", "go depth 100")
	lines := g.until("readyok", "isready")
	// The next iteration can only come from a search that goes on.
	if lines = append(lines, g.until("info depth")...); bestMoves(lines) != "" {
		t.Errorf("got %q", lines)
	}
	g.until("bestmove", "stop")
}

func TestForcedMoveHasAScore(t *testing.T) {
	for _, mode := range modes {
		lines := script(t, "setoption name Mode value "+mode, "position fen 7k/8/8/8/8/8/6q1/7K w", "go wtime 1000 btime 1000")
		if last := lastScored(t, lines); bestMoves(lines) != "h1g2" || field(last, "pv") != "h1g2" || field(last, "cp") != "0" {
			t.Errorf("%s: got %q", mode, lines)
		}
	}
}

func TestLimitsAfterSearchmovesHoldAndAnIllegalMoveIsDropped(t *testing.T) {
	lines := script(t, "go searchmoves e2e5 a2a3 a2a3 depth 3")
	if bestMoves(lines) != "a2a3" || field(lastScored(t, lines), "depth") != "3" || len(having(lines, "e2e5")) != 1 {
		t.Errorf("got %q", lines)
	}
}

func TestMultiPVAboveTheLegalMovesPrintsEachOnceBestFirst(t *testing.T) {
	lines := script(t, "setoption name Mode value search", "setoption name MultiPV value 200",
		"position fen 7k/7p/8/8/8/8/P5n1/7K w", "go depth 4")
	var moves []string
	var scores []int
	for i, line := range having(lines, "info depth 4 ") {
		score, err := strconv.Atoi(field(line, "cp"))
		if err != nil || field(line, "multipv") != fmt.Sprint(i+1) {
			t.Errorf("line %d is %q", i+1, line)
		}
		moves, scores = append(moves, field(line, "pv")), append(scores, -score)
	}
	if got := fmt.Sprint(slices.Sorted(slices.Values(moves))); got != "[a2a3 a2a4 h1g1 h1g2 h1h2]" || moves[0] != "h1g2" || !slices.IsSorted(scores) {
		t.Errorf("got %v with %v", moves, scores)
	}
}

func TestKnownPositionsGetTheirMove(t *testing.T) {
	for _, c := range []struct{ name, position, limit, move, mate string }{
		{"a queen would stalemate", "fen 8/5P1k/5K2/8/8/8/8/8 w", "depth 8", "f7f8r", "2"},
		{"mate beats the fifty-move rule", "fen 7k/8/6K1/8/8/8/8/R7 w - - 99 80", "depth 4", "a1a8", "1"},
		{"a draw is the GUI's to claim", "fen 7k/8/6K1/8/8/8/8/R7 w - - 100 80", "depth 4", "a1a8", "1"},
		{"go mate", "fen kbK5/pp6/1P6/8/8/8/8/R7 w", "mate 2", "a1a6", "2"},
		{"checkmated", "startpos moves f2f3 e7e5 g2g4 d8h4", "depth 4", nullMove, "0"},
	} {
		for _, mode := range []string{"hybrid", "search"} {
			if c.name == "go mate" && mode == "hybrid" {
				continue // the policy may forbid the sacrifice
			}
			lines := script(t, "setoption name Mode value "+mode, "position "+c.position, "go "+c.limit)
			if bestMoves(lines) != c.move || field(lastScored(t, lines), "mate") != c.mate {
				t.Errorf("%s, %s: got %q", c.name, mode, lines)
			}
		}
	}
}

func TestExplanationComesBeforeTheMove(t *testing.T) {
	policy, _ := usePolicy(t, onlyE4)
	lines := script(t, policy, "go depth 9")
	if told := lines[len(lines)-2]; !strings.HasPrefix(told, "info string") || !strings.Contains(told, "King_pawn: e4 takes the centre") {
		t.Errorf("got %q", lines)
	}
	if bestMoves(lines) != "e2e4" || field(lastScored(t, lines), "depth") != "2" {
		t.Errorf("got %q", lines)
	}
	if lines := script(t, policy, "setoption name Explanation value none", "go"); len(having(lines, "info string")) > 0 {
		t.Errorf("got %q", lines)
	}
}

func TestPerftOutlivesQuit(t *testing.T) {
	if lines := script(t, "go perft 4", "quit"); lines[len(lines)-1] != "Nodes searched: 197281" {
		t.Errorf("got %q", lines)
	}
}
