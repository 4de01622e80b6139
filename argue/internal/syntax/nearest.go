package syntax

import "strings"

// Nearest returns the one of words that word is most likely a slip for, or "".
func Nearest(word string, words []string) string {
	if len(word) > 64 {
		return ""
	}
	nearest, least := "", min(3, (len(word)+2)/3)+1
	if len(word) == 1 {
		least = 1 // every letter is one slip from every other
	}
	lower := strings.ToLower(word)
	for _, w := range words {
		if w == word || len(w)-len(word) >= least || len(word)-len(w) >= least {
			continue
		}
		if d := slips(lower, strings.ToLower(w)); d < least {
			nearest, least = w, d
		}
	}
	return nearest
}

// slips counts the insertions, deletions, changes and swaps that turn a into b.
func slips(a, b string) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j < width; j++ {
			change := last[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
