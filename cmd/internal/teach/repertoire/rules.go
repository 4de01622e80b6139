package repertoire

import (
	"fmt"
	"strings"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/cmd/internal/render/term"
)

var (
	// Braces would open a slot in a sentence.
	unbrace = strings.NewReplacer("{", "(", "}", ")")
	// A rule's name takes letters, digits and _.
	unmark = strings.NewReplacer("+", "", "#", "", "=", "", "-", "")
)

// Policy returns the rules as text. They are strict, so that they still decide
// when another policy is used with them for the rest of the game.
func (r *Repertoire) Policy(source string) (string, error) {
	if len(r.advice) == 0 {
		return "", fmt.Errorf("%s has no move by %v", source, r.colour)
	}
	side := r.colour.String()
	side = prose.Capital(side)
	var out strings.Builder
	fmt.Fprintf(&out, "// %s's repertoire, from %s.\n", side, term.Line(source))
	out.WriteString("// To coach the rest of the game too, end this file with a line such as: use \"master\";\n")
	chapter, names := "", map[string]int{}
	for _, a := range r.advice {
		if a.chapter != chapter {
			chapter = a.chapter
			fmt.Fprintf(&out, "\n// %s\n", term.Line(chapter))
		}
		name, head := fmt.Sprintf("%s_%d_%s", side, a.number, unmark.Replace(a.san)), "suggest(M)"
		if a.mistake {
			name, head = name+"_mistake", "-suggest(M)"
		}
		if names[name]++; names[name] > 1 {
			name = fmt.Sprintf("%s_%d", name, names[name])
		}
		if len(a.comments) > 0 && len(a.context) > 0 {
			fmt.Fprintf(&out, "// Here: %s\n", term.Line(strings.Join(a.context, "; ")))
		}
		fmt.Fprintf(&out, "strict %s %s ::\n    %s, san(M, %s) implies %s;\n", name, argue.Quote(a.sentence()), a.where, argue.Quote(a.san), head)
	}
	if out.Len() > maxBytes {
		return "", fmt.Errorf("the rules would take more than %d MiB, the most that a policy may have: split the repertoire", maxBytes>>20)
	}
	return out.String(), nil
}

// sentence is the move's comment. Without one, what was said of the position
// is the best reason there is.
func (a *advice) sentence() string {
	if len(a.comments) > 0 {
		return unbrace.Replace(strings.Join(a.comments, " "))
	}
	text := "{M} is in the repertoire"
	if a.mistake {
		text = "the repertoire marks {M} as a mistake"
	}
	if len(a.context) > 0 {
		text += ": " + unbrace.Replace(strings.Join(a.context, "; "))
	}
	return text
}

// literal matches the trail's position, whatever the move order.
func (t trail) literal() string {
	if len(t.sans) > 0 {
		return "line(" + argue.Quote(strings.Join(t.sans, " ")) + ")"
	}
	return "position(" + argue.Quote(t.pos.FEN()) + ")"
}
