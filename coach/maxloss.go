package coach

import (
	"fmt"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// capBonuses keeps every bonus within max_loss of the candidates' lowest. The
// best sum of score and bonus then scores within max_loss of the best candidate.
func (d *Decision) capBonuses() {
	loss, bounded := d.Controls[MaxLoss]
	if !bounded || d.draws() { // a draw has no scores to lose
		return
	}
	least := search.Score(maxCentipawns)
	for _, m := range d.Candidates {
		least = min(least, d.Bonus(m))
	}
	d.ceiling = new(least + search.Score(loss.Value))
}

// capLines owns up to a bonus of which only a part counted.
func (d *Decision) capLines(m movegen.Move) []string {
	if d.Bonus(m) == d.preferred(m) {
		return nil
	}
	return []string{fmt.Sprintf("Held to %s by the maximum loss (%s).", signedPawns(d.Bonus(m)), d.Controls[MaxLoss].source())}
}
