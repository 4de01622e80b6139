// Package syntax reads the text of policies, contexts and queries, and reports
// problems at their place in it.
package syntax

import (
	"fmt"
	"strings"
)

// Diagnostic is an error or a warning, with its place.
type Diagnostic struct {
	// Severity is "error" or "warning".
	Severity string `json:"severity"`
	File     string `json:"file"`
	// Line and Column count from 1; a column is a character.
	Line    int    `json:"line"`
	Column  int    `json:"column"`
	Message string `json:"message"`
	// Suggestion is the word that was probably meant.
	Suggestion string `json:"suggestion,omitempty"`
	// Excerpt is the line, and under it a line with a caret.
	Excerpt string `json:"excerpt,omitempty"`
}

// String returns "file:line:column: severity: message", then the excerpt.
func (d Diagnostic) String() string {
	text := fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Column, d.Severity, d.Message)
	if d.Suggestion != "" {
		text += fmt.Sprintf("; did you mean `%s`?", d.Suggestion)
	}
	if d.Excerpt != "" {
		text += "\n  " + strings.ReplaceAll(d.Excerpt, "\n", "\n  ")
	}
	return text
}

// Diagnostics is every problem found, in the order of the text.
type Diagnostics []Diagnostic

// Error lists them all.
func (ds Diagnostics) Error() string {
	lines := make([]string, len(ds))
	for i, d := range ds {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}
