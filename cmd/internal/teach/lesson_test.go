package teach_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
)

// record lists a policy's own rules and its lessons.
func record(s teach.Source) string {
	all := slices.DeleteFunc(ruleNames(s), func(name string) bool { return strings.Contains(name, ".") })
	for _, l := range must(s.Lessons()) {
		all = append(all, fmt.Sprint(l.Move, ":", map[bool]string{false: string(l.Verdict), true: "replaced"}[l.Replaced]))
	}
	return strings.Join(all, " ")
}

func wantRecord(t *testing.T, s teach.Source, want string) {
	t.Helper()
	if got := record(s); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestALessonThatIsContradictedShowsAsReplacedAndItsRuleGoes(t *testing.T) {
	source := newPolicy(t, master)
	give(t, source, show("e4", teach.Avoid, "d5"))
	give(t, source, show("e4", teach.Play, "c5"))
	const first, second = "Play_c5 Avoid_d5 d7d5:bad c7c5:wanted", "Play_e6 Avoid_d5 d7d5:bad c7c5:replaced e7e6:wanted"
	if policy := give(t, source, show("e4", teach.Play, "e6")); plays(t, policy, "e4") != "e6" {
		t.Error("e6 is not played")
	}
	wantRecord(t, source, second)
	wantRecord(t, apply(t, source, undo), first)
	wantRecord(t, apply(t, source, redo), second)
	give(t, apply(t, source, undo), show("e4", teach.Play, "c5"))
	wantRecord(t, source, first)
}

func TestANewChangeLeavesNothingToRedo(t *testing.T) {
	source := newPolicy(t, "")
	apply(t, source, teach.Edit{Action: teach.Add, Text: "A :: implies a;"})
	apply(t, source, undo)
	if undone := must(source.Undone(must(source.Read()))); len(undone) != 1 || undone[0].Summary != "Added A" {
		t.Errorf("got %+v", undone)
	}
	apply(t, source, teach.Edit{Action: teach.Add, Text: "B :: implies b;"})
	if _, err := source.Plan(redo); err == nil {
		t.Error("there is something to redo")
	}
}

func TestALessonIsOneThingToDelete(t *testing.T) {
	const own = `strict King :: san(M, "e4") implies suggest(M); King_first :: develops(M) implies suggest(M);`
	source := newPolicy(t, own)
	if policy := choose(t, source, show("", teach.Play, "d4"), teach.Choice{Reasons: []string{"Centre_pawn"}, Name: "Mine"}); plays(t, policy, "") != "d4" {
		t.Error("an earlier strict rule wins")
	}
	const taught = "Mine Mine_here Mine_first Mine_advice Mine_yields King King_first d2d4:wanted"
	wantRecord(t, source, taught)
	for _, name := range []string{"Mine", "Mine_here"} {
		wantRecord(t, apply(t, source, teach.Edit{Action: teach.Delete, Rule: name}), "King King_first")
		wantRecord(t, apply(t, source, undo), taught)
	}
	must(0, source.Forget(must(source.Lessons())[0].ID))
	wantRecord(t, apply(t, source, teach.Edit{Action: teach.Delete, Rule: "King"}), "King_first")
}

func TestAnApprovedMoveIsPlayedAgainForTheSameReason(t *testing.T) {
	source, s := newPolicy(t, master), show("e4 e5 Nf3", teach.Play, "Be7")
	apply(t, source, *must(must(source.Tutor()).Approve(t.Context(), lessonOn(s, teach.Approved))))
	for _, limit := range []uint64{1, 500, 20_000} {
		if d := decide(t, must(source.Read()).Policy, coach.Query{Game: s.Game, Nodes: limit}); d.Move != s.Move || d.Argument.Rule != "Approved_Be7" {
			t.Errorf("at %d nodes: %s", limit, d.Text())
		}
	}
	if again := must(must(source.Tutor()).Approve(t.Context(), lessonOn(s, teach.Approved))); again != nil {
		t.Errorf("approving it again gives %+v", again)
	}
}

func TestALessonHoldsOnlyIfTheBotFollowsIt(t *testing.T) {
	const (
		pawns  = "Pawns :: moves(M, pawn) implies suggest(M);"
		noA3   = `No :: san(M, "a3") implies -suggest(M);` + pawns
		onlyA3 = `strict Only :: san(M, "a3") implies suggest(M);` + pawns
		onlyE4 = `strict King :: san(M, "e4") implies suggest(M);`
	)
	for _, c := range []struct {
		mode    coach.Mode
		verdict teach.Verdict
		rules   string
		holds   bool
		says    string
	}{
		{coach.Hybrid, teach.Approved, pawns, false, "not a3"},
		{coach.Hybrid, teach.Approved, onlyA3, true, "plays a3"},
		{coach.Hybrid, teach.Approved, noA3, false, "No rejects a3"},
		{coach.Hybrid, teach.Wanted, onlyE4 + pawns, false, "King suggests e4"},
		{coach.Hybrid, teach.Bad, pawns, true, "no rule binds it"},
		{coach.Hybrid, teach.Bad, onlyE4, true, "avoids a3"},
		{coach.Coached, teach.Bad, pawns, false, "may play a3"},
		{coach.Coached, teach.Wanted, onlyE4 + onlyA3, false, "plays e4"},
	} {
		lesson := lessonOn(show("", teach.Play, "a3"), c.verdict)
		lesson.Mode = c.mode
		if got := must(lesson.Replay(t.Context(), must(coach.ParsePolicy("", c.rules, nil)))); got.Holds != c.holds || !strings.Contains(got.Text, c.says) {
			t.Errorf("%+v: holds is %v: %s", c, got.Holds, got.Text)
		}
	}
}

func TestAStoredLessonKeepsItsRuleUntilItIsNarrowed(t *testing.T) {
	source := newPolicy(t, "")
	for _, name := range []string{"mine.rules", "mine.lessons.json", "mine.history.json"} {
		write(t, filepath.Join(source.Folder, name), string(must(os.ReadFile("../../../testdata/data-1/"+name))))
	}
	stored := onDisk(source)
	lesson, v, tutor := must(source.Lessons())[0], must(source.Read()), must(source.Tutor())
	wide := must(tutor.TryLesson(t.Context(), lesson))
	if lesson.Rule != "Fianchetto" || lesson.Reach(v) != teach.Always || len(wide.Changes) == 0 {
		t.Fatalf("%+v: %s", lesson, teach.Summarise(wide))
	}
	reach := narrow(t, source)
	if now := must(must(source.Tutor()).TryLesson(t.Context(), must(source.Lessons())[0])); reach == teach.Always || len(now.Changes) >= len(wide.Changes) {
		t.Errorf("it is as wide as before:\n%s", onDisk(source))
	}
	if apply(t, source, undo); onDisk(source) != stored {
		t.Errorf("undone to %s", onDisk(source))
	}
	wantRecord(t, apply(t, source, undo), "Develop")
	wantRecord(t, apply(t, source, redo), "Fianchetto Develop b7b6:wanted")
}

// narrow takes the first lesson one step in, where it must hold and do no harm, and returns its reach.
func narrow(t *testing.T, source teach.Source) teach.Reach {
	t.Helper()
	apply(t, source, *must(must(source.Tutor()).Narrow(t.Context(), must(source.Lessons())[0])))
	lesson, v := must(source.Lessons())[0], must(source.Read())
	if effect := must(must(source.Tutor()).TryLesson(t.Context(), lesson)); effect.Harms() > 0 || !must(lesson.Replay(t.Context(), v.Policy)).Bound {
		t.Errorf("%s\n%s", teach.Summarise(effect), v.Text)
	}
	return lesson.Reach(v)
}

func TestALessonNarrowsToAdviceAndThenToItsPosition(t *testing.T) {
	source := newPolicy(t, master)
	choose(t, source, show("d4 Nf6 Nf3 g6 h3 Bg7 a3", teach.Play, "O-O"), teach.Choice{Reach: teach.Always, Reasons: []string{"Castle"}, Strict: true})
	for _, want := range []teach.Reach{teach.Like, teach.Here} {
		if got := narrow(t, source); got != want {
			t.Errorf("the reach is %s, want %s", got, want)
		}
	}
}
