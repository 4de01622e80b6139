package ending

import "github.com/pupil-chess/pupil/movegen"

// Draw names why the side that is ahead can't win, or seldom does.
type Draw uint8

// The draws. Those up to Fortress are certain unless a tactic is on the board.
const (
	NoDraw Draw = iota
	// CannotMate is a single bishop or knight, or two knights against a lone king.
	CannotMate
	// PawnHeld is a lone king that stops a lone pawn.
	PawnHeld
	// RookPawn is a king in front of pawns on the edge, which nothing can drive out.
	RookPawn
	// WrongBishop is the same with a bishop that does not cover the corner.
	WrongBishop
	// Fortress is a set-up that can't be broken, such as a king in the corner behind its blocked pawn.
	Fortress
	// SmallEdge is at most a minor piece more, with no pawns: rook against bishop, or rook and knight against rook.
	SmallEdge
	// SeventhRank is a queen against a rook's or bishop's pawn that is about to promote, where stalemate saves it.
	SeventhRank
	// Blockade is a king in front of the last pawn, with a piece of its own to help.
	Blockade
	// OppositeBishops is bishops of unlike colours and no other pieces, with at most one passed pawn to stop.
	OppositeBishops
)

// FullShare is the Share of NoDraw.
const FullShare = 64

var shares = [...]int{NoDraw: FullShare, SmallEdge: 6, SeventhRank: 4, Blockade: 12, OppositeBishops: 32}

// Share is how much of its lead the strong side keeps, out of FullShare.
func (d Draw) Share() int { return shares[d] }

// army is what one side has, with its king as the strong side sees it.
type army struct {
	pawns, knights, bishops, rooks, queens movegen.Bitboard
	king                                   movegen.Square
	value                                  int // of its pieces, without the pawns
}

func armyOf(p *movegen.Position, c movegen.Colour, v view) army {
	a := army{
		pawns: p.Pieces(c, movegen.Pawn), knights: p.Pieces(c, movegen.Knight), bishops: p.Pieces(c, movegen.Bishop),
		rooks: p.Pieces(c, movegen.Rook), queens: p.Pieces(c, movegen.Queen), king: v.of(p.King(c)),
	}
	a.value = minor*(a.knights|a.bishops).Count() + rook*a.rooks.Count() + queen*a.queens.Count()
	return a
}

const minor, rook, queen = 3, 5, 9

// Drawn says why a side does not win, whatever its lead looks like. It sees no tactics.
func Drawn(p *movegen.Position, strong movegen.Colour) Draw {
	pawns := p.Pieces(strong, movegen.Pawn)
	if pawns != 0 && (p.Occupied()&^p.ByKind(movegen.Pawn)).Count() > 4 {
		return NoDraw // nearly every position
	}
	// The board is turned so that the pawn that matters is on the queenside.
	front := pawns
	if front == 0 {
		front = p.ByKind(movegen.Pawn)
	}
	v := viewOf(strong, front.First().File() > 3)
	e := matchUp{p, v, armyOf(p, strong, v), armyOf(p, strong.Other(), v)}
	if pawns == 0 {
		return e.withoutPawns()
	}
	if draw := e.onOneFile(); draw != NoDraw {
		return draw
	}
	if e.oppositeBishops() && passers(p, strong) <= 1 {
		return OppositeBishops
	}
	return NoDraw
}

// A matchUp is an ending as the strong side sees it.
type matchUp struct {
	*movegen.Position
	view
	strong, weak army
}

func (e *matchUp) withoutPawns() Draw {
	s, w := &e.strong, &e.weak
	twoKnights := s.value == 2*minor && s.bishops == 0
	switch {
	case s.value <= minor, twoKnights && w.value == 0 && w.pawns == 0:
		return CannotMate
	case s.value == queen && s.queens != 0:
		return e.queen()
	case s.value == 2*minor && s.knights == 0 && w.value == minor && w.knights != 0:
		return NoDraw // two bishops beat a knight
	case twoKnights, s.value-w.value <= minor && s.value <= 2*rook+minor:
		return SmallEdge
	}
	return NoDraw
}

