package coach_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/coach"
)

// printed is an argument as a reader of the JSON has it.
type printed struct {
	Conclusion, Rule string
	Premises, Checks []printed
}

// gather collects an argument's rules and facts. A check is neither, but what
// an aggregate counted is.
func (p printed) gather(rules, facts map[string]bool) {
	if p.Rule != "" {
		rules[p.Rule] = true
	} else if !strings.Contains(p.Conclusion, "?") {
		facts[p.Conclusion] = true
	}
	for _, part := range slices.Concat(p.Premises, p.Checks) {
		part.gather(rules, facts)
	}
}

// rulesWhere writes out the rules of a policy that pass a test. A used rule keeps
// its file in its name, as in mating_Mate, since two files may have a Mate each.
func rulesWhere(policy *coach.Policy, keep func(*argue.Rule) bool) string {
	var b strings.Builder
	for _, rule := range policy.Rules() {
		if keep(rule) {
			written := rule.Name[strings.LastIndex(rule.Name, ".")+1:]
			b.WriteString(strings.Replace(rule.Text, written, strings.ReplaceAll(rule.Name, ".", "_"), 1) + "\n")
		}
	}
	return b.String()
}

func eachBuiltIn(t *testing.T, test func(*testing.T, *coach.Policy)) {
	for _, builtIn := range coach.BuiltIns() {
		t.Run(builtIn.Name, func(t *testing.T) { test(t, policyOf(t, builtIn.Text)) })
	}
}

var anonymous = regexp.MustCompile(`\b_\b`)

func TestPrintedArgumentAloneYieldsItsConclusion(t *testing.T) {
	eachBuiltIn(t, func(t *testing.T, policy *coach.Policy) {
		c := coachWith(t, coach.Options{Mode: coach.Coached, Policy: policy})
		for _, game := range randomGames(25) {
			d := ask(t, c, coach.Query{Game: game})
			onBoard := map[string]bool{}
			for _, advice := range slices.Concat(d.Suggested, d.Rejected) {
				var argument printed
				if text, err := json.Marshal(advice.Argument); err != nil || json.Unmarshal(text, &argument) != nil {
					t.Fatal(err)
				}
				rules, facts := map[string]bool{}, map[string]bool{}
				argument.gather(rules, facts)
				var context strings.Builder
				for fact := range facts {
					onBoard[fact] = true
					context.WriteString(anonymous.ReplaceAllString(fact, "anything") + ";")
				}
				text := rulesWhere(policy, func(r *argue.Rule) bool { return rules[r.Name] })
				if !slices.Contains(concludeWithoutChess(t, text, context.String()), argument.Conclusion) {
					t.Fatalf("%s: %s does not follow from\n%s%s", d.Position.FEN(), argument.Conclusion, text, &context)
				}
			}

			// And those facts are the board's: a rule that needs them all fires.
			body := ""
			for fact := range onBoard {
				body += ", " + fact
			}
			witness := coachOf(t, coach.Coached, "All :: my_move(M)"+body+" implies suggest(M);")
			if ask(t, witness, coach.Query{Game: game}).Argument == nil {
				t.Fatalf("%s: not all of these hold%s", d.Position.FEN(), body)
			}
		}
	})
}

// concludeWithoutChess reasons from rules and facts alone, with no board to ask.
func concludeWithoutChess(t *testing.T, rules, facts string) []string {
	t.Helper()
	policy, err := argue.Parse(argue.Source{Name: "argument", Text: rules}, argue.Options{})
	if err == nil {
		policy, err = policy.WithContext(argue.Source{Name: "facts", Text: facts})
	}
	if err != nil {
		t.Fatal(err)
	}
	reasoner := policy.NewReasoner(argue.ReasonerOptions{})
	if err := reasoner.Reason(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	return reasoner.Conclusions(argue.Accepted)
}

func TestMoveIsNotSuggestedOnceItsSupportingRulesAreRemoved(t *testing.T) {
	eachBuiltIn(t, func(t *testing.T, policy *coach.Policy) {
		policy = policyOf(t, rulesWhere(policy, func(*argue.Rule) bool { return true })) // for names that stay
		for _, game := range randomGames(20) {
			q := coach.Query{Game: game}
			d := ask(t, coachWith(t, coach.Options{Mode: coach.Coached, Policy: policy}), q)

			// Each crown rule that is named must be a real support: taking it away
			// leaves another argument or none, and never the same one.
			removed := map[string]bool{}
			for argument := d.Argument; argument != nil; {
				if removed[argument.Rule] {
					t.Fatalf("%s: %s is named after its removal", d.Position.FEN(), argument.Rule)
				}
				removed[argument.Rule] = true
				rest := rulesWhere(policy, func(r *argue.Rule) bool { return !removed[r.Name] })
				argument = ask(t, coachOf(t, coach.Coached, rest), q).For(d.Move)
			}

			// Those rules were needed, and each is also enough without any other advice.
			for crown := range removed {
				alone := rulesWhere(policy, func(r *argue.Rule) bool { return r.Name == crown || !strings.Contains(r.Head, "suggest(") })
				if got := ask(t, coachOf(t, coach.Coached, alone), q).For(d.Move); got == nil || got.Rule != crown {
					t.Fatalf("%s: %s alone does not suggest %s", d.Position.FEN(), crown, d.Move)
				}
			}
		}
	})
}
