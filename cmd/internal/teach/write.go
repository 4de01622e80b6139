package teach

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/coach"
)

// identifier turns any words into a rule's name.
func identifier(words string) string {
	stem := strings.Join(strings.FieldsFunc(words, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}), "_")
	if stem == "" || unicode.IsDigit(rune(stem[0])) {
		stem = strings.TrimSuffix("Lesson_"+stem, "_")
	}
	return prose.Capital(stem)
}

// ruleName is an identifier that is free in a policy, with all its parts.
func ruleName(policy *coach.Policy, words string) string {
	return FreeName(identifier(words), func(name string) bool {
		return slices.ContainsFunc(policy.Rules(), func(r *argue.Rule) bool {
			ending, starts := strings.CutPrefix(r.Name, name)
			return starts && (ending == "" || partEndings[ending] != nil)
		})
	})
}

// phrase lists what features say: "a, b and c".
func phrase(features []feature) string {
	var all []string
	for i, f := range features {
		if i > 0 && strings.HasPrefix(features[i-1].says, "when ") {
			f.says = strings.TrimPrefix(f.says, "when ")
		}
		all = append(all, f.says)
	}
	return english.WordSeries(all, "and")
}

// premises returns the features' literals, each once, with the colours bound.
func premises(features ...feature) (body []string) {
	add := func(literal string, needed bool) {
		if needed && !slices.Contains(body, literal) {
			body = append(body, literal)
		}
	}
	for _, f := range features {
		words := strings.FieldsFunc(f.body, func(r rune) bool { return strings.ContainsRune("(), ", r) })
		add("plays_as(Me)", slices.Contains(words, "Me"))
		add("-plays_as(Them)", slices.Contains(words, "Them"))
		for literal := range strings.SplitSeq(f.body, " & ") {
			add(literal, true)
		}
	}
	return body
}

var stringsAndVariables = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\b[A-Z]\w*`) })

// withoutSingletons writes _ for each variable that nothing else in a rule reads,
// as where a sentence leaves a feature's slot out. The checker would warn of it.
func withoutSingletons(sentence string, body []string, head string) (literals []string) {
	uses := map[string]int{}
	for _, word := range stringsAndVariables().FindAllString(strings.Join(body, " ")+" "+head, -1) {
		uses[word]++
	}
	for _, literal := range body {
		literals = append(literals, stringsAndVariables().ReplaceAllStringFunc(literal, func(word string) string {
			if word[0] == '"' || uses[word] > 1 || strings.Contains(sentence, "{"+word+"}") {
				return word
			}
			return "_"
		}))
	}
	return literals
}

// writeRule lays a rule out as the built-in policies do.
func writeRule(strict bool, name, sentence string, body []string, head string) string {
	const width, indent = 96, "\n    "
	text := name + " " + argue.Quote(sentence) + " ::" + indent
	if strict {
		text = "strict " + text
	}
	column := 0
	for i, word := range append(withoutSingletons(sentence, body, head), "implies "+head+";") {
		if i < len(body)-1 {
			word += ","
		}
		if column > 0 && column+len(word) > width {
			text, column = text+indent, 0
		} else if column > 0 {
			word = " " + word
		}
		text, column = text+word, column+len(word)
	}
	return text + "\n"
}
