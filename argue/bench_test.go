package argue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/argue"
)

// street answers in constant time for 64 lamps, so that the benchmarks time
// the reasoner alone. Lamp i belongs to person i%3, and the even ones work.
type street struct{}

func (street) Ask(q *argue.Question) {
	name := town.Builtins[q.Builtin].Name
	first, end := uint32(0), uint32(64)
	if name == "age" {
		end = 3
	}
	if q.Args[0] != argue.Unbound {
		first, end = q.Args[0].Code(), q.Args[0].Code()+1
	}
	for i := first; i < end; i++ {
		switch {
		case name == "owner" && (!q.Narrowed || i%2 == 0):
			q.Add(argue.Member(lamp.ID, i), argue.Member(person.ID, i%3))
		case name == "age":
			q.Add(argue.Member(person.ID, i), argue.Int(int(20+10*i)))
		case name == "works" && i%2 == 0:
			q.Add(argue.Member(lamp.ID, i))
		}
	}
}

// streetPolicy has n different rules in five shapes, which fire and conflict.
func streetPolicy(n int) string {
	var text strings.Builder
	for i := range n {
		format := [...]string{
			"R%d :: age(X, N), ?>(N, 20 + %[1]d mod 25) implies old%[1]d(X);\n",
			"R%d \"{L} is an elder's\" :: old%[2]d(X), owner(L, X) implies light(L);\n",
			"R%d :: owner(L, %[3]s), age(%[3]s, N), ?<(N, %[1]d mod 50) implies -light(L);\n",
			"R%d :: raining, owner(L, %[3]s) implies light(L, %[1]d);\n",
			"R%d :: age(%[3]s, N), ?<(N, %[1]d) implies depth(N + %[1]d mod 9);\n",
		}[i%5]
		fmt.Fprintf(&text, format, i, i-1, person.Members[i%3])
	}
	return text.String()
}

// BenchmarkReason shows how time grows with the rules: see its ns/rule.
func BenchmarkReason(b *testing.B) {
	for _, n := range []int{10, 100, 1000, 10_000} {
		b.Run(fmt.Sprint(n, "_rules"), func(b *testing.B) {
			policy, err := parseTown(streetPolicy(n), nil)
			if err != nil {
				b.Fatal(err)
			}
			r, ctx := reasonWith(b, policy, street{}), b.Context()
			b.ReportAllocs()
			for b.Loop() {
				if err := r.Reason(ctx, street{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/rule")
		})
	}
}

func BenchmarkParse(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(n, "_rules"), func(b *testing.B) {
			text := streetPolicy(n)
			b.ReportAllocs()
			for b.Loop() {
				if _, err := parseTown(text, nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkLimit times how long a runaway policy takes to be stopped.
func BenchmarkLimit(b *testing.B) {
	for _, c := range runaways {
		b.Run(c.name, func(b *testing.B) {
			policy := withContext(b, c.policy, c.context)
			b.ReportAllocs()
			for b.Loop() {
				if policy.NewReasoner(argue.ReasonerOptions{}).Reason(b.Context(), nil) == nil {
					b.Fatal("it was not stopped")
				}
			}
		})
	}
}
