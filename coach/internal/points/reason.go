package points

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/movegen"
)

// pawnExplains is the largest fall in the score, in centipawns, that one pawn can account for.
const pawnExplains = 350

// A fault is an error beside the better move, in the same position. Its reason
// is a point of the opponent's reply, or one of the better move.
type fault struct {
	better, worse *inquiry
	// betterProof and worseProof are the plies of the better line, and of the refutation, that the reason needs.
	betterProof, worseProof int
}

func (f *fault) fall() int { return int(f.better.score - f.worse.score) }

// reason returns what the lines prove, or nil.
func (f *fault) reason() *Reason {
	r := f.tactical()
	if !f.explains(r) {
		tactic, proofs := r, *f
		if r = f.positional(); r == nil {
			r, *f = tactic, proofs
		}
	}
	if r = f.withEnding(r); r == nil {
		return nil
	}
	if l := f.better.main(); r.Missed {
		r.Line = l.uci(l.shown(f.betterProof))
	} else {
		r.Line = f.worse.main().uci(f.worse.main().shown(f.worseProof + 1))
	}
	return r
}

// explains reports whether there is a reason, and it is not one pawn beside a collapse.
func (f *fault) explains(r *Reason) bool {
	return r != nil && (!r.onePawn || f.fall() <= pawnExplains)
}

// tactical returns a mate, a draw or material. A short mate comes before
// material, and material before a long mate, which a student can't be asked to see.
func (f *fault) tactical() (slight *Reason) {
	for _, prove := range []func() *Reason{
		func() *Reason { return f.mate(countedMate) }, f.draw, f.material, func() *Reason { return f.mate(longestMate) },
	} {
		r := prove()
		if f.explains(r) {
			return r
		}
		slight = cmp.Or(slight, r)
	}
	return slight
}

// allowed and missed make the reason of a claim about the refutation, or about the better move.
func (f *fault) allowed(c *claim) *Reason {
	f.worseProof = c.proof
	return c.reason(false)
}

func (f *fault) missed(c *claim) *Reason {
	f.betterProof = c.proof
	return c.reason(true)
}

// mate proves a mate of at most so many moves that was allowed, or missed.
func (f *fault) mate(longest int) *Reason {
	better, worse := f.better.main(), f.worse.main()
	l, word, verb := better, f.missed, "missed"
	if has, had := mateIn(-worse.score), mateIn(-better.score); has > 0 && (had == 0 || had > has) {
		l, word, verb = worse.reply(), f.allowed, "allows"
	}
	c, ok := combination{line: l}.mate()
	moves := (len(l.moves) + 1) / 2
	if !ok || moves > longest {
		return nil
	}
	r := word(&c)
	switch {
	case moves == 1:
		r.Text = fmt.Sprintf("%s %s mate", verb, l.plain(0))
	case moves <= countedMate:
		r.Text = fmt.Sprintf("%s mate in %d with %s", verb, moves, l.san(0))
	default:
		r.Text = fmt.Sprintf("%s a forced mate, starting with %s", verb, l.san(0))
	}
	if c.kind == "back_rank_mate" {
		r.Text += ", on the back rank"
	}
	return r
}

// draw proves that a better position was let go for a draw by rule, or that a draw was there to be had.
func (f *fault) draw() *Reason {
	worse := f.worse.main()
	if c, ok := f.better.main().draw(); ok {
		return f.missed(&c)
	}
	if !worse.has(1) {
		switch end := worse.end.Outcome().Termination; end {
		case movegen.Stalemate:
			return &Reason{Motif: "stalemate", Text: "gives stalemate"}
		case movegen.ThreefoldRepetition:
			return &Reason{Motif: "repetition", Text: "allows a draw by repetition"}
		default:
			return nil
		}
	}
	c, ok := worse.reply().draw()
	if !ok {
		return nil
	}
	r := f.allowed(&c)
	switch c.kind {
	case "perpetual_check":
		r.Text = "allows perpetual check"
	case "stalemate", "repetition":
		r.Text = "allows a draw by " + c.kind
	}
	return r
}

