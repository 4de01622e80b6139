package board

import (
	"context"

	"github.com/pupil-chess/pupil/coach/internal/estimate"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

const (
	// scoreNodes is the size of the look ahead: about 10 ms.
	scoreNodes = 20_000
	// MateScore stands for any forced mate.
	MateScore = kingValue
)

// spareSearchers lends out the megabytes that a search takes, as most Readers never need them.
var spareSearchers = make(chan *search.Searcher, search.MaxThreads)

// HasScore reports whether Score is known already, and so costs nothing.
func (b *Board) HasScore() bool { return b.known&scorePart != 0 }

// Score returns c's lead in centipawns after a short search. It depends on the
// position alone, and is the same with the colours reversed.
func (b *Board) Score(c movegen.Colour) int {
	if b.missing(scorePart) {
		b.score = b.lookAhead()
	}
	if c != b.Pos.Side() {
		return -b.score
	}
	return b.score
}

func (b *Board) lookAhead() int {
	switch us := b.Pos.Side(); {
	case b.ForcesMate(us):
		return MateScore
	case b.ForcesMate(us.Other()):
		return -MateScore
	case !b.Pos.HasMoves() || b.Pos.InsufficientMaterial():
		return 0
	}
	pos := b.Pos
	if pos.Side() == movegen.Black {
		pos = pos.Mirror()
	}
	var searcher *search.Searcher
	select {
	case searcher = <-spareSearchers:
	default:
		searcher = search.New(search.Options{HashMB: 1})
	}
	searcher.Clear()
	score := searcher.Search(context.Background(), movegen.NewGame(pos), search.Limits{Nodes: scoreNodes}).Variants[0].Score
	select {
	case spareSearchers <- searcher:
	default:
	}
	return max(-MateScore, min(estimate.Lead(int(score)), MateScore))
}
