package teach

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// role is what a feature says about a move M.
type role uint8

const (
	merit     role = iota // speaks for the move
	fault                 // speaks against it
	plain                 // only tells it from others
	situation             // is about the position, whatever the move
)

// feature is something that a coach might name, as premises and in words.
type feature struct {
	id   string
	role role
	// weight is how readily a coach names it, from 0 to 100.
	weight int
	// says follows the move in a sentence, and may have slots. It is left empty
	// where a predicate says the same: see worded.
	says string
	// body has literals apart by " & ". Me and Them are bound as needed. Its other
	// variables are its own, so that any features can stand in one rule.
	body string
}

// The features that keep a rule out of positions that call for calculation.
const (
	safeID  = "Safe"
	calmID  = "Nothing_to_win"
	quietID = "Not_forced"
)

func (f feature) isGuard() bool { return f.id == safeID || f.id == calmID || f.id == quietID }

// isIncidental reports whether a feature tells positions apart, but is no part of what a
// coach means by "like this". It may keep a rule off a board, but is in no default.
func (f feature) isIncidental() bool {
	return f.names(fromPrefix) || slices.Contains([]string{"White", "Black", "No_passed_pawn", "Pinned", "Castled", "Advance", "Unprotected"}, f.id)
}

var phaseIDs = []string{"Opening", "Middlegame", "Ending"}

var merits = []feature{
	{"Mate", merit, 100, "", "is_checkmate(M)"},
	{"Back_rank_mate", merit, 90, "", "is_back_rank_mate(M)"},
	{"Fork", merit, 92, "", "is_fork(M)"},
	{"Skewer", merit, 90, "", "skewers(M, Skewered, Beyond)"},
	{"Trap", merit, 88, "", "traps(M, Trapped)"},
	{"Double_check", merit, 86, "", "is_double_check(M)"},
	{"Discovery", merit, 85, "", "is_discovered_attack(M)"},
	{"Promote", merit, 85, "", "is_promotion_to(M, queen)"},
	{"Remove_defender", merit, 84, "", "removes_defender(M, Undermined)"},
	{"Recapture", merit, 83, "", "is_recapture(M)"},
	{"Win_material", merit, 82, "wins material", "exchange_value(M, Gain) & ?>(Gain, 0)"},
	{"Pin", merit, 80, "", "pins(M, Pinned, Behind)"},
	{"Threaten_mate", merit, 80, "", "threatens_mate(M)"},
	{"Castle", merit, 80, "tucks the king away", "is_castling(M)"},
	{"Exploit_pin", merit, 76, "", "exploits_pin(M)"},
	{"Parry", merit, 76, "", "parries(M, Threat)"},
	{"Retreat", merit, 72, "moves a piece that is in danger", "from_square(M, From) & hanging(From, Me)"},
	{"Opposition", merit, 72, "takes the opposition", "moves(M, king) & opposition_after(M, Me) & material(Them, Left) & ?<(Left, 1000)"},
	{"Develop", merit, 70, "", "develops(M)"},
	{"Push_passed_pawn", merit, 70, "advances a passed pawn", "from_square(M, From) & passed_pawn(From, Me)"},
	{"Make_passed_pawn", merit, 70, "makes a passed pawn", "from_square(M, From) & -passed_pawn(From, Me) & to_square(M, To) & passed_pawn_after(M, To, Me)"},
	{"Outpost", merit, 68, "occupies an outpost", "to_square(M, To) & outpost(To, Me) & -moves(M, pawn) & -moves(M, king)"},
	{"Open_file", merit, 68, "puts a rook on an open file", "moves(M, rook) & to_square(M, To) & square_file(To, File) & open_file(File) & from_square(M, From) & -square_file(From, File)"},
	{"Seventh_rank", merit, 68, "puts a rook on the seventh rank", "moves(M, rook) & to_square(M, To) & relative_rank(To, Me, 7) & from_square(M, From) & -relative_rank(From, Me, 7)"},
	{"Check", merit, 66, "", "is_check(M)"},
	{"Centre_pawn", merit, 66, "puts a pawn in the centre", "moves(M, pawn) & to_square(M, To) & distance(To, d4, A) & distance(To, e5, B) & ?<=(max(A, B), 1)"},
	{"Half_open_file", merit, 62, "puts a rook on a half-open file", "moves(M, rook) & to_square(M, To) & square_file(To, File) & half_open_file(File, Me) & from_square(M, From) & -square_file(From, File)"},
	{"Fianchetto", merit, 62, "opens the long diagonal for a bishop", "moves(M, pawn) & from_square(M, From) & to_square(M, To) & relative_rank(To, Me, 3) & file_number(From, Wing) & ?=(abs(2 * Wing - 9), 5) & is_at(bishop, Me, Home) & relative_rank(Home, Me, 1) & attacks(Home, From)"},
	{"Attack", merit, 60, "", "aims_at(M, Victim, Target) & -?=(Victim, king) & -?=(Victim, pawn)"},
	{"Make_threat", merit, 60, "threatens the {Prey} on {Loose}", "hanging_after(M, Loose, Them) & -hanging(Loose, Them) & is_at(Prey, Them, Loose)"},
	{"Trade", merit, 58, "", "trades(M, Given, Got) & -is_sacrifice(M)"},
	{"Flight_square", merit, 52, "gives the king a flight square", "moves(M, pawn) & from_square(M, From) & king_shield(From, Me) & -has_kingside_castling_rights(Me) & -has_queenside_castling_rights(Me) & to_square(M, To) & relative_rank(To, Me, 3)"},
	{"Support_centre", merit, 50, "covers a centre square with a pawn", "moves(M, pawn) & to_square(M, To) & attacks_after(M, To, Covered) & distance(Covered, d4, C) & distance(Covered, e5, D) & ?<=(max(C, D), 1)"},
	{"Gain_space", merit, 46, "gains space", "moves(M, pawn) & -is_capture(M) & to_square(M, To) & relative_rank(To, Me, Rank) & ?>=(Rank, 4)"},
	{"Centralise", merit, 44, "brings a piece nearer the centre", "-moves(M, pawn) & from_square(M, From) & to_square(M, To) & distance(From, d4, E) & distance(From, e5, F) & distance(To, d4, A) & distance(To, e5, B) & ?<(A + B, E + F)"},
	{"Activate", merit, 42, "gives the piece more squares", "-moves(M, pawn) & -moves(M, king) & from_square(M, From) & to_square(M, To) & mobility(From, Had) & mobility_after(M, To, Has) & ?>(Has, Had + 1)"},
	{"Protect", merit, 40, "protects the piece on {Protected}", "undefended(Protected, Me) & attacked_by(Them, Protected) & -from_square(M, Protected) & -undefended_after(M, Protected, Me)"},
	{safeID, merit, 20, "leaves nothing hanging", "-is_sacrifice(M) & -threat_after(M, _)"},
}

