package coach_test

import (
	"slices"
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

// The rules of this file are the worked examples of the Machine Coaching
// thesis (3.2.2, 3.3 and 4.4.2), put on real boards.
const (
	paperCentre = `
		C_1 :: ?=(Square,e4) implies is_at_centre(Square);
		C_2 :: ?=(Square,d4) implies is_at_centre(Square);
		C_3 :: ?=(Square,e5) implies is_at_centre(Square);
		C_4 :: ?=(Square,d5) implies is_at_centre(Square);
		Occ :: to_square(Move,Square), is_at_centre(Square) implies occupies_centre(Move);`
	paperOpening = `Op :: move_count(X), ?<(X,11) implies game_phase(opening);`
	paperMate    = `Mate_1 :: plays_as(Colour), move_played_by(Move,Colour), is_checkmate(Move) implies suggest(Move);`
	paperRule1   = `Rule_1 :: plays_as(Colour), occupies_centre(Move), move_played_by(Move,Colour), game_phase(opening) implies suggest(Move);`

	foolsMate = "f3 e5 g4"
	figure7   = "7k/8/8/8/8/3P4/8/K7 w - - 0 40"
)

// leaves returns the facts and the rules of an argument, sorted.
func leaves(a *coach.Argument) []string {
	found := []string{a.Rule}
	if a.Rule == "" {
		found = []string{a.Conclusion}
	}
	for _, premise := range a.Premises {
		found = append(found, leaves(premise)...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func wantArgument(t *testing.T, a *coach.Argument, want ...string) {
	t.Helper()
	if slices.Sort(want); a == nil || !slices.Equal(leaves(a), want) {
		t.Fatalf("got argument %+v, want one of %v", a, want)
	}
}

func TestPaperRule1OccupiesTheCentreOnlyInTheOpening(t *testing.T) {
	rules := paperRule1 + paperCentre + paperOpening
	d := decide(t, coach.Coached, rules, "")
	wantMoves(t, d, movesOf(d.Suggested), "d4 e4")

	d = decide(t, coach.Coached, rules, figure7)
	wantMoves(t, d, movesOf(d.Suggested), "")
}

func TestPaperRule3DefendsAndRule2RejectsNoMoveOfTheBots(t *testing.T) {
	d := decide(t, coach.Coached, paperCentre+`
		Rule_2 :: occupies_centre(Move1), to_square(Move1,Square), threatened(Square), defends(Move2,Square) implies -suggest(Move1);
		Rule_3 :: occupies_centre(Move1), to_square(Move1,Square), threatened(Square), defends(Move2,Square) implies suggest(Move2);
		Threat :: plays_as(Colour1), -plays_as(Colour2), is_at(Piece,Colour1,Square), attacked_by(Colour2,Square) implies threatened(Square);
		Def :: plays_as(Colour1), -plays_as(Colour2), attacked_by(Colour2,Square1), to_square(Move,Square2),
			moves(Move,Piece), move_played_by(Move,Colour1), controls(Square2,Piece,Colour1,Square1) implies defends(Move,Square1);`,
		"e4 e5 Nf3")
	wantMoves(t, d, movesOf(d.Suggested), "Nc6 d6 f6 Bd6 Qe7 Qf6 Qg5")
	wantMoves(t, d, movesOf(d.Rejected), "")
}

func TestPaperFigure7HasAnArgumentByEitherRule(t *testing.T) {
	const rule1b = `Rule_1b :: occupies_centre(Move), move_played_by(Move,Colour), plays_as(Colour) implies suggest(Move);`
	d := decide(t, coach.Coached, rule1b+paperCentre, figure7)
	wantChoice(t, d, "d4", coach.ByRules)
	wantArgument(t, d.Argument, "to_square(d3d4,d4)", "move_played_by(d3d4,white)", "plays_as(white)", "C_2", "Occ", "Rule_1b")

	d = decide(t, coach.Coached, `
		Rule_5 :: controls_centre(Move) implies suggest(Move);
		Rule_4 :: plays_as(Colour), move_played_by(Move,Colour), to_square(Move,Square1), moves(Move,Piece),
			controls(Square1,Piece,Colour,Square2), is_at_centre(Square2) implies controls_centre(Move);`+rule1b+paperCentre, figure7)
	wantArgument(t, d.Argument, "plays_as(white)", "moves(d3d4,pawn)", "to_square(d3d4,d4)", "move_played_by(d3d4,white)",
		"controls(d4,pawn,white,e5)", "C_3", "Rule_4", "Rule_5")
}

func TestPaperFoolsMateIsPlayedByRule7OverRule6(t *testing.T) {
	const (
		rule7 = `Rule_7 :: plays_as(Colour), move_played_by(Move,Colour), is_checkmate(Move) implies suggest(Move);`
		rule6 = `Rule_6 :: plays_as(Colour), game_phase(opening), moves(Move,queen), move_played_by(Move,Colour) implies -suggest(Move);`
	)
	d := decide(t, coach.Coached, rule7+rule6+paperOpening, foolsMate)
	wantChoice(t, d, "Qh4#", coach.ByRules)
	wantArgument(t, d.Argument, "is_checkmate(d8h4)", "move_played_by(d8h4,black)", "plays_as(black)", "Rule_7")
	wantArgument(t, d.Argument.Defeats[0], "move_played_by(d8h4,black)", "plays_as(black)", "move_count(2)", "moves(d8h4,queen)", "Op", "Rule_6")
	wantMoves(t, d, movesOf(d.Rejected), "Qe7 Qf6 Qg5")

	d = decide(t, coach.Coached, rule6+rule7+paperOpening, foolsMate)
	wantMoves(t, d, movesOf(d.Rejected), "Qe7 Qf6 Qg5 Qh4#")
}

func TestPaperSacDefeatsCapWhichDefeatsNoq(t *testing.T) {
	const (
		sac = `Sac :: plays_as(Colour1), -plays_as(Colour2), move_played_by(Move,Coulour1), to_square(Move,Square1),
			controls(Square2,Piece,Colour2,Square1) implies -suggest(Move);`
		rest = `Cap :: plays_as(Colour), move_played_by(Move,Colour), is_capture(Move) implies suggest(Move);
			Noq :: plays_as(Colour), move_played_by(Move,Colour), game_phase(opening), moves(Move,queen) implies -suggest(Move);` + paperOpening
		figure9 = "h4 e5 a3"
	)
	d := decide(t, coach.Coached, rest, figure9)
	wantMoves(t, d, d.Candidates, "Bxa3 Qxh4")

	d = decide(t, coach.Coached, sac+rest, figure9)
	against := d.Against(moveIn(t, gameAt(t, figure9), "Qxh4"))
	wantArgument(t, against, "plays_as(black)", "move_played_by(d8h4,black)", "-plays_as(white)", "to_square(d8h4,h4)", "controls(h1,rook,white,h4)", "Sac")
	wantArgument(t, against.Defeats[0], "move_played_by(d8h4,black)", "plays_as(black)", "is_capture(d8h4)", "Cap")
	wantMoves(t, d, movesOf(d.Suggested), "")
}

func TestPaperMate2LeavesOnlyTheMate(t *testing.T) {
	const mate2 = `Mate_2 :: plays_as(Colour), move_played_by(Move1,Colour), is_checkmate(Move1),
		move_played_by(Move2,Colour), -?=(Move1,Move2) implies -suggest(Move2);`
	rest := paperRule1 + paperCentre + paperOpening
	d := decide(t, coach.Coached, paperMate+rest, foolsMate)
	wantMoves(t, d, d.Candidates, "Qh4# d5 e4")

	wantChoice(t, decide(t, coach.Coached, paperMate+mate2+rest, foolsMate), "Qh4#", coach.ByRules)
}
