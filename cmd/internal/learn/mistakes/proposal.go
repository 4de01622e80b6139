package mistakes

import (
	"context"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/cmd/internal/parallel"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
)

// Kind is a kind of proposed rule.
type Kind string

// The kinds.
const (
	Exception  Kind = "exception"  // suggests or rejects moves, against the rules below it
	Preference Kind = "preference" // a small bonus, which chooses among the candidates
	Depth      Kind = "depth"      // sets search_depth
)

// Proposal is a rule for the coach to accept or decline.
type Proposal struct {
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Sentence says what the rule does, and Text is the rule.
	Sentence string `json:"sentence"`
	Text     string `json:"text"`
	// Overrules names the rules whose advice it sets aside, the most often first.
	Overrules []string `json:"overrules"`
	Evidence  Evidence `json:"evidence"`
	Effect    Effect   `json:"effect"`
	// Edit adds the rule to the policy, with or without the proposals before it.
	Edit teach.Edit `json:"edit"`

	idea          idea
	before, after *teach.Version
	// standings are those after the edit, in the positions where the rule fires.
	standings map[*position]standing
}

// propose writes a rule into the policy, and lets the reasoner show what it does.
func (s *Study) propose(ctx context.Context, r rule) (*Proposal, error) {
	var traits []teach.Trait
	for _, t := range r.traits {
		traits = append(traits, teach.Traits()[t])
	}
	p := &Proposal{before: s.version, idea: r.idea(teach.Chief(traits))}
	prefix := p.word(r, traits)
	asks := ""
	if r.action == bound {
		asks = lookAhead(r.value)
	}
	p.Name, p.Text = teach.Compose(s.version.Policy, prefix, traits, r.String(), asks)
	p.Edit = teach.Edit{Action: teach.Add, Text: p.Text, Above: r.above}
	plan, err := s.source.PlanOn(s.version, p.Edit)
	if err != nil {
		return nil, err
	}
	p.after = plan.After
	if p.standings, err = s.reread(ctx, r, p.after); err != nil {
		return nil, err
	}
	p.Effect, p.Evidence, p.Overrules = s.effect(s.aside, p.standings), s.evidence(p.standings), s.overruled(p)
	if len(p.Overrules) > 0 {
		p.Sentence += ", in spite of " + english.WordSeries(p.Overrules[:min(len(p.Overrules), 3)], "or")
	}
	p.Sentence += "."
	return p, nil
}

// word sets the kind and the sentence, and returns how the rule's name starts.
func (p *Proposal) word(r rule, traits []teach.Trait) (prefix string) {
	move, position := teach.Describe(traits)
	var order string
	switch p.Kind = Exception; {
	case r.action == suggest:
		prefix, order = "Consider", "consider a move that "+move
	case r.action == reject:
		prefix, order = "Avoid", "reject a move that "+move
	case r.action == bound:
		p.Kind, prefix, order = Depth, "Depth", lookAhead(r.value)
	case r.value > 0:
		p.Kind, prefix, order = Preference, "Prefer", "lean towards a move that "+move
	default:
		p.Kind, prefix, order = Preference, "Beware", "lean away from a move that "+move
	}
	if position != "" {
		order = position + ", " + order
	}
	p.Sentence = prose.Capital(order)
	return prefix
}

func lookAhead(plies int) string { return "look " + english.Plural(plies, "ply", "") + " ahead" }

// reread reasons again wherever the rule fires.
func (s *Study) reread(ctx context.Context, r rule, v *teach.Version) (map[*position]standing, error) {
	newWorker := func() (parallel.Worker[*position, standing], error) { return s.newReader(v).read, nil }
	anywhere := rule{head: &head{}, traits: r.traits}
	fires := slices.DeleteFunc(slices.Concat(s.learn, s.aside), func(p *position) bool { return anywhere.moves(p) == 0 })
	standings := make(map[*position]standing, len(fires))
	err := parallel.Map(ctx, slices.Values(fires), s.options.Concurrency, newWorker, func(p *position, now standing) error {
		standings[p] = now
		return nil
	})
	return standings, err
}

// helps reports whether the rule, as the reasoner applies it, gains both in the
// positions that it was found in and in those held aside.
func (s *Study) helps(p *Proposal) bool {
	gains := func(positions []*position) bool {
		sum := 0.0
		for _, pos := range positions {
			if now, fires := p.standings[pos]; fires {
				sum += s.cost(pos.outcome) - s.cost(now.outcome)
			}
		}
		return sum > 0
	}
	return gains(s.learn) && gains(s.aside)
}