var faults = []feature{
	{"Allow_mate", fault, 100, "", "allows_mate(M)"},
	{"Stalemate", fault, 95, "", "is_stalemate(M)"},
	{"Sacrifice", fault, 88, "", "is_sacrifice(M)"},
	{"Get_trapped", fault, 84, "lets the piece on {Caught} be trapped", "trapped_after(M, Caught, Me) & -trapped(Caught, Me)"},
	{"Ignore_threat", fault, 80, "ignores the threat of {Ignored}", "threat(Ignored) & -parries(M, Ignored) & -is_capture(M) & -is_check(M)"},
	{"Leave_hanging", fault, 78, "leaves the {Left_out} on {Hanging} hanging", "hanging_after(M, Hanging, Me) & -to_square(M, Hanging) & -hanging(Hanging, Me) & is_at_after(M, Left_out, Me, Hanging)"},
	{"Early_queen", fault, 76, "brings the queen out early", "moves(M, queen) & move_count(Number) & ?<=(Number, 8)"},
	{"Lose_castling", fault, 74, "gives up castling", "moves(M, king) & -is_castling(M) & has_kingside_castling_rights(Me)"},
	{"Rim", fault, 72, "puts a knight on the rim", "moves(M, knight) & to_square(M, To) & file_number(To, Edge) & ?=(abs(2 * Edge - 9), 7)"},
	{"Move_twice", fault, 70, "moves a piece again in the opening", "from_square(M, From) & -times_moved(From, 0) & -moves(M, pawn) & move_count(Number) & ?<=(Number, 10)"},
	{"Loosen_king", fault, 70, "loosens the pawns in front of the king", "from_square(M, From) & king_shield(From, Me) & is_at(king, Me, King) & -square_file(King, e) & -square_file(King, d)"},
	{"Repeat", fault, 68, "", "repeats_position(M)"},
	{"Give_bishop_pair", fault, 66, "gives up the bishop pair", "bishop_pair(Me) & trades(M, bishop, _)"},
	{"Double_pawns", fault, 64, "doubles a pawn", "from_square(M, From) & -doubled_pawn(From, Me) & to_square(M, To) & doubled_pawn_after(M, To, Me)"},
	{"Isolate_pawn", fault, 62, "isolates a pawn", "isolated_pawn_after(M, _, Me) & -isolated_pawn(_, Me)"},
	{"Self_pin", fault, 60, "walks into a pin", "to_square(M, To) & pinned_to_after(M, To, _)"},
	{"Block_pawn", fault, 58, "blocks a centre pawn", "-moves(M, pawn) & to_square(M, To) & relative_rank(To, Me, 3) & file_number(To, Lane) & ?=(abs(2 * Lane - 9), 1) & is_at(pawn, Me, Blocked) & file_number(Blocked, Lane) & relative_rank(Blocked, Me, 2)"},
	{"Edge_pawn", fault, 56, "pushes a rook's pawn", "moves(M, pawn) & to_square(M, To) & file_number(To, Edge) & ?=(abs(2 * Edge - 9), 7)"},
	{"Go_back", fault, 50, "moves a piece backwards", "from_square(M, From) & to_square(M, To) & relative_rank(From, Me, Was) & relative_rank(To, Me, Rank) & ?<(Rank, Was)"},
	{"Unprotected", fault, 36, "goes where nothing protects it", "to_square(M, To) & undefended_after(M, To, Me)"},
}

