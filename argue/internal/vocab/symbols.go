package vocab

import (
	"slices"
	"strings"
)

// Symbols interns the constants and texts of one policy. Once filled, it may
// be read from many goroutines; each extends it through a Child of its own.
type Symbols struct {
	parent *Symbols
	first  uint32 // the code of entries[0]

	types     []*Type
	constants map[string]Value
	texts     map[string]Value
	entries   []entry
}

type entry struct {
	text     string
	prepared []prepared
}

type prepared struct {
	by   *Type
	data any
}

// NewSymbols returns a table that knows the members of v's types.
func NewSymbols(v *Vocabulary) *Symbols {
	s := &Symbols{constants: map[string]Value{}, texts: map[string]Value{}}
	for i := range v.Builtins {
		s.addTypes(v.Builtins[i].Params)
	}
	for i := range v.Heads {
		s.addTypes(v.Heads[i].Params)
	}
	return s
}

func (s *Symbols) addTypes(params []Param) {
	for _, p := range params {
		if p.Type == nil || p.Type.Kind != Constants || slices.Contains(s.types, p.Type) {
			continue
		}
		s.types = append(s.types, p.Type)
		for code, name := range p.Type.Members {
			s.constants[name] = Member(p.Type.ID, uint32(code))
		}
	}
}

// Child returns a table that adds texts to s without changing it.
func (s *Symbols) Child() *Symbols {
	return &Symbols{parent: s, first: s.first + uint32(len(s.entries)), types: s.types, texts: map[string]Value{}}
}

// Forget drops the texts that a Child has added, once they are many.
func (s *Symbols) Forget() {
	if len(s.entries) > 4096 {
		s.entries = s.entries[:0]
		clear(s.texts)
	}
}

// Constant returns the value of a name, interning it if it is new.
func (s *Symbols) Constant(name string) Value {
	v := s.Lookup(name)
	if v == Unbound {
		v = s.add(kindSymbol, name)
		s.constants[name] = v
	}
	return v
}

// Lookup returns the value of a name, or Unbound if it has none yet.
func (s *Symbols) Lookup(name string) Value {
	if v, ok := s.constants[name]; ok {
		return v
	}
	for _, t := range s.types {
		if t.Parse == nil {
			continue
		}
		if code, ok := t.Parse(name); ok {
			return Member(t.ID, code)
		}
	}
	return Unbound
}

// Text returns the value of a quoted text, interning it if it is new.
func (s *Symbols) Text(text string) Value {
	for t := s; t != nil; t = t.parent {
		if v, ok := t.texts[text]; ok {
			return v
		}
	}
	v := s.add(kindText, text)
	s.texts[text] = v
	return v
}

func (s *Symbols) add(kind Value, text string) Value {
	s.entries = append(s.entries, entry{text: text})
	return kind<<32 | Value(s.first) + Value(len(s.entries)-1)
}

func (s *Symbols) entry(v Value) *entry {
	for v.Code() < s.first {
		s = s.parent
	}
	if i := int(v.Code() - s.first); i < len(s.entries) {
		return &s.entries[i]
	}
	return &entry{text: "?"} // a value from another policy
}

// Prepare returns what t.Prepare makes of the text v. It keeps the result if
// the text is this table's own.
func (s *Symbols) Prepare(t *Type, v Value) (any, error) {
	e := s.entry(v)
	for i := range e.prepared {
		if e.prepared[i].by == t {
			return e.prepared[i].data, nil
		}
	}
	if t == nil || t.Prepare == nil {
		return nil, nil
	}
	data, err := t.Prepare(e.text)
	if err != nil {
		return nil, err
	}
	if v.Code() >= s.first {
		e.prepared = append(e.prepared, prepared{t, data})
	}
	return data, nil
}

// Plain returns v as it reads in a sentence: a text has no quotes.
func (s *Symbols) Plain(v Value) string {
	switch {
	case v == Unbound:
		return "_"
	case v.IsNumber():
		return FormatNumber(v.Float())
	case v>>32 < kindMember:
		return s.entry(v).text
	}
	for _, t := range s.types {
		switch {
		case !v.Is(t.ID):
		case t.Format != nil:
			return t.Format(v.Code())
		case int(v.Code()) < len(t.Members):
			return t.Members[v.Code()]
		}
	}
	return "?"
}

// Format returns v as it is written in a rule.
func (s *Symbols) Format(v Value) string {
	if v.IsText() {
		return Quote(s.Plain(v))
	}
	return s.Plain(v)
}

var escaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "“", `\“`, "”", `\”`, "\r\n", " ", "\n", " ", "\r", " ")

// Quote writes text as a quoted string of the language, on one line.
func Quote(text string) string { return `"` + escaper.Replace(text) + `"` }