// material proves that the move lost material, or missed winning some: whichever is more.
func (f *fault) material() *Reason {
	better, worse := f.better.main(), f.worse.main()
	if !worse.has(1) {
		return nil
	}
	// What the error took is no excuse if the better move wins as much.
	took := worse.taken(0)
	excused := min(took, max(0, better.net()))
	if worse.takenBack(0) {
		excused = min(excused, f.worse.owed)
	}
	refutation := combination{line: worse.reply(), owed: took - excused}
	lost := first(refutation.claims(), func(c claim) bool { return c.weight < mateWeight && c.material+min(0, better.net()) >= pawn })
	if lost == nil {
		lost = f.lostLater(refutation)
	}
	won := combination{line: better}.claims()
	if len(won) == 0 || won[0].kind == "material" || won[0].ply > 0 {
		won = f.better.withSacrifice(won)
	}
	unwon := first(won, func(c claim) bool {
		takenAnyway := c.kind == "hanging" && took > 0 && victim(worse.moves[0]) == victim(better.moves[0])
		return c.weight < mateWeight && c.material-max(0, worse.net()) >= pawn && !takenAnyway
	})
	if lost != nil && !f.worse.stands(lost, refutation.owed) {
		lost = nil
	}
	// After a quiet move, a pawn is often one that the opponent gives by choice.
	if unwon != nil && unwon.takesOnePawn() && !better.forcing(0) && !f.better.earns(unwon) {
		unwon = nil
	}
	if unwon != nil && f.better.stands(unwon, 0) && (lost == nil || unwon.material-excused > lost.material+min(0, better.net())) {
		return f.missedGain(unwon)
	}
	if lost != nil {
		return f.allowedGain(lost)
	}
	// A slow win of material is one line among many, so the score must bear it out.
	if took > pawn && took == refutation.taken(0) && f.fall() >= decisiveLead {
		if c, ok := refutation.inTheEnd(pawn - min(0, better.net())); ok && c.material <= 2*pawn && f.worse.stands(&c, refutation.owed) {
			return f.allowedGain(&c)
		}
	}
	if c, ok := refutation.inTheEnd(2 * pawn); ok && f.fall() > pawnExplains && c.material+min(0, better.net()) >= 2*pawn && (refutation.forcing(0) || refutation.presses(0)) {
		return f.allowed(&c)
	}
	return nil
}

// first returns the leading claim, if it passes a test.
func first(claims []claim, test func(claim) bool) *claim {
	if len(claims) == 0 || !test(claims[0]) {
		return nil
	}
	return &claims[0]
}

// lostLater finds a piece that hangs after the error and is taken, though the refutation has time for something else first.
func (f *fault) lostLater(c combination) *claim {
	anyway := max(0, -f.better.main().net())
	for ply := 0; ply <= soon && c.has(ply); ply += 2 {
		m := c.moves[ply]
		if !m.IsCapture() || !c.hangsAlready(0, ply) {
			continue
		}
		rest, kept := c.kept(ply)
		worth := c.positions[0].Exchange(m)
		// The better line may lose something else, but not this.
		if cp := kept - c.owed; rest > 0 && cp >= pawn && (cp-anyway >= pawn || worth > pawn && f.better.main().falls(victim(m), -1, usualLine) < 0) && (worth > pawn || ply == 0) {
			return &claim{kind: "hanging", line: c.line, captured: ply, proof: rest, material: min(cp, worth), squares: victim(m).Bit(), arrows: []arrow{arrowOf(m)}}
		}
	}
	return nil
}

func (f *fault) missedGain(c *claim) *Reason {
	r, l := f.missed(c), c.line
	if last := lastMove(f.better.game); c.kind == "hanging" && f.better.owed > 0 && l.moves[0].To() == last.To() {
		r.Motif, r.Text = "recapture", "fails to take back with "+l.san(0)
	}
	return r
}

