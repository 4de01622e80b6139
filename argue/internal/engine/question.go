// Package engine runs a compiled policy: it grounds the rules against the
// facts and settles their conflicts.
package engine

import "github.com/pupil-chess/pupil/argue/internal/vocab"

// Facts answers questions about the built-ins in one context.
type Facts interface {
	// Ask calls q.Add once for each fact of q.Builtin that agrees with the
	// bound arguments. It may also add facts that disagree, which are dropped,
	// but never one fact twice. A bound argument is always of its declared type.
	// Ask must not keep q or call the reasoner.
	Ask(q *Question)
}

// Question asks for the facts of one built-in.
type Question struct {
	// Builtin is an index into Vocabulary.Builtins.
	Builtin int
	// Args holds the bound arguments, and Unbound for the others.
	Args [vocab.MaxArity]vocab.Value
	// Narrowed forbids facts whose first argument, which is then Unbound, does
	// not satisfy the built-in that this one's Narrows names.
	Narrowed bool

	found     int
	wantRows  bool
	satisfied bool
	wantOne   bool
	rows      []vocab.Value
	symbols   *vocab.Symbols
	builtins  []vocab.Builtin
	engine    *Engine
}

// Add offers a fact, with all its arguments.
func (q *Question) Add(args ...vocab.Value) {
	for i, v := range args {
		if bound := q.Args[i]; bound != v && bound != vocab.Unbound {
			return
		}
	}
	q.found++
	q.satisfied = q.wantOne
	if q.wantRows {
		q.rows = appendWords(q.rows, args)
	}
}

// Satisfied reports that more facts would change nothing, so Ask may return.
func (q *Question) Satisfied() bool { return q.satisfied }

// Poll comes before an answer that takes milliseconds. It does not return if
// the reasoning's context has ended, so Ask must hold nothing when it calls.
func (q *Question) Poll() {
	if q.engine != nil {
		q.engine.poll()
	}
}

// Text returns the text of bound argument i.
func (q *Question) Text(i int) string { return q.symbols.Plain(q.Args[i]) }

// Prepared returns what its type's Prepare made of bound argument i, or nil if
// Prepare refuses it.
func (q *Question) Prepared(i int) any {
	data, _ := q.symbols.Prepare(q.builtins[q.Builtin].Params[i].Type, q.Args[i])
	return data
}

// Quote returns a text as a value, to pass to Add.
func (q *Question) Quote(text string) vocab.Value { return q.symbols.Text(text) }
