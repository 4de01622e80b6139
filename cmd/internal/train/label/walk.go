package label

import (
	"github.com/pupil-chess/pupil/cmd/internal/train/dataset"
	"github.com/pupil-chess/pupil/movegen"
)

// walk returns the positions of a game played with no search: the teacher scores a few
// random moves, and the best is played. A search's leaves mostly share one structure,
// which a network learns by heart. A walk moves on after every few labels.
func (s *selfPlayer) walk() []target {
	const (
		maxSteps    = 40
		winning     = 300
		winningStop = 3 // one in so many winning positions ends the walk
	)
	s.game, s.targets = s.random.Uint32(), s.targets[:0]
	p, randomPlies := drawStart(s.random, s.options.Openings)
	for range randomPlies {
		if m := s.randomMove(&p); m != movegen.NoMove {
			p.Make(m)
		}
	}
	choices := 2 + s.random.IntN(3)
	for range maxSteps {
		best := s.step(&p, choices)
		if best == nil || max(best.score, -best.score) > winning && s.random.IntN(winningStop) == 0 {
			break
		}
		p = best.before
	}
	return s.targets
}

// step labels the quiet positions that so many random moves lead to, and returns the mover's best, if any.
func (s *selfPlayer) step(p *movegen.Position, choices int) (best *target) {
	const (
		blunderOdds = 16 // one in so many moves that leave something to take is tried all the same
		tradeBonus  = 40 // a trade makes a new structure, which teaches more than a new square does
	)
	var list movegen.MoveList
	p.Generate(&list)
	most := 0
	for moves := list.Slice(); len(moves) > 0 && choices > 0; moves = moves[1:] {
		i := s.random.IntN(len(moves))
		moves[0], moves[i] = moves[i], moves[0]
		next := p.After(moves[0])
		if reply := winningCapture(&next); reply != movegen.NoMove || next.InCheck() {
			sound := p.Exchange(moves[0]) >= 0 && (moves[0].IsCapture() || next.InCheck())
			if !sound && s.random.IntN(blunderOdds) != 0 || !s.calm(&next, reply) {
				continue
			}
		}
		if next.Occupied().Count() > dataset.MaxPieces || !s.isNew(&next) || !next.HasMoves() {
			continue
		}
		choices--
		score := s.teacher.Centipawns(&next)
		s.targets = append(s.targets, target{before: next, game: s.game, score: score, scored: true})
		if next.Side() != p.Side() {
			score = -score
		}
		if next.Occupied().Count() < p.Occupied().Count() {
			score += tradeBonus
		}
		if best == nil || score > most {
			best, most = &s.targets[len(s.targets)-1], score
		}
	}
	return best
}

// calm plays out the winning captures, of which m is the first, and answers the checks. It reports whether they came to an end.
func (c *collector) calm(p *movegen.Position, m movegen.Move) bool {
	const maxPlies = 10
	for range maxPlies {
		if m == movegen.NoMove {
			if !p.InCheck() {
				return true
			}
			if m = c.randomMove(p); m == movegen.NoMove {
				return false
			}
		}
		p.Make(m)
		m = winningCapture(p)
	}
	return false
}
