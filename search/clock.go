package search

import "time"

// Clock is the mover's time in a game.
type Clock struct {
	// Left may be zero or negative: the search then moves at once.
	Left      time.Duration
	Increment time.Duration
	// MovesToGo counts the moves until more time is added; 0 means never.
	MovesToGo int
	// Overhead is kept back for each move's way to the arbiter.
	Overhead time.Duration
	// Percent, if not 0, scales the time that this move is given.
	Percent int
}

// Budget returns the time that a usual move takes on this clock, and the most that any does.
func (c Clock) Budget() (usual, most time.Duration) {
	left := max(c.Left-c.Overhead, 0)
	moves, gain := time.Duration(plannedMoves), max(c.Increment, 0)
	switch {
	case c.MovesToGo > 0:
		moves = time.Duration(min(c.MovesToGo, plannedMoves-1) + 1)
	case c.Increment <= 0:
		moves = time.Duration(suddenDeathMoves)
	}
	// Later moves pay the overhead too, though seldom in full. Time is saved for that unless the increment covers it.
	if gain <= c.Overhead {
		gain -= c.Overhead
	}
	usual = max(left/moves+gain/4*3, left/moves/4, c.Increment/2)
	if c.Percent > 0 {
		usual = usual / 100 * time.Duration(c.Percent)
	}
	// The increment comes only after the move, so it never lifts the cap.
	most = min(usual*time.Duration(panicFactor), left/5*3)
	return min(usual, most), most
}

// pace decides, between iterations, whether another is worth its time.
type pace struct {
	stability int // iterations for which the best move has stood
	previous  Score
}

// scale returns the share of the usual time after which no iteration starts.
// A best move that has stood long and took most of the nodes needs less; a falling score needs more.
func (p *pace) scale(sameMove bool, score Score, nodeShare float64) float64 {
	if p.stability++; !sameMove {
		p.stability = 0
	}
	fall := float64(max(-20, min(p.previous-score, 50)))
	p.previous = score
	byStability := percent(unstablePercent - stabilityPercent*min(p.stability, 8))
	byNodes := percent(anyNodesPercent) - percent(ownNodesPercent)*nodeShare
	return percent(pacePercent) * byStability * byNodes * (1 + fall/100)
}
