package bench

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
)

// A change to play changes this count, and its commit gives the new one of `pupil bench`.
func TestNodeCountIsPinned(t *testing.T) {
	const want = "820340"
	var out strings.Builder
	if err := Run(t.Context(), Options{Depth: 10}, &out); err != nil {
		t.Fatal(err)
	}
	if last := regexp.MustCompile(`\n(\d+) nodes \d+ nps\n$`).FindStringSubmatch(out.String()); last == nil || last[1] != want {
		t.Errorf("want %s nodes in the last line of:\n%s", want, out.String())
	}
}

func TestPerftEndsWithThePublishedCount(t *testing.T) {
	start := movegen.Start()
	for depth, want := range []string{"1", "20", "400", "8902"} {
		var out strings.Builder
		if err := Perft(t.Context(), &start, depth, &out); err != nil || !strings.HasSuffix(out.String(), "\nNodes searched: "+want+"\n") {
			t.Errorf("depth %d: %v\n%s", depth, err, out.String())
		}
	}
}

func TestEndlessPerftCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	go cancel()
	start := movegen.Start()
	if err := Perft(ctx, &start, MaxPerftDepth, io.Discard); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkSearch(b *testing.B) {
	for b.Loop() {
		var out strings.Builder
		if err := Run(b.Context(), Options{}, &out); err != nil {
			b.Fatal(err)
		}
		lines := strings.Split(strings.TrimSpace(out.String()), "\n")
		b.Log(lines[len(lines)-1])
	}
}
