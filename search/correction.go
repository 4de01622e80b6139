package search

import "github.com/pupil-chess/pupil/movegen"

const (
	correctionBits = 13
	// correctionScale turns the sum of a position's counters into centipawns.
	correctionScale = 400
)

// corrections remembers how far the search has found the evaluation to be off
// in positions with the same pawns, the same pieces of one side, or the same two last moves.
type corrections [4][1 << correctionBits][2]counter

func (w *worker) correctionCounters(ply int) (pawns, white, black, moves *counter) {
	c, p := &w.history.corrections, &w.position
	side, allPawns := p.Side()&1, p.ByKind(movegen.Pawn)
	heavy := p.ByKind(movegen.Rook) | p.ByKind(movegen.Queen)
	whites, blacks := p.ByColour(movegen.White), p.ByColour(movegen.Black)
	return &c[0][correctionKey(allPawns&whites, allPawns&blacks)][side],
		&c[1][correctionKey(whites&^allPawns, whites&heavy)][side],
		&c[2][correctionKey(blacks&^allPawns, blacks&heavy)][side],
		&c[3][correctionKey(movegen.Bitboard(w.frame(ply-1).pieceTo), movegen.Bitboard(w.frame(ply-2).pieceTo))][side]
}

// correctionKey hashes two sets, which is cheaper than keeping more keys up to date in every move.
func correctionKey(a, b movegen.Bitboard) uint64 {
	mixed := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f
	return (mixed ^ mixed>>32) * 0xd6e8feb86659fd93 >> (64 - correctionBits)
}

// correction returns what was learned about positions like this one. Nodes ask
// for it just before they probe the table, so that the cache misses overlap.
func (w *worker) correction(ply int) Score {
	pawns, white, black, moves := w.correctionCounters(ply)
	return (Score(*pawns)*pawnCorrectionPercent + (Score(*white)+Score(*black))*pieceCorrectionPercent + Score(*moves)*moveCorrectionPercent) / (100 * correctionScale)
}

// corrected adds a correction to an evaluation, and fades it as the fifty moves run out.
func corrected(p *movegen.Position, raw, correction Score) Score {
	if raw >= wonEnding || raw <= -wonEnding || raw == drawScore {
		return raw // it is known, and the small steps that lead to the mate would drown
	}
	return faded(raw, p) + correction
}

func (w *worker) learnCorrection(miss Score, depth, ply int) {
	bonus := max(-correctionMost, min(int(miss)*depth*correctionRate, correctionMost))
	pawns, white, black, moves := w.correctionCounters(ply)
	pawns.add(bonus)
	white.add(bonus)
	black.add(bonus)
	moves.add(bonus)
}
