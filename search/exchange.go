package search

import "github.com/pupil-chess/pupil/movegen"

// exchangeAtLeast reports whether a move's static exchange gains at least threshold.
// Unlike movegen's exact Exchange it ignores pins, and stops as soon as the answer is known.
func exchangeAtLeast(p *movegen.Position, m movegen.Move, threshold int) bool {
	if m.IsCastling() || m.IsEnPassant() {
		return threshold <= 0
	}
	from, to := m.From(), m.To()
	// balance is the lead over the threshold of whoever took last, if nothing more is taken.
	balance, standing := p.PieceAt(to).Kind().Value()-threshold, p.PieceAt(from).Kind()
	if promoted := m.Promotion(); promoted != movegen.NoKind {
		balance, standing = balance+promoted.Value()-movegen.Pawn.Value(), promoted
	}
	if balance < 0 {
		return false
	}
	if balance >= standing.Value() {
		return true
	}

	occupied := p.Occupied() &^ from.Bit()
	attackers := p.AttackersTo(to, occupied)
	diagonals := p.ByKind(movegen.Bishop) | p.ByKind(movegen.Queen)
	straights := p.ByKind(movegen.Rook) | p.ByKind(movegen.Queen)
	winner := p.Side()
	for balance < standing.Value() {
		attackers &= occupied
		takers := attackers & p.ByColour(winner.Other())
		if takers == 0 {
			break
		}
		// The other side needs one centipawn more than a tie, hence the 1.
		balance = standing.Value() - balance - 1
		for standing = movegen.Pawn; takers&p.ByKind(standing) == 0; standing++ {
		}
		if standing == movegen.King && attackers&p.ByColour(winner) != 0 {
			break
		}
		winner = winner.Other()
		takers &= p.ByKind(standing)
		occupied ^= takers & -takers
		if standing != movegen.Knight {
			attackers |= movegen.BishopAttacks(to, occupied)&diagonals | movegen.RookAttacks(to, occupied)&straights
		}
	}
	return winner == p.Side()
}
