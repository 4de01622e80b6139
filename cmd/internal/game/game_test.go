package game

import (
	"strings"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
)

func TestTimeControlsAreReadAsTestersAndPlayersWriteThem(t *testing.T) {
	for text, want := range map[string][2]string{
		"10+0.1": {"10+0.1", "600+0.1"}, "40/60": {"40/60", "40/3600"}, "40/1:30 + 2": {"40/90+2", "40/90+2"},
		"5m+3s": {"300+3", "300+3"}, "500ms+0": {"0.5", "0.5"},
	} {
		testers, err := ParseTimeControl(text)
		players, _ := ParseClubControl(text)
		if got := [2]string{testers.String(), players.String()}; err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
	for _, text := range []string{"", "0", "10+", "+1", "-5", "10+-1", "0/60", "x/60", "1e99", "nan", "10,5", "99999999999999"} {
		if tc, err := ParseTimeControl(text); err == nil {
			t.Errorf("%q: got %v", text, tc)
		}
	}
}

func TestClockAddsTheIncrementAndEachNewPeriod(t *testing.T) {
	clock := NewClock(TimeControl{Moves: 2, Base: 60 * time.Second, Increment: time.Second})
	for _, want := range []struct{ seconds, toGo int }{{51, 1}, {102, 2}, {93, 1}} {
		clock.Spend(movegen.White, 10*time.Second)
		if got := clock.For(movegen.White); got.Left != [2]time.Duration{time.Duration(want.seconds) * time.Second, time.Minute} || got.MovesToGo != want.toGo {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func start(t *testing.T, fen, moves string) *Game {
	t.Helper()
	pos, err := movegen.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	opening := movegen.NewGame(pos)
	if err := opening.PlayText(moves); err != nil {
		t.Fatal(err)
	}
	return New(opening, TimeControl{Base: time.Minute, Increment: time.Second})
}

func play(t *testing.T, g *Game, text, note string, took time.Duration) {
	t.Helper()
	move, err := g.Board().Position().ParseMove(text)
	if err == nil {
		err = g.Play(player.Turn{Move: move, Note: note}, took)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestLateMoveLosesUnlessTheOtherSideCannotMate(t *testing.T) {
	for fen, want := range map[string]movegen.Result{"k7/p7/8/8/8/8/8/KR6 w": movegen.BlackWins, "k7/8/8/8/8/8/8/KR6 w": movegen.Draw} {
		g := start(t, fen, "")
		if play(t, g, "Rb2", "", time.Minute+time.Millisecond); g.Ending().Result != want || len(g.Plies()) != 0 {
			t.Errorf("%s: got %+v after %d moves", fen, g.Ending(), len(g.Plies()))
		}
	}
}

func TestUndoGivesBackTheTimeAndReopensTheGame(t *testing.T) {
	g := start(t, movegen.StartFEN, "")
	play(t, g, "e4", "", 20*time.Second)
	g.Resign(movegen.Black)
	if !g.Undo() || g.Over() || g.Clock().Left(movegen.White) != time.Minute || g.Undo() {
		t.Errorf("got %+v", g)
	}
}

func TestPGNHoldsExplanationsClocksAndTheEnding(t *testing.T) {
	g := start(t, movegen.StartFEN, "f3 e5")
	g.White = "A"
	play(t, g, "g4", "bold", 2500*time.Millisecond)
	play(t, g, "Qh4", "", 0)
	var out strings.Builder
	if err := pgn.NewWriter(&out).Write(g.PGN()); err != nil {
		t.Fatal(err)
	}
	text := strings.Join(strings.Fields(out.String()), " ")
	for _, want := range []string{
		`[White "A"]`, `[TimeControl "60+1"]`,
		"1. f3 e5 2. g4 {bold} {[%clk 0:00:58.5]} 2... Qh4# {[%clk 0:01:01.0]} {checkmate} 0-1",
	} {
		if !strings.Contains(strings.NewReplacer("{ ", "{", " }", "}").Replace(text), want) {
			t.Errorf("missing %s in %s", want, text)
		}
	}
}
