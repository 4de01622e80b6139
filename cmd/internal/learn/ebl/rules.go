package ebl

import (
	"cmp"
	_ "embed" // for the frame
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/cmd/internal/tablebase"
	"github.com/pupil-chess/pupil/movegen"
)

//go:embed frame.tmpl
var frameText string

// A level is a number of plies, above one, that has plans.
type level int

func (l level) Plies() int    { return int(l) }
func (l level) Attacks() bool { return l%2 == 1 }

// Deep reports whether the answers to the defences may be plans in their turn.
func (l level) Deep() bool { return l > 3 }

// A frame says which parts of frame.tmpl a policy needs.
type frame struct {
	Levels        []level
	Defends, Deep bool
}

// A theory is what has been learned so far.
type theory struct {
	examples []*proof
	lemmas   []lemma
}

func (t *theory) learn(p *proof) {
	t.examples, t.lemmas = append(t.examples, p), p.lemmas(t.lemmas)
}

func (t *theory) frame() (f frame) {
	for plies := level(2); plies <= MaxPlies; plies++ {
		if slices.ContainsFunc(t.lemmas, func(l lemma) bool { return l.plies == int(plies) }) {
			f.Levels, f.Defends, f.Deep = append(f.Levels, plies), f.Defends || !plies.Attacks(), f.Deep || plies.Deep()
		}
	}
	return f
}

// name returns a lemma's rule name, which later examples never change.
func (t *theory) name(l lemma) string {
	name, earlier := l.title(), 0
	for _, other := range t.lemmas[:slices.IndexFunc(t.lemmas, l.same)] {
		if other.title() == name {
			earlier++
		}
	}
	if earlier > 0 {
		return fmt.Sprintf("%s_v%d", name, earlier+1)
	}
	return name
}

func (l lemma) title() string {
	words := fmt.Sprintf("%s in %d", l.idea, l.plies)
	if l.plies == 1 {
		words = l.mover.String() + map[string]string{"capture": " takes", "mate": " mates"}[l.idea]
	}
	return prose.Capital(strings.ReplaceAll(words, " ", "_"))
}

// text returns the policy.
func (t *theory) text() string {
	var out strings.Builder
	out.WriteString("// Rook against knight, learned by explaining these examples:\n")
	for _, p := range t.examples {
		fmt.Fprintf(&out, "//   %-7s %s\n", conceptOf(p.plies), p.position.FEN())
	}
	out.WriteString("// King and Rook are the squares of the attacker's pieces, Foe and Knight of the defender's.\n")
	f := t.frame()
	// The longest wins come first, and of those the fullest plan, since the earlier rule explains a move.
	lemmas := slices.Clone(t.lemmas)
	slices.SortStableFunc(lemmas, func(a, b lemma) int {
		if a.plies == 1 || b.plies == 1 {
			return b.plies - a.plies
		}
		return cmp.Or(b.plies-a.plies, len(b.premises)-len(a.premises))
	})
	for i, l := range lemmas {
		if i == 0 || l.plies != lemmas[i-1].plies {
			fmt.Fprintf(&out, "\n// ---- %s ----\n", heading(l.plies))
		}
		l.write(&out, t.name(l))
		if l.plies == 3 && f.Deep {
			l.writeAsSecond(&out, t.name(l)+"_next")
		}
	}
	out.WriteString("\n")
	if err := template.Must(template.New("frame").Parse(frameText)).Execute(&out, f); err != nil {
		panic(err) // the template is ours
	}
	return out.String()
}

func heading(plies int) string {
	switch {
	case plies == 1:
		return "Moves that win at once"
	case level(plies).Attacks():
		return "Plans that may win in " + tablebase.InPlies(plies)
	}
	return "Positions that may be lost in " + tablebase.InPlies(plies)
}

// unplaced is the scene of any position: only its variables count.
var unplaced = scene{spot{name: "King"}, spot{name: "Rook"}, spot{name: "Foe"}, spot{name: "Knight"}}

func (s scene) String() string { return fmt.Sprintf("%s, %s, %s, %s", s.king, s.rook, s.foe, s.knight) }

func (l lemma) write(out *strings.Builder, name string) {
	from := unplaced.rook
	if l.mover == movegen.King {
		from = unplaced.king
	}
	switch idea := fmt.Sprintf(`"a %s"`, l.idea); {
	case l.idea == "capture":
		writeRule(out, name, l.sentence, "turn", l.premises, fmt.Sprintf(`finish(%s, %s, Knight, "taking the knight")`, unplaced, from))
	case l.idea == "mate":
		writeRule(out, name, l.sentence, "turn", l.premises, fmt.Sprintf(`finish(%s, %s, To, "mate")`, unplaced, from))
	case l.mover == movegen.NoKind:
		writeRule(out, name, l.sentence, "defending", l.premises, fmt.Sprintf("plan_%d(%s, %s)", l.plies, unplaced, idea))
	default:
		move := premise{fmt.Sprintf("my_move(M), from_square(M, %s), to_square(M, To)", from), "the " + l.mover.String() + " moves"}
		if l.mover == movegen.King {
			move.literals += ", -is_castling(M)"
		}
		move.literals += ", " + differ(to, unplaced.knight)
		writeRule(out, name, "after {M}, "+l.sentence, "attacking", append([]premise{move}, l.premises...),
			fmt.Sprintf("plan_%d(M, %s, %s)", l.plies, unplaced.after(l.mover, to), idea))
	}
}

// writeAsSecond writes a plan for the attacker's second move, which no fact of the board lists.
func (l lemma) writeAsSecond(out *strings.Builder, name string) {
	motif := l.premises
	l.premises = nil
	l.move(unplaced)
	writeRule(out, name, fmt.Sprintf("with the %s on {To}, %s", l.mover, l.sentence), "early_turn", append(l.premises, motif...),
		fmt.Sprintf("next_plan(King, Rook, %s)", unplaced.after(l.mover, to)))
}

// reasonColumn is where a premise's comment starts, if its literals leave room.
const reasonColumn = 96

func writeRule(out *strings.Builder, name, sentence, source string, premises []premise, head string) {
	fmt.Fprintf(out, "\n%s %q ::\n    %s(%s),\n", name, sentence, source, unplaced)
	for i, p := range premises {
		if i < len(premises)-1 {
			p.literals += ","
		}
		fmt.Fprintf(out, "    %-*s // %s\n", reasonColumn-5, p.literals, p.reason)
	}
	fmt.Fprintf(out, "    implies %s;\n", head)
}
