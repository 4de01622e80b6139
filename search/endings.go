package search

import (
	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/ending"
)

// wonEnding is above any usual evaluation, so that the search heads for a mate that it knows how to give.
const wonEnding Score = 5000

// mostMaterial is what a game can reach. More, in a position that was set up, must not pass for a mate.
const mostMaterial = 10_300

// wonPawn is what a pawn that must promote scores at home, and pawnStep what each rank adds.
const wonPawn, pawnStep Score = 500, 50

// evaluateEnding scores a lone king against pieces. All such positions are
// simply won or drawn, so a general evaluation sees no way to make progress.
func evaluateEnding(p *movegen.Position) (Score, bool) {
	switch us := p.Side(); {
	case isLone(p, us.Other()):
		return huntKing(p, us)
	case isLone(p, us):
		score, ok := huntKing(p, us.Other())
		return -score, ok
	}
	return 0, false
}

// byTheBook amends the network's score for the side to move where the textbooks know better.
func byTheBook(p *movegen.Position, score Score) Score {
	strong, sign := p.Side(), Score(1)
	if isLone(p, strong) || score < 0 && !isLone(p, strong.Other()) {
		strong, sign = strong.Other(), -1
	}
	lead := sign * score
	if draw := ending.Drawn(p, strong); draw != ending.NoDraw {
		return score * Score(draw.Share()) / ending.FullShare
	}
	if isLone(p, strong.Other()) {
		lead = max(lead, promotes(p, strong))
	}
	return sign * lead
}

func isLone(p *movegen.Position, c movegen.Colour) bool {
	return p.ByColour(c)&^p.ByKind(movegen.King) == 0
}

// promotes scores the best pawn that would beat the lone king by itself, or gives 0.
func promotes(p *movegen.Position, strong movegen.Colour) (best Score) {
	for pawns := p.ByKind(movegen.Pawn); pawns != 0; {
		if pawn := pawns.Pop(); ending.PawnWins(p, pawn) {
			// What else it has counts too, or that would be given away.
			best = max(best, wonPawn+pawnStep*Score(pawn.Relative(strong).Rank()-1)+Score(material(p)-movegen.Pawn.Value()))
		}
	}
	return best
}

func material(p *movegen.Position) (total int) {
	for kind := movegen.Pawn; kind < movegen.King; kind++ {
		total += kind.Value() * p.ByKind(kind).Count()
	}
	return min(total, mostMaterial)
}

// faded shrinks a score as the fifty moves run out with no capture or pawn move:
// slowly at first, to three quarters halfway, and to nothing at the end.
func faded(score Score, p *movegen.Position) Score {
	const whole = 1024
	clock := min(p.HalfmoveClock(), 100)
	return score * Score(whole-4*clock-(whole-400)*clock*clock*clock/1_000_000) / whole
}

// huntKing rewards the strong side for driving the king to where it can be mated, and for closing in.
func huntKing(p *movegen.Position, strong movegen.Colour) (Score, bool) {
	bishops, knights := p.ByKind(movegen.Bishop), p.ByKind(movegen.Knight)
	dark, light := bishops&movegen.DarkSquares != 0, bishops&^movegen.DarkSquares != 0
	prey := p.King(strong.Other())
	file, rank := prey.File(), prey.Rank()

	var cornered int
	switch {
	case p.ByKind(movegen.Queen)|p.ByKind(movegen.Rook) != 0, dark && light, knights.Count() > 2:
		cornered = 20 * (max(3-file, file-4) + max(3-rank, rank-4))
	case bishops != 0 && knights != 0:
		// Only the corners of the bishop's colour will do: measure from the other long diagonal.
		if light {
			file = 7 - file
		}
		cornered = 60 * max(7-file-rank, file+rank-7)
	default:
		return drawScore, p.ByKind(movegen.Pawn) == 0
	}
	return wonEnding + Score(material(p)+cornered-20*movegen.Distance(prey, p.King(strong))-3*freedom(p, strong)), true
}

// freedom counts the squares that the lone king could walk to in a few moves, were nothing else to move.
func freedom(p *movegen.Position, strong movegen.Colour) int {
	var attacked threats
	attacked.find(p, strong)
	open := ^attacked.all
	reach := p.King(strong.Other()).Bit()
	for range 4 {
		reach |= ending.Neighbours(reach) & open
	}
	return reach.Count()
}
