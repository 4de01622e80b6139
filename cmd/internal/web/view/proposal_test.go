package view

import (
	"testing"

	"github.com/pupil-chess/pupil/cmd/internal/learn/mistakes"
	"github.com/pupil-chess/pupil/movegen"
)

func TestTheScoresOfEvidenceAreTurnedToWhitesSide(t *testing.T) {
	pos, _ := movegen.ParseFEN("4k3/8/8/8/8/8/4P3/4K3 b - - 0 1")
	for blacks, whites := range map[string]string{"+0.29": "-0.29", "-1.10": "+1.10", "#2": "#-2", "#-3": "#3"} {
		if got, err := newScored(&pos, mistakes.Played{SAN: "Kd7", Score: blacks}); err != nil || got.Score.Text != whites {
			t.Errorf("%s became %+v (%v), want %s", blacks, got.Score, err, whites)
		}
	}
}
