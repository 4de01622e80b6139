package facts

import (
	"strings"
	"testing"
)

// Positions that several examples share.
const (
	spanish    = "e4 e5 Nf3 Nc6 Bb5 d6"
	foolsMate  = "f3 e5 g4"
	castles    = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -"
	knightFork = "r3k3/8/8/3N4/8/8/8/4K3 w"
	backRank   = "6k1/5ppp/8/8/8/8/8/R3K3 w"
	battery    = "4k3/8/8/8/4N3/8/8/K3R3 w"
	skewered   = "8/8/8/3k3q/8/8/8/RK6 w"
	pawns      = "4k3/p7/4p3/2p1P3/2P4P/1P5P/8/4K3 w"
	scholars   = "e4 e5 Bc4 Nc6 Qh5"

	knightThreat = "r3k2r/pp3ppp/2n1p3/1N6/8/8/PPP2PPP/R3K2R b KQkq -"
	carlsbad     = "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Nf3 Nbd7 O-O Re8"
)

// Each example is a fact that holds in one position, and a near miss: a fact
// that does not, in the same position unless another is given. All are worked
// out from the board.
var examples = []struct{ position, fact, nearPosition, nearFact string }{
	{"", "is_at(king,white,e1)", "", "is_at(king,black,e1)"},
	{"", "from_square(e2e4,e2)", "", "from_square(e2e5,e2)"},
	{"", "to_square(e2e4,e4)", "", "to_square(e2e4,e3)"},
	{"", "move_played_by(e7e5,black)", "", "move_played_by(e7e5,white)"},
	{"", "moves(g1f3,knight)", "", "moves(g2g3,knight)"},
	{"e4", "plays_as(black)", "", "plays_as(white)"},
	{"h4 h5 Rh3", "has_kingside_castling_rights(black)", "", "has_kingside_castling_rights(white)"},
	{"a4 a5 Ra3", "has_queenside_castling_rights(black)", "", "has_queenside_castling_rights(white)"},
	{castles, "is_kingside_castling(e1g1)", "", "is_kingside_castling(e1c1)"},
	{castles, "is_queenside_castling(e1c1)", "", "is_queenside_castling(e1g1)"},
	{foolsMate, "move_count(2)", "", "move_count(3)"},
	{"e4 a6 e5 d5", "is_capture(e5d6)", "", "is_capture(e5e6)"},
	{spanish, "pinned(c6,black)", "e4 e5 Nf3 Nc6 Bb5 a6", "pinned(c6,black)"},
	{"k7/2P5/8/8/8/8/8/4K3 w", "is_promotion_to(c7c8q,queen)", "", "is_promotion_to(c7c8r,queen)"},
	{"e4", "is_attacked_by(white,d5,pawn)", "", "is_attacked_by(white,e5,pawn)"},
	{"e4 d5", "is_check(f1b5)", "e4 e5", "is_check(f1b5)"},
	{"e4 d5 Bb5+", "is_checker(bishop,b5)", "e4 d5 Bb5+ c6", "is_checker(bishop,b5)"},
	{"", "square_file(e4,e)", "", "square_file(e4,d)"},
	{"", "square_rank(e4,4)", "", "square_rank(e4,5)"},
	{"e4 a6 e5 d5", "is_en_passant(e5d6)", "e4 d6 e5 a6", "is_en_passant(e5d6)"},
	{foolsMate, "is_checkmate(d8h4)", "f3 e5 a3", "is_checkmate(d8h4)"},
	{"", "attacked_by(white,h3)", "", "attacked_by(white,h4)"},
	{"", "controls(d4,pawn,white,e5)", "", "controls(d5,pawn,black,e4)"},
	{backRank, "controls(a4,rook,white,a1)", "", "controls(b4,rook,white,b1)"},
	{castles, "controls(h8,rook,black,e8)", "", "controls(h8,rook,black,d8)"},

	{"", "my_move(e2e4)", "", "my_move(e7e5)"},
	{"d4 d5", `san(c1f4,"Bf4")`, "", `san(f2f4,"Bf4")`},
	{"d4 d5", `san(b1d2,"Nbd2")`, "", `san(c1d2,"Nbd2")`},
	{"e4 d5", `san(e4d5,"exd5")`, "", `san(e4d5,"d5")`},
	{castles, `san(e1c1,"0-0-0")`, "", `san(e1c1,"O-O")`},
	{"d4 d5", `next_in_setup(c1f4,"d4 Bf4 e3")`, "", `next_in_setup(e2e3,"d4 Bf4 e3")`},
	{"d4 d5 Bf4 a6 Bg3 a5", `next_in_setup(e2e3,"d4 Bf4 e3")`, "", `next_in_setup(g3f4,"d4 Bf4 e3")`},
	{"e4 e5", "aims_at(g1f3,pawn,e5)", "e4 e5 Nf3 Nc6 Ng5 a6", "aims_at(g5h3,pawn,f7)"},
	{backRank, "aims_at(a1a7,pawn,f7)", "6k1/R4ppp/8/8/8/8/8/4K3 w", "aims_at(a7b7,pawn,f7)"},
	{"", "scope_gain(g1f3,3)", "", "scope_gain(e2e4,0)"},
	{"a3 d6", "scope_gain(g1f3,2)", "", "scope_gain(g1f3,3)"},
	{"e4 a6 e5 d5", "captures(e5d6,pawn)", "", "captures(f1a6,bishop)"},
	{"e4 e5 Nf3 Nc6", "exchange_value(f3e5,-200)", "e4 e5 Nf3 a6", "exchange_value(f3e5,-200)"},
	{"e4 e5 Bc4 Nc6", "is_sacrifice(c4f7)", scholars + " a6", "is_sacrifice(c4f7)"},
	{spanish, "trades(b5c6,bishop,knight)", "e4 e5 Nf3 a6", "trades(f3e5,knight,pawn)"},
	{"e4 d5 exd5", "is_recapture(d8d5)", "e4 d6 e5 a6 e6", "is_recapture(c8e6)"},
	{castles, "is_castling(e1c1)", "", "is_castling(e1d1)"},
	{"", "develops(g1f3)", "Nf3 a6", "develops(f3e5)"},
	{"7k/8/6K1/8/8/8/8/5Q2 w", "is_stalemate(f1f7)", "", "is_stalemate(f1f8)"},
	{"Nf3 Nf6 Ng1", "repeats_position(f6g8)", "e4 e5 Ke2 Ke7 Ke1", "repeats_position(e7e8)"},
	{"e4 e5 Bc4 Nc6", "threatens_mate(d1h5)", "", "threatens_mate(d1g4)"},
	{scholars, "allows_mate(g8f6)", "", "allows_mate(g7g6)"},
	{scholars, "parries(g7g6,h5f7)", "", "parries(g8f6,h5f7)"},
	// The knight gets away from the bishop. The queen stays on the rook's file.
	{"6k1/8/8/3b4/8/1N6/8/6K1 w", "parries(b3d4,d5b3)", "6k1/8/4p3/3r4/8/3Q4/8/6K1 w", "parries(d3d4,d5d3)"},
	// After the check, the rook still hangs.
	{"6k1/8/8/3b4/8/1R6/8/2R3K1 w", "parries(b3b8,d5b3)", "6k1/8/8/3b4/8/1R6/8/2R3K1 w", "parries(c1c8,d5b3)"},

	{knightFork, "is_fork(d5c7)", "r2bk3/8/8/3N4/8/8/8/4K3 w", "is_fork(d5c7)"},
	{knightFork, "forks(d5c7,a8)", "", "forks(d5b6,a8)"},
	{"e4 d6 d4 Nc6", "is_pin(f1b5)", "e4 d6 d4 Nc6 a3 a6", "is_pin(f1b5)"},
	{"d4 e6 e4 Nf6", "pins(c1g5,f6,d8)", "d4 e6 e4 Nf6 a3 Be7", "pins(c1g5,f6,d8)"},
	{"4k3/3p4/4n3/8/3P4/8/8/K3R3 w", "exploits_pin(d4d5)", "5k2/3p4/4n3/8/3P4/8/8/K3R3 w", "exploits_pin(d4d5)"},
	{"6k1/5pp1/8/3B4/8/3Q4/8/K7 w", "exploits_pin(d3g6)", "7k/5pp1/8/3B4/8/3Q4/8/K7 w", "exploits_pin(d3g6)"},
	{skewered, "is_skewer(a1a5)", "8/8/1p6/3k3q/8/8/8/RK6 w", "is_skewer(a1a5)"},
	{skewered, "skewers(a1a5,d5,h5)", "8/8/6p1/3k3n/8/8/8/RK6 w", "skewers(a1a5,d5,h5)"},
	{"4q1k1/8/8/8/4N3/8/8/4RK2 w", "is_discovered_attack(e4c5)", "4nk2/8/8/8/4N3/8/8/K3R3 w", "is_discovered_attack(e4c5)"},
	// The knight is pinned to the queen, and uncovers nothing but her.
	{"e4 e5 Nf3 Nf6 d3 Ng4", "is_discovered_attack(f3d2)", "e4 e5 Nf3 d6 d3 Bg4", "is_discovered_attack(f3d2)"},
	{battery, "is_discovered_check(e4c5)", "4k3/8/8/8/4N3/8/8/K4R2 w", "is_discovered_check(e4d6)"},
	{"5k2/8/8/8/8/8/8/4K2R w K -", "is_check(e1g1)", "", "is_discovered_check(e1g1)"},
	{battery, "is_double_check(e4f6)", "", "is_double_check(e4c5)"},
	{"R2r3n/8/6k1/8/8/8/8/1K5R w", "is_xray(h1h8)", "3r3n/8/6k1/8/8/8/8/1K5R w", "is_xray(h1h8)"},
	{"4k3/8/8/3n4/8/8/8/3RK3 w", "wins_hanging_piece(d1d5)", "4k3/8/4p3/3n4/8/8/8/3RK3 w", "wins_hanging_piece(d1d5)"},
	{"4k3/8/5n2/3P4/8/8/8/3RK3 b | Nxd5", "wins_hanging_piece(d1d5)", "4k3/8/5n2/3B4/8/8/8/3RK3 b | Nxd5", "wins_hanging_piece(d1d5)"},
	{"8/B1p5/1pk5/8/8/8/8/4K3 b", "traps(c6b7,a7)", "8/B1p5/2k5/8/8/8/8/4K3 b", "traps(c6b7,a7)"},
	{"3r2k1/8/8/8/3N4/8/8/3R2K1 w", "abandons(d1a1,d4)", "3r2k1/8/8/8/3N4/4P3/8/3R2K1 w", "abandons(d1a1,d4)"},
	{"6k1/6p1/5n2/3n2B1/8/8/8/3R2K1 w", "removes_defender(g5f6,d5)", "6k1/6p1/2p2n2/3n2B1/8/8/8/3R2K1 w", "removes_defender(g5f6,d5)"},
	{backRank, "is_back_rank_mate(a1a8)", "6k1/8/6K1/8/8/8/8/R7 w", "is_back_rank_mate(a1a8)"},

	{"", "attacks(g1,e2)", "", "attacks(d1,d3)"},
	{"", "xrays(d1,d2,d7)", "", "xrays(d1,d2,d8)"},
	{"d4 e6 e4 Nf6 Bg5", "pinned_to(f6,d8)", "d4 e6 e4 Nf6 Bg5 Be7", "pinned_to(f6,d8)"},
	{"e4 e5 Nf3", "hanging(e5,black)", "e4 e5 Nf3 Nc6", "hanging(e5,black)"},
	{"e4 Nf6 e5", "hanging(f6,black)", "d4 Nf6 Bg5", "hanging(f6,black)"},
	{"4k3/3p4/8/4P3/8/8/8/K7 b | d5", "hanging(d5,black)", "4k3/8/8/3pP3/8/8/8/K7 w", "hanging(d5,black)"},
	// A pinned defender defends nothing.
	{"4k3/8/2n5/1B2p3/8/5N2/8/4K3 w", "hanging(e5,black)", "5k2/8/2n5/1B2p3/8/5N2/8/4K3 w", "hanging(e5,black)"},
	{"", "undefended(a1,white)", "", "undefended(b1,white)"},
	{"6k1/3q4/8/1n3n2/8/8/8/1R3RK1 w", "overloaded(d7,black)", "6k1/3q4/p7/1n3n2/8/8/8/1R3RK1 w", "overloaded(d7,black)"},
	{"8/Bkp5/1p6/8/8/8/8/4K3 w", "trapped(a7,white)", "8/Bk6/8/8/8/8/8/4K3 w", "trapped(a7,white)"},
	{"e4 d5 Bb5+", "in_check(black)", "", "in_check(white)"},
	{scholars, "threat(h5f7)", "", "threat(h5e5)"},
	{"e4 e5 Nf3", "threat(f3e5)", "e4 e5 Nf3 a6", "threat(f3e5)"},
	{scholars, "worst_threat(h5f7)", "", "worst_threat(c4f7)"},
	{scholars, "threat_after(g8f6,h5f7)", "", "threat_after(g7g6,h5f7)"},

	{pawns, "passed_pawn(h4,white)", "", "passed_pawn(b3,white)"},
	{pawns, "isolated_pawn(e5,white)", "", "isolated_pawn(c4,white)"},
	{pawns, "doubled_pawn(h3,white)", "", "doubled_pawn(c4,white)"},
	{pawns, "backward_pawn(b3,white)", "4k3/p7/4p3/2p1P3/2P4P/PP5P/8/4K3 w", "backward_pawn(b3,white)"},
	{pawns, "outpost(d6,white)", "", "outpost(b5,white)"},
	{backRank, "king_shield(g7,black)", "6k1/4pppp/8/8/8/8/8/R3K3 w", "king_shield(e7,black)"},
	{pawns, "open_file(d)", "", "open_file(a)"},
	{pawns, "half_open_file(a,white)", "", "half_open_file(d,white)"},
	{"7k/8/5R2/8/8/8/8/K7 w", "king_room(black,4)", "7k/5R2/8/8/8/8/8/K7 w", "king_room(black,4)"},
	{"", "mobility(g8,2)", spanish, "mobility(c6,5)"},
	{"", "material(black,3900)", "e4 d5 exd5", "material(black,3900)"},
	{"e4 d5 exd5", "material_lead(-100)", "", "material_lead(100)"},
	{backRank, "piece_count(queen,white,0)", "", "piece_count(pawn,white,3)"},
	{"", "bishop_pair(white)", "4k3/8/8/8/8/8/8/B1B1K3 w", "bishop_pair(white)"},
	{"8/8/4k3/8/4K3/8/4P3/8 b", "opposition(white)", "", "opposition(black)"},
	{"", "piece_value(rook,500)", "", "piece_value(bishop,500)"},
	{"", "distance(a1,c2,2)", "", "distance(a1,c2,3)"},
	{"", "relative_rank(e2,black,7)", "", "relative_rank(e2,white,7)"},
	{"", "file_number(a5,1)", "", "file_number(b5,1)"},
	{"", "square_colour(h1,light)", "", "square_colour(a1,light)"},

	{"", "centre(c6,0.75), centre(e4,1), centre(b7,0.25), centre(d8,0)", "", "centre(c2,0.75)"},
	{"", "edge(a4,1), edge(g3,0.75), edge(f3,0.25), edge(d5,0)", "", "edge(b2,1)"},
	{"", "queen_flank(a1,1), queen_flank(b5,0.75), queen_flank(d8,0.25), queen_flank(e1,0)", "", "queen_flank(c1,0.75)"},
	{"", "king_flank(h1,1), king_flank(f5,0.5), king_flank(e8,0.25), king_flank(d1,0)", "", "king_flank(g1,1)"},
	{"", "bounded(c1,1), bounded(g1,0.5)", "d4", "bounded(c1,1)"},
	// The bishop has h8, and half each of f8, f6 and d4, which its friends only mask.
	{"d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O", "bounded(g7,0.58)", "d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 O-O", "bounded(g7,0.83)"},
	// A pinned knight has no move, and a check bounds nobody.
	{spanish, "bounded(c6,1)", "e4 d5 Bb5+", "bounded(g8,1)"},
	// Pawns guard f4 and g3. From f7 the king takes away the other two squares.
	{"k7/8/8/4p2N/7p/8/8/4K3 w", "bounded(h5,0.5)", "8/5k2/8/4p2N/7p/8/8/4K3 w", "bounded(h5,D), ?<(D,1)"},
	{"4k3/8/8/3N4/8/8/8/4K3 w", "activity(d5,1)", "4k3/8/8/8/8/8/8/N3K3 w", "activity(a1,D), ?>(D,0.25)"},
	{scholars, "king_attacker(c4,1), king_attacker(g1,0.25)", "", "king_attacker(a1,D), ?>(D,0)"},
	{backRank, "king_attacker(a1,0.5)", "", "king_attacker(e1,_)"},
	{scholars, "king_defender(f7,1), king_defender(a8,0)", "", "king_defender(h7,1)"},
	{foolsMate, "king_attack(black,mate)", "f3 e5 a3", "king_attack(_,_)"},
	{"e4 d5 exd5", "material_estimate(white,100), material_estimate(black,-100)", "", "material_estimate(black,100)"},
	{"4k3/8/8/3N4/8/8/8/4K3 w", "material_positional_estimate(black,-315)", "4k3/8/8/8/8/8/8/N3K3 w", "material_positional_estimate(black,-315)"},
	{"e4 e5 Qg4 d5 a3", "estimate_score(black,V), ?>(V,300)", "", "estimate_score(white,V), ?>(V,0)"},
	{"e4 e5 Nf3 Nf6 Nxe5 d6 Nf3 Nxe4 Qe2 Qe7 d3 Nf6 Qxe7+ Bxe7", "estimate(white,equal), estimate(black,equal)", foolsMate, "estimate(_,equal)"},

	{"4k3/8/8/2r1p3/3P4/8/8/4K3 w", "suboptimal_capture(d4e5)", "", "suboptimal_capture(d4c5)"},
	{"4k3/8/8/2b1p3/3P4/8/8/4K3 w", "suboptimal_capture(d4e5)", "4k3/8/8/2b1n3/3P4/8/8/4K3 w", "suboptimal_capture(d4e5)"},
	// A capture that a pin forbids is not passed up.
	{"3r3k/8/8/4q3/3P3p/8/7R/1K6 w", "suboptimal_capture(h2h4)", "3r3k/8/8/4q3/3P3p/8/7R/3K4 w", "suboptimal_capture(h2h4)"},
	{"e4 e5 Nf3 Nc6 Bc4 Bc5", "offers_piece(c4f7)", "", "offers_piece(d2d3)"},
	{"e4 Nf6", "offers_piece(a2a3)", "", "offers_piece(b1c3)"},
	{"4k3/8/8/8/3p4/8/4P3/K7 w", "offers_piece(e2e4)", "4k3/8/8/8/3p4/8/4PP2/K7 w", "offers_piece(e2e4)"},
	// A pinned knight takes nothing.
	{"3k4/4n3/8/8/3P4/8/8/K3R3 w", "offers_piece(d4d5)", "4k3/4n3/8/8/3P4/8/8/K3R3 w", "offers_piece(d4d5)"},

	{"", "reaches(rook,a1,a8)", "", "reaches(bishop,a1,a8)"},
	{"", "reaches(knight,g1,e2)", "", "reaches(pawn,e2,_)"},
	{"", "between(a1,c3,h8)", "", "between(a1,h8,h8)"},
	{"", "edge_distance(g5,1)", "", "edge_distance(h5,1)"},
	{"", "can_move(g8,f6)", spanish, "can_move(c6,_)"},

	{"", "legal_moves(20)", "", "legal_moves(40)"},
	{"e4 e5 Nf3 Nc6", "halfmove_clock(2)", "", "halfmove_clock(4)"},
	{"e4 e5 Nf3", "previous_move(e7,e5)", "", "previous_move(g1,f3)"},
	{"e4 e5 Nf3 Qh4", "glance_loss(f3h4,0)", "", "glance_loss(d2d3,V), ?<(V,300)"},
	{"e4 e5", "last_move(e7,e5)", "", "last_move(e2,e4)"},
	{"Nf3 a6 Ng1 a5", "times_moved(g1,2)", "", "times_moved(b1,2)"},
	{"e4 e5 Nf3 Nf6 Be2 Be7 O-O", "times_moved(f1,1)", "", "times_moved(h1,_)"},
	{"Nf3 d5 d4", `line("1. d4 d5 2. Nf3")`, "", `line("d4 d5")`},
	{"Nf3 Nf6 Ng1 Ng8 e4", `position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1")`,
		"", `position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b Kkq - 0 1")`},
	{"4k3/8/8/8/8/8/8/Q3K3 b", "static_score(V), ?<(V,-300)", "", "static_score_after(e8e7,V), ?>(V,-300)"},

	{knightThreat, "threat(b5c7)", "r3k2r/pp3ppp/3bp3/1N6/8/8/PPP2PPP/R3K2R b", "threat(b5c7)"},
	{knightThreat, "parries(e8g8,b5c7), parries(a8c8,b5c7)", "", "parries(h7h6,b5c7)"},
	// A fork that a check with the attacked piece undoes wins nothing.
	{"r3k3/8/8/1N6/8/8/5PPP/6K1 b", "is_fork(b5c7), threat(b5c7)", "1r3r1k/7p/8/4N3/8/8/6PP/6K1 b", "is_fork(e5d7), threat(e5d7)"},
	{"8/8/8/3k3q/8/8/8/RK6 b", "threat(a1a5)", "8/8/8/3kq3/8/8/8/RK6 b", "threat(a1a4)"},
	{"6k1/5p2/8/1pp5/8/1B6/P1P5/4K3 w", "threat(c5c4)", "6k1/5p2/8/1pp5/8/1B6/P7/4K3 w", "threat(c5c4)"},
	{"4k3/8/q7/8/4N3/8/8/1K2R3 b", "threat(e4c5)", "", "threat(e4g3)"},
	{"r3k3/8/8/1N6/8/8/8/4K3 b", "is_fork_after(a8a6,b5c7), forks_after(a8a6,b5c7,a6)", "", "is_fork_after(a8a7,_)"},
	{"e4 e5 Bc4", `captures_after(a7a6,c4f7,pawn), san_after(a7a6,c4f7,"Bxf7+")`, "", "captures_after(d7d5,c4f7,_)"},
	{"e4 c5 d4 cxd4 c3 dxc3 Nxc3 d6 Bc4 Nf6 e5 dxe5", "deflects(c4f7,e8)", "e4 c5 d4 cxd4 c3 dxc3 Nxc3 d6 Bc4 Nc6 e5 dxe5", "deflects(c4f7,_)"},
	{"e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nf6 Qd3 e5 dxe5 Qa5+ Bd2 Qxe5 O-O-O Nxe4", "attracts(d3d8,e8)", "", "attracts(d3d7,_)"},

	{carlsbad, `plan_step(a1b1,"Rb1 b4 b5")`, "", `plan_step(b2b4,"Rb1 b4 b5")`},
	{carlsbad + " b4 h6 Rb1 a6", `plan_step(b4b5,"Rb1 b4 b5")`, carlsbad + " b4 h6", `plan_step(b4b5,"Rb1 b4 b5")`},
	{"e4 c6 d4 d5 exd5 cxd5 Bd3 Nc6 c3", `plan_step(a8b8,"Rb1 b4 b5")`, "", `plan_step(b7b5,"Rb1 b4 b5")`},
	{"4k3/8/8/8/8/8/1P6/4K3 w", `plan_step(b2b4,"Rb1 b4 b5")`, "4k3/8/1P6/8/8/8/1P6/4K3 w", `plan_step(_,"Rb1 b4 b5")`},
	{"4k3/8/8/8/8/1N6/4N3/5NK1 w", `plan_step(f1g3,"Nd2 Nf1 Ng3")`, "", `plan_step(M,"Nd2 Nf1 Ng3"), -?=(M,f1g3)`},
	{"4k3/8/8/8/8/8/8/3R1RK1 w", `plan_step(f1e1,"Rd1 Re1")`, "", `plan_step(d1e1,"Rd1 Re1")`},
	{"Nf3 a6 g3 a5 Bg2 a4", `plan_step(e1g1,"Nf3 g3 Bg2 O-O d3")`, "", `plan_step(d2d3,"Nf3 g3 Bg2 O-O d3")`},
	{"", "heads_for(b1c3,d5), heads_for(b1c3,c3)", "", "heads_for(b1a3,d5)"},
	// The pawn on d4 takes c3 and e3 away, and the one on e6 takes d5 itself.
	{"4k3/8/8/2p5/3p4/8/8/1N2K3 w", "heads_for(b1a3,d5), -heads_for(b1c3,_)", "4k3/8/4p3/8/8/8/8/1N2K3 w", "moves(M,knight), heads_for(M,d5)"},
	{carlsbad, "pawn_structure(carlsbad,white)", "", "pawn_structure(carlsbad,black)"},
	{"d4 d5 c4 e6", "pawn_break(e2e4)", "", "pawn_break(c4c5)"},
	{"4k3/8/8/3p4/8/5N2/8/4K3 w", "blockades(f3d4,d5)", "4k3/8/4p3/2pp4/8/5N2/4P3/4K3 w", "blockades(f3d4,_)"},
	{"e4 e6 d4 d5 e5 c5", "bad_bishop(c8,black), bad_bishop(c1,white)", "", "bad_bishop(f8,black)"},
	{"e4 c5 Nf3 d6 d4 cxd4 Nxd4 e5", "weak_square(d5,black)", "e4 c5 Nf3 d6 d4 cxd4 Nxd4 e6", "weak_square(d5,black)"},
	{"6k1/8/8/8/8/8/8/2K5 w", "opposite_castling", "6k1/8/8/8/8/8/8/6K1 w", "opposite_castling"},
	{scholars, "their_idea(h5f7)", "", "their_idea(h5e5)"},
	{"e4 e5 Nf3 d6 Be2 Nf6", "prevents(h2h3,c8g4)", "", "prevents(a2a3,c8g4)"},
	{"e4 e5 Nf3 a6 d3 d6", "prevents(a2a4,b7b5)", "e4 e5 Nf3 h6 d4 d6", "prevents(f1b5,g7g6)"},
	// Mate in two by Qd8+ takes a search to see.
	{"1r4k1/5ppp/8/8/8/8/3Q1PPP/3R2K1 b", "their_idea(d2d8), prevents(h7h6,d2d8)", "", "prevents(b8a8,d2d8)"},
	{"8/8/8/3Kp3/4Pk2/8/8/8 w", "zugzwang", "8/8/8/3Kp3/4Pk2/8/P7/8 w", "zugzwang"},
	{"kbK5/pp6/1P6/8/8/8/8/R7 w", "zugzwang_after(a1a6)", "", "zugzwang_after(a1a5)"},

	{"8/4k3/8/8/4K3/4P3/8/8 w", "endgame_result(win), endgame_result_after(e4e5,win)", "", "endgame_result_after(e4d3,win)"},
	{"8/4k3/8/4K3/4P3/8/8/8 b", "endgame_result(loss)", "8/4k3/8/4K3/4P3/4P3/8/8 b", "endgame_result(_)"},
	{"8/k1P5/2K5/8/8/8/8/8 w", "endgame_result_after(c7c8q,draw), endgame_result_after(c7c8r,win)", "", "endgame_result_after(c7c8b,win)"},

	{"e4 e5 Nf3 Nc6", "hanging_after(f3e5,e5,white)", "", "hanging_after(b1c3,_,white)"},
	{"", "plays_as_after(e2e4,white)", "", "plays_as_after(e2e4,black)"},
	{"e4 d5", "legal_moves_after(f1b5,5)", "", "legal_moves_after(f1c4,5)"},
	{castles, "times_moved_after(e1g1,f1,1)", "", "times_moved_after(e1g1,a1,1)"},
}

