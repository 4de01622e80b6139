package facts

import (
	"strconv"
	"strings"

	"github.com/pupil-chess/pupil/argue"
)

// Facts returns the arguments of each fact of p that agrees with args, which may
// be too few or Unbound. It allocates, and it cannot match a quoted text.
func (c *Context) Facts(p *Predicate, args ...argue.Value) [][]argue.Value {
	var bound [argue.MaxArity]argue.Value
	for i, v := range args {
		if bound[i] = v; v != argue.Unbound && !p.Params[i].Type.Has(v) {
			return nil
		}
	}
	c.answer.question, c.answer.rows = nil, nil
	c.run(p, &bound)
	return c.answer.rows
}

// Literal writes one of Facts as a rule would, without spaces.
func (c *Context) Literal(p *Predicate, args []argue.Value) string {
	words := make([]string, len(args))
	for i, v := range args {
		words[i] = c.Word(p.Params[i].Type, v)
	}
	return p.Name + "(" + strings.Join(words, ",") + ")"
}

// Word writes one argument of Facts as a rule would.
func (c *Context) Word(t *argue.Type, v argue.Value) string {
	switch {
	case v.IsNumber():
		return strconv.FormatFloat(v.Float(), 'f', -1, 64)
	case v.Is(sanID):
		return argue.Quote(c.Show(argue.Member(moveID, v.Code())))
	case t.Format != nil:
		return t.Format(v.Code())
	}
	return t.Members[v.Code()]
}

// Say puts one of Facts in words, with moves in SAN.
func (c *Context) Say(p *Predicate, args []argue.Value) string {
	text := p.Sentence
	for i, v := range args {
		word := c.Show(v)
		if p.Base != "" && i > 0 && v.Is(moveID) {
			word = c.replySAN(args[0], v)
		}
		if word == "" {
			word = c.Word(p.Params[i].Type, v)
		}
		text = strings.ReplaceAll(text, "{"+p.Params[i].Name+"}", word)
	}
	return text
}

// replySAN writes the opponent's move in the position after another move.
func (c *Context) replySAN(first, reply argue.Value) string {
	after := c.find(first).After()
	moves := after.Threats()
	for i := range moves {
		if m := &moves[i]; valueOf(m) == reply {
			return m.Before().SAN(m.Move)
		}
	}
	return ""
}
