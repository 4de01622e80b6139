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
	if !isASCII(text) {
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

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func isBreak(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '*' }

var twoLetters = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa").Replace

// spelledOut is the other way to fold a text: Hübner is Huebner as well as Hubner.
// Those two stay apart, as Xue and Xu must.
func spelledOut(text string) string { return fold(twoLetters(norm.NFC.String(strings.ToLower(text)))) }

// A name is a player's, as it was typed. The nil one matches everybody.
type name struct {
	text      string
	spellings [2][]string // its words, by fold and by spelledOut
}

func newName(text string) *name {
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	return &name{text, [2][]string{strings.FieldsFunc(fold(text), isBreak), strings.FieldsFunc(spelledOut(text), isBreak)}}
}

// matches reports whether a tag has the name. One with no words, such as "?", must be the whole tag.
func (n *name) matches(tag string) bool {
	if n == nil || n.text == tag {
		return true
	}
	var buffer [8]string
	words := slices.AppendSeq(buffer[:0], strings.FieldsFuncSeq(fold(tag), isBreak))
	if !isASCII(tag) {
		words = slices.AppendSeq(words, strings.FieldsFuncSeq(spelledOut(tag), isBreak))
	}
	return hasWords(words, n.spellings[0]) || !isASCII(n.text) && hasWords(words, n.spellings[1])
}

// hasWords reports whether each wanted word is there: whole, as a beginning if it
// ends in *, or as an initial. Initials count only beside a word that is there.
func hasWords(words, wanted []string) bool {
	spelled := false
	for _, want := range wanted {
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
