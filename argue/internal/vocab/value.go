// Package vocab defines the values that rules talk about, and the
// declarations by which a caller adds types and predicates to the language.
package vocab

import (
	"math"
	"strconv"
)

// Value is a number, a constant or a quoted text, in one word. Equal values
// are equal words.
//
// A number is the complement of its float64 bits. That moves the NaNs, which
// are never values, to the bottom of the range, where the other kinds live as
// kind<<32 | code.
type Value uint64

// Unbound stands where there is no value.
const Unbound Value = 0

const (
	kindSymbol  = 1 // a constant of no declared type
	kindText    = 2
	kindMember  = 3 // plus the type's ID
	firstNumber = 1 << 52
)

// Number returns x as a Value, or Unbound if x is infinite or NaN.
func Number(x float64) Value {
	if x == 0 {
		return ^Value(0) // -0 is 0
	}
	if x-x != 0 {
		return Unbound
	}
	return ^Value(math.Float64bits(x))
}

// Int returns n as a Value.
func Int(n int) Value { return ^Value(math.Float64bits(float64(n))) }

// Member returns the value with the given code in the Type with the given ID.
func Member(typeID uint8, code uint32) Value {
	return (Value(typeID)+kindMember)<<32 | Value(code)
}

// IsNumber reports whether v is a number.
func (v Value) IsNumber() bool { return v >= firstNumber }

// IsText reports whether v is a quoted text.
func (v Value) IsText() bool { return v>>32 == kindText }

// Is reports whether v is a member of the Type with the given ID.
func (v Value) Is(typeID uint8) bool { return v>>32 == Value(typeID)+kindMember }

// Float returns the number that v holds, or NaN if it holds none.
func (v Value) Float() float64 { return math.Float64frombits(uint64(^v)) }

// Code returns the code that Member was given.
func (v Value) Code() uint32 { return uint32(v) }

// FormatNumber writes x as a rule would.
func FormatNumber(x float64) string {
	if size := math.Abs(x); size != 0 && (size < 1e-7 || size >= 1e21) {
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}
