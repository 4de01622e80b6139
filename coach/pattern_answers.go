package coach

import (
	"context"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
)

// Answers is Match for a position with no history, without the words and so
// without allocating. Each answer's Args are the pattern's variables, in the
// order of the text. They last until the next call, and a game must Start anew.
func (m *Matcher) Answers(ctx context.Context, pos *movegen.Position) ([]argue.Instance, error) {
	m.facts.SetPosition(pos)
	err := m.solve(ctx)
	return m.answers, err
}

// Move returns the legal move that a value of the last Answers names, or NoMove.
func (m *Matcher) Move(v argue.Value) movegen.Move { return m.facts.Move(v) }
