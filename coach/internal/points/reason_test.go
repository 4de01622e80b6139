package points

import (
	"slices"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// scripted plays a line that the test chose, so that no proof depends on the search.
func scripted(t *testing.T, fen, moves string, score search.Score) *inquiry {
	t.Helper()
	pos, err := movegen.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	game := movegen.NewGame(pos)
	if err := game.PlayText(moves); err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	l := newLine(movegen.NewGame(pos), score, game.Moves())
	q := (&prober{searcher: NewAnalyst(nil, nil).searcher, ctx: t.Context()}).inquire(l.game(0), l.variant())
	q.main = func() *line { return l }
	return q
}

type proofCase struct {
	name, fen     string
	better, worse string
	best, played  search.Score
	want          string // "" for no reason
}

var proofCases = []proofCase{
	{"a hanging knight", "4k3/pp6/3p4/8/8/5N2/PP6/4K3 w - - 0 1", "Kd2 Kd7", "Ne5 dxe5 Kd2 Kd7", 300, -150,
		"leaves the knight on e5 hanging"},
	{"a hanging knight that is not taken", "4k3/pp6/3p4/8/8/5N2/PP6/4K3 w - - 0 1", "Kd2 Kd7", "Ne5 Ke7 Nf3 Kd7", 300, -150, ""},
	{"a rook that hangs to a bishop", "5rk1/p4ppp/8/8/8/B7/P4PPP/6K1 b - - 0 1", "Re8 Kf1", "a6 Bxf8 Kxf8 Kf1 Ke7", 300, 0,
		"leaves the rook on f8 hanging to a bishop"},
	{"a defended pawn taken", "4k3/p7/4p3/3p4/8/8/P7/3QK3 w - - 0 1", "Kd2 Kd7", "Qxd5 exd5 Kd2 Kd7", 800, -100,
		"gives up the queen for a pawn"},
	{"a miscounted exchange", "8/p4pk1/2p4r/3qPQ1P/P7/1P3RP1/5PK1/8 w - - 0 1", "Qg5+ Kh7 b4 a6", "Qxf7+ Qxf7 Rxf7+ Kxf7 g4 c5", 500, -75,
		"gives up a rook for a pawn"},
	{"a pinned pawn that falls by the way", "3r1k2/pp3pr1/2p2N2/5R2/1P5n/P6P/6P1/4R2K w - - 0 1", "Rh5 Ng6 g3 b6",
		"Rf4 Nxg2 Nh7+ Rxh7 Kxg2 Rd2+ Kg3 Rd3+ Kg2 Rdxh3", 180, -280, ""},
	{"a pawn missed beside a pawn lost", "5q1k/p7/1p2Qp1p/5Pp1/3N2P1/P3P1KP/1Pr5/8 b - - 0 1", "Rxb2 a4 Qd8 Kf3",
		"Qb8+ Kf3 Qb7+ e4 Rc8 Qxf6+ Qg7 Qxg7+ Kxg7 e5", 150, -90, "missed Rxb2, taking the undefended pawn on b2"},
	{"a pawn that is given by choice", "2k1r2r/1pqn2p1/pnpbp1p1/5pB1/2PP4/1Q3BN1/PP3PPP/R3R1K1 b - - 2 18", "c5 a4 cxd4 a5 Na8 Rac1 Kb8 h3",
		"Bxg3 hxg3 e5 c5 Nd5 Bxd5 cxd5 dxe5 Rh5", -18, -140, ""},
	{"a gain with no name", "7k/6p1/4Q2p/P4p2/4Bqb1/2P5/1P1r1PPP/4R1K1 w - - 0 1", "Bf3 Bxf3 gxf3 Kh7", "Bd5 Qxf2+ Kh1 Rxd5 Rg1 Kh7", 170, -300,
		"allows Qxf2+, winning a bishop and a pawn after Kh1 Rxd5"},
	{"a pawn that can wait", "4k3/pp6/3p4/8/4P3/8/PP6/4K3 w - - 0 1", "Kd2 Kd7", "e5 Ke7 a3 dxe5 Kd2 Kd6", 0, -200, ""},
	{"a pawn taken at once", "4k3/pp6/3p4/8/4P3/8/PP6/4K3 w - - 0 1", "Kd2 Kd7", "e5 dxe5 Kd2 Kd7", 0, -200, "leaves the pawn on e5 hanging"},
	{"a piece that the loser chose to give", "1r1q1rk1/p3ppbp/bn1p2p1/n1pPP3/2P5/5N2/P1QN1PPP/1RB1RBK1 b - - 0 16", "Qc7 h3 h6",
		"Qd7 Re3 Naxc4 Nxc4 Nxc4 Bxc4 Bxc4 Qxc4 h6", -100, -300, ""},
	{"an even trade", "4k3/p7/4p3/3n4/8/2N5/P7/4K3 w - - 0 1", "Ne4 Kd7", "Nxd5 exd5 Kd2 Kd7", 0, -300, ""},
	{"a capture put off", "r2q1r1k/pp4bp/2b3p1/2P2p2/4pP2/1QN1B3/PP2B1PP/R4RK1 b - - 0 1", "a6 a3", "Qd6 h3 a6 cxd6 Rad8 a3 h6", -500, -1200,
		"leaves the queen on d6 hanging"},
	{"a fork", "r3k3/p6p/8/3N4/8/8/P6P/4K3 b - - 0 1", "Kd7 Kd2", "h6 Nc7+ Kd7 Nxa8 h5 Kd2", 200, -300,
		"allows Nc7+, forking king and rook"},
	{"a fork that wins nothing", "r3k3/p6p/8/3N4/8/8/P6P/4K3 b - - 0 1", "Kd7 Kd2", "h6 Nc7+ Kd7 Nb5 h5 Kd2", 200, -300, ""},
	{"a fork that comes anyway", "r3k3/p6p/8/3N4/8/8/P6P/4K3 b - - 0 1", "h5 Nc7+ Kd7 Nxa8 h4 Kd2", "h6 Nc7+ Kd7 Nxa8 h5 Kd2", -100, -300, ""},
	{"a fork missed", "r3k3/p6p/8/3N4/8/8/P6P/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8 h5 Kd2", "h3 Kd7 Kd2", 300, -200,
		"missed Nc7+, forking king and rook"},
	{"a skewer", "r7/7p/8/3k4/8/8/7P/5BK1 b - - 0 1", "Ra2 h3", "h6 Bg2+ Ke5 Bxa8 h5 Kf2", 300, -300,
		"allows Bg2+, skewering king and rook"},
	{"the larger of two faults", "4k3/p6p/8/4q3/8/8/P4K1P/R7 b - - 0 1", "Qxa1 Kg2", "h6 Re1 Qxe1+ Kxe1 Kd7", 900, 0,
		"missed Qxa1, taking the undefended rook on a1"},
	{"a pin that wins the queen", "4k3/p6p/4q3/8/8/8/P4K1P/2R5 b - - 0 1", "Kf7 a3", "h6 Re1 Qxe1+ Kxe1 Kd7", 500, 0,
		"allows Re1, pinning the queen on e6 to the king"},
	{"an attack on a pinned piece", "4k3/p6p/3p4/4n3/8/8/P4P1P/4R1K1 b - - 0 1", "Kd7 f4 Nc6", "h6 f4 Kd7 fxe5 dxe5 Rxe5 Kd6", -100, -600,
		"allows f4, attacking the pinned knight on e5"},
	{"a discovered attack", "6k1/p4ppp/8/8/3q4/3B4/P4PPP/3R2K1 b - - 0 1", "Qb4 h3", "a6 Bxh7+ Kxh7 Rxd4 Kg6 h3", 100, -600,
		"allows Bxh7+, uncovering an attack on the queen on d4"},
	{"a trapped bishop", "2k5/ppp4p/8/8/8/4B3/P6P/6K1 w - - 0 1", "Kf2 Kd7", "Bxa7 b6 Kf2 Kb7 Bxb6 cxb6 Ke3 Kc6", 150, -100,
		"allows b6 Kf2 Kb7, trapping the bishop on a7"},
	{"a defender taken", "6k1/p4ppp/5n2/3b2B1/8/8/P4PPP/3R2K1 b - - 0 1", "Be6 h3", "a6 Bxf6 gxf6 Rxd5 Kg7 h3", -200, -600,
		"allows Bxf6, removing the defender of the bishop on d5: after gxf6, Rxd5 wins a knight"},
	{"a pawn let through", "8/7p/8/P3k3/8/8/8/6K1 b - - 0 1", "Kd6 a6 Kc7 Kg2", "Ke4 a6 Kd5 a7 Kc5 a8=Q h6 Kg2", 0, -900,
		"allows a6, forcing the pawn on a5 through to promotion"},
	{"a pin missed, where the promotion is not forced", "1k2r3/1p2P1r1/2p3p1/p1bn2Bp/P6P/2PB1R2/1PK5/4R3 w - - 0 1", "Rf8 Rxf8 exf8=Q+ Ka7 Kb1",
		"Re6 Ka7 Kb1", 600, 100, "missed Rf8, pinning the rook on e8 to the king"},
	{"a threat of mate that costs the queen", "6r1/1b6/2q5/R1P1pk1p/1P3p2/2QP1P2/7P/5R1K w - - 3 39", "d4 Kg6 d5 Qxd5",
		"h4 Qg6 Qxe5+ Kxe5 Rf2 Kd4", 400, -900, "allows Qg6, threatening mate on g2 and winning the queen for a pawn"},
	{"a threat of mate that is met", "6k1/5ppp/8/8/8/3B4/r4PPP/3Q2K1 b - - 0 1", "g6 h3", "Ra3 Qe2 g6 h3", -600, -900, ""},
	{"a pawn won with a check", "3q2k1/p1p2pp1/7p/8/8/2P2P1P/P5P1/Q3K3 w - - 0 1", "Kf2 Kh7",
		"c4 Qh4+ Kd1 Qxc4 Qb2 Kh7", 0, -150, "allows Qh4+, attacking the pawn on c4 with check"},
	{"a pawn missed", "3q2k1/p1p2pp1/7p/8/2P5/5P1P/P5P1/Q3K3 b - - 0 1", "Qh4+ Kd1 Qxc4 Qb2 Kh7",
		"Kh7 Kf2 a6", 150, 0, "missed Qh4+, attacking the pawn on c4 with check"},
	{"a pawn that is won back", "r2qk1nr/ppp2ppp/2n5/4p3/3pP3/3P3P/PPPQBPP1/R3K1NR w KQkq - 1 9", "Nf3 Nf6",
		"f4 Qh4+ Kd1 exf4 Nf3 Qf6 e5 Qe7 Qxf4 h6", 0, -150, ""},
	{"a rook that either move takes", "8/2R2pk1/4p1p1/2pr1R1p/8/1P1P2P1/2P3KP/8 b - - 0 42", "Rxf5 h3 Re5 Kf3",
		"gxf5 h3 Re5 Rc6 Kf6 Rc8 Re2+ Kf3 Rd2 Rxc5", 100, -100, ""},
	{"a piece won by a threat", "rn2k2r/p3ppb1/2pp2pp/q7/3PP1nB/2N2N2/PP2QPPP/R4RK1 b kq - 0 14", "Qa6 Qc2 O-O",
		"Qh5 h3 Nd7 hxg4 Qxg4 Bg3 O-O", -130, -360, "allows h3, trapping the knight on g4"},
	{"a pawn that costs a rook", "7k/7p/P7/8/8/4B3/r6P/6K1 b - - 0 1", "Rxa6 Kg2", "Kg7 a7 Rxa7 Bxa7 Kf6 Kf2", 300, -300,
		"allows a7, winning a rook for a pawn after Rxa7 Bxa7"},
	{"a pawn does not explain a collapse", "4k3/pp6/3p4/8/4P3/8/PP6/4K3 w - - 0 1", "Kd2 Kd7", "e5 dxe5 Kd2 Kd7", 0, -800, ""},
	{"a back-rank mate", "3r2k1/5ppp/8/8/8/8/5PPP/4R1K1 b - - 0 1", "h6 h3", "Rd2 Re8#", 0, search.MateIn(-1),
		"allows Re8 mate, on the back rank"},
	{"a mate missed", "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "Ra7 Kg8 Rb8#", "Kf2 Kg7", search.MateIn(2), 1000, "missed mate in 2 with Ra7"},
	{"a mate that the line does not reach", "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "Ra7 Kg8 Kf2", "Kf2 Kg7", search.MateIn(2), 1000, ""},
	{"stalemate", "7k/8/8/8/8/8/8/K5Q1 w - - 0 1", "Kb2 Kh7", "Qg6", 1000, 0, "gives stalemate"},
	{"perpetual check", "6k1/6p1/8/7Q/8/8/qr6/6K1 b - - 0 1", "Qa1+ Qd1 Qxd1#", "Rc2 Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7", 900, 0, "allows perpetual check"},
}

func TestAReasonIsGivenOnlyWhereTheLineProvesIt(t *testing.T) {
	for _, c := range proofCases {
		f := fault{better: scripted(t, c.fen, c.better, c.best), worse: scripted(t, c.fen, c.worse, c.played)}
		reason := f.tactical()
		if !f.explains(reason) {
			reason = &Reason{}
		} else if !slices.Contains(Kinds(), reason.Motif) {
			t.Errorf("%s: no kind %q is declared", c.name, reason.Motif)
		}
		if reason.Text != c.want {
			t.Errorf("%s: got %q, want %q", c.name, reason.Text, c.want)
		}
	}
}
