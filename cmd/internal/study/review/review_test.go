package review

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
	"github.com/pupil-chess/pupil/search"
)

const (
	scholarsMate = `[White "Bo"] [Black "Lee, Ann"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0`
	lostQueen    = `[White "Ann Lee"] [Black "Cy"] 1. e4 e5 2. Qh5 Nf6 3. a3 Nxh5 0-1`
	lostBishop   = `[White "Ann Lee"] [Black "Di"] 1. e4 e5 2. Ba6 Nxa6 0-1`

	testRules = `
strict Mate "{M} is checkmate" :: is_checkmate(M) implies suggest(M);
Queen_waits "{M} brings the queen out" :: moves(M, queen) implies -suggest(M);
Develop "{M} brings out a piece" :: develops(M) implies suggest(M);`
)

func read(t *testing.T, text string) *pgn.Game {
	t.Helper()
	record, err := pgn.NewReader(strings.NewReader(text)).Read()
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func quickReviewer(t *testing.T) *Reviewer {
	t.Helper()
	policy, err := coach.ParsePolicy("test", testRules, nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(Options{Policy: policy, Nodes: 500, HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func reviewOf(t *testing.T, r *Reviewer, text string) *Game {
	t.Helper()
	g, err := r.Review(t.Context(), read(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestScholarsMateIsExplained(t *testing.T) {
	g := reviewOf(t, quickReviewer(t), scholarsMate)
	m := g.Moves[5]
	if m.Label() != "3... Nf6??" || m.Reason == nil || m.Reason.Text != "allows Qxf7 mate" || m.Refutation.Text != "4. Qxf7#" {
		t.Fatalf("got %+v", m)
	}
	if m.Score.Text != "#1" || g.Moves[6].Score.Text != "1-0" || g.Moves[6].Score.Chances != 100 {
		t.Errorf("the last scores are %+v and %+v", m.Score, g.Moves[6].Score)
	}
	if !strings.HasPrefix(m.Description, "Black's position is hopeless.") || !strings.Contains(m.Description, "White has a mating attack.") {
		t.Errorf("the turning point is described as %q", m.Description)
	}
	if g.Opening.Name != "King's Pawn Game: Wayward Queen Attack" || g.Moves[0].Judgement != Book || g.Black.Blunders != 1 || g.White.Blunders != 0 {
		t.Errorf("got %v, %v, %v and %v", g.Opening, g.Moves[0].Judgement, g.White, g.Black)
	}
}

func TestRulesAreFollowedBrokenOrPassedOver(t *testing.T) {
	g := reviewOf(t, quickReviewer(t), "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. a3 *")
	for ply, want := range map[int]string{
		0: "passed over Develop: N",
		2: "broke Queen_waits: Qh5 brings the queen out",
		3: "followed Develop: Nc6 brings out a piece",
		6: "broke Mate: Qxf7# is checkmate",
	} {
		if notes := g.Moves[ply].Rules; len(notes) == 0 || !strings.HasPrefix(notes[0].String(), want) {
			t.Errorf("%s: got %v, want %q", g.Moves[ply].Label(), notes, want)
		}
	}
}

func TestAReviewDoesNotDependOnEarlierGames(t *testing.T) {
	r := quickReviewer(t)
	first := reviewOf(t, r, lostQueen)
	reviewOf(t, r, scholarsMate)
	if again := reviewOf(t, r, lostQueen); !reflect.DeepEqual(first, again) {
		t.Errorf("got %+v, then %+v", first, again)
	}
}

func TestOddGamesAreReviewed(t *testing.T) {
	r := quickReviewer(t)
	for text, want := range map[string][2]int{
		`[White "Nobody"] *`:                                                              {0, 0},
		`1. e4 -- 2. d4 e5 *`:                                                             {1, 3},
		`[FEN "7k/8/6Q1/8/8/8/8/K7 b - - 0 1"] 1/2-1/2`:                                   {0, 0},
		`[FEN "7k/8/8/8/8/8/8/K7 b - - 0 9"] 9... Kg7 10. Kb2 *`:                          {2, 0},
		`1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. f3 e5 6. g4 Qh4# 0-1`:             {12, 0},
		`[Variant "Chess960"] [FEN "1r2k3/p7/8/8/8/8/P7/1R3KR1 w G - 0 1"] 1. O-O Rxb1 *`: {2, 0},
	} {
		record, g := read(t, text), reviewOf(t, r, text)
		Annotate(record, g)
		var out strings.Builder
		if err := errors.Join(g.WriteText(&out, false), pgn.NewWriter(&out).Write(record)); err != nil || [2]int{len(g.Moves), g.Unreviewed} != want {
			t.Errorf("%s: %d plies reviewed and %d not, error %v", text, len(g.Moves), g.Unreviewed, err)
		}
	}
}

func TestAnEndedContextStopsTheReview(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := quickReviewer(t).Review(ctx, read(t, lostQueen)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAnnotationKeepsWhatTheUserWroteAndAddsNothingTwice(t *testing.T) {
	r := quickReviewer(t)
	annotate := func(text string) string {
		record := read(t, text)
		Annotate(record, reviewOf(t, r, text))
		var out strings.Builder
		if err := pgn.NewWriter(&out).Write(record); err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	once := annotate(`[Annotator "Me"] {Start} 1. e4 {[%eval 9.99] [%clk 0:03:00]} e5 2. Qh5 Nf6!? (2... d6 {safer}) 3. a3 $14 {I was tired} Nxh5 0-1`)
	flat := strings.Join(strings.Fields(once), " ")
	for _, want := range []string{
		`[Annotator "Me"]`, `[ECO "C20"]`, "Start", "safer", "I was tired", "[%clk 0:03:00]", "[%eval 9.99]", "Nf6 $5", "a3 $4 $14",
		",Rf6h5]", "Blunder: leaves the queen on h5 hanging.", "Broke Queen_waits",
	} {
		if !strings.Contains(flat, want) {
			t.Errorf("missing %q in:\n%s", want, once)
		}
	}
	if n := strings.Count(once, "%eval"); n != 6 {
		t.Errorf("%d scores for 6 moves", n)
	}
	if twice := annotate(once); twice != once {
		t.Errorf("a second review made\n%s\nof\n%s", twice, once)
	}
}

func TestARefutationBranchesWhereTheGameLeavesIt(t *testing.T) {
	for line, want := range map[string]string{
		"e2e4 e7e5 d2d4 e5d4":      "2. Nf3 (2. d4 exd4) 2... Nc6 *",
		"e2e4 e7e5":                "1. e4 e5 2. Nf3 Nc6 *",
		"e2e4 e7e5 g1f3 b8c6":      "1. e4 e5 2. Nf3 Nc6 *",
		"e2e4 e7e5 g1f3 b8c6 f1b5": "2. Nf3 Nc6 (2... Nc6 3. Bb5) *",
	} {
		record := read(t, "1. e4 e5 2. Nf3 Nc6 *")
		addLine(record.Moves, record.Start, strings.Fields(line))
		var out strings.Builder
		if err := pgn.NewWriter(&out).Write(record); err != nil || !strings.Contains(out.String(), want) {
			t.Errorf("%s: got %s, %v", line, &out, err)
		}
	}
}

func TestEachKeepsTheOrderAndStopsAtAnError(t *testing.T) {
	var records []*pgn.Game
	for i := range 12 {
		records = append(records, read(t, []string{scholarsMate, "1. e4 *", "1. d4 *"}[i%3]))
	}
	full, done := errors.New("the disk is full"), 0
	err := Each(t.Context(), slices.Values(records), Options{Nodes: 50, HashMB: 1}, 2, func(record *pgn.Game, g *Game) error {
		if record != records[done] || len(g.Moves) != len(record.Moves) {
			t.Errorf("game %d is out of order", done)
		}
		if done++; done == 10 {
			return full
		}
		return nil
	})
	if !errors.Is(err, full) || done != 10 {
		t.Errorf("got %v after %d games", err, done)
	}
}

func TestASummaryCountsOnlyTheStudentAndSetsExercises(t *testing.T) {
	r := quickReviewer(t)
	games := []*Game{reviewOf(t, r, scholarsMate), reviewOf(t, r, lostQueen), reviewOf(t, r, lostBishop), reviewOf(t, r, lostBishop)}
	if Student(games[:1]) != "" || Student(games[2:]) != "" || Student(games) != "Ann Lee" {
		t.Errorf("the students are %q, %q and %q", Student(games[:1]), Student(games[2:]), Student(games))
	}
	s := Summarise(games, "ann")
	if top := s.Motifs[0]; s.Games != 4 || s.Tally.Moves != 10 || top.Theme != "allowed_hanging" || top.Count != 3 || top.Games != 3 {
		t.Fatalf("got %d games, %v and %+v", s.Games, s.Tally, s.Motifs)
	}
	if i := slices.IndexFunc(s.Rules, func(r RuleCount) bool { return r.Rule == "Queen_waits" }); s.Rules[i].Broke != 1 {
		t.Errorf("got %+v", s.Rules[i])
	}
	e := &s.Exercises[0]
	if e.Move.SAN != "a3" || s.Exercises[1].Move.SAN != "Ba6" || s.Exercises[2].Move.SAN == "Ba6" {
		t.Fatalf("the exercises are %+v", s.Exercises)
	}
	if also := s.Exercises[1].Also; len(also) != 1 || also[0].Game != 3 {
		t.Errorf("the same error is also in %+v", also)
	}

	e.Title = `a "quoted"; title\`
	var out strings.Builder
	if err := s.WriteEPD(&out); err != nil {
		t.Fatal(err)
	}
	line, _, _ := strings.Cut(out.String(), "\n")
	if epd, err := movegen.ParseEPD(line); err != nil || epd.Position.FEN() != e.Move.FEN || epd.Operands("id")[0] != e.Title+", 3. a3??" {
		t.Errorf("%s: got %+v, %v", line, epd.Operations, err)
	}
}

func TestAStudentIsFoundByWholeWords(t *testing.T) {
	for name, want := range map[string]bool{"Lee, Ann B.": true, "ANN LEE": true, "Lée, A.": true, "Ann_Lee": true, "Joann Lee": false, "?": false} {
		if g := (&Game{Tags: map[string]string{"Black": name}}); g.isBy("Ann Lee", &Move{Side: "black"}) != want {
			t.Errorf("%q: want %v", name, want)
		}
	}
	g := &Game{Tags: map[string]string{"White": "Ann Lee", "Black": "Ann"}}
	if g.isBy("ann", &Move{Side: "white"}) || !g.isBy("ann", &Move{Side: "black"}) {
		t.Error("Ann is taken for Ann Lee")
	}
}

func TestMovesAreSpelledForSpeech(t *testing.T) {
	m := &Move{Number: 12, Side: "black", SAN: "O-O-O", Comment: "Blunder: allows Nbxa7+, trapping the bishop on b8. Better was exd1=Q#."}
	want := "Move 12, black, castles queenside. Blunder: allows knight B takes A7 check, trapping the bishop on B8. Better was E takes D1 promotes to queen mate."
	if got := speech(m); got != want {
		t.Errorf("got %q", got)
	}
}

func TestTheEstimateIsOnStockfishsScale(t *testing.T) {
	// On that scale the words change at 75, 200 and 500.
	for score, want := range map[search.Score]string{60: "equal", -65: "worse", 165: "better", 170: "winning", -420: "hopeless"} {
		if got := coach.Estimate(score); got != want {
			t.Errorf("%v is %q, want %q", score, got, want)
		}
	}
}

func TestTheSampleOfFormat1Opens(t *testing.T) {
	data, err := os.ReadFile("../../../../testdata/review-1.json")
	if err != nil {
		t.Fatal(err)
	}
	var g Game
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&g); err != nil {
		t.Fatal(err)
	}
	if s := Summarise([]*Game{&g}, "Ann"); g.Format != 1 || len(s.Exercises) != 1 || s.Exercises[0].Theme != "allowed_mate" {
		t.Errorf("got %+v", s)
	}
}

func TestASideWithNoMovesHasNoAccuracy(t *testing.T) {
	if got := new(Tally).String(); got != "no moves" {
		t.Errorf("got %q", got)
	}
}
