package web

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/pupil-chess/pupil/cmd/internal/files"
	"github.com/pupil-chess/pupil/cmd/internal/game"
	"github.com/pupil-chess/pupil/cmd/internal/web/view"
	"github.com/pupil-chess/pupil/movegen"
)

// A game is games/ID.json. Each bot move's whole decision is games/ID/PLY.json,
// so that saving a move costs the same however long the game has become.
const (
	gamesFolder    = "games"
	decisionFormat = 1
	maxSavedSize   = 64 << 20
	maxPlies       = 2000
)

// savedGame is a game's file.
type savedGame struct {
	game.Record
	Kind    string    `json:"kind"`
	Updated time.Time `json:"updated"`
	Tags    []tag     `json:"tags,omitempty"`
	// Seats are White's and Black's.
	Seats  [2]seat    `json:"seats"`
	Limits moveLimits `json:"limits,omitzero"`
	Seed   uint64     `json:"seed"`
	// Explained lists the plies that have a decision's file.
	Explained []int `json:"explained,omitempty"`
	// Pinned holds the text that a policy had before a change "from the next game".
	Pinned map[string]string `json:"pinned,omitempty"`
	// The mover's clock has run for SpentMS, and since Since if that is set.
	SpentMS int64     `json:"spent_ms,omitempty"`
	Since   time.Time `json:"since,omitzero"`

	id   string
	live *game.Game // Record, replayed
}

type tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// moveLimits hold for each search of a game. Zero is no limit.
type moveLimits struct {
	TimeMS int64 `json:"time_ms,omitempty"`
	Depth  int   `json:"depth,omitempty"`
	Nodes  int64 `json:"nodes,omitempty"`
}

// savedDecision is a decision's file.
type savedDecision struct {
	Format int `json:"format"`
	// Digest identifies the rules that decided.
	Digest   string         `json:"digest"`
	Decision *view.Decision `json:"decision"`
}

func randomID() string { return strings.ToLower(rand.Text()[:10]) }

// datedID names a file of the data folder.
func datedID() string { return time.Now().Format("2006-01-02-") + randomID() }

func isID(id string) bool {
	return id != "" && len(id) <= 64 && strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

func (s *Server) readJSON(value any, parts ...string) error {
	path, err := s.folder.inside(parts...)
	if err != nil {
		return err
	}
	// Decoding costs more than the rest of a request, and only a file that an editor has saved needs it.
	if info, err := os.Stat(path); err == nil && info.Size() <= maxSavedSize {
		if data, err := os.ReadFile(path); err == nil && utf8.Valid(data) && json.Unmarshal(data, value) == nil {
			return nil
		}
	}
	data, err := files.Read(path, nil, maxSavedSize)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fail(failed, "%s is damaged: %v", filepath.Join(parts...), err)
	}
	return nil
}

func (s *Server) writeJSON(value any, parts ...string) error {
	path, err := s.folder.inside(parts...)
	if err != nil {
		return err
	}
	data, err := json.Marshal(value)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = files.Write(path, append(data, '\n'))
	}
	if err != nil {
		return fail(failed, "not saved: %v", err)
	}
	return nil
}