// queen judges a lone queen.
func (e *matchUp) queen() Draw {
	w := &e.weak
	if w.value >= rook+minor {
		return SmallEdge
	}
	if w.value == 0 && w.pawns.Count() == 1 {
		pawn := e.of(w.pawns.First())
		corner := movegen.Distance(w.king, movegen.B1) <= 1 && movegen.Distance(w.king, pawn) == 1
		if (pawn == movegen.A2 || pawn == movegen.C2) && corner && movegen.Distance(e.strong.king, movegen.B3) > 2 {
			return SeventhRank
		}
	}
	// A rook on its third rank, held by a pawn at home, keeps the king out.
	for pawns := w.pawns; w.value == rook && pawns != 0; {
		pawn := pawns.Pop()
		at := e.of(pawn)
		held := movegen.PawnAttacks(e.PieceAt(pawn).Colour(), pawn)&w.rooks != 0
		if held && at.Rank() == 6 && at.File()%7 != 0 && movegen.Distance(w.king, at) == 1 && w.king.Rank() >= 6 && e.strong.king.Rank() < 5 {
			return Fortress
		}
	}
	return NoDraw
}

// onOneFile judges a side whose pawns are all on one file.
func (e *matchUp) onOneFile() Draw {
	s, w := &e.strong, &e.weak
	if s.pawns&^movegen.FileMask(s.pawns.First().File()) != 0 {
		return NoDraw
	}
	var front movegen.Square
	for pawns := s.pawns; pawns != 0; {
		front = max(front, e.of(pawns.Pop()))
	}
	single, onlyBishop := s.pawns.Count() == 1, s.value == minor && s.bishops != 0
	inCorner := movegen.Distance(w.king, movegen.A8) <= 1
	inFront := w.king.File() == front.File() && w.king > front
	// A pawn on the next file could be forced to offer itself, and so change the file.
	stuck := w.pawns&movegen.FileMask(e.of(movegen.B1).File()) == 0 || front == movegen.A7
	switch {
	case e.Occupied().Count() == 3:
		if !PawnWins(e.Position, s.pawns.First()) {
			return PawnHeld
		}
	case front.File() == 0 && s.value == 0 && stuck && (inCorner || inFront):
		return RookPawn
	case front.File() == 0 && onlyBishop && stuck && inCorner && movegen.DarkSquares.Has(e.of(s.bishops.First())):
		return WrongBishop
	case e.cornerHolds(front, single, onlyBishop):
		return Fortress
	case single && w.value >= max(s.value, minor) && s.queens == 0 && inFront:
		return Blockade
	case single && e.oppositeBishops():
		return Blockade
	}
	return NoDraw
}

// cornerHolds knows the fortresses against pawns on one file, with at most a minor piece.
func (e *matchUp) cornerHolds(front movegen.Square, single, onlyBishop bool) bool {
	s, w := &e.strong, &e.weak
	blocked := w.pawns.Has(e.of(front + 8))
	switch {
	case s.value == 0:
		return front == movegen.B6 && blocked && e.reachesCorner()
	case s.value != minor:
		return false
	case !onlyBishop: // the knight must guard the pawn, and whatever the king guards is stalemate
		return front == movegen.A7 && single && w.pawns == 0 && (w.king == movegen.A8 || w.king == movegen.B7)
	case front == movegen.A6 && blocked:
		return movegen.Distance(w.king, movegen.A8) <= 1
	case front == movegen.B6 && blocked:
		// A second pawn would let a bishop that attacks b7 give itself up there.
		safe := single || movegen.DarkSquares.Has(e.of(s.bishops.First()))
		return safe && e.reachesCorner()
	}
	// The bishop is shut in behind its own pawn.
	return front == movegen.B6 && single && s.bishops.Has(e.of(movegen.A7)) && (w.king == movegen.A8 || w.king == movegen.B7)
}

// reachesCorner reports whether the weak king gets behind its pawn on b7 first.
func (e *matchUp) reachesCorner() bool {
	near := movegen.Distance(e.weak.king, movegen.B8)
	return e.weak.king.Rank() >= 6 && near <= 2 && near < movegen.Distance(e.strong.king, movegen.B8)
}

func (e *matchUp) oppositeBishops() bool {
	s, w := &e.strong, &e.weak
	return s.value == minor && w.value == minor && s.bishops != 0 && w.bishops != 0 && ((s.bishops|w.bishops)&movegen.DarkSquares).Count() == 1
}

// passers counts a side's passed pawns, or its extra ones if they are more.
func passers(p *movegen.Position, c movegen.Colour) int {
	ours, theirs := p.Pieces(c, movegen.Pawn), p.Pieces(c.Other(), movegen.Pawn)
	stopped := movegen.PawnSpread(c.Other(), theirs) | theirs
	for range 5 {
		if c == movegen.White {
			stopped |= stopped >> 8
		} else {
			stopped |= stopped << 8
		}
	}
	return max((ours &^ stopped).Count(), ours.Count()-theirs.Count())
}
