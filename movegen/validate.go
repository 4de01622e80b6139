package movegen

import "fmt"

// validate says why no game could reach this board with this side to move. It
// does no retrograde analysis, but what passes is safe to generate moves in.
func (p *Position) validate() error {
	for c := White; c <= Black; c++ {
		if err := p.validateMaterial(c); err != nil {
			return err
		}
	}
	if stray := p.kinds[Pawn] & lastRanks; stray != 0 {
		return fmt.Errorf("a pawn can't stand on %s", stray.First())
	}
	us, them := p.side, p.side.Other()
	king := p.King(us)
	if KingAttacks(king).Has(p.King(them)) {
		return fmt.Errorf("the kings on %s and %s touch", king, p.King(them))
	}
	if p.attacked(p.King(them), us, p.Occupied()) {
		return fmt.Errorf("%s is in check, but %s is to move", them, us)
	}
	checkers := p.AttackersTo(king, p.Occupied()) & p.ByColour(them)
	if checkers.Count() > 2 {
		return fmt.Errorf("%s is checked by %d men, and one move gives at most 2 checks", us, checkers.Count())
	}
	if checkers.several() && checkers&(p.diagonals()|p.straights()) == 0 {
		return fmt.Errorf("no move gives check from both %s and %s", checkers.First(), checkers.last())
	}
	return nil
}

func (p *Position) validateMaterial(c Colour) error {
	count := func(k Kind) int { return p.Pieces(c, k).Count() }
	switch kings := count(King); {
	case kings == 0:
		return fmt.Errorf("%s has no king", c)
	case kings > 1:
		return fmt.Errorf("%s has %d kings", c, kings)
	case count(Pawn) > 8:
		return fmt.Errorf("%s has %d pawns", c, count(Pawn))
	}
	promoted := max(0, count(Queen)-1) + max(0, count(Rook)-2) + max(0, count(Bishop)-2) + max(0, count(Knight)-2)
	if promoted+count(Pawn) > 8 {
		return fmt.Errorf("%s has too many men: %d pawns and %d promoted pieces", c, count(Pawn), promoted)
	}
	return nil
}