var situations = []feature{
	{"Opening", situation, 60, "in the opening", "move_count(Number) & ?<=(Number, 10) & material(Them, Army) & ?>=(Army, 2000)"},
	{"Middlegame", situation, 55, "in the middlegame", "move_count(Number) & ?>(Number, 10) & material(Them, Army) & ?>=(Army, 2000)"},
	{"Ending", situation, 62, "in the ending", "material(Them, Army) & ?<(Army, 2000)"},
	{"Pawn_ending", situation, 70, "when only pawns are left", "?count(0, is_at(Kind, _, _), -?=(Kind, pawn), -?=(Kind, king))"},
	{"In_check", situation, 80, "when in check", "in_check(Me)"},
	{"Threatened", situation, 75, "when the opponent has a threat", "threat(_)"},
	{"Sharp", situation, 72, "when there are many captures on the board", "?count(Captures, is_capture(_Capture)) & ?>=(Captures, 5)"},
	{"Target", situation, 66, "when an enemy piece is hanging", "hanging(_, Them)"},
	{"Ahead", situation, 58, "when ahead in material", "material_lead(Lead) & ?>=(Lead, 100)"},
	{"Behind", situation, 58, "when behind in material", "material_lead(Lead) & ?<=(Lead, -100)"},
	{"Passed_pawn", situation, 52, "when there is a passed pawn", "passed_pawn(_, _)"},
	{"Pinned", situation, 50, "when a piece is pinned to its king", "pinned(_, _)"},
	{"No_queens", situation, 45, "when the queens are off", "-is_at(queen, _, _)"},
	{"Uncastled", situation, 30, "before castling", "has_kingside_castling_rights(Me)"},
	{"Level", situation, 25, "when material is level", "material_lead(Lead) & ?<(abs(Lead), 100)"},
	{calmID, situation, 24, "when there is nothing to win", "-hanging(_, Them)"},
	{quietID, situation, 22, "when nothing is under threat", "-threat(_) & -in_check(Me)"},
}

// further are reasons for a coach that the learners, who try every feature on
// thousands of positions, do without.
var further = []feature{
	{"Deflect", merit, 87, "", "deflects(M, Deflected)"},
	{"Attract", merit, 87, "", "attracts(M, Lured)"},
	{"Blockade", merit, 68, "", "blockades(M, Blockaded)"},
	{"Pawn_break", merit, 67, "", "pawn_break(M)"},
	{"Trade_bad_bishop", merit, 74, "trades the bad bishop", "from_square(M, From) & bad_bishop(From, Me) & trades(M, bishop, _)"},
	{"Weak_square", merit, 56, "occupies a weak square", "-moves(M, pawn) & to_square(M, To) & weak_square(To, Them)"},
	{"Allow_fork", fault, 86, "allows the fork {Forking}", "is_fork_after(M, Forking)"},
	{"Allow_skewer", fault, 85, "allows the skewer {Skewering}", "is_skewer_after(M, Skewering)"},
	{"Allow_threat", fault, 77, "lets the opponent win something by {Winning}", "threat_after(M, Winning) & -is_capture(M)"},

	{"Sound", plain, 22, "gives nothing up", "-is_sacrifice(M)"},
	{"Protected", plain, 18, "goes to a protected square", "to_square(M, To) & -undefended_after(M, To, Me)"},
	{"Advance", plain, 16, "goes forward", "from_square(M, From) & to_square(M, To) & relative_rank(From, Me, Was) & relative_rank(To, Me, Rank) & ?>(Rank, Was)"},
	{"Capture", plain, 30, "", "is_capture(M)"},

	{"Opposite_castling", situation, 64, "when the kings are on opposite wings", "opposite_castling"},
	{"Queens_on", situation, 28, "when both queens are on", "is_at(queen, white, _) & is_at(queen, black, _)"},
	{"Castled", situation, 27, "with the king on a wing", "is_at(king, Me, Shelter) & -square_file(Shelter, e) & -square_file(Shelter, d) & relative_rank(Shelter, Me, 1)"},
	{"No_passed_pawn", situation, 12, "when there is no passed pawn", "-passed_pawn(_, _)"},
	{"Not_in_check", situation, 11, "when not in check", "-in_check(Me)"},
}

