package finder

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// respell joins the spellings that Unicode's decomposition leaves apart.
var respell = strings.NewReplacer("ß", "ss", "ø", "o", "ł", "l", "đ", "d", "æ", "ae", "ı", "i", "’", "'").Replace

// fold drops case, accents and apostrophes. It writes y as i, since
// transliterations differ most in that: Petrosyan, Spasski.
func fold(text string) string {
	text = strings.ToLower(text)
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		text = respell(norm.NFKD.String(text))
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == 'y':
			return 'i'
		case r == '\'' || r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r):
			return -1
		}
		return r
	}, text)
}

func isBreak(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '*' }

// A name is the folded words of a player's name. The nil one matches everybody.
type name []string

// newName keeps a text with no words, such as "?", whole.
func newName(text string) name {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if words := strings.FieldsFunc(fold(text), isBreak); len(words) > 0 {
		return words
	}
	return name{text}
}

// matches reports whether each word is in a tag: whole, as a beginning if it ends
// in *, or as an initial. Initials count only beside a word that is there.
func (n name) matches(tag string) bool {
	if n == nil || len(n) == 1 && n[0] == tag {
		return true
	}
	var buffer [8]string
	words := slices.AppendSeq(buffer[:0], strings.FieldsFuncSeq(fold(tag), isBreak))
	spelled := false
	for _, want := range n {
		stem, open := strings.CutSuffix(want, "*")
		if slices.ContainsFunc(words, func(word string) bool { return word == stem || open && strings.HasPrefix(word, stem) }) {
			spelled = true
		} else if !slices.ContainsFunc(words, func(word string) bool { return isInitial(word, stem) || isInitial(stem, word) }) {
			return false
		}
	}
	return spelled
}

func isInitial(letter, word string) bool {
	return utf8.RuneCountInString(letter) == 1 && strings.HasPrefix(word, letter)
}
