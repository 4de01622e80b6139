package review

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/movegen/pgn"
)

// Plays reports whether a student has either side of a game. Everyone is the student "".
func Plays(student string, g *pgn.Game) bool {
	return answersTo(g.Tag("White"), student) || answersTo(g.Tag("Black"), student)
}

// isBy reports whether a move is the student's.
func (g *Game) isBy(student string, m *Move) bool {
	own, other := g.Tags["White"], g.Tags["Black"]
	if m.Side == movegen.Black.String() {
		own, other = other, own
	}
	// "Ann" playing "Ann Lee" is not both of them.
	if isCalled := func(name string) bool { return slices.Equal(nameWords(name), nameWords(student)) }; student != "" && isCalled(other) {
		return isCalled(own)
	}
	return answersTo(own, student)
}

// answersTo reports whether a name has each of the student's words, in any case
// and order: "Petrosian, Tigran V" answers to "tigran petrosian".
func answersTo(name, student string) bool {
	words, wanted := nameWords(name), nameWords(student)
	if len(wanted) == 0 {
		return student == "" || name == student
	}
	return !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(words, word) })
}

func nameWords(name string) []string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",.?", r) })
	slices.Sort(words)
	return words
}

// Student guesses whose games these are: the one player who is in more than
// half of them, and in more than anyone else. It returns "" if there is none.
func Student(games []*Game) string {
	counts := map[string]int{}
	student, most := "", len(games)/2
	for _, g := range games {
		for _, name := range []string{g.Tags["White"], g.Tags["Black"]} {
			key := strings.Join(nameWords(name), " ")
			if key == "" {
				continue
			}
			if counts[key]++; counts[key] > most {
				student, most = name, counts[key]
			} else if counts[key] == most {
				student = ""
			}
		}
	}
	if most < 2 {
		return ""
	}
	return student
}
