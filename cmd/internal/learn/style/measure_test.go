package style

import (
	"flag"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/corpus/suite"
	"github.com/pupil-chess/pupil/cmd/internal/player/engine"
	"github.com/pupil-chess/pupil/cmd/internal/stats"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/testdata/need"
)

var bandSize = flag.Int("band", 0, "measure rated on so many moves of each band of ratings")

// TestRatedMeasured gives the table of docs/benchmarks.md. Stockfish judges every third position.
func TestRatedMeasured(t *testing.T) {
	if *bandSize == 0 {
		t.Skip("give -band 3000")
	}
	draw := func(o Options) []choice {
		all, err := o.draw(t.Context(), suite.Games(need.Data(t, "games/lichess-rated.pgn.gz"), nil))
		if err != nil {
			t.Fatal(err)
		}
		return all
	}
	fitted, _ := new(Options).holdAside(draw(Options{Positions: DefaultPositions}))
	fresh := slices.DeleteFunc(draw(Options{Positions: math.MaxInt32 / 2, Seed: 1}), func(c choice) bool {
		return c.ply < openingPlies || c.playerLot() >= fitted[0].playerLot()
	})
	stockfish, err := engine.Start(t.Context(), engine.Config{Command: need.Program(t, "stockfish")})
	if err != nil {
		t.Fatal(err)
	}
	defer stockfish.Close()

	rated := coachOf(t, `use "rated";`)
	for _, low := range []int{1000, 1400, 1800} {
		band := slices.DeleteFunc(slices.Clone(fresh), func(c choice) bool { return c.rating < low || c.rating >= low+300 })
		var likeliest stats.Share
		var bot, humans errorRates
		var spent time.Duration
		for i, c := range band[:min(len(band), *bandSize)] {
			game, move, start := c.game(), c.moves[c.ply], time.Now()
			d := decide(t, rated, 0, game, c.rating)
			spent += time.Since(start)
			if likeliest.Add(d.Likeliest() == move); i%3 != 0 {
				continue
			}
			losses := lossesOf(t, stockfish, game)
			humans.add(losses[move], 1)
			for m, loss := range losses {
				bot.add(loss, d.Chance(m))
			}
		}
		t.Logf("%d: likeliest played in %.1f%% of %d, %v a move; loss %.0f and %.1f%% blunders, the humans' %.0f and %.1f%% in %.0f", low,
			100*likeliest.Value(), likeliest.Total, spent/time.Duration(likeliest.Total),
			bot.loss/bot.moves, 100*bot.blunders/bot.moves, humans.loss/humans.moves, 100*humans.blunders/humans.moves, humans.moves)
		if ratio := bot.loss / humans.loss; ratio < 0.85 || ratio > 1.15 {
			t.Errorf("at %d the bot loses %.2f times what the humans do", low, ratio)
		}
	}
}

// errorRates sums moves, weighted by their odds.
type errorRates struct{ moves, loss, blunders float64 }

func (r *errorRates) add(loss int, chance float64) {
	const blunder = 200
	if r.moves, r.loss = r.moves+chance, r.loss+chance*float64(loss); loss >= blunder {
		r.blunders += chance
	}
}

// lossesOf returns the centipawns that each legal move loses, where no score counts for more than ten pawns.
func lossesOf(t *testing.T, stockfish *engine.Engine, game *movegen.Game) map[movegen.Move]int {
	const most = 1000
	result, err := stockfish.Search(t.Context(), game, engine.Limits{Depth: 8, Variants: game.Position().CountMoves()})
	if err != nil {
		t.Fatal(err)
	}
	capped := func(v engine.Variant) int { return max(-most, min(v.Score.CP+most*v.Score.Mate, most)) }
	losses := map[movegen.Move]int{}
	for _, v := range result.Variants {
		losses[v.Line[0]] = capped(result.Variants[0]) - capped(v)
	}
	return losses
}
