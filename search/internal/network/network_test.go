package network

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/network/kernel"
)

// randomFile returns the file of a network with random weights.
func randomFile(s Shape) []byte {
	random := rand.New(rand.NewPCG(1, 1))
	le := binary.LittleEndian
	format := uint32(plainFormat)
	if s.ByMaterial {
		format = materialFormat
	}
	data, _ := binary.Append(nil, le, header{[len(magic)]byte([]byte(magic)), format, uint32(s.Hidden), uint32(s.KingBuckets), uint32(s.OutputBuckets)})
	for range (s.KingBuckets*BoardInputs + 1 + 2*s.outputs()) * s.Hidden {
		data = le.AppendUint16(data, uint16(random.IntN(81)-40))
	}
	for range s.outputs() {
		data = le.AppendUint32(data, uint32(random.IntN(4000)-2000))
	}
	return le.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// reference is the package comment's definition, in real numbers.
func reference(n *Network, p *movegen.Position) float64 {
	shape := n.shape
	bucket := shape.output(p)
	sum := float64(n.outputBias[bucket]) / kernel.One
	for turn, side := range []movegen.Colour{p.Side(), p.Side().Other()} {
		hidden, view := slices.Clone(n.bias), shape.View(side, p.King(side))
		for squares := p.Occupied(); squares != 0; {
			s := squares.Pop()
			for i, w := range n.input[view.Input(p.PieceAt(s), s)*shape.Hidden:][:shape.Hidden] {
				hidden[i] += w
			}
		}
		for i, value := range hidden {
			x := max(0, min(float64(value)/kernel.One, 1))
			sum += x * x * float64(n.outputs[(2*bucket+turn)*shape.Hidden+i])
		}
	}
	return sum / outputOne * OutputScale
}

func TestLazyUpdatesGiveTheDefinitionsScore(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, shape := range []Shape{{128, 1, 1, false}, {256, 4, 8, false}, {128, 8, 2, true}} {
		n, err := Parse(randomFile(shape))
		if err != nil {
			t.Fatal(err)
		}
		e := NewEvaluator(n, 12)
		var walk func(p *movegen.Position, plies int)
		walk = func(p *movegen.Position, plies int) {
			if random.IntN(3) == 0 {
				if got, want := e.Evaluate(p), reference(n, p); math.Abs(float64(got)-want) > 1.1 {
					t.Fatalf("%v, %s: got %d, want %.2f", shape, p.FEN(), got, want)
				}
			}
			for _, m := range p.LegalMoves() {
				rare := m.IsCastling() || m.IsEnPassant()
				if plies > 0 && (rare && plies > 8 || random.IntN(p.CountMoves()) == 0) {
					e.Push(p, m)
					next := p.After(m)
					walk(&next, plies-1)
					e.Pop()
				}
			}
		}
		for _, fen := range []string{
			"r3k2r/p1ppqpb1/bn2pnp1/3PN3/Pp2P3/2N2Q1p/1PPBBPPP/R3K2R b KQkq a3",
			"n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b", "1r4kr/8/8/8/8/8/8/1R4KR w HBhb",
		} {
			p, err := movegen.ParseFEN(fen)
			if err != nil {
				t.Fatal(err)
			}
			for range 12 {
				e.Reset(&p)
				walk(&p, 10)
			}
		}
	}
}

func TestADamagedFileIsRefusedWithTheCause(t *testing.T) {
	good := randomFile(Shape{128, 1, 1, false})
	with := func(at int, value byte) []byte {
		data := bytes.Clone(good)
		data[at] = value
		return data
	}
	for cause, data := range map[string][]byte{
		"not a Pupil network": []byte("some other file, long enough for a header"),
		"format 3":            with(8, 3),
		"hidden size":         with(15, 0x7f),
		"bytes":               good[:len(good)-1],
		"checksum":            with(100, good[100]+1),
	} {
		if _, err := Parse(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestTheMaterialPicksTheOutput(t *testing.T) {
	type cases struct{ queens, lead, minors int }
	for fen, want := range map[string]cases{
		movegen.StartFEN:               {3, 4, 1},
		"3rk3/8/8/8/8/8/8/3QK3 w":      {1, 7, 1},
		"3rk3/8/8/8/8/8/8/3QK3 b":      {2, 1, 1},
		"2b1k3/8/8/8/8/8/P7/2B1K3 w":   {0, 5, 3},
		"2b1k3/8/8/8/8/8/P7/4KB2 b":    {0, 3, 1},
		"1n2k1n1/8/8/8/8/8/8/2B1KB2 w": {0, 4, 1},
		"1n2k3/8/8/8/8/8/8/R3K3 w":     {0, 6, 0},
		"7k/8/8/8/8/8/3QQ3/NNNNK3 w":   {1, 8, 2},
	} {
		p, err := movegen.ParseFEN(fen)
		if err != nil {
			t.Fatal(err)
		}
		output := Shape{128, 1, 1, true}.output(&p)
		if got := (cases{output / minorCases / leadCases, output / minorCases % leadCases, output % minorCases}); got != want {
			t.Errorf("%s: got %+v, want %+v", fen, got, want)
		}
	}
}

func TestTheStoredSampleOfEachFormatStillScores(t *testing.T) {
	for _, name := range []string{"network-v1.nnue", "network-v2.nnue"} {
		data, err := os.ReadFile("../../../testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		n, err := Parse(data)
		if err != nil {
			t.Fatal(err)
		}
		p, _ := movegen.ParseFEN("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")
		e := NewEvaluator(n, 0)
		if e.Reset(&p); e.Evaluate(&p) < 300 {
			t.Errorf("%s: an extra queen scores %d", name, e.Evaluate(&p))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(randomFile(Shape{128, 1, 1, false})[:64])
	f.Fuzz(func(t *testing.T, data []byte) {
		if n, err := Parse(data); err == nil && (n.shape.Validate() != nil || 2*len(n.input) > len(data)) {
			t.Errorf("%d bytes are accepted as a network of %v", len(data), n.shape)
		}
	})
}