// allowedGain words material that the error loses.
func (f *fault) allowedGain(c *claim) *Reason {
	r, l, worse := f.allowed(c), c.line, f.worse.main()
	ply := max(c.captured, 0)
	if c.kind != "hanging" && c.kind != "material" || !l.moves[0].IsCapture() && c.kind == "material" {
		return r
	}
	m, took := l.moves[ply], worse.taken(0)
	lost := combination{line: l, owed: took}.named(c.proof, c.material)
	if took == 0 {
		lost = combination{line: l}.named(c.proof, c.material)
	}
	switch {
	case took > pawn && took == l.taken(0):
		r.Motif, r.Text = "material", fmt.Sprintf("trades %s, and loses %s", tradeName(worse), lost)
	case c.kind == "material":
	case took > 0 && worse.takenBack(0):
		r.Motif, r.Text = "bad_capture", "gives up "+lost
		if !strings.Contains(lost, " for ") && lost != "the exchange" {
			r.Text = fmt.Sprintf("loses %s in the exchange on %s", lost, m.To())
		}
	default:
		r.Text = "leaves " + l.name(0, victim(m)) + " hanging"
		if taker := l.kindAt(0, m.From()); l.positions[0].Exchange(m) < l.taken(ply) && taker.Value() < l.taken(ply) {
			r.Text += " to a " + taker.String()
		}
	}
	return r
}

// tradeName is what a line's first two moves take: "queens".
func tradeName(l *line) string {
	if got := l.positions[0].Captured(l.moves[0]); got == l.positions[1].Captured(l.moves[1]) {
		return got.String() + "s"
	}
	return "minor pieces"
}

// positional returns the weightiest of what the error concedes, what its refutation does, and what the better move would have done.
func (f *fault) positional() *Reason {
	better, worse := f.better.main(), f.worse.main()
	if !worse.has(1) {
		return nil
	}
	var best *Reason
	var proofs fault
	most := 0
	offer := func(weight int, r *Reason) {
		if weight > most && (weight >= 4*minor || f.fall() <= pawnExplains || weight >= 2*minor && isEnding(f.worse.pos)) {
			best, most, proofs = r, weight, *f
		}
		f.betterProof, f.worseProof = 0, 0
	}
	them := worse.mover().Other()
	for _, k := range kinds() {
		if k.asset == nil {
			continue
		}
		if a, ok := worse.gains(k.asset, them); ok && a.conceded != "" {
			if _, anyway := k.asset(better, better.settled(usualLine), them); !anyway {
				c := claim{squares: a.squares}
				squares, _ := c.marks()
				offer(a.weight+minor, &Reason{Motif: k.name, Text: a.conceded, Squares: squares})
			}
		}
	}
	// An error that is no worse than a pass did no harm: it only left something undone.
	harm := minor
	if idle := f.worse.idle(); idle != nil && int(f.worse.score+idle.score) > f.fall()/2 {
		harm = -minor
	}
	reply := f.worse.inquire(worse.game(1), worse.reply().variant())
	replies := reply.claims()
	// A closer look at the refutation may find what its first line did not.
	if c := first(replies, func(c claim) bool {
		return c.material+min(0, better.net()) > pawn && c.material <= 2*f.fall() && !c.line.sideLine
	}); c != nil && worse.taken(0) == 0 {
		offer(c.weight, f.allowed(c))
	}
	for _, c := range telling(replies) {
		if worse.takenBack(0) && c.threat == nil {
			continue // where a piece stands after taking back is seldom why the trade was bad
		}
		if slices.Contains([]string{"defence", "prevention", "support", "king_safety", "trade"}, c.kind) {
			continue // that the opponent can look after something is not what an error allows
		}
		if !better.has(1) || better.reply().plays(worse.moves[1], soon) < 0 || c.weight >= notable {
			offer(c.weight+harm, f.allowed(&c))
		}
	}
	own := f.worse.claims()
	for _, c := range telling(f.better.claims()) {
		if best != nil && harm > 0 && c.weight < 3*minor {
			continue // what the error did comes before a nicety that it left undone
		}
		if !slices.ContainsFunc(own, func(o claim) bool { return o.phrase == c.phrase }) && better.moves[0].To() != worse.moves[0].To() {
			offer(c.weight, f.missed(&c))
		}
	}
	if best != nil {
		*f = proofs
	}
	return best
}

// telling keeps the points that can stand as a reason. A gain of material has had its own, stricter test.
func telling(claims []claim) []claim {
	return slices.DeleteFunc(claims, func(c claim) bool {
		return c.material > 0 || c.step || c.weight < minor || c.line.sideLine || slices.Contains([]string{"recapture", "only_move", "endgame_result", "wrong_bishop", "fortress", "known_draw"}, c.kind) ||
			c.kind == "defence" && c.threat.moves[0].To() == c.line.moves[0].From()
	})
}
