package review

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
)

// comment says an error's judgement, reason and better move, or a marked move's point.
func comment(m *Move) string {
	switch {
	case m.Mark == "!!":
		return "A sound sacrifice: " + m.Points[0].Text + "."
	case m.Mark == "!" && m.Points[0].Kind != "only_move":
		return "The only move: " + m.Points[0].Text + "."
	case m.Mark == "!":
		return m.Points[0].Text + "."
	case !m.Judgement.IsError():
		return ""
	}
	text := prose.Capital(string(m.Judgement))
	if m.Reason != nil {
		text += ": " + m.Reason.Text
	}
	return text + ". Better was " + m.Better.SAN[0] + "."
}

// speech is what is said aloud of a move: nothing, unless it has a comment or a description.
func speech(m *Move) string {
	text := strings.TrimSpace(m.Comment + " " + m.Description)
	if text == "" {
		return ""
	}
	return sanPattern.ReplaceAllStringFunc(fmt.Sprintf("Move %d, %s, %s. %s", m.Number, m.Side, m.SAN, text), spell)
}

var (
	sanPattern = regexp.MustCompile(`\b(O-O-O|O-O|[KQRBN]?[a-h]?[1-8]?x?[a-h][1-8](=[QRBN])?)[+#]?`)
	// A lone "a" would be read as the article, so files are capitals.
	spelling = strings.NewReplacer(
		"O-O-O", "castles queenside ", "O-O", "castles kingside ",
		"K", "king ", "Q", "queen ", "R", "rook ", "B", "bishop ", "N", "knight ",
		"x", " takes ", "=", " promotes to ", "+", " check", "#", " mate",
		"a", " A", "b", " B", "c", " C", "d", " D", "e", " E", "f", " F", "g", " G", "h", " H")
)

// spell writes a move or a square as it is said: "knight takes E5 check".
func spell(san string) string { return strings.Join(strings.Fields(spelling.Replace(san)), " ") }

// String says the tally in a line.
func (t Tally) String() string {
	if t.Moves == 0 {
		return "no moves"
	}
	return fmt.Sprintf("%s, %s, %s; mean loss %.1f, accuracy %.0f%%", english.Plural(t.Blunders, "blunder", "blunders"),
		english.Plural(t.Mistakes, "mistake", "mistakes"), english.Plural(t.Inaccuracies, "inaccuracy", "inaccuracies"), t.Loss, t.Accuracy)
}
