package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/coach"
)

func TestPredicatesListsEveryBuiltIn(t *testing.T) {
	text, lines := mustRun(t, "predicates"), strings.Split(mustRun(t, "predicates", "--json"), "\n")
	for i, want := range coach.Predicates() {
		wantContains(t, text, want.Name)
		var got coach.Predicate
		if err := json.Unmarshal([]byte(lines[i]), &got); err != nil || got.Signature != want.Signature {
			t.Errorf("got %s, want %s: %v", lines[i], want.Signature, err)
		}
	}
}

func TestPredicatesExplainsOne(t *testing.T) {
	wantContains(t, mustRun(t, "predicates", "hanging"), "hanging(S, C)", "S is a square, C is a colour", "hanging_after")
}
