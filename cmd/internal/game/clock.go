package game

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/player/engine"
	"github.com/pupil-chess/pupil/movegen"
)

const maxPeriod = 1000 * time.Hour

// TimeControl gives each side Base for every so many Moves, or for the game if
// Moves is 0, and Increment after each move. The zero value is no clock.
type TimeControl struct {
	Moves           int
	Base, Increment time.Duration
}

// ParseTimeControl reads [MOVES/]BASE[+INCREMENT] as engine testers and PGN write
// it, in seconds: 10+0.1, 40/60. A time may also be 1:30, or have a unit: 5m+3s.
func ParseTimeControl(text string) (TimeControl, error) { return parseControl(text, "s") }

// ParseClubControl is ParseTimeControl as players write it, the base in minutes: 5+3, 40/90+30.
func ParseClubControl(text string) (TimeControl, error) { return parseControl(text, "m") }

func parseControl(text, baseUnit string) (TimeControl, error) {
	var tc TimeControl
	rest, movesOK, incrementOK := strings.ReplaceAll(text, " ", ""), true, true
	if moves, after, ok := strings.Cut(rest, "/"); ok {
		tc.Moves, _ = strconv.Atoi(moves)
		rest, movesOK = after, tc.Moves > 0
	}
	if base, increment, ok := strings.Cut(rest, "+"); ok {
		rest = base
		tc.Increment, incrementOK = parseTime(increment, "s")
	}
	base, baseOK := parseTime(rest, baseUnit)
	if tc.Base = base; !movesOK || !incrementOK || !baseOK || base == 0 {
		return TimeControl{}, fmt.Errorf("bad time control %q: want [MOVES/]TIME[+INCREMENT], such as 10+0.1, 40/60 or 5m+3s", text)
	}
	return tc, nil
}

func parseTime(text, unit string) (time.Duration, bool) {
	if minutes, seconds, ok := strings.Cut(text, ":"); ok {
		text = minutes + "m" + seconds + "s"
	} else if strings.Trim(text, "0123456789.") == "" {
		text += unit
	}
	d, err := time.ParseDuration(text)
	return d, err == nil && 0 <= d && d <= maxPeriod
}

// String is the form of PGN's TimeControl tag, where "-" is no clock.
func (tc TimeControl) String() string {
	if tc.Base == 0 {
		return "-"
	}
	seconds := func(d time.Duration) string { return strconv.FormatFloat(d.Seconds(), 'f', -1, 64) }
	text := seconds(tc.Base)
	if tc.Moves > 0 {
		text = fmt.Sprintf("%d/%s", tc.Moves, text)
	}
	if tc.Increment > 0 {
		text += "+" + seconds(tc.Increment)
	}
	return text
}

// MarshalText returns String.
func (tc TimeControl) MarshalText() ([]byte, error) { return []byte(tc.String()), nil }

// UnmarshalText reads what String writes.
func (tc *TimeControl) UnmarshalText(text []byte) (err error) {
	if *tc = (TimeControl{}); string(text) != "-" {
		*tc, err = ParseTimeControl(string(text))
	}
	return err
}

// Clock is a chess clock. It does not tick: the caller says what each move took.
type Clock struct {
	control TimeControl
	left    [2]time.Duration
	moves   [2]int
}

// NewClock returns a clock before the first move.
func NewClock(control TimeControl) Clock {
	return Clock{control: control, left: [2]time.Duration{control.Base, control.Base}}
}

// Running reports whether there is a time control at all.
func (c Clock) Running() bool { return c.control.Base > 0 }

// Left returns a side's time.
func (c Clock) Left(side movegen.Colour) time.Duration { return c.left[side] }

// Spend charges a side for one move, and reports whether that was made in time.
func (c *Clock) Spend(side movegen.Colour, took time.Duration) (inTime bool) {
	if !c.Running() {
		return true
	}
	if took > c.left[side] {
		c.left[side] = 0
		return false
	}
	c.left[side] += c.control.Increment - took
	if c.moves[side]++; c.moves[side] == c.control.Moves {
		c.left[side] += c.control.Base
		c.moves[side] = 0
	}
	return true
}

// For returns the clock as the side to move is told it, or nil if it is not running.
func (c Clock) For(side movegen.Colour) *engine.Clock {
	if !c.Running() {
		return nil
	}
	return &engine.Clock{
		Left:      c.left,
		Increment: [2]time.Duration{c.control.Increment, c.control.Increment},
		MovesToGo: max(0, c.control.Moves-c.moves[side]),
	}
}
