package pgn

import (
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestSkippedGameEndsWhereAReadOneDoes(t *testing.T) {
	const moves = "1. e4 e5 2.Nf3 Nc6 3. Bb5 d6 4. Bxc6+ bxc6 5. O-O a5"
	ends := []string{" 1-0", " 1 - 0", " 0.5", " 0.5-0.5", " 1/2", " *", " 0:1", "+1-0", " {so} 0-1", " (5... a6) ½", "\n"}
	gaps := []string{" ", "\n", "\n\n", "\n\n[Event \"x\"]\n"}
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for range 500 {
		text.WriteString(moves + ends[random.IntN(len(ends))] + gaps[random.IntN(len(gaps))])
	}
	starts := func(skip bool) (lines []int) {
		r := NewReader(strings.NewReader(text.String()))
		r.Skip = func(g *Game) bool { lines = append(lines, g.Line); return skip }
		for {
			if _, err := r.Read(); errors.Is(err, io.EOF) {
				return lines
			}
		}
	}
	if read, skipped := starts(false), starts(true); !slices.Equal(read, skipped) || len(read) < 400 {
		t.Errorf("%d games when read, and %d when skipped", len(read), len(skipped))
	}
}
