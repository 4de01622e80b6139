package style

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/pupil-chess/pupil/argue"
	"github.com/pupil-chess/pupil/cmd/internal/render/prose"
	"github.com/pupil-chess/pupil/cmd/internal/teach"
	"github.com/pupil-chess/pupil/coach"
)

// The fitted temperature is divided by a sharpness, so that the drawn moves lose as much as people's do
// by Stockfish's judgement. Strong players see more than the rules can say, and weak ones less.
const leastSharpness, sharpnessRise = 0.89, 0.75

func sharpness(level float64) float64 { return leastSharpness + sharpnessRise*level*level*level }

func levelOf(rating int) float64 {
	return float64(rating-coach.LeastElo) / (coach.MostElo - coach.LeastElo)
}

func ratingRules(usual int) string {
	return fmt.Sprintf(`Asked "the bot plays at {R}" :: elo(R) implies rating(R);

Usual "the bot plays at %[1]d unless asked otherwise" :: implies rating(%[1]d);

One_rating :: rating(A) # rating(B);

`, usual)
}

const sightRule = `Sight "a player of {R} looks {N} plies ahead" ::
    rating(R), ?=(N, 2 + (R - 800) div 400) implies search_depth(N);

`

const drillRules = `Technique "a player of {R} knows how to finish a game" ::
    rating(R), ?>=(R, 1000) implies practised;

Bare_king "the king is alone against a queen or a rook" ::
    practised, -plays_as(Them), material(Them, 0),
    plays_as(Me), is_at(Piece, Me, _), piece_value(Piece, Cp), ?>=(Cp, 500), -?=(Piece, king)
    implies drill;

Get_on "the bot is winning, and the game has stood still" ::
    practised, halfmove_clock(Plies), ?>=(Plies, 12), static_score(Cp), ?>=(Cp, 300) implies drill;

No_shuffling "{M} repeats a position while the bot is winning" ::
    practised, repeats_position(M), static_score(Cp), ?>=(Cp, 300) implies prefer(M, -500);

Drill_depth "the win is worked out" :: drill implies search_depth(8);

Drill_care "the win is not left to chance" :: drill implies temperature(0);

Drill_first "the win comes before any habit" :: drill implies max_loss(0);

`

func isTechnique(rule *argue.Rule) bool { return rule.Name == "Technique" }

// line is a weight at the bottom and the top of the scale of ratings.
type line struct{ low, high float64 }

// weightOf joins a term's weight with that of its slope.
func (m *model) weightOf(t term) (w line) {
	for k, other := range m.terms {
		if x := m.weights[k]; other == t {
			w = line{w.low + x, w.high + x}
		} else if other.traits == t.traits && other.by == t.by {
			w = line{w.low - x/2, w.high + x/2}
		}
	}
	return w
}

// care is what a pawn of worth adds to the logarithm of a move's odds. It is kept above 0, for there to be a temperature.
func (f *fitting) care() line {
	w := max(f.model.weightOf(term{by: bySeen}).high, 0.1)
	if f.sloped {
		return line{w * careAt(0), w * careAt(1)}
	}
	return line{w, w}
}

// text writes the model as a policy.
func (f *fitting) text() string {
	var b strings.Builder
	care := f.care()
	switch {
	case f.Player != "":
		fmt.Fprintf(&b, "// The sparring double of %s: how they differ from other players of %d.\n\n", strings.Join(strings.Fields(f.Player), " "), f.rating)
		fmt.Fprintf(&b, "Asked \"the bot plays at {R}\" :: elo(R) implies rating(R);\n\nOwn \"the player is rated %[1]d\" :: implies rating(%[1]d);\n\n", f.rating)
		fmt.Fprintf(&b, "Own_care \"the player's choices vary by this much\" ::\n    spread(T), sharpness(S), ?count(0, drill) implies temperature(%.2f * T / S);\n\n",
			100/care.low/f.peersSpread())
	case f.sloped:
		fmt.Fprintf(&b, slopedHead, coach.LeastElo, coach.MostElo, len(f.learn))
		b.WriteString(ratingRules(f.rating) + drillRules + sightRule)
		fmt.Fprintf(&b, slopedRules, coach.LeastElo, coach.MostElo-coach.LeastElo, care.low, care.high, leastSharpness, sharpnessRise)
	default:
		fmt.Fprintf(&b, "// Plays like %s: habits with weights, fitted to %d of their moves.\n\n", f.who(), len(f.learn))
		fmt.Fprintf(&b, "Level \"the players are rated about %[1]d\" :: implies rating(%[1]d);\n\n", f.rating)
		fmt.Fprintf(&b, "%s%sDraw \"each move is drawn by its odds\" :: implies temperature(%.0f);\n\n", drillRules, sightRule, 100/care.low/sharpness(levelOf(f.rating)))
	}
	for _, t := range f.habits() {
		b.WriteString(f.rule(t) + "\n")
	}
	if f.Player != "" {
		fmt.Fprintf(&b, "use %q;\n", coach.RatedPolicy)
	}
	return strings.TrimSpace(b.String()) + "\n"
}

// peersSpread is the built-in policy's temperature at the player's rating, as it was fitted.
func (f *fitting) peersSpread() float64 {
	return float64(f.learn[0].temperature) * sharpness(levelOf(f.rating))
}

