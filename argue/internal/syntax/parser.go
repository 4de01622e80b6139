package syntax

import (
	"fmt"
	"strings"
)

// A parser reads one statement at a time. At a syntax error it sets failed,
// after which every loop ends, and the next statement is found by recover.
type parser struct {
	lexer
	file   *File
	report *Report

	tok     token
	lastEnd int // of the token before tok
	failed  bool
	depth   int
	lines   lineCounter

	// Scratch space, from which the tree gets copies of just the right size.
	postfix, terms []Term
	literals       []Literal
}

func newParser(name, text string, report *Report) *parser {
	p := &parser{lexer: lexer{src: text}, file: &File{Name: name, Text: text}, report: report}
	report.Add(p.file)
	if len(text) > MaxBytes {
		report.Errorf(p.file, Span{}, "the file is larger than the limit of %d MiB", MaxBytes>>20)
		p.at = len(text)
	}
	p.advance()
	return p
}

// ParsePolicy reads a policy, keeping the statements that have no error.
func ParsePolicy(name, text string, report *Report) *File {
	p := newParser(name, text, report)
	for p.more() {
		if p.tok.kind == tokenHeader {
			p.header()
			continue
		}
		if len(p.file.Statements) > 2*MaxRules {
			break // the loader names the limit
		}
		s := Statement{Span: p.tok.Span, Line: p.lines.lineAt(text, p.tok.Start)}
		p.statement(&s)
		p.finish(&s)
	}
	return p.file
}

// ParseContext reads literals, each ended by ";".
func ParseContext(name, text string, report *Report) *File {
	p := newParser(name, text, report)
	if p.tok.kind == tokenHeader && strings.EqualFold(p.tok.text, "@Context") {
		p.advance()
	}
	for p.more() {
		s := Statement{Span: p.tok.Span, Kind: Fact}
		if p.opensRule() {
			p.fail(p.tok.Span, "a context holds only facts; rules belong in the policy")
			p.advance()
		} else {
			s.Head = p.literal()
		}
		p.finish(&s)
	}
	return p.file
}

// ParseQuery reads a rule's body as a file of one headless rule.
func ParseQuery(text string, report *Report) *File {
	p := newParser("query", text, report)
	s := Statement{Span: Span{0, len(text)}, Name: "query", Line: 1}
	s.Body = p.body()
	p.accept(";")
	if p.tok.kind != tokenEnd {
		p.expected("`,` or the end of the query")
	}
	if !p.failed {
		p.file.Statements = append(p.file.Statements, &s)
	}
	return p.file
}

func (p *parser) more() bool {
	for p.is(";") {
		p.advance()
	}
	return p.tok.kind != tokenEnd && !p.report.Full()
}

func (p *parser) advance() { p.lastEnd, p.tok = p.tok.End, p.next() }

func (p *parser) lookAhead() token {
	ahead := p.lexer
	return ahead.next()
}

// is reports whether the token is the given mark or word.
func (p *parser) is(text string) bool { return p.tok.is(text) }

func (t token) is(text string) bool {
	return t.text == text && (t.kind == tokenMark || t.kind == tokenWord)
}

func (p *parser) accept(text string) bool {
	if p.failed || !p.is(text) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) fail(at Span, format string, args ...any) { p.suggest(at, "", format, args...) }

func (p *parser) suggest(at Span, meant, format string, args ...any) {
	if !p.failed {
		p.report.Errorf(p.file, at, format, args...).Suggest(meant)
	}
	p.failed = true
}

// expected fails at the token, suggesting the nearest of words.
func (p *parser) expected(what string, words ...string) {
	switch {
	case p.failed:
	case p.tok.kind == tokenBad:
		p.fail(p.tok.Span, "%s", p.tok.text)
	case p.tok.kind == tokenEnd:
		p.fail(Span{p.lastEnd, p.lastEnd}, "expected %s, but the text ends", what)
	default:
		p.suggest(p.tok.Span, Nearest(p.tok.text, words), "expected %s, found `%s`", what, Clip(p.file.Slice(p.tok.Span)))
	}
}

func (p *parser) header() {
	switch strings.ToLower(p.tok.text) {
	case "@knowledgebase", "@knowledge":
		if len(p.file.Statements) > 0 {
			p.report.Errorf(p.file, p.tok.Span, "`%s` must come before the first rule", p.tok.text)
		}
		p.file.Prudens = true
	case "@code", "@procedures":
		p.report.Errorf(p.file, p.tok.Span, "the `%s` section holds JavaScript, which is never run; write it as rules", p.tok.text)
		p.at = len(p.src)
	default:
		p.report.Errorf(p.file, p.tok.Span, "unknown section `%s`", Clip(p.tok.text)).
			Suggest(Nearest(p.tok.text, []string{"@KnowledgeBase"}))
	}
	p.advance()
}

