package points

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pupil-chess/pupil/coach/internal/facts/board"
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search"
)

// realThreat is the least that a pass must cost, in centipawns, for there to be a threat.
const realThreat = 70

// threatIn returns what a line after a pass wins, if the pass costs enough.
func threatIn(l *line, unpassed search.Score) (claim, bool) {
	if l == nil || l.score-unpassed < realThreat {
		return claim{}, false
	}
	found := combination{line: l}.claims()
	// A threat is one move, or one that forces the next.
	if len(found) == 0 || found[0].weight < mateWeight && (found[0].ply > atOnce || found[0].captured > soon || !l.forcing(0) && !l.presses(0)) {
		return claim{}, false
	}
	return found[0], found[0].weight < mateWeight || mateIn(l.score) <= countedMate
}

func threats(q *inquiry) []claim {
	l := q.main()
	if l.takenBack(0) && q.move().IsCapture() {
		return nil
	}
	free := q.free()
	t, ok := threatIn(free, l.score)
	if !ok {
		return nil
	}
	first := free.moves[0]
	c := claim{threat: free, weight: min(t.material, 4*pawn)/4 + 2*minor, squares: t.squares, arrows: append([]arrow{arrowOf(first)}, t.arrows...)}
	m := q.move()
	if t.weight == mateWeight {
		c.kind, c.phrase, c.weight = "mate_threat", "{threatens} "+mateName(free), 3*notable
		return []claim{c}
	}
	if first.From() == m.To() && first.IsCapture() && free.kindAt(0, victim(first)) == m.Kind && m.Kind != movegen.Pawn {
		return nil // it offers a trade
	}
	// What the moved piece attacks is the threat, however well the opponent could be robbed of it.
	for _, s := range squaresOf(newTargets(m) & m.Strikes() & m.After().MinorsAndMajors(m.Colour.Other())) {
		if free.falls(s, -1, soon+1) >= 0 && free.kindAt(0, s) != m.Kind {
			c.phrase, c.squares, c.arrows = "{attacks} "+free.name(0, s), s.Bit(), []arrow{{m.To(), s}}
			if m.Kind == movegen.Pawn && l.has(1) && l.moves[1].From() == s {
				c.phrase = fmt.Sprintf("{drives} the %s from %s", free.kindAt(0, s), s)
			}
			if _, back := q.recapture(); m.IsCapture() && !back && !l.takenBack(0) {
				c.phrase = "{takes} " + l.name(0, victim(m.Move)) + " and " + c.phrase
			}
			return []claim{c}
		}
	}
	simple := t.kind == "hanging" || first.IsCapture() && free.positions[0].Exchange(first) > 0
	switch {
	case simple && q.pos.IsLegal(first) && q.pos.Exchange(first) >= free.positions[0].Exchange(first):
		return nil // it could be taken before
	case simple:
		c.phrase = "{threatens} to win " + free.name(0, victim(first))
	case t.material < 2*pawn && (t.ply > 0 || !free.forcing(0)):
		return nil
	case t.ply > 0 || kindOf(t.kind).prepares || strings.HasPrefix(t.phrase, "{threatens}"):
		c.phrase = "{threatens} " + free.san(0) + ", winning " + combination{line: free}.named(t.proof, t.material)
	default:
		c.phrase = "{threatens} " + free.san(0) + ", " + participle(t.phrase)
	}
	if m.Kind == movegen.Pawn && (first.From() == m.To() || lever(m).Has(victim(first))) && t.material == pawn {
		c.weight = 2*minor - 5 // every pawn break does that
	}
	return []claim{c}
}

// mateName is "Qxf7 mate", or for a longer one "mate in 3, starting with Qh7+".
func mateName(l *line) string {
	if len(l.moves) == 1 {
		return l.plain(0) + " mate"
	}
	return fmt.Sprintf("mate in %d, starting with %s", (len(l.moves)+1)/2, l.san(0))
}

