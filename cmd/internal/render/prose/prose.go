// Package prose shapes the words that Pupil itself writes.
package prose

import (
	"unicode"
	"unicode/utf8"
)

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if !unicode.IsLower(first) {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
