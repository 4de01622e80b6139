package coach

import (
	"slices"
	"time"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// Decision records how a move was chosen. Scores are from the mover's side.
// It shares nothing with the Coach, so it stays valid after later decisions.
type Decision struct {
	Position movegen.Position
	Mode     Mode
	// Move is NoMove in a finished game, and Outcome then says how it ended.
	Move      movegen.Move
	Outcome   movegen.Outcome
	DecidedBy Cause
	// StoppedBy is what ended the search, or forbade one. It is empty where none was due.
	StoppedBy Stop

	// Legal are the moves on offer: every legal move, or those of Query.Moves.
	Legal      []movegen.Move
	Suggested  []Advice
	Rejected   []Advice
	Candidates []movegen.Move
	// Fallback is set when the candidates are not moves that a rule suggested.
	Fallback Fallback
	// Argument supports Move. It is nil where no rule suggested it.
	Argument *Argument
	// Plans has one for each suggested move whose argument is a step of a plan.
	Plans []Plan
	// Controls are the accepted controls, by name.
	Controls map[string]Control
	// Extensions are the moves that look_deeper names. Like Controls, they are those in force when the search ended.
	Extensions []Extension
	// Preferences are the prefer conclusions that count, for every legal move.
	Preferences []Preference

	// Odds are each drawable move's, the likeliest first, where a temperature is in force. Elo is the query's.
	Odds []Odds
	Elo  int

	// Score is Move's own score, without its bonus; nil where nothing was searched.
	Score *search.Score
	// Variants are the searched lines, starting with the move played.
	Variants []Variant
	// Cut are the candidates that the short look of variants_count left out.
	Cut []movegen.Move
	// BestCut is one of them that proved clearly better than Move, and Alternatives
	// explain the variants that were kept. Both come with the points.
	BestCut      *Variant
	Alternatives []Alternative
	// Override is set when the search overruled the rules.
	Override *Override
	// Missed is a move that the rules shut out or the odds passed over, although the same search
	// found it better than Move by more than a pawn.
	Missed *Variant

	// Points are what the move is good for, the weightiest first, if Query.Points or Query.Explain was set.
	// A move that the search knows to be an error has a Reason instead.
	Points []Point
	Reason *Reason
	// Unruled is the choice of a short search without rules. It comes with the points.
	Unruled *Unruled
	// Judgement and Mark ("!", "??") grade the move of Query.Explain.
	Judgement Judgement
	Mark      string
	// FromWhite makes the texts give scores from White's side. A front end may set it.
	FromWhite bool

	Depth    int
	SelDepth int
	Nodes    uint64
	Time     time.Duration
	Hashfull int
	// TableHits counts the positions that the endgame tables answered.
	TableHits uint64

	// Problem says why reasoning failed, if it did. The search then chose alone.
	Problem string
	// Rules tells what each rule did, in the policy's order, if Query.Trace was set.
	Rules []RuleUse

	reasoned  bool // the rules gave their answer at the root
	lookDepth int  // the plies that the short look finished
	abridged  bool // only the preferences of the move played have whole arguments
	strict    bool // the candidates are what strict rules suggest
	drawnFrom int  // the number of moves in the draw, if there was one

	// What the rules were told of the time, so that WhyNot can tell them the same.
	clock    *search.Clock
	moveTime time.Duration
	limited  bool

	ceiling *search.Score // the most that a bonus counts for, under max_loss

	adviceLine   *argue.Rule // the rules above it give advice
	adviceMargin search.Score
}

// Cause is what settled the choice of a move.
type Cause string

// The values of Decision.DecidedBy.
const (
	ByForce    Cause = "forced"   // there was one legal move
	ByRules    Cause = "rules"    // the rules left one move
	BySearch   Cause = "search"   // the best of several candidates
	ByOverride Cause = "override" // the search overruled the rules
	ByChance   Cause = "chance"   // a seeded draw among several candidates
	ByCaller   Cause = "caller"   // it is the move of Query.Explain
	ByBook     Cause = "book"     // a book move that is a candidate
)

// Fallback names the candidates of a position where no rule suggests a move.
type Fallback string

// The fallbacks, in the order in which they are tried.
const (
	NotRejected         Fallback = "not_rejected"
	NotStrictlyRejected Fallback = "not_strictly_rejected"
	AllMoves            Fallback = "all"
)

// Advice is a move with the accepted argument for or against it.
type Advice struct {
	Move     movegen.Move
	Argument *Argument
}

// Control is a bound that the policy puts on the search.
type Control struct {
	Value int `json:"value"`
	// Rule is empty for a value set by Options.Controls.
	Rule string `json:"rule"`
	// ClampedFrom is the computed value, if it lay outside the control's range.
	ClampedFrom *float64 `json:"clamped_from,omitempty"`
	// Tied lists the values that tied, if any did. The smallest is used.
	Tied []float64 `json:"tied,omitempty"`
	// Argument is why the control holds; nil for a value that the caller set.
	Argument *Argument `json:"argument,omitempty"`
}

// Preference is one rule's share of a move's bonus.
type Preference struct {
	Move     movegen.Move
	Bonus    search.Score
	Argument *Argument
}

// Variant is a searched line. Line starts with Move.
type Variant = search.Variant

// Override is what the rules would have played, had the search not overruled them.
type Override struct {
	Move     movegen.Move
	Argument *Argument // nil where no rule suggested Move
	Score    search.Score
	// Refutation is the best play after Move.
	Refutation []movegen.Move
	// Reason is what the search saw in it. It comes with the points.
	Reason *Reason
}

// Unruled is the move that the search would play alone: the decision's own, or one that is better by Cost.
type Unruled struct {
	Move movegen.Move
	Cost search.Score
}

// RuleUse tells what one rule did in one decision.
type RuleUse struct {
	Name string
	// Fired means that the rule's body held, for any move that it is about.
	Fired bool
	// Decided means that the rule is part of the argument for the move played,
	// for its bonus or for a control, or of one that rejected a legal move.
	Decided bool
	// Defeated means that the rule fired and lost a conflict.
	Defeated bool
}

// Bonus returns the sum of the preferences for a move, as far as max_loss allows.
func (d *Decision) Bonus(m movegen.Move) search.Score {
	if d.ceiling != nil {
		return min(d.preferred(m), *d.ceiling)
	}
	return d.preferred(m)
}

func (d *Decision) preferred(m movegen.Move) search.Score {
	var sum search.Score
	for _, p := range d.Preferences {
		if p.Move == m {
			sum += p.Bonus
		}
	}
	return min(max(sum, -maxCentipawns), maxCentipawns)
}

// variantBonus is the bonus as it counted: only for a candidate, never on a mate.
func (d *Decision) variantBonus(v Variant) search.Score {
	if d.DecidedBy == ByCaller || isMate(v.Score) && !d.tempered() || !slices.Contains(d.Candidates, v.Move) {
		return 0
	}
	return d.Bonus(v.Move)
}

// countedBonus is the bonus that counted for the move played.
func (d *Decision) countedBonus() search.Score {
	if d.DecidedBy == ByBook {
		return 0
	}
	played := Variant{Move: d.Move}
	if d.Score != nil {
		played.Score = *d.Score
	}
	return d.variantBonus(played)
}

// For returns the accepted argument that suggests a move, or nil.
func (d *Decision) For(m movegen.Move) *Argument { return adviceOn(d.Suggested, m) }

// Against returns the accepted argument that rejects a move, or nil.
func (d *Decision) Against(m movegen.Move) *Argument { return adviceOn(d.Rejected, m) }

func adviceOn(list []Advice, m movegen.Move) *Argument {
	for _, a := range list {
		if a.Move == m {
			return a.Argument
		}
	}
	return nil
}
