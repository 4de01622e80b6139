package teach

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/files"
)

// Change is an entry of a policy's history.
type Change struct {
	Summary string    `json:"summary"`
	Time    time.Time `json:"time"`
	// From is the revision before the change, in which Old stood for New. New
	// occurs once in the file, so it is found again after edits elsewhere.
	From string `json:"from"`
	Old  string `json:"old"`
	New  string `json:"new"`
	// Lesson is the ID of the lesson that came with the change, if one did.
	Lesson string `json:"lesson,omitempty"`
}

// History returns the changes that led to a version and can be undone, oldest first.
func (s Source) History(v *Version) ([]Change, error) {
	changes, err := load[Change](s, "history")
	// An entry is written before its change and dropped after its undoing, so a
	// crash can leave one too many, but never one too few.
	if n := len(changes); n > 0 && changes[n-1].From == v.Revision {
		changes = changes[:n-1]
	}
	return changes, err
}

func (s Source) undo(p *Plan) (string, error) {
	changes, err := s.History(p.Before)
	if err != nil {
		return "", err
	} else if len(changes) == 0 {
		return "", errors.New("there is no change to undo")
	}
	last := changes[len(changes)-1]
	if !occursOnce(p.Before.Text, last.New) {
		return "", fmt.Errorf("%w: the lines of %q were edited since, so undo it in the text", ErrConflict, last.Summary)
	}
	p.Summary, p.undoes = "Undid: "+last.Summary, true
	return strings.Replace(p.Before.Text, last.New, last.Old, 1), nil
}

// Apply saves a plan, with its lesson if it has one, and returns the policy that
// took it: a copy, if s is built in. It fails with ErrConflict if the file is no
// longer the one that the plan was made for.
func (s Source) Apply(p *Plan, lesson *Lesson) (_ Source, err error) {
	if s, err = s.Own(); err != nil {
		return s, err
	}
	writing.Lock()
	defer writing.Unlock()
	if _, text, err := s.find("", s.Name); err != nil || revision(text) != p.Before.Revision {
		return s, errors.Join(err, ErrConflict)
	}
	changes, err := s.History(p.Before)
	switch {
	case err != nil:
		return s, err
	case p.undoes:
		return s, s.applyUndo(p, changes)
	case p.After.Text != p.Before.Text:
		if err := s.applyEdit(p, changes, lesson); err != nil {
			return s, err
		}
	}
	if lesson != nil {
		err = s.addLesson(*lesson)
	}
	return s, err
}

func (s Source) applyEdit(p *Plan, changes []Change, lesson *Lesson) error {
	change := Change{Summary: p.Summary, Time: now(), From: p.Before.Revision}
	change.Old, change.New = difference(p.Before.Text, p.After.Text)
	if lesson != nil {
		if _, err := load[Lesson](s, "lessons"); err != nil {
			return err // before anything is written
		}
		change.Lesson = lesson.ID
	}
	for path, text := range p.copies {
		if err := files.Write(path, []byte(text)); err != nil {
			return err
		}
	}
	if err := save(s, "history", append(changes, change)); err != nil {
		return err
	}
	if err := s.replace(p.Before.Revision, p.After.Text); err != nil {
		return errors.Join(err, save(s, "history", changes))
	}
	return nil
}

func (s Source) applyUndo(p *Plan, changes []Change) error {
	if len(changes) == 0 {
		return ErrConflict
	}
	if err := s.replace(p.Before.Revision, p.After.Text); err != nil {
		return err
	}
	last := len(changes) - 1
	if err := save(s, "history", changes[:last]); err != nil {
		return err
	}
	if err := s.removeLesson(changes[last].Lesson); !errors.Is(err, ErrNotFound) {
		return err
	}
	return nil
}

// difference returns the lines that differ, with enough lines around them that
// the new ones occur only once.
func difference(before, after string) (old, changed string) {
	a, b := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	head, tail, shorter := 0, 0, min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for step := 1; ; step *= 2 {
		changed = strings.Join(b[head:len(b)-tail], "")
		if head+tail == 0 || strings.TrimSpace(changed) != "" && occursOnce(after, changed) {
			return strings.Join(a[head:len(a)-tail], ""), changed
		}
		head, tail = max(head-step, 0), max(tail-step, 0)
	}
}

func occursOnce(text, part string) bool {
	at := strings.Index(text, part)
	return at >= 0 && at == strings.LastIndex(text, part)
}

func now() time.Time { return time.Now().UTC().Truncate(time.Second) }
