// Package engine is a client for outside UCI engines. It trusts them with
// nothing: one that hangs, dies or plays an illegal move gives a [Fault], and
// is started again by the next call.
package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// DefaultTimeout is how long an engine may stay silent, unless its Config says otherwise.
const DefaultTimeout = 10 * time.Second

// Config says how to start an engine.
type Config struct {
	Command string            // a path, or a program on the PATH; no shell is involved
	Args    []string          // the program's arguments
	Options map[string]string // UCI options; the engine must have each
	Timeout time.Duration     // zero means DefaultTimeout
}

// FaultKind says how an engine failed.
type FaultKind int

// The ways in which an engine fails.
const (
	Hung FaultKind = iota
	Died
	IllegalMove
)

// Fault is a failure of the engine itself, for which it would lose a game.
type Fault struct {
	Kind   FaultKind
	Engine string // its name
	Reason string // such as "played the illegal move e2e5"
}

func (f *Fault) Error() string { return f.Engine + " " + f.Reason }

// Engine is one running engine. It serves one goroutine at a time.
type Engine struct {
	config  Config
	name    string
	process *process          // nil after a fault
	options map[string]option // by lower-case name
	scratch []byte            // the command being written
	infos   [][]byte          // the latest scored info line of each variant
}

// option is one that the engine declared.
type option struct {
	name, value string // value is what we last set
	low, high   string // a spin's range
}

// Start launches an engine and sets its options.
func Start(ctx context.Context, config Config) (*Engine, error) {
	if config.Timeout == 0 {
		config.Timeout = DefaultTimeout
	}
	e := &Engine{config: config, name: config.Command}
	if err := e.revive(ctx); err != nil {
		return nil, err
	}
	return e, nil
}

// Name is what the engine calls itself.
func (e *Engine) Name() string { return e.name }

// NewGame makes the engine forget earlier searches.
func (e *Engine) NewGame(ctx context.Context) error {
	if err := e.revive(ctx); err != nil {
		return err
	}
	return e.ask(ctx, "ucinewgame\nisready\n", "readyok", nil)
}

// Close asks the engine to quit, and kills it if it doesn't.
func (e *Engine) Close() error {
	if e.process != nil {
		e.process.quit()
		e.process = nil
	}
	return nil
}

// revive starts the engine unless it is running.
func (e *Engine) revive(ctx context.Context) (err error) {
	if e.process != nil && !e.process.gone.Load() {
		return nil
	}
	e.Close()
	if e.process, err = launch(e.config.Command, e.config.Args); err != nil {
		return fmt.Errorf("cannot start the engine %s: %w", e.config.Command, err)
	}
	if err = e.greet(ctx); err != nil {
		e.Close()
	}
	return err
}

func (e *Engine) greet(ctx context.Context) error {
	e.options = map[string]option{}
	if err := e.ask(ctx, "uci\n", "uciok", e.noteDeclaration); err != nil {
		return err
	}
	var commands []byte
	for _, name := range slices.Sorted(maps.Keys(e.config.Options)) {
		var err error
		if commands, err = e.appendOption(commands, name, e.config.Options[name]); err != nil {
			return err
		}
	}
	return e.ask(ctx, string(commands)+"isready\n", "readyok", nil)
}

// ask sends commands and reads up to the answer, showing other lines to note.
func (e *Engine) ask(ctx context.Context, commands, answer string, note func(line string)) error {
	p := e.process
	p.watchdog.Reset(e.config.Timeout)
	defer p.guard(ctx)()
	p.send([]byte(commands))
	for {
		line, ok := p.readLine()
		switch {
		case !ok:
			return e.lost(ctx, fmt.Sprintf("did not say %s within %v", answer, e.config.Timeout))
		case string(line) == answer:
			return nil
		case note != nil:
			note(string(line))
		}
	}
}

// lost buries an engine whose output has ended, and says why it ended.
func (e *Engine) lost(ctx context.Context, ifHung string) error {
	hung, last := e.process.bury()
	e.process = nil
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case hung:
		return &Fault{Hung, e.name, ifHung}
	}
	return &Fault{Died, e.name, "died (" + last + ")"}
}

func (e *Engine) noteDeclaration(line string) {
	line = strings.Join(strings.Fields(line), " ")
	if name, ok := strings.CutPrefix(line, "id name "); ok {
		e.name = printable(name)
	}
	if rest, ok := strings.CutPrefix(line, "option name "); ok {
		name, rest, _ := strings.Cut(rest, " type ")
		declared := option{name: name}
		if strings.HasPrefix(rest, "spin") {
			declared.low, declared.high = wordAfter(rest, " min "), wordAfter(rest, " max ")
		}
		e.options[strings.ToLower(name)] = declared
	}
}

// appendOption adds the command that sets an option, unless it has that value.
// Engines ignore what they don't understand, so a mistake has to be caught here.
func (e *Engine) appendOption(commands []byte, name, value string) ([]byte, error) {
	key := strings.ToLower(name)
	declared, ok := e.options[key]
	switch {
	case !ok:
		var names []string
		for _, key := range slices.Sorted(maps.Keys(e.options)) {
			names = append(names, printable(e.options[key].name))
		}
		return nil, fmt.Errorf("%s has no option %q (it has: %s)", e.name, name, strings.Join(names, ", "))
	case strings.ContainsFunc(value, unicode.IsControl):
		return nil, fmt.Errorf("%s: option %s: the value %q has a control character", e.name, name, value)
	case !declared.allows(value):
		return nil, fmt.Errorf("%s: option %s: want %s to %s, not %q", e.name, name, declared.low, declared.high, value)
	case value == "":
		return fmt.Appendf(commands, "setoption name %s\n", declared.name), nil
	case value == declared.value:
		return commands, nil
	}
	declared.value = value
	e.options[key] = declared
	return fmt.Appendf(commands, "setoption name %s value %s\n", declared.name, value), nil
}

func (o option) allows(value string) bool {
	low, errLow := strconv.Atoi(o.low)
	high, errHigh := strconv.Atoi(o.high)
	if errLow != nil || errHigh != nil {
		return true
	}
	n, err := strconv.Atoi(value)
	return err == nil && low <= n && n <= high
}

func wordAfter(text, marker string) string {
	_, rest, _ := strings.Cut(text, marker)
	word, _, _ := strings.Cut(rest, " ")
	return word
}

// printable makes an engine's own words fit for a message or a PGN tag.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text[:min(len(text), 200)])
}
