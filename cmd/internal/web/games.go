package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
)

const listedGames = 200

type gameView struct {
	ID       string        `json:"id"`
	Title    string        `json:"title"`
	Kind     string        `json:"kind"`
	Updated  time.Time     `json:"updated"`
	White    seatView      `json:"white"`
	Black    seatView      `json:"black"`
	Tags     []tag         `json:"tags"`
	Start    string        `json:"start"`
	Moves    []playedView  `json:"moves"`
	Position view.Position `json:"position"`
	ToMove   string        `json:"to_move"`
	Result   string        `json:"result"`
	Reason   string        `json:"reason,omitempty"`
	Clock    *clockView    `json:"clock,omitempty"`
}

type seatView struct {
	seat
	Label     string `json:"label"`
	Coachable bool   `json:"coachable"`
}

type playedView struct {
	view.Step
	Score     *view.Score `json:"score,omitempty"`
	Comment   string      `json:"comment,omitempty"`
	Explained bool        `json:"explained"`
}

type clockView struct {
	WhiteMS int64  `json:"white_ms"`
	BlackMS int64  `json:"black_ms"`
	Running string `json:"running"`
}

func (s *Server) viewGame(g *savedGame) *gameView {
	board, ending := g.live.Board(), g.live.Ending()
	v := &gameView{
		ID: g.id, Title: g.title(), Kind: g.Kind, Updated: g.Updated, Tags: append([]tag{}, g.Tags...),
		White: s.viewSeat(g, movegen.White), Black: s.viewSeat(g, movegen.Black),
		Start: g.Start, Moves: []playedView{}, Position: view.NewPosition(board),
		ToMove: "bot", Result: ending.Result.String(), Reason: ending.Reason, Clock: g.viewClock(),
	}
	mover := board.Start().Side()
	for i, step := range view.Line(*board.Start(), board.Moves()) {
		m := g.Moves[i]
		v.Moves = append(v.Moves, playedView{step, view.NewScore(mover, g.live.Plies()[i].Score), m.Explanation, slices.Contains(g.Explained, i)})
		mover = mover.Other()
	}
	if g.live.Over() {
		v.ToMove = ""
	} else if g.personToMove() {
		v.ToMove = human
	}
	return v
}

func (s *Server) viewSeat(g *savedGame, side movegen.Colour) seatView {
	return seatView{g.Seats[side], [...]string{g.White, g.Black}[side], s.coachable(g.Seats[side].Player)}
}

func (g *savedGame) title() string { return g.White + " – " + g.Black }

func (g *savedGame) viewClock() *clockView {
	clock, side := g.live.Clock(), g.live.Side()
	if !clock.Running() {
		return nil
	}
	left := [...]time.Duration{clock.Left(movegen.White), clock.Left(movegen.Black)}
	if left[side] = max(0, left[side]-g.spent()); g.live.Ending().Termination == "time forfeit" {
		left[side] = 0
	}
	v := &clockView{WhiteMS: left[movegen.White].Milliseconds(), BlackMS: left[movegen.Black].Milliseconds()}
	if !g.Since.IsZero() && !g.live.Over() {
		v.Running = side.String()
	}
	return v
}

// changeGame is update for a handler that answers with the game.
func (s *Server) changeGame(c *call, change func(*savedGame) error) (any, error) {
	g, err := s.update(c.PathValue("id"), change)
	if err != nil {
		return nil, err
	}
	return s.viewGame(g), nil
}

func (s *Server) getGame(c *call) (any, error) {
	g, err := s.load(c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	if !g.outOfTime() {
		return s.viewGame(g), nil
	}
	return s.changeGame(c, func(g *savedGame) error {
		if g.outOfTime() {
			g.live.Flag()
		}
		return nil
	})
}

func (s *Server) listGames(*call) (any, error) {
	ids, err := s.newest(gamesFolder, listedGames)
	if err != nil {
		return nil, err
	}
	games := []object{}
	for _, id := range ids {
		if g, err := s.load(id); err == nil { // one damaged file must not hide the others
			games = append(games, object{
				"id": id, "title": g.title(), "kind": g.Kind, "updated": g.Updated,
				"white": s.viewSeat(g, movegen.White), "black": s.viewSeat(g, movegen.Black),
				"plies": g.plies(), "fen": g.live.Board().Position().FEN(), "result": g.live.Ending().Result.String(),
			})
		}
	}
	slices.SortStableFunc(games, func(a, b object) int { return b["updated"].(time.Time).Compare(a["updated"].(time.Time)) })
	return object{"games": games}, nil
}

func (s *Server) deleteGame(c *call) (any, error) {
	id := c.PathValue("id")
	defer s.gameLocks.lock(id)()
	if _, err := s.load(id); err != nil {
		return nil, err
	}
	return object{}, s.discard(gamesFolder, id)
}

func (s *Server) exportGame(c *call) (any, error) {
	g, err := s.load(c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	text, err := pgnText(s.record(g))
	return c.download(g.id, text), err
}

// record returns a game with its tags, as it is exported.
func (s *Server) record(g *savedGame) *pgn.Game {
	record := g.live.PGN()
	for _, t := range g.Tags {
		record.SetTag(t.Name, t.Value)
	}
	record.SetTag("Event", cmp.Or(record.Tag("Event"), "Coaching game"))
	record.SetTag("Result", record.Result)
	for side, name := range []string{"WhitePolicy", "BlackPolicy"} {
		if s.coachable(g.Seats[side].Player) {
			record.SetTag(name, g.Seats[side].Policy)
		}
	}
	return record
}

func pgnText(record *pgn.Game) (string, error) {
	var text strings.Builder
	err := pgn.NewWriter(&text).Write(record)
	return text.String(), err
}

// download answers with a PGN file.
func (c *call) download(name, text string) file {
	c.out.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="%s.pgn"`, name))
	return file{"application/x-chess-pgn; charset=utf-8", []byte(text)}
}

func (s *Server) position(c *call) (any, error) {
	g, err := s.load(c.PathValue("id"))
	if err != nil {
		return nil, err
	}
	ply, err := strconv.Atoi(c.PathValue("ply"))
	if err != nil || g.checkPly(ply) != nil {
		return nil, fail(notFound, "the game has no ply %.20s", c.PathValue("ply"))
	}
	position := view.NewPosition(g.boardAt(ply))
	saved, err := s.decisionAt(g, ply)
	if saved != nil {
		position.Decision = saved.Decision
	}
	return position, err
}
