package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
)

// Annotate writes a review into the game that it is of. It only adds: the
// user's comments, glyphs, lines, scores and tags stay, and nothing is added twice.
func Annotate(record *pgn.Game, g *Game) {
	addTag := func(name, value string) {
		if strings.Trim(record.Tag(name), "? ") == "" {
			record.SetTag(name, value)
		}
	}
	if g.Opening != nil {
		addTag("ECO", g.Opening.ECO)
		addTag("Opening", g.Opening.Name)
	}
	addTag("Annotator", "Pupil")
	start, moves := *record.Replay().Start(), g.Moves[:min(len(g.Moves), len(record.Moves))]
	pos := start
	for ply := range moves {
		node, m := &record.Moves[ply], &moves[ply]
		addCommands(node, m, &pos)
		if text := pgnComment(m); text != "" && !slices.Contains(node.Comments, text) {
			node.Comments = append(node.Comments, text)
		}
		// A move has room for one of the glyphs from ! to ?!, and the user's comes first.
		if m.glyph() != "" && !slices.ContainsFunc(node.NAGs, func(nag int) bool { return 1 <= nag && nag <= 6 }) {
			node.NAGs = slices.Insert(node.NAGs, 0, nags[m.glyph()])
		}
		if m.Judgement.IsError() {
			addLine(record.Moves[ply:], pos, m.Better.Moves)
		}
		pos.Make(node.Move)
	}
	// The refutations come last, since one is often the start of the next error's better line.
	pos = start
	for ply, m := range moves {
		if m.Refutation != nil {
			addLine(record.Moves[ply:], pos, slices.Concat([]string{m.Move}, m.Refutation.Moves))
		}
		pos.Make(record.Moves[ply].Move)
	}
}

// addCommands adds the score, and arrows for an error: green for the better move, red for the refutation.
func addCommands(node *pgn.Node, m *Move, pos *movegen.Position) {
	var commands []string
	add := func(name, value string) {
		if !slices.ContainsFunc(node.Comments, func(c string) bool { return strings.Contains(c, "[%"+name) }) {
			commands = append(commands, "[%"+name+" "+value+"]")
		}
	}
	if m.Score.Mate == nil || *m.Score.Mate != 0 {
		add("eval", strings.TrimPrefix(m.Score.Value().String(), "+"))
	}
	if m.Judgement.IsError() {
		arrows := "G" + arrow(*pos, m.Better)
		if m.Refutation != nil {
			arrows += ",R" + arrow(pos.After(node.Move), m.Refutation)
		}
		add("cal", arrows)
	}
	if len(commands) > 0 {
		node.Comments = append(node.Comments, strings.Join(commands, " "))
	}
}

// arrow returns the two squares of a line's first move. The king castles to where he lands, in Chess960 too.
func arrow(pos movegen.Position, line *Line) string {
	m, _ := pos.ParseMove(line.Moves[0]) // the review played it here
	return m.From().String() + m.To().String()
}

// pgnComment is a move's words, spelled as they will be read back.
func pgnComment(m *Move) string {
	words := []string{m.Comment}
	for _, note := range m.Telling() {
		if m.Judgement.IsError() || note.Verdict == Broke {
			words = append(words, strings.TrimSuffix(prose.Capital(note.String()), ".")+".")
		}
	}
	if m.LeftPlan != nil {
		words = append(words, leaving(m.LeftPlan))
	}
	text := strings.Join(append(words, m.Description), " ")
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "}", ")")), " ")
}

// addLine adds a line where it leaves the game's nodes, unless a variation there already goes that way.
func addLine(nodes []pgn.Node, pos movegen.Position, moves []string) {
	var line []pgn.Node
	for _, text := range moves {
		m, err := pos.ParseMove(text)
		if err != nil {
			return
		}
		line = append(line, pgn.Node{Move: m})
		pos.Make(m)
	}
	for len(line) > 0 && line[0].Move == nodes[0].Move && (len(nodes) > 1 || len(line) == 1) {
		line, nodes = line[1:], nodes[1:]
	}
	covers := func(v pgn.Variation) bool {
		return slices.EqualFunc(line, v.Moves[:min(len(line), len(v.Moves))], func(a, b pgn.Node) bool { return a.Move == b.Move })
	}
	if len(line) > 0 && !slices.ContainsFunc(nodes[0].Variations, covers) {
		nodes[0].Variations = append(nodes[0].Variations, pgn.Variation{Moves: line})
	}
}

// WriteEPD writes the exercises as a suite: bm is the better move, and am the one that was played.
func (s *Summary) WriteEPD(w io.Writer) error {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ", "\r", " ").Replace
	for _, e := range s.Exercises {
		m, fen := &e.Move, strings.Fields(e.Move.FEN)
		if _, err := fmt.Fprintf(w, "%s bm %s; am %s; id \"%s\"; c0 \"%s\"; hmvc %s; fmvn %s;\n", strings.Join(fen[:4], " "),
			m.Better.SAN[0], m.SAN, quote(e.Title+", "+m.Label()), quote(m.Comment), fen[4], fen[5]); err != nil {
			return err
		}
	}
	return nil
}
