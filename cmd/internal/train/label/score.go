package label

import (
	"context"
	"fmt"
	"strings"

	"github.com/pupil-chess/pupil/cmd/internal/player/engine"
	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// maxScore caps labels, mates included: beyond it all are simply won.
const maxScore = 3000

// scorer is an engine that labels.
type scorer interface {
	name() string
	// forget clears what earlier batches left, so that a batch's labels are the same in any run.
	forget(ctx context.Context) error
	// score searches the given moves, or all, and returns centipawns for the side to move.
	score(ctx context.Context, game *movegen.Game, depth int, moves []movegen.Move) (int, error)
	close()
}

func newScorer(ctx context.Context, config engine.Config, searcher *search.Searcher) (scorer, error) {
	if config.Command == "" {
		return ownScorer{searcher}, nil
	}
	e, err := engine.Start(ctx, config)
	return outsideScorer{e}, err
}

func scoreAll(ctx context.Context, s scorer, targets []target, depth int) ([]dataset.Sample, error) {
	if err := s.forget(ctx); err != nil {
		return nil, err
	}
	samples := make([]dataset.Sample, len(targets))
	for i := range targets {
		t := &targets[i]
		position := t.position()
		var score int
		var err error
		if depth == 0 && t.move != movegen.NoMove {
			// UCI has no depth 0, but one ply of one move is just that, and three times as quick as depth 1.
			score, err = s.score(ctx, freshGame(&t.before), 1, []movegen.Move{t.move})
			score = -score
		} else {
			score, err = s.score(ctx, freshGame(&position), max(depth, 1), nil)
		}
		if err != nil {
			return nil, err
		}
		samples[i] = dataset.NewSample(&position, t.game)
		samples[i].Score = int16(max(-maxScore, min(score, maxScore)))
	}
	return samples, ctx.Err()
}

// freshGame drops the fifty-move count, which engines fade their scores by and a sample does not hold.
func freshGame(p *movegen.Position) *movegen.Game {
	if p.HalfmoveClock() > 0 {
		if fresh, err := movegen.ParseFEN(strings.Join(strings.Fields(p.FEN())[:4], " ")); err == nil {
			p = &fresh
		}
	}
	return movegen.NewGame(*p)
}

type ownScorer struct{ searcher *search.Searcher }

func (ownScorer) name() string { return "Pupil" }
func (ownScorer) close()       {}

func (s ownScorer) forget(context.Context) error {
	s.searcher.Clear()
	return nil
}

func (s ownScorer) score(ctx context.Context, game *movegen.Game, depth int, moves []movegen.Move) (int, error) {
	result := s.searcher.Search(ctx, game, search.Limits{Depth: depth, Moves: moves})
	return int(result.Variants[0].Score), ctx.Err()
}

type outsideScorer struct{ engine *engine.Engine }

func (s outsideScorer) name() string                     { return s.engine.Name() }
func (s outsideScorer) close()                           { _ = s.engine.Close() }
func (s outsideScorer) forget(ctx context.Context) error { return s.engine.NewGame(ctx) }

func (s outsideScorer) score(ctx context.Context, game *movegen.Game, depth int, moves []movegen.Move) (int, error) {
	result, err := s.engine.Search(ctx, game, engine.Limits{Depth: depth, Moves: moves})
	switch {
	case err != nil:
		return 0, err
	case len(result.Variants) == 0:
		return 0, fmt.Errorf("%s gave no score for %s", s.name(), game.Position().FEN())
	case moves != nil && result.Move != moves[0]:
		return 0, fmt.Errorf("%s ignores searchmoves, which depth 0 needs: use --depth 1 or more", s.name())
	}
	score := result.Variants[0].Score
	if score.Mate != 0 {
		return int(search.MateIn(score.Mate)), nil
	}
	return score.CP, nil
}