const slopedHead = `// A sparring partner from %d to %d: the habits of people, with weights that follow --elo.
//
// Each move is drawn by its odds, which come from a short search and from the habits
// below. 'pupil learn style' fitted them to %d moves, and the ratings are on the
// scale of those games. To coach it, put your rules above it.

`

const slopedRules = `Level "the rating is {R}" :: rating(R) implies level((R - %d) / %d);

Care "a stronger player minds more what the search sees" ::
    level(X) implies spread(100 / (%.2f * (1 - X) + %.2f * X));

Sharpness "a stronger player sees more than the habits can say" ::
    level(X) implies sharpness(%.2f + %.2f * X ** 3);

Draw "each move is drawn by its odds" :: spread(T), sharpness(S) implies temperature(T / S);

// Each habit has a weight for the lowest rating and one for the highest. A weight of
// 100 makes a move about 2.7 times as likely, and one of -100 that much less.

Blend "the weights are those of the rating" ::
    level(X), spread(T) implies blend((1 - X) * T / 100, X * T / 100);

`

// habits returns the terms that are rules, with each broad one before its exceptions.
func (f *fitting) habits() []term {
	terms := slices.DeleteFunc(slices.Clone(f.model.terms), func(t term) bool { return t.by == bySeen || t.sloped })
	slices.SortFunc(terms, func(a, b term) int { return slices.Compare(a.traits.appendTo(nil), b.traits.appendTo(nil)) })
	return terms
}

func (f *fitting) rule(t term) string {
	w := f.model.weightOf(t)
	name, says, body, amount := t.words(max(w.low, w.high) > 0)
	bonus := fmt.Sprint(int(math.Round(100 * w.low / f.care().low)))
	if f.sloped {
		body = append(body, "blend(Weak, Strong)")
		bonus = strings.Replace(fmt.Sprintf("%.0f * Weak + %.0f * Strong", 100*w.low, 100*w.high), "+ -", "- ", 1)
	}
	if amount != "" {
		if f.sloped {
			bonus = "(" + bonus + ")"
		}
		if !strings.HasPrefix(amount, "log") && !strings.HasPrefix(amount, "sqrt") && strings.Contains(amount, " ") {
			amount = "(" + amount + ")"
		}
		bonus += " * " + amount
	}
	if f.Player != "" {
		says = personal(says, w.low > 0)
	}
	return teach.WriteRule(name, "{M} "+says, body, "prefer(M, "+bonus+")")
}

// personal words a habit as one player's own.
func personal(says string, draws bool) string {
	if drawback, only := strings.CutSuffix(says, overlooked); only {
		return drawback + ", which this player minds less than others"
	} else if !draws {
		return says + ", which puts this player off"
	}
	reason, _, _ := strings.Cut(says, ", though ")
	return reason + ", which draws this player" + says[len(reason):]
}

const overlooked = ", which is easily overlooked"

// sharedNames mean the same in every trait.
var sharedNames = []string{"M", "Me", "Them", "From", "To", "Was", "Rank", "Last"}

// words joins a term's traits. Each keeps its own variables, as it had them in the probe.
// In a habit that draws a player, a drawback is not given as the reason.
func (t term) words(draws bool) (name, says string, body []string, amount string) {
	var ids, what, though, when, taken []string
	for _, i := range t.traits.appendTo(nil) {
		trait := traits()[i]
		before := slices.Clone(taken)
		rename := func(name string) string {
			for slices.Contains(before, name) && !slices.Contains(sharedNames, name) {
				name += "2"
			}
			taken = append(taken, name)
			return name
		}
		for _, literal := range trait.premises {
			if literal = variable().ReplaceAllStringFunc(literal, rename); !slices.Contains(body, literal) {
				body = append(body, literal)
			}
		}
		ids, amount = append(ids, strings.ToLower(trait.id)), cmp.Or(amount, trait.amount) // a graded trait is the first
		if trait.situation {
			when = append(when, trait.says)
		} else if trait.drawback && draws {
			though = append(though, trait.says)
		} else {
			what = append(what, trait.says)
		}
	}
	if !slices.ContainsFunc(body, func(l string) bool { return l[0] != '-' && l[0] != '?' && strings.Contains(l, "(M") }) {
		body = append(body, "my_move(M)")
	}
	name = strings.Join(ids, "_")
	var rider string
	if what == nil {
		what, rider = though, overlooked
	} else if though != nil {
		rider = ", though it " + english.WordSeries(though, "and")
	}
	says = strings.TrimSpace(english.WordSeries(what, "and")+" "+strings.Join(when, ", ")) + rider
	return prose.Capital(name), says, unnameUnused(body, amount), amount
}

// unnameUnused writes _ for each variable that is used once.
func unnameUnused(body []string, amount string) []string {
	uses := map[string]int{"M": 1}
	for _, name := range variable().FindAllString(strings.Join(body, " ")+" "+amount, -1) {
		uses[name]++
	}
	for i := range body {
		body[i] = variable().ReplaceAllStringFunc(body[i], func(name string) string {
			if uses[name] == 1 {
				return "_"
			}
			return name
		})
	}
	return body
}