// opensRule reports whether a rule or a use starts at the token.
func (p *parser) opensRule() bool {
	if p.tok.kind != tokenWord && p.tok.kind != tokenNumber {
		return false
	}
	ahead := p.lexer
	t := ahead.next()
	if p.is("strict") && (t.kind == tokenWord || t.kind == tokenNumber) {
		t = ahead.next()
	}
	return t.kind == tokenText || t.is("::")
}

// finish reads a statement's ";" and keeps the statement, or recovers from its error.
func (p *parser) finish(s *Statement) {
	switch {
	case p.accept(";"), p.failed, p.tok.kind == tokenEnd:
	case p.opensRule() || p.tok.opensLine && (s.Kind == Fact || p.tok.kind == tokenHeader):
		p.report.Errorf(p.file, Span{p.lastEnd, p.lastEnd}, "missing `;`")
	case s.Kind == Rule && p.is(","):
		p.fail(p.tok.Span, "a rule has one head; write a rule for each")
	default:
		p.expected("`;`")
	}
	s.End = p.lastEnd
	if !p.failed {
		p.file.Statements = append(p.file.Statements, s)
		return
	}
	p.file.Lost = append(p.file.Lost, s.Head.Name)
	p.recover(s.Start)
}

func (p *parser) recover(start int) {
	p.failed, p.depth = false, 0
	inHead := false
	for p.tok.kind != tokenEnd && !p.accept(";") {
		if p.tok.Start > start && p.tok.opensLine && (p.tok.kind == tokenHeader || p.opensRule()) {
			return
		}
		if inHead && p.tok.kind == tokenWord {
			p.file.Lost = append(p.file.Lost, p.tok.text)
		}
		inHead = p.is("implies") || inHead && p.is("-")
		p.advance()
	}
}

func (p *parser) statement(s *Statement) {
	if p.is("use") && p.use(s) {
		return
	}
	if p.is("strict") {
		if next := p.lookAhead(); next.kind == tokenWord || next.kind == tokenNumber {
			s.Strict = true
			p.advance()
		}
	}
	p.name(s)
	if p.failed {
		return
	}
	if !p.is("implies") {
		s.Body = p.body()
	}
	switch {
	case len(s.Body) == 1 && p.accept("#"):
		s.Kind = Constraint
	case p.accept("implies"):
	case p.is("=>") || p.is("->") || p.is("then"):
		p.suggest(p.tok.Span, "implies", "unexpected `%s`", p.tok.text)
	case p.is("and") || p.is("&"):
		p.suggest(p.tok.Span, ",", "unexpected `%s`", p.tok.text)
	case p.is("or"):
		p.fail(p.tok.Span, "there is no `or`; write a rule for each case")
	default:
		p.expected("`,` or `implies`", "implies")
	}
	s.Head = p.literal()
	if s.Kind == Rule && p.accept("|") {
		s.Priority = p.priority()
	}
}

// use reads a use statement, unless "use" is a rule's name here.
func (p *parser) use(s *Statement) bool {
	ahead := p.lexer
	name := ahead.next()
	if name.is("::") || name.kind == tokenText && ahead.next().is("::") {
		return false
	}
	p.advance()
	switch name.kind {
	case tokenText:
		s.Kind, s.Name, s.NameAt = Use, name.text, name.Span
		p.advance()
	case tokenWord:
		p.suggest(name.Span, fmt.Sprintf("use %q", Clip(name.text)), "the policy's name goes in quotes")
	default:
		p.expected("a policy's name in quotes")
	}
	return true
}

// name reads `Name "sentence" ::`.
func (p *parser) name(s *Statement) {
	if p.tok.kind != tokenWord && p.tok.kind != tokenNumber {
		p.expected("a rule, as in `Name :: body implies head;`")
		return
	}
	s.Name, s.NameAt = p.tok.text, p.tok.Span
	p.advance()
	if p.tok.kind == tokenText {
		s.Sentence, s.SentenceAt = p.tok.text, p.tok.Span
		p.advance()
	}
	switch {
	case p.accept("::"):
	case p.is("(") || p.is(",") || p.is("implies"):
		p.fail(s.NameAt, "a rule starts with its name, as in `Name :: body implies head;`")
	case p.is(":"):
		p.suggest(p.tok.Span, "::", "unexpected `:`")
	case p.tok.kind == tokenWord && p.lookAhead().is("::"), p.tok.kind == tokenNumber:
		meant := Clip(s.Name) + "_" + Clip(p.tok.text)
		if Nearest(s.Name, []string{"strict"}) != "" {
			meant = "strict " + Clip(p.tok.text)
		}
		p.suggest(s.NameAt, meant, "a rule's name is one word")
	default:
		p.expected("`::` after the rule's name")
	}
}

func (p *parser) priority() *float64 {
	sign := 1.0
	if p.accept("-") {
		sign = -1
	} else {
		p.accept("+")
	}
	if p.tok.kind != tokenNumber {
		p.expected("a number for the priority")
		return nil
	}
	priority := sign * p.numberValue()
	return &priority
}
