package finder

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pupil-chess/pupil/cmd/internal/opening"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
)

// codeOf numbers the ECO code that a text starts with, from 0 for A00 to 499 for E99.
func codeOf(text string) (int, bool) {
	if text = strings.TrimSpace(text); len(text) < 3 {
		return 0, false
	}
	volume, tens, units := (text[0]|0x20)-'a', text[1]-'0', text[2]-'0'
	return 100*int(volume) + 10*int(tens) + int(units), volume < 5 && tens < 10 && units < 10
}

var codesForm = regexp.MustCompile(`^([A-E])(\d{0,2})(?:-([A-E]?)(\d{0,2}))?$`)

// parseCodes reads a list of codes, beginnings of codes and ranges of either.
func parseCodes(text string) (codes []span, err error) {
	for item := range strings.SplitSeq(strings.ToUpper(plainRange(text)), ",") {
		if item == "" {
			continue
		}
		parts := codesForm.FindStringSubmatch(item)
		if parts == nil || strings.HasSuffix(item, "-") {
			return nil, &OptionError{"eco", "want codes from A00 to E99, such as B12, B1 or B10-B19, and not " + strconv.Quote(item)}
		}
		first, last := parts[1]+parts[2], parts[3]+parts[4]
		if last == "" {
			last = first
		} else if parts[3] == "" {
			last = parts[1] + last
		}
		var s span
		s.first, _ = codeOf(first + "00")
		s.last, _ = codeOf(last + "99")
		if s.first > s.last {
			return nil, &OptionError{"eco", "the range " + item + " ends before it starts"}
		}
		codes = append(codes, s)
	}
	return codes, nil
}

func (f *filter) admitsCode(code int) bool {
	return f.codes == nil || slices.ContainsFunc(f.codes, func(s span) bool { return s.has(code) })
}

// admitsOpening asks the table about what the tags left open.
func (f *filter) admitsOpening(g *pgn.Game) bool {
	code, coded := codeOf(g.Tag("ECO"))
	needsCode := f.codes != nil && !coded
	needsName := f.opening != nil && taggedOpening(g) == "" && (!coded || !f.opening.owns[code])
	if !needsCode && !needsName {
		return true
	}
	named := openingByPosition(g)
	if named == nil {
		return false
	}
	code, _ = codeOf(named.ECO)
	return (!needsCode || f.admitsCode(code)) && (!needsName || f.opening.matches(named.Name))
}

func openingByPosition(g *pgn.Game) *opening.Opening {
	moves := make([]movegen.Move, len(g.Moves))
	for i := range moves {
		moves[i] = g.Moves[i].Move
	}
	named, _ := opening.Of(g.Start, moves)
	return named
}

// taggedOpening returns the opening's name as the tags give it, or "" if they give none or only a code.
func taggedOpening(g *pgn.Game) string {
	text := strings.Trim(g.Tag("Opening"), " ?-")
	if _, coded := codeOf(text); text == "" || coded && len(text) <= len("B12a") {
		return ""
	}
	for i, tag := range [...]string{"Variation", "SubVariation"} {
		if more := strings.Trim(g.Tag(tag), " ?-"); more != "" {
			text += [...]string{": ", ", "}[i] + more
		}
	}
	return text
}

// An openingName is the words of an opening to look for.
type openingName struct {
	words []string
	// owns marks the ECO codes whose every line is of this family. With any, it is
	// a main opening, and "Caro-Kann" must not find "English Opening: Caro-Kann Defensive System".
	owns [500]bool
	main bool
}

func newOpeningName(text string) (*openingName, error) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	if _, coded := codeOf(text); coded {
		return nil, &OptionError{"opening", "want a name, such as Caro-Kann; codes go under eco"}
	}
	o := &openingName{words: slices.Concat(sections(text)...), main: true}
	if len(o.words) == 0 {
		return nil, &OptionError{"opening", "want a name, such as Caro-Kann"}
	}
	var shared [len(o.owns)]bool
	families := map[string]bool{} // many lines have one family
	for _, line := range opening.All() {
		ours, known := families[line.Family()]
		if !known {
			ours = o.matches(line.Family())
			families[line.Family()] = ours
		}
		code, _ := codeOf(line.ECO)
		shared[code] = shared[code] || !ours
		o.owns[code] = !shared[code]
	}
	o.main = slices.Contains(o.owns[:], true)
	return o, nil
}

var american = strings.NewReplacer("defence", "defense", "centre", "center").Replace

// sections returns the folded words of a name's family, variation and so on.
func sections(name string) (all [][]string) {
	for section := range strings.FieldsFuncSeq(american(fold(name)), func(r rune) bool { return r == ':' || r == ',' }) {
		all = append(all, strings.FieldsFunc(section, isBreak))
	}
	return all
}

// matches reports whether a name has the words in a row. They may go on at the
// start of a later section: "Sicilian Najdorf" is in "Sicilian Defense: Najdorf Variation".
func (o *openingName) matches(name string) bool {
	all := sections(name)
	for i, section := range all {
		for at := range section {
			if continues(o.words, section[at:], all[i+1:]) {
				return true
			}
		}
		if o.main {
			break
		}
	}
	return false
}

// continues reports whether section starts with some of the words, and later sections with the rest.
func continues(words, section []string, later [][]string) bool {
	for i, word := range words {
		for len(section) == 0 || section[0] != word {
			if i == 0 || len(later) == 0 {
				return false
			}
			section, later = later[0], later[1:]
		}
		section = section[1:]
	}
	return true
}
