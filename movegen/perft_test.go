package movegen

import (
	"flag"
	"strconv"
	"testing"
)

var perftLimit = flag.Uint64("perft", 1_500_000, "check the suites' counts up to this size")

func TestPerftMatchesThePublicSuites(t *testing.T) {
	for name, share := range map[string]uint64{"perft.epd": 1, "perft-standard.epd": 3, "perft-double-checks.epd": 10, "perft-marcel.epd": 150} {
		t.Run(name, func(t *testing.T) {
			limit, checked := *perftLimit/share, 0
			if testing.Short() {
				limit /= 10
			}
			for _, line := range sharedLines(t, "suites/"+name) {
				epd, err := ParseEPD(line)
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
				for _, op := range epd.Operations {
					depth, _ := strconv.Atoi(op.Code[1:])
					if want, _ := strconv.ParseUint(op.Operands[0], 10, 64); want <= limit {
						if checked++; epd.Position.Perft(depth) != want {
							t.Errorf("%s: depth %d gives %d", line, depth, epd.Position.Perft(depth))
						}
					}
				}
			}
			if checked == 0 {
				t.Error("no count was checked")
			}
		})
	}
}

// The counts are those of Stockfish's "go perft".
func TestPerftOfStandardAndShuffledGames(t *testing.T) {
	for fen, want := range map[string]uint64{
		StartFEN: 197281,
		kiwipete: 4085603,
		"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9": 326672,
		"1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1":            366277,
		"rk4r1/pp4pp/8/8/8/8/PP4PP/R5KR w HAga - 0 1":                       97372,
		"2r1kr2/8/8/8/8/8/8/qRK3R1 w GBfc - 0 1":                            55169,
	} {
		if got := position(t, fen).Perft(4); got != want {
			t.Errorf("%s: got %d, want %d", fen, got, want)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	p, nodes := position(b, kiwipete), uint64(0)
	for b.Loop() {
		nodes += p.Perft(4)
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
