package compile

import (
	"encoding/binary"
	"slices"

	"github.com/pupil-chess/pupil/argue/internal/syntax"
	"github.com/pupil-chess/pupil/argue/internal/vocab"
)

// plain returns a literal that must have no arithmetic on variables and must
// not be built in, as goals. what names its setting in messages.
func (r *ruleBuilder) plain(l *syntax.Literal, what string) []*Goal {
	if _, isBuiltin := r.builtin(l.Name, r.scope); isBuiltin || l.IsTest() {
		r.errorf(l.NameAt, "`%s` is built in, so it cannot stand in %s", l.Name, what)
		return nil
	}
	goals := r.derived(l)
	if len(r.goals) > 0 {
		r.errorf(l.Span, "arithmetic in %s must work out to a number by itself", what)
	}
	return goals
}

func (b *builder) addConstraint(it *item) {
	r := b.startRule(b.unit.files[it.scope], it.scope, it.Statement)
	left, right := r.plain(&it.Body[0], "a `#` conflict"), r.plain(&it.Head, "a `#` conflict")
	if len(left) > 1 || len(right) > 1 {
		r.errorf(it.NameAt, "a shorthand cannot stand in a `#` conflict")
	}
	if !r.failed {
		b.constrain([2]*Goal{left[0], right[0]})
		b.Predicates[left[0].Relation.Predicate()].read = true
		b.Predicates[right[0].Relation.Predicate()].read = true
	}
}

// constrainSingles states p(K, X) # p(K, Y) for each single-valued predicate.
func (b *builder) constrainSingles() {
	for i, p := range b.Predicates {
		if p.Declared == nil || !p.Declared.Single || p.Arity == 0 {
			continue
		}
		var halves [2]*Goal
		for half := range halves {
			args := make([]Operand, p.Arity)
			for j := range args {
				args[j].Slot = int32(FirstSlot + j)
			}
			args[p.Arity-1].Slot += int32(half)
			halves[half] = &Goal{Relation: RelationOf(int32(i), false), Args: args}
		}
		b.constrain(halves)
	}
}

func (b *builder) constrain(halves [2]*Goal) {
	for half, g := range halves {
		side := Side{Constraint: b.constraints, Half: int32(half), Pattern: slices.Clone(g.Args)}
		for i, arg := range g.Args {
			if arg.Slot != ZeroSlot {
				side.Pattern[i].Slot = int32(slices.Index(g.Args, arg))
			}
		}
		for _, arg := range halves[0].Args {
			if arg.Slot != ZeroSlot && slices.Contains(halves[1].Args, arg) {
				side.Shared = append(side.Shared, int32(slices.Index(g.Args, arg)))
			}
		}
		sides := &b.Predicates[g.Relation.Predicate()].Sides[g.Relation&1]
		*sides = append(*sides, side)
	}
	b.joined = append(b.joined, [2]int32{halves[0].Relation.Predicate(), halves[1].Relation.Predicate()})
	b.constraints++
}

// AppendKey appends the shared arguments of a literal, if it fits the side.
func (s *Side) AppendKey(key, args []vocab.Value) ([]vocab.Value, bool) {
	for i, want := range s.Pattern {
		if want.Value == vocab.Unbound && args[i] != args[want.Slot] || want.Value != vocab.Unbound && args[i] != want.Value {
			return key, false
		}
	}
	for _, i := range s.Shared {
		key = append(key, args[i])
	}
	return key, true
}

func (b *builder) addContext(file *syntax.File) {
	for _, s := range file.Statements {
		r := b.startRule(file, rootScope, s)
		eachVariable(s.Head.Args, func(t *syntax.Term) {
			r.errorf(t.Span, "a fact cannot have a variable; constants start with a small letter")
		})
		if r.failed {
			continue
		}
		for _, fact := range r.plain(&s.Head, "a context") {
			if !r.failed {
				b.addClause(&Clause{
					Slots: FirstSlot, Attack: FactRank, Defence: FactRank, Head: fact.Relation, HeadArgs: fact.Args,
					file: file, at: s.Head.Span,
				})
			}
		}
	}
}

// checkFacts refuses facts that conflict with each other.
func (b *builder) checkFacts(facts []*Clause) {
	type place struct {
		constraint, half int32 // negation is constraint -1 less the predicate
		values           string
	}
	// A second, different fact at a place tells whether any differs from a given one.
	seen := map[place][]*Clause{}
	for _, fact := range facts {
		if p := &b.Predicates[fact.Head.Predicate()]; !p.Concluded[fact.Head&1^1] && len(p.Sides[fact.Head&1]) == 0 {
			continue
		}
		args := groundArgs(fact.HeadArgs)
		places := []place{{-1 - fact.Head.Predicate(), int32(fact.Head & 1), asString(args)}}
		for _, side := range b.Predicates[fact.Head.Predicate()].Sides[fact.Head&1] {
			if key, fits := side.AppendKey(nil, args); fits {
				places = append(places, place{side.Constraint, side.Half, asString(key)})
			}
		}
		differs := func(c *Clause) bool { return c.Head != fact.Head || !slices.Equal(c.HeadArgs, fact.HeadArgs) }
		for _, at := range places {
			rivals := seen[place{at.constraint, at.half ^ 1, at.values}]
			if i := slices.IndexFunc(rivals, differs); i >= 0 {
				b.report.Errorf(fact.file, fact.at, "this fact conflicts with `%s`", syntax.Clip(rivals[i].file.Slice(rivals[i].at)))
			}
			if here := seen[at]; len(here) == 0 || len(here) == 1 && differs(here[0]) {
				seen[at] = append(here, fact)
			}
		}
	}
}

func asString(values []vocab.Value) string {
	var bytes []byte
	for _, v := range values {
		bytes = binary.LittleEndian.AppendUint64(bytes, uint64(v))
	}
	return string(bytes)
}

// groundArgs returns the values of operands that are all constants, or else nil.
func groundArgs(args []Operand) []vocab.Value {
	values := make([]vocab.Value, len(args))
	for i, arg := range args {
		if arg.Slot != ZeroSlot {
			return nil
		}
		values[i] = arg.Value
	}
	return values
}
