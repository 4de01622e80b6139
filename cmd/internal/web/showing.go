package web

import (
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/movegen"
)

type showingRequest struct {
	moveRequest
	Aim teach.Aim `json:"aim"`
	teach.Choice
}

type reasonView struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Ticked bool   `json:"ticked"`
	Main   bool   `json:"main"`
	view.Marks
}

func (s *Server) showing(c *call, r showingRequest) (*place, teach.Showing, error) {
	showing := teach.Showing{Aim: r.Aim}
	p, err := s.placeAt(c.PathValue("id"), r.Ply)
	if err != nil {
		return nil, showing, err
	}
	if showing.Game = p.board; r.Aim != teach.Search {
		showing.Move, err = p.board.Position().ParseMove(r.Move)
	}
	if err != nil || r.Aim != teach.Play {
		return p, showing, err
	}
	if saved, _ := s.decisionAt(p.game, p.ply); saved != nil && p.ply < p.game.plies() { // a damaged one is thought again
		showing.Rival = p.game.live.Plies()[p.ply].Move
		return p, showing, nil
	}
	t, _, err := s.inQuestion(c.Context(), p)
	if err == nil {
		showing.Rival = t.decision.Move
	}
	return p, showing, err
}

func (s *Server) reasons(c *call, r showingRequest) (any, error) {
	p, showing, err := s.showing(c, r)
	if err != nil {
		return nil, err
	}
	reasons, err := showing.Reasons(c.Context())
	answer := object{"reasons": view.List(reasons, func(r teach.Reason) reasonView {
		return reasonView{r.ID, r.Text, r.Ticked, r.Main, view.NewMarks(r.Marks)}
	})}
	for name, move := range map[string]movegen.Move{"move": showing.Move, "rival": showing.Rival} {
		if move != movegen.NoMove {
			answer[name] = view.NewMove(p.board.Position(), move)
		}
	}
	return answer, err
}

func (s *Server) draft(c *call, r showingRequest) (any, error) {
	p, showing, err := s.showing(c, r)
	if err != nil {
		return nil, err
	}
	rules, err := s.rules(p.seat.Policy)
	if err != nil {
		return nil, err
	}
	draft, err := showing.Draft(c.Context(), rules, r.Choice)
	if err != nil {
		return nil, err
	}
	change := changeRequest{Edit: teach.Edit{Action: teach.Add, Text: draft.Text, Objection: "incomplete"}, Game: p.game.id, Ply: &p.ply}
	if r.Aim != teach.Search {
		change.Lesson = &lessonRequest{teach.Wanted, p.board.Position().UCI(showing.Move)}
	}
	if r.Aim == teach.Avoid {
		change.Lesson.Verdict, change.Objection = teach.Bad, "counter-argument"
	}
	return object{
		"name": draft.Name, "sentence": draft.Sentence, "text": draft.Text,
		"fits": view.Moves(p.board.Position(), draft.Fits), "change": change,
	}, nil
}
