package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// mostTurningPoints keeps the descriptions for the moments that shaped a game.
const mostTurningPoints = 5

// turningPoints returns the plies of the costliest mistakes and blunders that changed the estimate's word.
func (a *analysis) turningPoints() (plies []int) {
	for ply := range a.moves {
		if judgement := a.judge(ply); (judgement == Mistake || judgement == Blunder) && coach.Estimate(a.best(ply).score) != coach.Estimate(a.played(ply).score) {
			plies = append(plies, ply)
		}
	}
	slices.SortStableFunc(plies, func(x, y int) int { return cmp.Compare(a.loss(y), a.loss(x)) })
	return plies[:min(len(plies), mostTurningPoints)]
}

// graded are the concepts policy's predicates that give a piece its adverbs.
var graded = []string{"is_bounded", "is_active"}

// wordsOf returns the policy that says what "strongly" means: the coach's, if it uses concepts.
func wordsOf(policy *coach.Policy) (*coach.Policy, error) {
	if policy != nil {
		query := coach.FactsQuery{Game: movegen.NewGame(movegen.Start()), Policy: policy, Only: graded}
		if _, err := coach.Facts(context.Background(), query); err == nil {
			return policy, nil
		}
	}
	return coach.LoadPolicy("concepts", nil)
}

var attackWords = map[string]string{
	"preparation": "is preparing an attack on the king",
	"position":    "is attacking the king's position",
	"direct":      "has a direct attack on the king",
	"mate":        "has a mating attack",
}

// describe puts a position in words: the estimate, and what speaks for the side that stands better.
func (r *Reviewer) describe(ctx context.Context, game *movegen.Game, score search.Score) (string, error) {
	pos := game.Position()
	if !pos.HasMoves() {
		return "", nil
	}
	facts, err := coach.Facts(ctx, coach.FactsQuery{Game: game, Policy: r.words, Only: append([]string{"king_attack"}, graded...)})
	if err != nil {
		return "", err
	}
	leader := pos.Side()
	if score < 0 {
		leader, score = leader.Other(), -score
	}
	sentences := []string{fmt.Sprintf("%s's position is %s", leader.Other(), coach.Estimate(-score))}
	sides := []movegen.Colour{leader}
	if coach.Estimate(score) == "equal" {
		sentences[0], sides = "the position is equal", []movegen.Colour{movegen.White, movegen.Black}
	}
	// In the middle of an exchange the count would mislead.
	if cp := pos.Lead(leader); cp != 0 && !pos.InCheck() && pos.BestExchange() == 0 {
		richer, points := leader, english.Plural(max(cp, -cp)/movegen.Pawn.Value(), "point", "points")
		if cp < 0 {
			richer = leader.Other()
		}
		if richer != leader || len(sides) == 2 {
			sentences[0] += fmt.Sprintf(", though %s leads in material by %s", prose.Capital(richer.String()), points)
		} else {
			sentences = append(sentences, fmt.Sprintf("%s leads in material by %s", richer, points))
		}
	}
	for _, side := range sides {
		for _, f := range facts {
			if f.Predicate == "king_attack" && f.Args[0] == side.String() {
				sentences = append(sentences, side.String()+" "+attackWords[f.Args[1]])
			}
		}
	}
	sentences = append(sentences, strongest(pos, facts, "active", leader), strongest(pos, facts, "bounded", leader.Other()))
	var text []string
	for _, sentence := range sentences {
		if sentence != "" {
			text = append(text, prose.Capital(sentence)+".")
		}
	}
	return strings.Join(text, " "), nil
}

// strongest names a side's piece that is absolutely, or else strongly, bounded or active. It is "" if none is.
func strongest(pos *movegen.Position, facts []coach.Fact, quality string, side movegen.Colour) string {
	for _, adverb := range []string{"absolutely", "strongly"} {
		for _, f := range facts {
			if f.Predicate != "is_"+quality || len(f.Args) != 2 || f.Args[1] != adverb {
				continue
			}
			if s, ok := movegen.ParseSquare(f.Args[0]); ok && pos.ByColour(side).Has(s) {
				return fmt.Sprintf("%s's %s on %s is %s %s", side, pos.PieceAt(s).Kind(), s, adverb, quality)
			}
		}
	}
	return ""
}
