package web

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/coach"
)

func (s *Server) readPolicy(name string) (teach.Source, *teach.Version, error) {
	source, err := s.folder.source(name)
	if err != nil {
		return source, nil, err
	}
	version, err := source.Read()
	return source, version, err
}

// rules returns a policy that has no errors.
func (s *Server) rules(name string) (*coach.Policy, error) {
	_, v, err := s.readPolicy(name)
	if err != nil {
		return nil, err
	} else if v.Policy == nil {
		return nil, v.Err()
	}
	return v.Policy, nil
}

func (s *Server) getPolicy(c *call) (any, error) { return s.viewPolicy(c.PathValue("name")) }

func (s *Server) viewPolicy(name string) (object, error) {
	source, v, err := s.readPolicy(name)
	if err != nil {
		return nil, err
	}
	history, historyErr := source.History(v)
	lessons, lessonsErr := source.Lessons()
	if err := errors.Join(historyErr, lessonsErr); err != nil {
		return nil, fail(failed, "%v", err)
	}
	var rules []*argue.Rule
	if v.Policy != nil {
		rules = v.Policy.Rules()
	}
	slices.Reverse(history)
	return object{
		"name": name, "built_in": source.BuiltIn(), "revision": v.Revision, "text": v.Text,
		"diagnostics": shortPaths(v.Diagnostics), "lessons": len(lessons),
		"history": view.List(history, func(c teach.Change) object { return object{"summary": c.Summary, "time": c.Time} }),
		"rules": view.List(rules, func(r *argue.Rule) object {
			sentence := cmp.Or(r.Sentence, strings.ReplaceAll(r.Name, "_", " "))
			return object{"name": r.Name, "sentence": sentence, "text": r.Text, "strict": r.Strict, "line": r.Line, "used": v.Uses(r)}
		}),
	}, nil
}

func (s *Server) check(c *call, r struct {
	Text  string `json:"text"`
	Whole bool   `json:"whole"`
	Query bool   `json:"query"`
},
) (any, error) {
	if r.Query {
		return s.checkQuery(c.PathValue("name"), r.Text)
	}
	source, v, err := s.readPolicy(c.PathValue("name"))
	if err != nil {
		return nil, err
	}
	edit := teach.Edit{Action: teach.Add, Text: r.Text}
	if r.Whole {
		edit.Action, edit.Revision = teach.Replace, v.Revision
	}
	var found argue.Diagnostics
	plan, err := source.Plan(edit)
	if err == nil {
		found = plan.Warnings
	} else if !errors.As(err, &found) {
		found = argue.Diagnostics{{Severity: "error", Line: 1, Column: 1, Message: err.Error()}}
	}
	return object{"ok": err == nil, "diagnostics": shortPaths(found)}, nil
}

type lessonView struct {
	ID      string        `json:"id"`
	Verdict teach.Verdict `json:"verdict"`
	FEN     string        `json:"fen"`
	Move    view.Move     `json:"move"`
	Time    time.Time     `json:"time"`
	Holds   bool          `json:"holds"`
	Held    *bool         `json:"held,omitempty"`
	Text    string        `json:"text"`
}

// replayLessons tries a policy's lessons on one of its versions.
func (s *Server) replayLessons(ctx context.Context, source teach.Source, v *teach.Version) ([]lessonView, error) {
	lessons, err := source.Lessons()
	if err != nil || len(lessons) == 0 {
		return []lessonView{}, err
	} else if v.Policy == nil {
		return nil, v.Err()
	}
	var replays []teach.Replay
	err = s.searching(ctx, func(ctx context.Context) (err error) {
		replays, err = teach.ReplayAll(ctx, lessons, v.Policy)
		return err
	})
	return view.List(replays, func(r teach.Replay) lessonView {
		l := r.Lesson
		return lessonView{ID: l.ID, Verdict: l.Verdict, FEN: l.FEN, Move: view.NewMove(&r.Position, r.Move), Time: l.Time, Holds: r.Holds, Text: r.Text}
	}), err
}

func (s *Server) lessons(c *call) (any, error) {
	source, v, err := s.readPolicy(c.PathValue("name"))
	if err != nil {
		return nil, err
	}
	lessons, err := s.replayLessons(c.Context(), source, v)
	return object{"lessons": lessons}, err
}

func (s *Server) forget(c *call) (any, error) {
	source, err := s.folder.source(c.PathValue("name"))
	if err != nil {
		return nil, err
	}
	return object{}, source.Forget(c.PathValue("id"))
}
