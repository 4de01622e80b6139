package web

import (
	"errors"
	"slices"
	"sync"
)

// keptLearnings bounds their memory: each holds its searched positions.
const keptLearnings = 4

type learnings struct {
	mu   sync.Mutex
	kept []*learning // the oldest first
}

// keepLearning makes room by forgetting one that has ended, or else the oldest that only waits.
func (s *Server) keepLearning(l *learning) error {
	all := &s.learnings
	all.mu.Lock()
	defer all.mu.Unlock()
	if len(all.kept) == keptLearnings {
		at := slices.IndexFunc(all.kept, func(old *learning) bool { return !old.is(running, asking) })
		if at < 0 {
			at = slices.IndexFunc(all.kept, func(old *learning) bool { return !old.is(running) })
		}
		if at < 0 {
			return fail(busy, "%d policies are learning; wait for one, or stop it", keptLearnings)
		}
		s.jobs.stop(all.kept[at].ID)
		all.kept = slices.Delete(all.kept, at, at+1)
	}
	all.kept = append(all.kept, l)
	return nil
}

func (l *learning) is(states ...string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Contains(states, l.State)
}

func (all *learnings) find(id string) (*learning, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	at := slices.IndexFunc(all.kept, func(l *learning) bool { return l.ID == id })
	if at < 0 {
		return nil, fail(notFound, "there is no learning %.40q any more; the rules that were accepted are saved", id)
	}
	return all.kept[at], nil
}

func (s *Server) viewLearning(l *learning) learningView {
	l.mu.Lock()
	v, revision := l.learningView, l.revision
	l.mu.Unlock()
	if v.State == running {
		v.Progress = s.jobs.progress(v.ID)
	} else {
		v.Outdated = s.revision(v.Policy) != revision
	}
	return v
}

// revision is "" for a policy that cannot be read.
func (s *Server) revision(policy string) string {
	if _, v, err := s.readPolicy(policy); err == nil {
		return v.Revision
	}
	return ""
}

func (s *Server) getLearning(c *call) (any, error) {
	l, err := s.learnings.find(c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return s.viewLearning(l), nil
}

func (s *Server) stopLearning(c *call) (any, error) {
	if l, err := s.learnings.find(c.PathValue("id")); err == nil {
		s.jobs.stop(l.ID)
	}
	return s.getLearning(c)
}

type answerRequest struct {
	Name   string `json:"name"`
	Accept *bool  `json:"accept"`
}

func (s *Server) answerProposal(c *call, r answerRequest) (any, error) {
	l, err := s.learnings.find(c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if err := s.answer(c, l, r); err != nil {
		return nil, err
	}
	return s.viewLearning(l), nil
}

// answer saves an accepted rule as any other coaching is saved, and only then lets the study go on.
func (s *Server) answer(c *call, l *learning, r answerRequest) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := l.Proposal
	switch {
	case r.Accept == nil:
		return errors.New("accept must be true or false")
	case p == nil || p.Name != r.Name:
		return fail(conflict, "%.60q is not the proposal that waits for an answer", r.Name)
	case *r.Accept:
		unchanged := s.revision(l.Policy) == l.revision
		saved, err := s.apply(c.Context(), l.Policy, changeRequest{Edit: p.Change})
		if err != nil {
			return err
		}
		if l.Policy = saved.name; unchanged {
			l.revision = s.revision(l.Policy)
		}
	}
	l.State, l.Proposal, l.Answered = running, nil, append(l.Answered, answered{p.Name, p.Sentence, *r.Accept})
	l.answers <- *r.Accept
	return nil
}
