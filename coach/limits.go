package coach

import (
	"time"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

const (
	// defaultTime is the search's when neither the caller nor the policy limits it.
	defaultTime = time.Second
	// longestTime is the most that search_time can be.
	longestTime = 24 * time.Hour
	// deepestLook is the most plies that the short look of variants_count takes.
	deepestLook = 4
	// lookShare is the part of the nodes and time that it may use: one in so many.
	lookShare = 4
)

// limits joins the caller's limits with the policy's, for a search of the candidates.
func (d *Decision) limits(q *Query) search.Limits {
	l := search.Limits{
		Depth:    tighter(q.Depth, d.Controls[SearchDepth].Value),
		Nodes:    tighter(q.Nodes, uint64(d.Controls[SearchNodes].Value)),
		Time:     tighter(q.Time, time.Duration(d.Controls[SearchTime].Value)*time.Millisecond),
		Clock:    q.Clock,
		Moves:    d.Candidates,
		Variants: q.Variants,
	}
	if l.Depth == 0 && l.Nodes == 0 && l.Time == 0 && l.Clock == nil && !q.Infinite {
		l.Time = defaultTime
	}
	for _, m := range d.Candidates {
		if bonus := d.Bonus(m); bonus != 0 {
			if l.Bonus == nil {
				l.Bonus = map[movegen.Move]search.Score{}
			}
			l.Bonus[m] = bonus
		}
	}
	return l
}

// moveTime is the time that the caller fixed for the move, or 0 if only other limits hold.
func (q *Query) moveTime() time.Duration {
	switch {
	case q.Time > 0:
		return min(q.Time, longestTime)
	case q.Depth > 0 || q.Nodes > 0 || q.Clock != nil:
		return 0
	case q.Infinite:
		return longestTime
	}
	return defaultTime
}

// tighter returns the smaller of two limits, where 0 or less is none.
func tighter[T int | uint64 | time.Duration](a, b T) T {
	if a > 0 && b > 0 {
		return min(a, b)
	}
	return max(a, b, 0)
}

// longest returns the most time that a move may take, and whether it has such a limit.
func longest(limit time.Duration, clock *search.Clock) (time.Duration, bool) {
	if clock == nil {
		return limit, limit > 0
	}
	_, most := clock.Budget()
	return tighter(limit, max(most, 1)), true
}

// lookLimits are those of the short look that comes before a search with l.
func lookLimits(l search.Limits) search.Limits {
	if l.Depth = min(max(l.Depth/2, min(l.Depth, 1)), deepestLook); l.Depth == 0 {
		l.Depth = deepestLook
	}
	if l.Nodes > 0 {
		l.Nodes = max(l.Nodes/lookShare, 1)
	}
	if most, timed := longest(l.Time, l.Clock); timed {
		l.Time, l.Clock = max(most/lookShare, 1), nil
	}
	return l
}
