package coach

import (
	"fmt"
	"strings"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

const (
	// longestList is how many names a sentence lists before "and 3 more".
	longestList = 6
	// shownPlies is how much of a line the text shows. The JSON has all of it.
	shownPlies = 6
)

// list joins words as English does: "a, b and c".
func list(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

func listSome(words []string) string {
	if len(words) > longestList+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(words[:longestList], ", "), len(words)-longestList)
	}
	return list(words)
}

// count gives "1 ply" or "2 plies".
func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func plies(n int) string { return count(n, "ply", "plies") }

// pawns writes centipawns without a sign, as in "by 0.50".
func pawns(cp search.Score) string { return fmt.Sprintf("%.2f", float64(cp)/100) }

func signedPawns(cp search.Score) string { return fmt.Sprintf("%+.2f", float64(cp)/100) }

func scoreText(score search.Score) string {
	switch moves, mate := score.Mate(); {
	case !mate:
		return signedPawns(score)
	case moves > 0:
		return fmt.Sprintf("mate in %d", moves)
	default:
		return fmt.Sprintf("mated in %d", -moves)
	}
}

func isMate(score search.Score) bool {
	_, mate := score.Mate()
	return mate
}

func (d *Decision) san(m movegen.Move) string { return d.Position.SAN(m) }

func (d *Decision) sans(moves []movegen.Move) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = d.san(m)
	}
	return names
}

// replies writes the start of the play that follows a move.
func (d *Decision) replies(m movegen.Move, line []movegen.Move) string {
	pos := d.Position.After(m)
	var names []string
	for _, reply := range line[:min(len(line), shownPlies)] {
		names = append(names, pos.SAN(reply))
		pos.Make(reply)
	}
	return strings.Join(names, " ")
}

// scored writes a variant as "Bb5 (+0.31 after a6 Ba4)".
func (d *Decision) scored(v Variant) string {
	detail := d.scoreAndBonus(v)
	if len(v.Line) > 1 {
		detail += " after " + d.replies(v.Move, v.Line[1:])
	}
	return d.san(v.Move) + " (" + detail + ")"
}

func (d *Decision) scoreAndBonus(v Variant) string {
	if bonus := d.variantBonus(v); bonus != 0 {
		return scoreText(v.Score) + " with bonus " + signedPawns(bonus)
	}
	return scoreText(v.Score)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// sentence ends text with a full stop, unless it ends already.
func sentence(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
