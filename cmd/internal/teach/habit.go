package teach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/coach"
)

// usualMS is how long a move takes that nobody limits.
const usualMS = 1000

// Habit is a way of searching that a coach can ask for.
type Habit struct {
	ID   string `json:"id"`
	Text string `json:"text"`

	// heads returns the conclusions, given the controls that hold now.
	heads func(controls map[string]coach.Control) []string
}

// Habits returns the habits that can be taught.
func Habits() []Habit {
	fixed := func(name string, value int) func(map[string]coach.Control) []string {
		return func(map[string]coach.Control) []string { return []string{head(name, value)} }
	}
	return []Habit{
		{"deeper", "look deeper", deeper},
		{"quicker", "move quickly", func(now map[string]coach.Control) []string {
			return []string{head(coach.SearchDepth, max(1, min(4, cmp.Or(now[coach.SearchDepth].Value, 8)/2)))}
		}},
		{"wider", "compare more moves", func(now map[string]coach.Control) []string {
			return []string{head(coach.VariantsCount, min(256, max(5, 2*now[coach.VariantsCount].Value)))}
		}},
		{"narrower", "compare only the two best moves", fixed(coach.VariantsCount, 2)},
		{"principled", "trust the rules, unless they lose a piece", fixed(coach.OverrideMargin, 250)},
		{"calculating", "trust calculation over the rules", fixed(coach.OverrideMargin, 0)},
	}
}

// deeper widens every bound on effort, since the tightest decides. Where there is
// none, a depth would only be a new bound, so it gives time.
func deeper(now map[string]coach.Control) (heads []string) {
	if depth, ok := now[coach.SearchDepth]; ok {
		heads = append(heads, head(coach.SearchDepth, min(depth.Value+4, 100)))
	}
	if nodes, ok := now[coach.SearchNodes]; ok {
		heads = append(heads, head(coach.SearchNodes, 8*min(nodes.Value, 1<<27)))
	}
	if ms, ok := now[coach.SearchTime]; ok || len(heads) == 0 {
		heads = append(heads, head(coach.SearchTime, 3*min(cmp.Or(ms.Value, usualMS), 1_000_000)))
	}
	return heads
}

func head(control string, value int) string { return fmt.Sprintf("%s(%d)", control, value) }

func (w *writer) habit() (*Draft, error) {
	habits := Habits()
	at := slices.IndexFunc(habits, func(h Habit) bool { return h.ID == w.Habit })
	if at < 0 {
		return nil, fmt.Errorf("no habit %.40q", w.Habit)
	}
	stem, sentence := w.Habit, "always "+habits[at].Text
	if len(w.when) > 0 {
		stem, sentence = w.when[0].id+"_"+w.Habit, phrase(w.when)+", "+habits[at].Text
	}
	d := &Draft{Sentence: cmp.Or(strings.TrimSpace(w.Sentence), sentence)}
	for _, head := range habits[at].heads(w.advice.Controls) {
		control, _, _ := strings.Cut(head, "(")
		name := w.name(cmp.Or(w.Name, stem))
		d.Name = cmp.Or(d.Name, name)
		d.Text += writeRule(isStrict(w.advice.Controls[control].Argument), name, d.Sentence, premises(w.when...), head)
	}
	return d, nil
}
