package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxProblems bounds the errors, and the warnings, so that a file that is no
// policy at all is refused quickly.
const maxProblems = 1000

// Report collects problems.
type Report struct {
	files            []*File
	problems         []*Problem
	errors, warnings int
}

// Problem is a Diagnostic whose line is not yet worked out.
type Problem struct {
	Diagnostic
	file int
	at   Span
}

// Suggest names the word that was probably meant, if not "".
func (p *Problem) Suggest(word string) { p.Suggestion = word }

// Add makes a file known. Problems are listed in the order of their files.
func (r *Report) Add(f *File) { r.files = append(r.files, f) }

// Clone returns a report that grows apart from r.
func (r *Report) Clone() *Report {
	return &Report{slices.Clone(r.files), slices.Clone(r.problems), r.errors, r.warnings}
}

// Errorf records an error.
func (r *Report) Errorf(f *File, at Span, format string, args ...any) *Problem {
	if r.errors++; r.errors == maxProblems {
		r.record(0, "error", f, at, "too many errors; the rest are not shown", nil)
	}
	return r.record(r.errors, "error", f, at, format, args)
}

// Warnf records a warning.
func (r *Report) Warnf(f *File, at Span, format string, args ...any) *Problem {
	if r.warnings++; r.warnings == maxProblems {
		r.record(0, "warning", f, at, "too many warnings; the rest are not shown", nil)
	}
	return r.record(r.warnings, "warning", f, at, format, args)
}

func (r *Report) record(count int, severity string, f *File, at Span, format string, args []any) *Problem {
	p := &Problem{at: at}
	if count < maxProblems {
		p.file = slices.Index(r.files, f)
		p.Diagnostic = Diagnostic{Severity: severity, File: f.Name, Message: fmt.Sprintf(format, args...)}
		r.problems = append(r.problems, p)
	}
	return p
}

// Failed reports whether there is an error.
func (r *Report) Failed() bool { return r.errors > 0 }

// Full reports whether further errors would be dropped.
func (r *Report) Full() bool { return r.errors >= maxProblems }

// Nearest is the function Nearest, skipped once there are too many problems to
// spend time on each.
func (r *Report) Nearest(word string, words []string) string {
	if len(r.problems) >= maxProblems || len(r.problems)*len(words) > 500_000 {
		return ""
	}
	return Nearest(word, words)
}

// Diagnostics returns the problems in the order of the text.
func (r *Report) Diagnostics() Diagnostics {
	slices.SortStableFunc(r.problems, func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.at.Start, b.at.Start))
	})
	var all Diagnostics
	var lines lineCounter
	for i, p := range r.problems {
		if i > 0 && p.file != r.problems[i-1].file {
			lines = lineCounter{}
		}
		d, text := p.Diagnostic, r.files[p.file].Text
		d.Line = lines.lineAt(text, p.at.Start)
		d.Column = lines.column + 1
		d.Excerpt = excerpt(text, lines.lineStart, p.at)
		if len(all) == 0 || all[len(all)-1] != d {
			all = append(all, d)
		}
	}
	return all
}

// A lineCounter moves forward through a text. Lines end with LF, CRLF or CR.
type lineCounter struct{ at, breaks, lineStart, column int }

const byteOrderMark = "\ufeff"

func (c *lineCounter) lineAt(text string, offset int) int {
	if c.at == 0 && strings.HasPrefix(text, byteOrderMark) && offset >= len(byteOrderMark) {
		c.at, c.lineStart = len(byteOrderMark), len(byteOrderMark)
	}
	for ; c.at < offset; c.at++ {
		switch b := text[c.at]; {
		case b == '\n' || b == '\r' && !strings.HasPrefix(text[c.at:], "\r\n"):
			c.breaks, c.lineStart, c.column = c.breaks+1, c.at+1, 0
		case utf8.RuneStart(b):
			c.column++
		}
	}
	return c.breaks + 1
}

// excerpt returns a span's line, cut down if it is long, over a line of carets.
func excerpt(text string, lineStart int, at Span) string {
	const reach = 120
	before, after := text[lineStart:at.Start], text[at.Start:]
	if len(before) > reach {
		before = "…" + strings.ToValidUTF8(before[len(before)-reach:], "")
	}
	if len(after) > reach {
		after = strings.ToValidUTF8(after[:reach], "") + "…"
	}
	if end := strings.IndexAny(after, "\r\n"); end >= 0 {
		after = after[:end]
	}
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, before)
	width := max(1, utf8.RuneCountInString(after[:min(len(after), at.End-at.Start)]))
	return printable(before+after) + "\n" + indent + strings.Repeat("^", width)
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && unicode.IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Clip makes a user's word fit for a message.
func Clip(word string) string {
	if len(word) > 80 {
		word = strings.ToValidUTF8(word[:80], "") + "…"
	}
	return printable(word)
}
