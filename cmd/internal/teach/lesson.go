package teach

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// Verdict is what a coach said of a move.
type Verdict string

// The verdicts.
const (
	Approved Verdict = "approved" // the bot's move was right
	Wanted   Verdict = "wanted"   // the coach showed this one
	Bad      Verdict = "bad"      // the bot must not play it
)

// replayNodes bounds the search of a replay, which makes it the same every time.
const replayNodes = 200_000

// Lesson is a coach's verdict on a move. Moves are in UCI.
type Lesson struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Verdict Verdict   `json:"verdict"`
	Move    string    `json:"move"`
	FEN     string    `json:"fen"`
	// Moves lead from Start to FEN. Rules may ask about them.
	Start    string `json:"start"`
	Moves    string `json:"moves,omitempty"`
	Chess960 bool   `json:"chess960,omitempty"`

	Mode  coach.Mode `json:"mode"`
	Depth int        `json:"depth,omitempty"`
	Nodes uint64     `json:"nodes"`
	// Standing is what the rules made of the position once the lesson was given,
	// and Learned whether the bot then followed it.
	Standing Standing `json:"standing"`
	Learned  bool     `json:"learned"`
}

// Occasion is a move that a coach has judged, and the bot that is to learn from it.
type Occasion struct {
	Game    *movegen.Game
	Move    movegen.Move
	Verdict Verdict
	// Policy holds any rule that was added for the occasion.
	Policy *coach.Policy
	Mode   coach.Mode
	// Depth and Nodes are the bot's own limits, if it has any.
	Depth int
	Nodes uint64
	// Played tells that the bot was seen to choose Move under Policy.
	Played bool
}

// NewLesson records an occasion.
func NewLesson(ctx context.Context, o Occasion) (*Lesson, error) {
	if o.Verdict != Approved && o.Verdict != Wanted && o.Verdict != Bad {
		return nil, fmt.Errorf("no verdict %.40q; there are approved, wanted and bad", o.Verdict)
	}
	pos := *o.Game.Start()
	l := &Lesson{
		ID: strings.ToLower(rand.Text()[:10]), Time: now(), Verdict: o.Verdict, Start: pos.FEN(), Chess960: pos.Chess960(),
		Mode: cmp.Or(o.Mode, coach.Hybrid), Depth: o.Depth, Nodes: min(cmp.Or(o.Nodes, replayNodes), replayNodes),
	}
	var moves []string
	for _, m := range o.Game.Moves() {
		moves = append(moves, pos.UCI(m))
		pos.Make(m)
	}
	l.Moves, l.FEN, l.Move = strings.Join(moves, " "), pos.FEN(), pos.UCI(o.Move)

	advice, err := Advice(ctx, o.Policy, coach.Query{Game: o.Game})
	if err != nil {
		return nil, err
	}
	l.Standing = standingOf(advice)
	if l.Learned = o.Played && o.Verdict != Bad; !l.Learned {
		l.Learned, _, err = l.try(ctx, o.Policy, o.Game, advice)
	}
	return l, err
}

// Lessons returns the lessons kept beside the policy, oldest first. One that
// the coach has since contradicted or repeated is left out.
func (s Source) Lessons() ([]Lesson, error) {
	all, err := load[Lesson](s, "lessons")
	var kept []Lesson
	said := map[string]bool{}
	for _, l := range slices.Backward(all) {
		fields := strings.Fields(l.FEN)
		position := strings.Join(fields[:min(4, len(fields))], " ") // without the move counters
		if !said[position+l.Move] && (l.Verdict == Bad || !said[position]) {
			kept = append(kept, l)
		}
		said[position+l.Move] = true
		said[position] = said[position] || l.Verdict != Bad
	}
	slices.Reverse(kept)
	return kept, err
}

// Keep stores a lesson that needed no change to the rules, and returns the
// policy that took it: a copy, if s is built in.
func (s Source) Keep(l *Lesson) (_ Source, err error) {
	if s, err = s.Own(); err != nil {
		return s, err
	}
	writing.Lock()
	defer writing.Unlock()
	return s, s.addLesson(*l)
}

// Forget removes a lesson.
func (s Source) Forget(id string) error {
	writing.Lock()
	defer writing.Unlock()
	return s.removeLesson(id)
}

func (s Source) addLesson(l Lesson) error {
	all, err := load[Lesson](s, "lessons")
	if err != nil {
		return err
	}
	// Saying it twice makes one lesson, so that forgetting it brings no twin back.
	all = slices.DeleteFunc(all, func(old Lesson) bool {
		return old.Verdict == Approved && l.Verdict == Approved && old.FEN == l.FEN && old.Move == l.Move
	})
	return save(s, "lessons", append(all, l))
}

func (s Source) removeLesson(id string) error {
	all, err := load[Lesson](s, "lessons")
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(l Lesson) bool { return l.ID == id })
	if at < 0 {
		return fmt.Errorf("lesson %.40q %w", id, ErrNotFound)
	}
	return save(s, "lessons", slices.Delete(all, at, at+1))
}
