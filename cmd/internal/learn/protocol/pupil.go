package protocol

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
)

const heading = "// Learned from a coach. The earlier rule wins a conflict.\n\n"

// pupil is the learner: a policy, and the edits that it makes when advised.
type pupil struct {
	source  teach.Source
	version *teach.Version
	adviser *teach.Adviser
	// origin is the coach's rule behind each of the pupil's that has one, by name,
	// and held the reverse. Only the coach reads them.
	origin map[string]*argue.Rule
	held   map[*argue.Rule]*argue.Rule
}

// write lays out a policy. Its conflicts are named here, apart from all its rules.
func write(rules, conflicts []string) string {
	text := heading
	for i, conflict := range conflicts {
		text += fmt.Sprintf("%s%d :: %s;\n\n", conflictName, i+1, conflict)
	}
	if len(rules) > 0 {
		text += strings.Join(rules, "\n\n") + "\n"
	}
	return text
}

const conflictName = "Conflict__"

// newPupil starts from a policy, or from nothing. What conflicts with what is
// part of the language that coach and pupil share, and so is not learned.
func newPupil(c *simulatedCoach, from Policy) (*pupil, error) {
	var rules []string
	if from.Version != nil {
		rules = from.Source.Flatten(from.Version).Rules
	}
	p := &pupil{origin: map[string]*argue.Rule{}}
	source, version := teach.InMemory("pupil", write(rules, c.conflicts))
	if err := version.Err(); err != nil {
		return nil, err
	}
	unclaimed := map[string][]*argue.Rule{}
	for _, r := range c.rules {
		unclaimed[teach.Meaning(r)] = append(unclaimed[teach.Meaning(r)], r)
	}
	for _, r := range version.Policy.Rules() {
		if same := unclaimed[teach.Meaning(r)]; len(same) > 0 {
			p.origin[r.Name], unclaimed[teach.Meaning(r)] = same[0], same[1:]
		}
	}
	p.source = source
	p.adopt(version)
	return p, nil
}

func (p *pupil) adopt(v *teach.Version) {
	p.version, p.adviser, p.held = v, teach.NewAdviser(v.Policy, 0), map[*argue.Rule]*argue.Rule{}
	for _, r := range v.Policy.Rules() {
		if origin := p.origin[r.Name]; origin != nil {
			p.held[origin] = r
		}
	}
}

// foreign returns the rules that the coach does not have.
func (p *pupil) foreign() []*argue.Rule {
	return slices.DeleteFunc(slices.Clone(p.version.Policy.Rules()), func(r *argue.Rule) bool { return p.origin[r.Name] != nil })
}

// follow makes the deletions, and then puts the given rules on top.
func (p *pupil) follow(advice []piece) error {
	var given []piece
	for _, a := range advice {
		old := a.rule
		if !a.deletes() {
			if given, old = append(given, a), p.held[a.rule]; old == nil || a.garbled {
				continue
			}
		}
		if err := p.delete(old, a.objection); err != nil {
			return err
		}
	}
	slices.SortStableFunc(given, func(a, b piece) int { return a.rule.Index - b.rule.Index })
	err := p.add(given)
	if err != nil {
		// With rules of its own, the pupil can come to count through a recursion.
		for _, r := range p.foreign() {
			if err := p.delete(r, teach.Unrecognised); err != nil {
				return err
			}
		}
		err = p.add(given)
	}
	p.adopt(p.version)
	return err
}

func (p *pupil) edit(e teach.Edit) error {
	plan, err := p.source.PlanOn(p.version, e)
	if err == nil {
		p.version = plan.After
	}
	return err
}

func (p *pupil) has(name string) bool {
	return slices.ContainsFunc(p.version.Policy.Rules(), func(r *argue.Rule) bool { return r.Name == name })
}

func (p *pupil) delete(r *argue.Rule, objection string) error {
	if !p.has(r.Name) {
		return nil // two pieces of advice were about it
	}
	delete(p.origin, r.Name)
	return p.edit(teach.Edit{Action: teach.Delete, Rule: r.Name, Objection: objection})
}

func (p *pupil) add(given []piece) error {
	if len(given) == 0 {
		return nil
	}
	var texts []string
	names := map[string]piece{}
	for _, a := range given {
		name := teach.FreeName(a.rule.Name, func(name string) bool { return names[name].rule != nil || p.has(name) })
		text := teach.Renamed(a.rule, name)
		if a.garbled {
			text = reversed(text, a.rule.Head)
		}
		names[name], texts = a, append(texts, text)
	}
	if err := p.edit(teach.Edit{Action: teach.Add, Text: strings.Join(texts, "\n\n"), AsWritten: true}); err != nil {
		return err
	}
	for name, a := range names {
		if !a.garbled {
			p.origin[name] = a.rule
		}
	}
	return nil
}

// reversible matches the heads that a careless coach can say the opposite of.
var reversible = regexp.MustCompile(`^-?suggest\([^,]*\)$`)

func reversed(text, head string) string {
	opposite, negated := strings.CutPrefix(head, "-")
	if !negated {
		opposite = "-" + head
	}
	at := strings.LastIndex(text, head)
	return text[:at] + opposite + text[at+len(head):]
}
