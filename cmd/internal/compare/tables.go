package compare

import (
	"fmt"
	"io"
	"strconv"

	"github.com/pupil-chess/pupil/cmd/internal/report"
)

// Table is the result for people to read.
func (r *Result) Table() *report.Table {
	t := &report.Table{Header: []string{"player", "Elo [95%]", "cp\nloss", "blunders\nper 100"}}
	for _, cause := range causes {
		t.Header = append(t.Header, string(cause)+"\n%")
	}
	t.Header = append(t.Header, "cand./\nlegal", "nodes/\nmove", "ms/\nmove")
	for _, band := range r.Players[0].Humans {
		t.Header = append(t.Header, "human %\n"+band.Name)
	}
	for _, p := range r.Players {
		cells := []string{p.Name, p.rating(), fixed(p.Loss, 0), fixed(p.Blunders, 1)}
		for _, cause := range causes {
			cells = append(cells, fixed(100*p.DecidedBy[cause], 0))
		}
		cells = append(cells, fixed(p.Candidates, 2), fixed(p.Nodes, 0), fixed(p.Milliseconds, 2))
		for _, band := range p.Humans {
			cells = append(cells, fixed(100*band.Share, 1))
		}
		t.Add(cells...)
	}
	return t
}

func (p Row) rating() string {
	if p.Anchor {
		return "0"
	}
	return p.Elo.String()
}

func fixed(x float64, decimals int) string { return strconv.FormatFloat(x, 'f', decimals, 64) }

// Method says in a few sentences how the table was measured.
func (r *Result) Method() string {
	limits := r.Limits
	if r.Sweep != nil {
		limits += ", with " + r.Sweep.Control + " as named"
	}
	text := fmt.Sprintf("Elo is counted from search, over %d games at %s. "+
		"Centipawn loss and blunders (%d or more) are from the same %d positions for all, judged at depth %d. "+
		"The percentages say what decided the moves of the games.", r.Games, limits, BlunderCP, r.Positions, r.JudgeDepth)
	for i, band := range r.Players[0].Humans {
		if i == 0 {
			text += " Human % is how often the player chose the human's move; positions tried:"
		} else {
			text += ","
		}
		text += fmt.Sprintf(" %d (%s)", band.Positions, band.Name)
	}
	if len(r.Players[0].Humans) > 0 {
		text += "."
	}
	return text
}

// WriteCSV writes a row for each player, with one number a cell and the names of the JSON.
func (r *Result) WriteCSV(w io.Writer) error {
	var t report.Table
	for i, p := range r.Players {
		var cells []string
		add := func(name, cell string) {
			if cells = append(cells, cell); i == 0 {
				t.Header = append(t.Header, name)
			}
		}
		add("name", p.Name)
		add("mode", p.Mode)
		add("policy", p.Policy)
		if p.Swept != nil {
			add("sweep_value", strconv.Itoa(*p.Swept))
		} else if r.Sweep != nil {
			add("sweep_value", "")
		}
		add("elo", fixed(p.Value, 1))
		add("elo_low", fixed(p.Low, 1))
		add("elo_high", fixed(p.High, 1))
		add("elo_bound", string(p.Bound))
		add("centipawn_loss", fixed(p.Loss, 1))
		add("centipawn_loss_margin", fixed(p.LossMargin, 1))
		add("blunders_per_100", fixed(p.Blunders, 2))
		add("games", strconv.Itoa(p.Games))
		add("moves", strconv.Itoa(p.Moves))
		for _, cause := range causes {
			add("decided_by_"+string(cause), fixed(p.DecidedBy[cause], 4))
		}
		add("candidates_per_legal_move", fixed(p.Candidates, 4))
		add("nodes_per_move", fixed(p.Nodes, 1))
		add("ms_per_move", fixed(p.Milliseconds, 3))
		for _, band := range p.Humans {
			add("humans_"+band.Name, fixed(band.Share, 4))
		}
		t.Add(cells...)
	}
	return t.WriteCSV(w)
}
