package coach_test

import (
	"testing"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// allButNh3 has seen every move but that one, and counts the questions.
type allButNh3 struct{ asked int }

func (s *allButNh3) Played(pos *movegen.Position, m movegen.Move) (games, wins, losses int) {
	if s.asked++; m != movegen.NoMove && pos.SAN(m) == "Nh3" {
		return 0, 0, 0
	}
	return 1, 0, 0
}

func TestStatisticsAreAskedOnlyByAPolicyThatNeedsThem(t *testing.T) {
	s, query := &allButNh3{}, coach.Query{Game: gameAt(t, ""), Depth: 1}
	ask(t, coachWith(t, coach.Options{Statistics: s}), query)
	if s.asked > 0 {
		t.Errorf("the default policy asked %d times", s.asked)
	}
	c := coachWith(t, coach.Options{Statistics: s, Policy: policyOf(t, "New :: unknown_move(M) implies suggest(M);")})
	if s.asked == 0 {
		t.Error("New left the first question to a move's time")
	}
	wantChoice(t, ask(t, c, query), "Nh3", coach.ByRules)
}

func TestMaxLossBoundsWhatABonusCosts(t *testing.T) {
	const reckless = `Gift :: san(M, "Qxf7") implies prefer(M, 2000); Any :: my_move(M) implies prefer(M, 30);`
	query := coach.Query{Game: gameAt(t, "e4 e5 Qh5 Nc6"), Depth: 4}
	wantChoice(t, ask(t, coachOf(t, coach.Hybrid, reckless), query), "Qxf7+", coach.BySearch)

	d := ask(t, coachOf(t, coach.Hybrid, reckless+"Careful :: implies max_loss(100);"), query)
	if gift := moveIn(t, query.Game, "Qxf7"); d.Move == gift || d.Bonus(gift) != 130 {
		t.Errorf("played %s, with a bonus of %d for Qxf7+", d.Position.SAN(d.Move), d.Bonus(gift))
	}

	d = ask(t, coachOf(t, coach.Hybrid, reckless+"Careful :: implies max_loss(1900);"), query)
	wantText(t, d.Text(), "+20.00 Gift", "Held to +19.30 by the maximum loss (Careful).", "Careful: maximum loss 19.00")
}
