package argue_test

import (
	"context"
	"fmt"
	"log"

	"github.com/pupil-chess/pupil/argue"
)

func Example() {
	policy, err := argue.Parse(argue.Source{Name: "birds.rules", Text: `
		Penguin "{X} is a penguin" :: penguin(X) implies -flies(X);
		Bird :: bird(X) implies flies(X);`}, argue.Options{})
	if err != nil {
		log.Fatal(err)
	}
	policy, err = policy.WithContext(argue.Source{Name: "zoo.facts", Text: "bird(bob); bird(tux); penguin(tux);"})
	if err != nil {
		log.Fatal(err)
	}
	reasoner := policy.NewReasoner(argue.ReasonerOptions{})
	if err := reasoner.Reason(context.Background(), nil); err != nil {
		log.Fatal(err)
	}
	for _, argument := range reasoner.Arguments() {
		fmt.Println(argument)
	}
	// Output:
	// -flies(tux)  by Penguin: tux is a penguin
	//   penguin(tux)
	//   overrules flies(tux)  by Bird
	//     bird(tux)
	// flies(bob)  by Bird
	//   bird(bob)
}

// thermometer has one built-in, so it need not look at q.Builtin.
type thermometer float64

func (t thermometer) Ask(q *argue.Question) { q.Add(argue.Number(float64(t))) }

func ExampleFacts() {
	degrees := []argue.Param{{Name: "T", Type: &argue.Type{Kind: argue.Numbers}}}
	policy, err := argue.Parse(argue.Source{Name: "house.rules", Text: "Cold :: temperature(T), ?<(T, 18) implies heat;"},
		argue.Options{Vocabulary: &argue.Vocabulary{
			Builtins: []argue.Builtin{{Name: "temperature", Params: degrees, Sentence: "it is {T} degrees"}},
			Heads:    []argue.Head{{Name: "heat", Sentence: "the heating is on"}},
		}})
	if err != nil {
		log.Fatal(err)
	}
	reasoner, heat := policy.NewReasoner(argue.ReasonerOptions{}), argue.Literal{Predicate: policy.Predicate("heat", 0)}
	for _, reading := range []thermometer{12, 21} {
		if err := reasoner.Reason(context.Background(), reading); err != nil {
			log.Fatal(err)
		}
		if failure := reasoner.WhyNot(heat); failure != nil {
			fmt.Println(failure.Text)
		} else {
			fmt.Println(reasoner.Explain(heat).Text)
		}
	}
	// Output:
	// the heating is on because it is 12 degrees and 12 is less than 18
	// Cold comes nearest, but 21 is not less than 18
}