// doubleThreats finds two new targets, of which each could really be won.
func doubleThreats(q *inquiry) []claim {
	m := q.move()
	targets := newTargets(m)
	if _, ok := doubleAttack(m, targets); !ok || m.IsCheck() || q.main().takenBack(0) || q.free() == nil {
		return nil
	}
	free := q.free()
	// Pieces that are forked can't all get away, so the line may take its time over them.
	forked := m.Forks() & targets &^ m.After().Pos.ByKind(movegen.Pawn)
	if forked.Count() > 1 && forked.Has(free.moves[0].To()) && q.next() != nil && q.score-q.next().score >= realThreat {
		return []claim{{kind: "fork", phrase: "{forks} " + kindsOn(&m.After().Pos, forked), threat: free, weight: 2 * notable, squares: forked, arrows: fan(m.To(), forked)}}
	}
	for _, s := range squaresOf(targets) {
		captures := slices.DeleteFunc(free.positions[0].LegalMoves(), func(o movegen.Move) bool { return !o.IsCapture() || victim(o) != s })
		if len(captures) == 0 || !slices.Contains(captures, free.moves[0]) && q.probe(free.game(0), glanceNodes, captures...).Score < q.score-pawn/4 {
			targets &^= s.Bit()
		}
	}
	c, ok := doubleAttack(m, targets)
	if !ok || free.score-q.score < realThreat/2 {
		return nil
	}
	// One that threatens mate too comes before that threat, which is only half of it.
	mate := mateIn(free.score)
	if c.threat, c.weight = free, notable; m.ThreatenedMate() != movegen.NoMove || mate > 0 && mate <= countedMate && targets.Has(free.moves[0].To()) {
		c.weight = 4 * notable
	}
	return []claim{c}
}

const (
	// zugzwangCost is what the duty to move must cost, in centipawns.
	zugzwangCost = 100
	// Zugzwang is sought only where a side has no more than this in pieces, or has few moves.
	zugzwangPieces = 8 * pawn
	zugzwangMoves  = 12
)

// zugzwang finds a position, soon in the line, in which the opponent would be saved by a pass.
func (q *inquiry) zugzwang() (claim, bool) {
	l, them := q.main(), q.pos.Side().Other()
	if l.score < zugzwangCost/2 {
		return claim{}, false
	}
	for ply := 0; ply <= usualLine+atOnce && l.has(ply+1); ply += 2 {
		pos := &l.positions[ply+1]
		if pos.InCheck() || !l.moves[ply+1].IsQuiet() || pieceMaterial(pos, them) > zugzwangPieces && pos.CountMoves() > zugzwangMoves || !passed(*pos).HasMoves() {
			continue
		}
		nodes := uint64(probeNodes)
		if pieceMaterial(pos, them) == 0 {
			nodes *= 2 // a race is decided late
		}
		moving := q.probe(movegen.NewGame(*pos), nodes).Score.Before()
		passing := q.probe(movegen.NewGame(*passed(*pos)), nodes).Score
		if moving-passing >= zugzwangCost && (Chances(moving)-Chances(passing) >= inaccuracyLoss || mateIn(moving) > 0 && mateIn(passing) == 0) {
			return l.squeeze(ply), true
		}
	}
	return claim{}, false
}

// squeeze words a zugzwang by what the reply gives up.
func (l *line) squeeze(ply int) claim {
	reply, before := l.moves[ply+1], l.board(ply+1)
	kind := l.kindAt(ply+1, reply.From())
	c := claim{kind: "zugzwang", line: l, ply: ply, weight: notable, proof: ply + soon, squares: reply.From().Bit(), arrows: []arrow{arrowOf(reply)}}
	must := fmt.Sprintf("the %s must give way", kind)
	if kind == movegen.Pawn {
		must = "once the pawn moves run out, something must give way"
	}
	for next := ply + 2; next <= ply+usualLine && l.has(next) && kind != movegen.Pawn; next += 2 {
		if s := l.moves[next].To(); l.moves[next].IsCapture() && before.Attacks(reply.From()).Has(s) && l.enemies(ply+1).Has(s) {
			must, c.squares = fmt.Sprintf("the %s must leave %s", kind, l.name(ply+1, s)), c.squares|s.Bit()
			break
		}
	}
	c.phrase = fmt.Sprintf("{puts} %s in zugzwang: %s", sideName(l.mover().Other()), must)
	return c
}

// pieceMaterial leaves out the pawns.
func pieceMaterial(pos *movegen.Position, side movegen.Colour) (cp int) {
	for kind := movegen.Knight; kind < movegen.King; kind++ {
		cp += board.Value(kind) * pos.Pieces(side, kind).Count()
	}
	return cp
}
