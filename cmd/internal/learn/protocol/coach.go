package protocol

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

// piece is one piece of advice: a rule of the pupil's to delete, or one of the coach's to put on top.
type piece struct {
	objection string
	rule      *argue.Rule
	// garbled is set if the coach said the opposite of the rule.
	garbled bool
}

func (a piece) deletes() bool {
	return a.objection == teach.Unrecognised || a.objection == teach.Superfluous
}

// simulatedCoach holds the hidden policy.
type simulatedCoach struct {
	// rules are highest first, so a lower Index wins.
	rules     []*argue.Rule
	conflicts []string
	adviser   *teach.Adviser
	noise     float64
	dice      *rand.Rand
}

func newCoach(o Options) (*simulatedCoach, error) {
	flat := o.Teacher.Source.Flatten(o.Teacher.Version)
	_, v := teach.InMemory("coach", write(flat.Rules, flat.Conflicts))
	if err := v.Err(); err != nil {
		return nil, err
	}
	return &simulatedCoach{v.Policy.Rules(), flat.Conflicts, teach.NewAdviser(v.Policy, 0), o.Noise, rand.New(rand.NewPCG(o.Seed, 2))}, nil
}

// round is the coach at work on one prediction.
type round struct {
	*simulatedCoach
	pupil *pupil
	// mine is the coach's own reasoning, and shown the pupil's.
	mine, shown *coach.Decision
	advice      []piece
}

// review returns the coach's advice on the pupil's arguments for a position.
func (c *simulatedCoach) review(ctx context.Context, game *movegen.Game, p *pupil) (_ []piece, err error) {
	r := &round{simulatedCoach: c, pupil: p}
	// Tracing costs time, so it waits until there is something to look for.
	strange := len(p.held) < len(p.version.Policy.Rules())
	if err := r.reason(ctx, game, strange); err != nil {
		return nil, err
	}
	mine, shown := conclusions(r.mine), conclusions(r.shown)
	agreed := agree(mine, shown)
	if !agreed && !strange {
		if err := r.reason(ctx, game, true); err != nil {
			return nil, err
		}
	}
	r.strikeOut()
	for _, t := range slices.SortedFunc(maps.Keys(mine), compareTopics) {
		r.argue(t, mine[t], shown[t])
	}
	if !agreed && !slices.ContainsFunc(r.advice, func(a piece) bool { return a.objection != teach.Superfluous }) {
		r.mendPremises()
	}
	return r.advice, nil
}

func (r *round) reason(ctx context.Context, game *movegen.Game, trace bool) (err error) {
	q := question(game)
	q.Trace = trace
	if r.mine, err = r.adviser.Ask(ctx, q); err == nil {
		r.shown, err = r.pupil.adviser.Ask(ctx, q)
	}
	return err
}

func (r *round) say(objection string, rule *argue.Rule) {
	if !slices.ContainsFunc(r.advice, func(a piece) bool { return a.rule == rule }) {
		r.advice = append(r.advice, piece{objection: objection, rule: rule})
	}
}

// strikeOut objects to each rule that fired for the pupil, but not for the coach.
func (r *round) strikeOut() {
	for i, use := range r.shown.Rules {
		switch rule, origin := r.pupil.version.Policy.Rules()[i], r.pupil.origin[use.Name]; {
		case !use.Fired:
		case origin == nil:
			r.say(teach.Unrecognised, rule)
		case !r.mine.Rules[origin.Index].Fired:
			r.say(teach.Superfluous, rule)
		}
	}
}

// argue gives the rules of one of the coach's arguments that the pupil lacks, and
// its crown if the pupil ranks that too low.
func (r *round) argue(t topic, mine, shown conclusion) {
	objection, crown := teach.Incomplete, mine.argument.Crown
	if shown.drawn && mine.value != shown.value && t.bonus == 0 { // bonuses add up, and never conflict
		objection = teach.CounterArgument
		rival, held := r.pupil.origin[shown.argument.Rule], r.pupil.held[crown]
		if rival != nil && held != nil && outranks(crown, rival) && outranks(shown.argument.Crown, held) {
			r.say(objection, crown)
		}
	}
	walk(mine.argument, func(rule *argue.Rule) {
		if r.pupil.held[rule] == nil {
			r.say(objection, rule)
		}
	})
}

// outranks reports whether a beats b by its place alone, which is all that advice can change.
func outranks(a, b *argue.Rule) bool {
	return a.Index < b.Index && a.Strict == b.Strict && a.Priority == nil && b.Priority == nil
}

func walk(a *coach.Argument, visit func(*argue.Rule)) {
	if a.Crown != nil {
		visit(a.Crown)
	}
	for _, parts := range [][]*coach.Argument{a.Premises, a.Checks} {
		for _, part := range parts {
			walk(part, visit)
		}
	}
}

// mendPremises is for a difference that no argument for a move or a control shows,
// as when the pupil lacks the rule that defeats a premise. The coach gives the rules
// that fired and are missing, or else those that the pupil holds in the wrong order.
func (r *round) mendPremises() {
	var fired []*argue.Rule
	for i, use := range r.mine.Rules {
		if use.Fired {
			fired = append(fired, r.rules[i])
		}
	}
	helpers := slices.DeleteFunc(slices.Clone(fired), isAdvice)
	for _, rules := range [][]*argue.Rule{helpers, fired} {
		before := len(r.advice)
		for _, rule := range rules {
			if r.pupil.held[rule] == nil {
				r.say(teach.Incomplete, rule)
			}
		}
		if len(r.advice) > before {
			return // the next such position will show whether that was all
		}
		misplaced := r.misplaced(rules)
		for _, rule := range misplaced {
			r.say(teach.CounterArgument, rule)
		}
		if len(misplaced) > 0 {
			return
		}
	}
}

// misplaced returns the rules to put on top, for the pupil to rank these as the coach does.
func (r *round) misplaced(rules []*argue.Rule) []*argue.Rule {
	for i := len(rules) - 1; i > 0; i-- {
		for _, lower := range rules[i:] {
			if higher := rules[i-1]; outranks(higher, lower) && outranks(r.pupil.held[lower], r.pupil.held[higher]) {
				return rules[:i]
			}
		}
	}
	return nil
}

func isAdvice(r *argue.Rule) bool {
	return slices.Contains([]string{"suggest", "prefer"}, teach.Concludes(r))
}

// misspeak gets each piece of advice wrong by chance, and counts those. The coach
// then forgets it, or else names another rule to delete, or says a rule's opposite.
func (c *simulatedCoach) misspeak(advice []piece, p *pupil, errors *int) (said []piece) {
	for _, a := range advice {
		if c.dice.Float64() >= c.noise {
			said = append(said, a)
			continue
		}
		*errors++
		switch rules := p.version.Policy.Rules(); {
		case c.dice.IntN(2) == 0:
		case a.deletes():
			said = append(said, piece{objection: a.objection, rule: rules[c.dice.IntN(len(rules))]})
		case reversible.MatchString(a.rule.Head):
			said = append(said, piece{a.objection, a.rule, true})
		}
	}
	return said
}
