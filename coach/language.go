package coach

import (
	"sync"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/coach/internal/facts"
)

// language is what chess adds to argue: the facts of a position, and the
// conclusions that a decision acts on.
var language = sync.OnceValue(func() *argue.Vocabulary {
	number := &argue.Type{Name: "number", Kind: argue.Numbers}
	move := argue.Param{Name: "M", Type: facts.MoveType}
	bonus := argue.Param{Name: "Cp", Type: number}
	heads := []argue.Head{
		{
			Name: "suggest", Params: []argue.Param{move}, Only: "my_move",
			Sentence: "{M} is suggested", Negative: "{M} is rejected",
		},
		{
			Name: "prefer", Params: []argue.Param{move, bonus}, Only: "my_move",
			Sentence: "{M} gets a bonus of {Cp}", Negative: "{M} gets no bonus of {Cp}",
		},
		{
			Name: "suggest", Params: []argue.Param{move, bonus},
			Means: []argue.Part{{Name: "suggest", Args: []int{0}}, {Name: "prefer", Args: []int{0, 1}}},
		},
	}
	for _, kind := range controlKinds {
		value := argue.Param{Name: kind.param, Type: number, Check: func(v argue.Value) error { return kind.check(v.Float()) }}
		heads = append(heads, argue.Head{Name: kind.name, Params: []argue.Param{value}, Sentence: kind.sentence, Single: true})
	}
	return &argue.Vocabulary{Builtins: facts.Builtins(), Heads: heads}
})
