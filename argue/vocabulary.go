package argue

import (
	"github.com/pupil-chess/pupil/argue/internal/engine"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

type (
	// Value is a number, a constant or a quoted text, in one comparable word.
	// Its methods are IsNumber, Float, IsText, Is and Code.
	Value = vocab.Value
	// Vocabulary lists the Builtins and Heads that a caller adds to the language.
	Vocabulary = vocab.Vocabulary
	// Builtin declares a predicate that Facts answers.
	Builtin = vocab.Builtin
	// Head declares a conclusion that the caller acts on.
	Head = vocab.Head
	// Part is one of the heads that a shorthand Head stands for.
	Part = vocab.Part
	// Param is one argument of a Builtin or a Head.
	Param = vocab.Param
	// Type is the set of values that a Param may take.
	Type = vocab.Type
	// Kind says whether a Type holds Constants, Numbers or Texts.
	Kind = vocab.Kind

	// Facts answers Questions about the built-ins in one context.
	Facts = engine.Facts
	// Question asks for the facts of one built-in that agree with its bound
	// Args. They are given to its Add method.
	Question = engine.Question
)

// The kinds of Type.
const (
	Constants = vocab.Constants
	Numbers   = vocab.Numbers
	Texts     = vocab.Texts
)

// Unbound stands where there is no value. It is the zero Value.
const Unbound = vocab.Unbound

// MaxArity is the most arguments that a Builtin may take.
const MaxArity = vocab.MaxArity

// Number returns x as a Value, or Unbound if x is infinite or NaN.
func Number(x float64) Value { return vocab.Number(x) }

// Int returns n as a Value.
func Int(n int) Value { return vocab.Int(n) }

// Member returns the value with the given code in the Type with the given ID.
func Member(typeID uint8, code uint32) Value { return vocab.Member(typeID, code) }

// Quote writes text as a quoted string of the language, on one line.
func Quote(text string) string { return vocab.Quote(text) }