// How the IDs start of the particulars that name what moves, and where it goes.
const (
	piecePrefix  = "Move_"
	squarePrefix = "To_"
	fromPrefix   = "From_"
)

// The IDs of other particulars.
const (
	hereID      = "Here"
	centreID    = "Same_centre"
	structureID = "Structure"
)

func (f feature) names(prefix string) bool { return f.role == plain && strings.HasPrefix(f.id, prefix) }

// particulars are the features that name what is on this board. The pawns on
// some squares are about to move, and so do not mark the position.
func particulars(pos *movegen.Position, move movegen.Move, leaving movegen.Bitboard) []feature {
	side := pos.Side().String()
	all := []feature{
		{prose.Capital(side), situation, 10, "as " + prose.Capital(side), "plays_as(" + side + ")"},
		{hereID, situation, 5, "in this very position", atPosition(pos)},
	}
	var centre []string
	for rest := pos.Occupied() &^ leaving & (movegen.FileMask(3) | movegen.FileMask(4)); rest != 0; {
		s := rest.Pop()
		if piece := pos.PieceAt(s); piece.Kind() == movegen.Pawn {
			centre = append(centre, fmt.Sprintf("is_at(pawn, %v, %v)", piece.Colour(), s))
		}
	}
	if len(centre) > 1 {
		all = append(all, feature{centreID, situation, 26, "with these centre pawns", "plays_as(" + side + ") & " + strings.Join(centre, " & ")})
	}
	for _, name := range predicates()["pawn_structure"].Params[0].Values {
		says := "the " + strings.ReplaceAll(name, "_", " ") + " structure"
		all = append(all, feature{structureID + "_" + name, situation, 65, "with " + says, "pawn_structure(" + name + ", Me)"},
			feature{structureID + "_against_" + name, situation, 65, "against " + says, "pawn_structure(" + name + ", Them)"})
	}
	if move == movegen.NoMove {
		return all
	}
	particular := func(id string, weight int, body string, value fmt.Stringer) {
		all = append(all, feature{fmt.Sprintf(id, value), plain, weight, "", fmt.Sprintf(body, value)})
	}
	particular(piecePrefix+"%v", 38, "moves(M, %v)", pos.PieceAt(move.From()).Kind())
	particular(squarePrefix+"%v", 20, "to_square(M, %v)", move.To())
	particular(fromPrefix+"%v", 10, "from_square(M, %v)", move.From())
	if move.IsCapture() {
		particular("Take_%v", 50, "captures(M, %v)", pos.Captured(move))
	}
	if kind := move.Promotion(); kind != movegen.NoKind && kind != movegen.Queen {
		particular("Promote_to_%v", 70, "is_promotion_to(M, %v)", kind)
	}
	return append(all, feature{"Quiet", plain, 4, "is neither a capture nor a check", "-is_capture(M) & -is_check(M)"})
}

func atPosition(pos *movegen.Position) string { return "position(" + argue.Quote(pos.FEN()) + ")" }

var predicates = sync.OnceValue(func() map[string]coach.Predicate {
	byName := map[string]coach.Predicate{}
	for _, p := range coach.Predicates() {
		byName[p.Name] = p
	}
	return byName
})

// worded gives a feature with no words those of its first literal about M.
func (f feature) worded() feature {
	for literal := range strings.SplitSeq(f.body, " & ") {
		name, args, _ := strings.Cut(strings.TrimSuffix(literal, ")"), "(")
		if f.says != "" || !strings.HasPrefix(args+",", "M,") {
			continue
		}
		p := predicates()[name]
		var slots []string
		for i, arg := range strings.Split(args, ", ") {
			if arg == prose.Capital(arg) {
				arg = "{" + arg + "}"
			}
			slots = append(slots, "{"+p.Params[i].Name+"}", arg)
		}
		f.says = strings.TrimPrefix(strings.NewReplacer(slots...).Replace(p.Sentence), "{M} ")
	}
	return f
}

// condition is the feature as the body of a rule.
func (f feature) condition() string { return strings.Join(premises(f), ", ") }

func conditions(features []feature) (all []string) {
	for _, f := range features {
		all = append(all, f.condition())
	}
	return all
}