// newest returns the IDs of a folder's files, at most so many, the last changed first.
func (s *Server) newest(folder string, most int) ([]string, error) {
	path, err := s.folder.inside(folder)
	if err != nil {
		return nil, err
	}
	entries, _ := os.ReadDir(path) // no folder, no files
	var ids []string
	changed := map[string]time.Time{}
	for _, entry := range entries {
		if id, isJSON := strings.CutSuffix(entry.Name(), ".json"); isJSON {
			if info, err := entry.Info(); err == nil {
				ids, changed[id] = append(ids, id), info.ModTime()
			}
		}
	}
	slices.SortFunc(ids, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return ids[:min(len(ids), most)], nil
}

// discard removes ID.json, and the folder of its parts.
func (s *Server) discard(folder, id string) error {
	path, err := s.folder.inside(folder, id)
	if err != nil {
		return err
	}
	if err := os.Remove(path + ".json"); err != nil {
		return err
	}
	return os.RemoveAll(path)
}

// load needs no lock, as a game's file is replaced whole.
func (s *Server) load(id string) (*savedGame, error) {
	g, err := &savedGame{id: id}, fs.ErrNotExist
	if isID(id) {
		err = s.readJSON(g, gamesFolder, id+".json")
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fail(notFound, "there is no game %.64q", id)
	} else if err != nil {
		return nil, err
	}
	if g.live, err = g.Game(); err != nil {
		return nil, fail(failed, "game %s: %v", id, err)
	}
	if g.Since.Before(s.started) {
		g.Since = time.Time{} // nobody loses on time while the server is down
	}
	return g, nil
}

func (s *Server) save(g *savedGame) error {
	g.Record, g.Updated = g.live.Record(), time.Now().UTC()
	return s.writeJSON(g, gamesFolder, g.id+".json")
}

// update changes a game and saves it, with no other change in between.
func (s *Server) update(id string, change func(*savedGame) error) (*savedGame, error) {
	defer s.gameLocks.lock(id)()
	g, err := s.load(id)
	if err != nil {
		return nil, err
	}
	if err := change(g); err != nil {
		return nil, err
	}
	return g, s.save(g)
}

// decisionAt returns the decision behind the move played from a ply, or nil.
func (s *Server) decisionAt(g *savedGame, ply int) (*savedDecision, error) {
	if !slices.Contains(g.Explained, ply) {
		return nil, nil
	}
	var saved savedDecision
	switch err := s.readJSON(&saved, gamesFolder, g.id, numberedFile(ply)); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil // the game was copied here alone
	case err != nil:
		return nil, err
	case saved.Format != decisionFormat || saved.Decision == nil:
		return nil, fail(failed, "the decision has format %d, and this version reads format %d", saved.Format, decisionFormat)
	}
	return &saved, nil
}

func numberedFile(n int) string { return fmt.Sprintf("%d.json", n) }

func (g *savedGame) plies() int { return len(g.live.Plies()) }

func (g *savedGame) checkPly(ply int) error {
	if ply < 0 || ply > g.plies() {
		return fail(conflict, "the game has no ply %d; it has %d", ply, g.plies())
	}
	return nil
}

// cutBack drops the moves after a ply, and any end off the board.
func (g *savedGame) cutBack(ply int) (err error) {
	if err := g.checkPly(ply); err != nil {
		return err
	}
	g.Record = g.live.Record()
	g.Moves, g.End = g.Moves[:ply], nil
	g.Explained = slices.DeleteFunc(g.Explained, func(at int) bool { return at >= ply })
	g.live, err = g.Game()
	g.restartClock()
	return err
}

// play makes a move that took so long, or ends the game if that was too long.
func (g *savedGame) play(ply game.Ply) error {
	if g.plies() >= maxPlies {
		return fmt.Errorf("a game may have at most %d plies", maxPlies)
	}
	defer g.restartClock()
	return g.live.Play(ply.Turn, ply.Took)
}

func (g *savedGame) restartClock() {
	if g.SpentMS, g.Since = 0, (time.Time{}); g.live.Clock().Running() && !g.live.Over() && g.plies() > 0 {
		g.Since = time.Now()
	}
}

func (g *savedGame) personToMove() bool { return g.Seats[g.live.Side()].Player == human }

// spent is what a person has used for this move. A bot is charged for its
// search alone, and not for waiting on the client or on other games.
func (g *savedGame) spent() time.Duration {
	if !g.personToMove() || g.live.Over() {
		return 0
	}
	spent := time.Duration(g.SpentMS) * time.Millisecond
	if !g.Since.IsZero() {
		spent += time.Since(g.Since)
	}
	return spent
}

func (g *savedGame) outOfTime() bool {
	clock := g.live.Clock()
	return clock.Running() && g.spent() > clock.Left(g.live.Side())
}

// boardAt returns the game as far as a ply that it has.
func (g *savedGame) boardAt(ply int) *movegen.Game {
	board := g.live.Board().Clone()
	for len(board.Moves()) > ply {
		board.Undo()
	}
	return board
}
