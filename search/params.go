//go:build !tune

package search

//go:generate go run ./internal/gentune

// The search's numbers. A build with -tags tune has them as variables, so each needs a
// type and a plain value; run go generate after a change.
//
// A Score is in centipawns, "step" means per ply of depth, and reductions are in 1024ths of a ply.
const (
	aspirationDepth  int   = 4
	aspirationWidth  Score = 9
	aspirationGrowth Score = 8192 // large scores swing more

	improvingLead Score = 27 // over beta, which counts as improving

	reverseFutilityDepth     int   = 8
	reverseFutilityStep      Score = 36
	reverseFutilityCurve     Score = 7 // the step grows, or deep sacrifices would go unseen
	reverseFutilityLeast     Score = 28
	reverseFutilityThreat    Score = 38 // more if a piece is attacked by something worth less
	reverseFutilityCalm      Score = 10 // and less if none is
	reverseFutilityImproving Score = 16
	reverseFutilityDoubt     Score = 48 // percent of the evaluation's correction
	reverseFutilityKept      Score = 69 // percent of the lead that the node's score keeps

	nullDepth         int   = 3
	nullLead          Score = 60 // of the evaluation itself over beta
	nullLeadStep      Score = 8  // less
	nullReduction     int   = 3950
	nullReductionStep int   = 430
	nullLeadPerPly    Score = 110 // over beta
	nullMostLeadPlies Score = 2
	nullMoves         int   = 9 // with fewer legal moves, zugzwang is likely
	nullMen           int   = 8 // and they are counted only for a side with so few pieces and pawns
	nullVerifyDepth   int   = 14

	probCutDepth     int   = 5
	probCutMargin    Score = 105
	probCutImproving Score = 24

	internalReductionDepth int = 3

	lateMoveBase int = 5

	futilityDepth int   = 8
	futilityBase  Score = 75
	futilityStep  Score = 43

	noisyFutilityBase    Score = 109
	noisyFutilityStep    Score = 72
	noisyFutilityHistory int   = 180 // for each centipawn

	historyPruneDepth  int = 4
	historyPruneStep   int = 3271
	pruneHistoryPerPly int = 9000

	exchangeDepth        int = 9
	quietExchangeStep    int = 20 // times depth squared
	noisyExchangeStep    int = 122
	noisyExchangeHistory int = 60 // for each centipawn more
	sacrificeDepth       int = 3  // from here a capture with check is tried whatever it loses

	lateBase              int = 59  // hundredths of a ply
	lateDivisor           int = 236 // hundredths
	earlyReduction        int = 400
	countRelief           int = 50  // for each move tried, which flattens the curve
	reducedLineReduction  int = 400 // after a move that was reduced more
	noisyStoredReduction  int = 1500
	cutNodeReduction      int = 1250
	blindCutReduction     int = 305 // more with no stored move
	raiseReduction        int = 303 // for each move that has raised alpha
	notImprovingReduction int = 980
	manyCutoffsReduction  int = 1020
	manyCutoffs           int = 2
	noisyRelief           int = 1350
	pvRelief              int = 1678
	rootRelief            int = 1581 // a move that is missed at the root is missed for good
	openWindowRelief      int = 1190
	fallenPVReduction     int = 815
	checkRelief           int = 776
	urgentRelief          int = 360 // for a killer, or an answer to a check
	escapeRelief          int = 700 // for leaving an attack by something worth less
	quietHistoryPerPly    int = 13136
	noisyHistoryPerPly    int = 9323
	correctionPerPly      int = 85 // a correction this large undoes a ply of reduction

	hindsightPlies  int   = 3  // a move reduced this much gets a ply back if it raised the evaluation
	hindsightLoss   Score = 62 // and any reduced move loses one more if it cost this much
	deeperMargin    Score = 30 // a reduced search that wins by this is repeated one ply deeper
	shallowerMargin Score = 2  // and one that wins by less than this, one ply less deep

	singularDepth       int   = 5
	singularStep        Score = 40 // 64ths
	doubleMargin        Score = 12
	pvDoubleMargin      Score = 40
	tripleMargin        Score = 45
	maxDoubles          int   = 8
	deepenSingularDepth int   = 12
	storedLineDepth     int   = 9 // from this iteration on, the principal variation follows stored moves past the horizon

	horizonFutility Score = 71
	horizonMoves    int   = 3 // sound moves tried at the horizon, beside recaptures and checks
	horizonEvasions int   = 2
	horizonBonus    int   = 161 // for a capture that refutes there

	checkRating       int32 = 19181 // puts a safe check ahead of the quiet moves that pruning may skip
	escapeRating      int32 = 12080
	victimRating      int   = 24 // for each centipawn
	historyPerCapture int   = 63 // lets a capture lose a centipawn and still come early

	bonusStep         int   = 450
	bonusBase         int   = -95
	bonusMost         int   = 2000
	malusStep         int   = 350
	malusBase         int   = -85
	malusMost         int   = 1492
	malusFading       int   = 12 // each later move is debited one part in so many less
	noisyBonusPercent int   = 94
	surpriseMargin    Score = 36
	ageDivisor        int   = 4 // each search forgets one part in so many

	earlyMoves         int = 3 // the first of a node, which were expected to do well
	storedBonusPercent int = 104
	storedMalusPercent int = 83

	// Percentages of the bonus, which add up, for a move that no answer refuted.
	refuterPercent             int   = 37
	refuterUnexpected          int   = 49
	refuterLate                int   = 48
	refuterSurprise            int   = 72
	refuterMargin              Score = 56 // below the evaluation, which is a surprise
	refuterContinuationPercent int   = 56

	// What a move did to the evaluation is a first hint of its worth.
	hintStep  int = 14 // for each centipawn
	hintBase  int = 221
	hintLeast int = -820
	hintMost  int = 1342

	correctionRate         int   = 3 // the bonus for each centipawn of error and ply of depth
	correctionMost         int   = 5000
	pawnCorrectionPercent  Score = 104
	pieceCorrectionPercent Score = 143
	moveCorrectionPercent  Score = 129

	// How many moves share the time left, with an increment and without.
	plannedMoves     int = 18
	suddenDeathMoves int = 30
	panicFactor      int = 4 // how many usual moves' time one hard move may take
	// Percentages of the usual time, which multiply.
	pacePercent      int = 88
	unstablePercent  int = 125
	stabilityPercent int = 6 // less for each iteration that the best move has stood
	anyNodesPercent  int = 186
	ownNodesPercent  int = 135 // less if the best move took all the nodes
)