func TestEachFactHoldsAndItsNearMissDoesNot(t *testing.T) {
	for _, e := range examples {
		c := contextOf(t, e.position)
		if !holds(t, c, e.fact) {
			t.Errorf("%s should hold in %q", e.fact, e.position)
		}
		if e.nearPosition != "" {
			c = contextOf(t, e.nearPosition)
		}
		if holds(t, c, e.nearFact) {
			t.Errorf("%s should not hold in %q", e.nearFact, c.board.Pos.FEN())
		}
	}
}

func TestEachOpeningHasItsPawnStructure(t *testing.T) {
	const sicilian = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 "
	for moves, want := range map[string]string{
		"e4 e5 Nf3 Nc6":                                               "",
		"e4 e6 d4 d5 exd5 exd5":                                       "",
		"e4 c6 d4 d5 exd5 cxd5":                                       "carlsbad,black",
		"d4 d5 c4 e6 Nc3 c5 cxd5 exd5 dxc5 Bxc5":                      "isolani,black",
		"d4 d5 c4 e6 Nc3 b6 cxd5 exd5 e3 c5 dxc5 bxc5":                "hanging_pawns,black",
		"e4 c5 c3 d5 exd5 Qxd5 d4 cxd4 cxd4 e6 Nc3 Bb4 a3 Bxc3+ bxc3": "isolated_couple,white",
		"e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 g6 c4":                            "maroczy,white",
		"c4 c5 Nf3 e6 d4 cxd4 Nxd4 a6 g3 d6 Be3 b6":                   "hedgehog,black",
		"d4 f5 g3 e6 Bg2 d5 Nf3 c6":                                   "stonewall,black",
		"e4 e6 d4 d5 e5":                                              "french_chain,black",
		"d4 Nf6 c4 g6 Nc3 Bg7 e4 d6 Nf3 e5 d5":                        "kings_indian,black",
		"d4 Nf6 c4 c5 d5 e6 Nc3 exd5 cxd5 d6":                         "benoni,black",
		sicilian + "e5":                                               "boleslavsky,black",
		sicilian + "e6":                                               "scheveningen,black",
		sicilian + "g6":                                               "dragon,black",
		"e4 c6 d4 d5 Nc3 dxe4 Nxe4 e6":                                "caro,black",
		"d4 d5 c4 c6 Nc3 dxc4 e3 e6 Bxc4":                             "slav,black",
	} {
		c, p := contextOf(t, moves), Lookup("pawn_structure")
		var got []string
		for _, args := range c.Facts(p) {
			got = append(got, c.Word(formationType, args[0])+","+c.Word(colourType, args[1]))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", moves, got, want)
		}
	}
}

func TestEveryPredicateHasAnExample(t *testing.T) {
	shown := map[string]bool{"time_left": true, "increment": true, "move_time": true, "limit_given": true, "elo": true, "played": true} // these have tests of their own

	shown[UnknownMove], shown[LowWinrateMove] = true, true // in creativity_test.go
	for _, e := range examples {
		name, _, _ := strings.Cut(e.fact, "(")
		shown[name] = true
	}
	for _, p := range Predicates() {
		if p.Base == "" && !p.Late && !shown[p.Name] {
			t.Errorf("%s has no example", p.Name)
		}
	}
}
