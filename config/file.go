package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

const (
	// maxFaults keeps the report on a file that is not a settings file short.
	maxFaults = 20
	// maxNesting bounds the TOML parser, whose work is quadratic in the depth.
	maxNesting = 200
)

type table = map[string]toml.Primitive

type fault struct {
	line int
	text string
}

// reader walks one file and collects its faults.
type reader struct {
	meta   toml.MetaData
	dir    string
	faults []fault
}

func (s *Settings) readFile(file File) error {
	if line := tooDeep(file.Text); line > 0 {
		return fmt.Errorf("%s:%d: keys or brackets nest more than %d deep", file.Path, line, maxNesting)
	}
	var top table
	meta, err := toml.Decode(file.Text, &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return fmt.Errorf("%s:%d: %s%s", file.Path, syntax.Position.Line, syntax.Message, syntaxHint(file.Text, syntax))
	} else if err != nil {
		return fmt.Errorf("%s: %w", file.Path, err)
	}

	r := reader{meta: meta, dir: filepath.Dir(file.Path)}
	keys := s.keys(r.dir)
	keys["players"] = func(any) error { return nil }
	r.apply(top, keys)
	if players, ok := top["players"]; ok {
		r.readPlayers(players, s.Players)
	}

	slices.SortStableFunc(r.faults, func(a, b fault) int { return cmp.Compare(a.line, b.line) })
	var errs []error
	for _, f := range r.faults {
		errs = append(errs, fmt.Errorf("%s:%d: %s", file.Path, f.line, f.text))
	}
	return errors.Join(errs...)
}

func (r *reader) readPlayers(value toml.Primitive, players map[string]Player) {
	named, ok := r.table(value)
	if !ok {
		r.fail(value, "players: want a table for each player, such as [players.beginner]")
	}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		fields, ok := r.table(named[name])
		if !ok {
			r.fail(named[name], "player %q: want a table, such as [players.beginner]", name)
			continue
		}
		var player Player
		if r.apply(fields, player.keys(r.dir)) {
			if err := player.check(); err != nil {
				r.fail(named[name], "player %q: %v", name, err)
			}
		}
		players[name] = player
	}
}

// apply hands each value to its key's setter, and reports whether all took it.
func (r *reader) apply(values table, keys map[string]setter) bool {
	before := len(r.faults)
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if len(r.faults) == maxFaults {
			return false
		}
		if set := keys[key]; set == nil {
			r.fail(values[key], "%v", unknownKey(key, keys))
		} else if err := set(r.plain(values[key])); err != nil {
			r.fail(values[key], "%s: %v", key, err)
		}
	}
	return len(r.faults) == before
}

func (r *reader) plain(value toml.Primitive) (plain any) {
	_ = r.meta.PrimitiveDecode(value, &plain) // any value fits an interface
	return plain
}

func (r *reader) table(value toml.Primitive) (t table, ok bool) {
	if _, ok := r.plain(value).(map[string]any); !ok {
		return nil, false
	}
	return t, r.meta.PrimitiveDecode(value, &t) == nil
}

func (r *reader) fail(at toml.Primitive, format string, args ...any) {
	if len(r.faults) < maxFaults {
		r.faults = append(r.faults, fault{r.line(at), fmt.Sprintf(format, args...)})
	}
}

// refusal fails to decode, because the decoder tells a key's line only in an error.
type refusal struct{}

func (*refusal) UnmarshalTOML(any) error { return errors.ErrUnsupported }

func (r *reader) line(value toml.Primitive) int {
	located, _ := errors.AsType[toml.ParseError](r.meta.PrimitiveDecode(value, &refusal{}))
	if located.Position.Line > 0 {
		return located.Position.Line
	}
	// The table a of [a.b] is only implied, and stands where b does.
	if inner, _ := r.table(value); len(inner) > 0 {
		return r.line(inner[slices.Min(slices.Collect(maps.Keys(inner)))])
	}
	return 1
}

// tooDeep returns the first line that nests past maxNesting, or 0. It does not
// know strings from syntax, which the generous limit makes up for.
func tooDeep(text string) int {
	depth, number := 0, 0
	for line := range strings.Lines(text) {
		number++
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			continue
		}
		depth += strings.Count(line, "{") + strings.Count(line, "[")
		if depth+strings.Count(line, ".") > maxNesting {
			return number
		}
		depth = max(0, depth-strings.Count(line, "}")-strings.Count(line, "]"))
	}
	return 0
}

// syntaxHint names the mistakes that people make most, in their own terms.
func syntaxHint(text string, syntax toml.ParseError) string {
	lines := strings.Split(text, "\n")
	line := lines[min(max(syntax.Position.Line, 1), len(lines))-1]
	switch {
	case strings.ContainsAny(line, "“”‘’"):
		return ` (use straight quotes: ")`
	case strings.Contains(line, "\u00a0"):
		return " (that is a no-break space: retype the spaces on this line)"
	case strings.Contains(line, `\`):
		return " (put a Windows path in single quotes)"
	case strings.Contains(line, "=") && !strings.ContainsAny(line, `"'`) && !strings.Contains(syntax.Message, "already"):
		return ` (text and times go in quotes: mode = "hybrid", time = "2s")`
	}
	return ""
}
