package search_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

func Example() {
	game := movegen.NewGame(movegen.Start())
	if err := game.PlayText("f3 e5 g4"); err != nil {
		log.Fatal(err)
	}
	searcher := search.New(search.Options{HashMB: 1})
	best := searcher.Search(context.Background(), game, search.Limits{Depth: 4}).Variants[0]
	fmt.Println(game.Position().SAN(best.Move), best.Score)
	// Output: Qh4# #1
}

// The search keeps to the moves on offer, and reports a rival that is much better.
func ExampleLimits_rivals() {
	game := movegen.NewGame(movegen.Start())
	if err := game.PlayText("e4 e5 Nf3 Qh4"); err != nil {
		log.Fatal(err)
	}
	pos := game.Position()
	castlingPlan, err := pos.ParseMove("Be2")
	if err != nil {
		log.Fatal(err)
	}
	others := slices.DeleteFunc(pos.LegalMoves(), func(m movegen.Move) bool { return m == castlingPlan })
	result := search.New(search.Options{HashMB: 1}).Search(context.Background(), game,
		search.Limits{Depth: 4, Moves: []movegen.Move{castlingPlan}, Rivals: others, Margin: 100})
	fmt.Println(pos.SAN(result.Variants[0].Move), "misses", pos.SAN(result.Rival.Move))
	// Output: Be2 misses Nxh4
}
