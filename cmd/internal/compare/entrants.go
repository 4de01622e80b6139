package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player"
	"github.com/pupil-chess/pupil/cmd/internal/stats"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/config"
)

const (
	modeRandom     = "random"
	maxSweepValues = 16
)

// Sweep is a control and the values to force on it, whatever the policy says.
type Sweep struct {
	Control string `json:"control"`
	Values  []int  `json:"values"`
}

// ParseSweep reads "search_depth=2,4,6".
func ParseSweep(text string) (Sweep, error) {
	control, list, _ := strings.Cut(text, "=")
	s := Sweep{Control: strings.TrimSpace(control)}
	for word := range strings.SplitSeq(list, ",") {
		value, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil {
			return Sweep{}, fmt.Errorf("%q is not a control and whole numbers, such as search_depth=2,4,6", text)
		}
		s.Values = append(s.Values, value)
	}
	slices.Sort(s.Values)
	if s.Values = slices.Compact(s.Values); len(s.Values) > maxSweepValues {
		return Sweep{}, fmt.Errorf("a sweep can have at most %d values", maxSweepValues)
	}
	for _, value := range s.Values {
		if _, err := coach.New(coach.Options{Mode: coach.Search, Controls: map[string]int{s.Control: value}}); err != nil {
			return Sweep{}, err
		}
	}
	return s, nil
}

// entrant is a player and all that has been measured of it.
type entrant struct {
	spec   player.Spec
	policy string // its label; empty for players without rules
	swept  *int   // the sweep's value
	rung   bool   // it plays only to join the others' ratings

	// From the common positions.
	loss, depth stats.Mean
	blunders    stats.Share
	bands       []Band

	// From its games.
	games, moves      int
	causes            map[coach.Cause]int
	legal, candidates int
	nodes             uint64
	time              time.Duration
}

// enter lists the players, weakest first as far as can be guessed.
func (c *comparison) enter() (err error) {
	c.add(player.Spec{Player: config.Player{Mode: modeRandom}}, modeRandom, "", nil)
	var labels []string
	var spec player.Spec
	for _, given := range c.Policies {
		label := cmp.Or(given.Name, given.Policy)
		if slices.Contains(labels, label) {
			continue
		}
		labels = append(labels, label)
		spec = player.Spec{Rules: given.Rules, Overhead: given.Overhead, Player: config.Player{
			Mode: string(coach.Coached), Policy: given.Policy, Threads: given.Threads, HashMB: given.HashMB,
		}}
		if spec, err = spec.Load(); err != nil {
			return err
		}
		c.add(spec, "coached:"+label, label, nil)
		spec.Mode = string(coach.Hybrid)
		for _, value := range c.Sweep.Values {
			c.add(spec, "hybrid:"+label, label, &value)
		}
		c.add(spec, "hybrid:"+label, label, nil)
	}
	spec.Mode = string(coach.Search)
	for _, value := range c.Sweep.Values {
		// The free search has the same bounds on effort, and none of the other controls.
		if _, bounds := withBound(spec, c.Sweep.Control, value); bounds && value > 0 {
			c.add(spec, "search", "", &value)
		}
	}
	c.anchor = len(c.entrants)
	c.add(spec, "search", "", nil)
	return nil
}

func (c *comparison) add(spec player.Spec, name, policy string, swept *int) {
	// Limits are each player's own, so that a sweep can go past them.
	spec.Name, spec.Depth, spec.Nodes, spec.Time = name, c.Depth, c.Nodes, c.Time
	bounded := false
	if swept != nil {
		spec.Name = fmt.Sprintf("%s %s=%d", name, c.Sweep.Control, *swept)
		spec, bounded = withBound(spec, c.Sweep.Control, *swept)
		if policy != "" {
			spec.Controls = map[string]int{c.Sweep.Control: *swept}
		}
	}
	if !bounded && !c.Limited() {
		spec.Depth = DefaultDepth
	}
	c.entrants = append(c.entrants, &entrant{spec: spec, policy: policy, swept: swept, causes: map[coach.Cause]int{}})
}

// withBound returns the player under the limit that a control stands for, if it
// stands for one.
func withBound(spec player.Spec, control string, value int) (_ player.Spec, bounds bool) {
	switch control {
	case coach.SearchDepth:
		spec.Depth = value
	case coach.SearchNodes:
		spec.Nodes = int64(value)
	case coach.SearchTime:
		spec.Time = time.Duration(value) * time.Millisecond
	default:
		return spec, false
	}
	return spec, true
}
