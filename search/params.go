package search

import "math"

// The search's tunable numbers. Margins are in centipawns, and "step" means per ply of depth.
const (
	aspirationDepth        = 4
	aspirationWidth  Score = 10
	aspirationGrowth Score = 8192 // large scores swing more

	mateSlack     = 4    // plies searched past twice a mate's length
	onlyMoveShare = 0.05 // of the usual time, when the search only has to score the move

	standPatDepth       = 8
	standPatStep  Score = 50
	standPatCurve Score = 10 // the step grows, or deep sacrifices would go unseen

	nullDepth             = 3
	nullEvalStep    Score = 130 // each such lead over beta reduces one ply more
	nullMoves             = 9   // with fewer legal moves, zugzwang is likely
	nullVerifyDepth       = 14

	probCutDepth        = 5
	probCutMargin Score = 150

	unknownNodeDepth = 4 // from here a node without a stored move is reduced

	futilityDepth       = 8
	futilityBase  Score = 90
	futilityStep  Score = 70

	historyPruneDepth = 4
	historyPruneStep  = 3000

	exchangeDepth     = 9
	quietExchangeStep = 22 // times depth squared
	noisyExchangeStep = 90
	sacrificeDepth    = 3 // from here a capture with check is tried whatever it loses

	doubtPerPly = 85 // a correction this large undoes a ply of reduction

	hindsightPlies       = 3  // a move reduced this much gets a ply back if it raised the evaluation
	hindsightLoss  Score = 80 // and any reduced move loses one more if it cost this much

	singularDepth       = 6
	doubleMargin  Score = 12
	maxDoubles          = 8

	deeperMargin Score = 30 // a reduced search that wins by this is repeated one ply deeper

	horizonFutility Score = 110

	horizonMoves = 2 // sound moves tried at the horizon, beside recaptures and checks

	checkRating = 12000 // puts a safe check ahead of the quiet moves that pruning may skip

	historyStep, historyBase, historyMaxBonus = 260, -140, 2200
	quietHistoryPerPly, noisyHistoryPerPly    = 11000, 7000
)

// Reductions are counted in fractions of a ply.
const onePly = 1024

var reductions [64][64]int16

func init() {
	for depth := 1; depth < 64; depth++ {
		for count := 1; count < 64; count++ {
			reductions[depth][count] = int16(onePly * (0.8 + math.Log(float64(depth))*math.Log(float64(count))/2.4))
		}
	}
}

// lateReduction returns the usual reduction of a node's count-th move.
func lateReduction(depth, count int) int {
	return int(reductions[min(depth, 63)&63][min(count, 63)&63])
}

// lateMoveLimit returns how many moves a node tries before it skips the quiet ones.
func lateMoveLimit(depth int, improving bool) int {
	if improving {
		return 4 + depth*depth
	}
	return (4 + depth*depth) / 2
}
