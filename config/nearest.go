package config

import "strings"

// nearest returns the choice with the fewest edits from word. A choice that
// contains the word or is part of it (max_depth, overhead) comes first.
func nearest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), 64)])
	best, least := "", 0
	for _, choice := range choices {
		cost := editDistance(word, choice)
		if len(word) >= 3 && (strings.Contains(word, choice) || strings.Contains(choice, word)) {
			cost = min(cost, 1)
		}
		if best == "" || cost < least {
			best, least = choice, cost
		}
	}
	return best
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := d[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			d[i][j] = min(change, d[i-1][j]+1, d[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
