package main

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/pupil-chess/pupil/coach"
)

const promisesPath = "../../testdata/promises.txt"

var updatePromises = flag.Bool("update", false, "add what is new to testdata/promises.txt")

// Users' programs, scripts and policies rest on these names. -update only adds,
// so a promise can be broken only by deleting its line by hand.
func TestNothingPromisedIsTakenAway(t *testing.T) {
	text, err := os.ReadFile(promisesPath)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(text), "\r", "")), "\n")
	offered := slices.Concat(commandPromises(), optionPromises(t), predicatePromises(), goPromises(t))
	slices.Sort(offered)
	for _, promise := range promised {
		if _, kept := slices.BinarySearch(offered, promise); !kept {
			t.Errorf("removed or changed: %s", promise)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(offered, promised...))))
	if *updatePromises {
		if err := os.WriteFile(promisesPath, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(all) > len(promised) {
		t.Logf("%d names are new: pin them with -update", len(all)-len(promised))
	}
}

func commandPromises() (promises []string) {
	for _, cmd := range allCommands(newRoot()) {
		path := "command " + cmd.CommandPath()
		promises = append(promises, path)
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if promises = append(promises, path+" --"+flag.Name); flag.Shorthand != "" {
				promises = append(promises, path+" -"+flag.Shorthand)
			}
		})
	}
	return promises
}

func optionPromises(t *testing.T) (promises []string) {
	for line := range strings.Lines(runPupil(t, "uci\n").stdout) {
		if rest, isOption := strings.CutPrefix(strings.TrimSpace(line), "option name "); isOption {
			option, _, _ := strings.Cut(rest, " default ")
			promises = append(promises, "option "+option)
			for _, choice := range strings.Split(rest, " var ")[1:] {
				promises = append(promises, "option "+option+" var "+choice)
			}
		}
	}
	return promises
}

func predicatePromises() (promises []string) {
	for _, policy := range coach.BuiltIns() {
		promises = append(promises, "policy "+policy.Name)
	}
	for _, predicate := range coach.Predicates() {
		var types []string
		for _, param := range predicate.Params {
			types = append(types, param.Type)
		}
		promises = append(promises, "predicate "+predicate.Name+"("+strings.Join(types, ", ")+")")
	}
	return promises
}
