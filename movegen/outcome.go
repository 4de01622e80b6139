package movegen

// Result is a game's score.
type Result uint8

// The results.
const (
	Unfinished Result = iota
	WhiteWins
	BlackWins
	Draw
)

// WinFor returns the result of a game that c has won.
func WinFor(c Colour) Result { return WhiteWins + Result(c) }

// String returns the result as PGN writes it.
func (r Result) String() string { return [4]string{"*", "1-0", "0-1", "1/2-1/2"}[r&3] }

// Termination is the rule that ends a game on the board.
type Termination uint8

// The terminations. Players must claim the last two, so a game may go on past them.
const (
	NotEnded Termination = iota
	Checkmate
	Stalemate
	InsufficientMaterial
	SeventyFiveMoves
	FivefoldRepetition
	FiftyMoves
	ThreefoldRepetition
)

// String returns the termination in plain words.
func (t Termination) String() string {
	return [8]string{
		"not ended", "checkmate", "stalemate", "insufficient material",
		"seventy-five-move rule", "fivefold repetition", "fifty-move rule", "threefold repetition",
	}[t&7]
}

// Outcome says how a game stands. The zero value is a game that goes on.
type Outcome struct {
	Result      Result
	Termination Termination
}

// Over reports whether the game has ended.
func (o Outcome) Over() bool { return o.Result != Unfinished }

// Outcome returns how the game stands, taking a draw that can be claimed as claimed.
func (g *Game) Outcome() Outcome {
	p := &g.position
	switch moves, repetitions := p.HasMoves(), g.Repetitions(); {
	case !moves && p.InCheck():
		return Outcome{WinFor(p.side.Other()), Checkmate}
	case !moves:
		return Outcome{Draw, Stalemate}
	case p.InsufficientMaterial():
		return Outcome{Draw, InsufficientMaterial}
	case p.HalfmoveClock() >= 150:
		return Outcome{Draw, SeventyFiveMoves}
	case repetitions >= 5:
		return Outcome{Draw, FivefoldRepetition}
	case p.HalfmoveClock() >= 100:
		return Outcome{Draw, FiftyMoves}
	case repetitions >= 3:
		return Outcome{Draw, ThreefoldRepetition}
	}
	return Outcome{}
}

// InsufficientMaterial reports whether neither side has the material to mate.
func (p *Position) InsufficientMaterial() bool {
	return p.kinds[Pawn]|p.straights() == 0 && !p.HasMatingMaterial(White) && !p.HasMatingMaterial(Black)
}

// HasMatingMaterial reports whether c has the material to mate, even if only with the
// other side's help. A side without them does not win on time.
func (p *Position) HasMatingMaterial(c Colour) bool {
	own := p.ByColour(c) &^ p.kinds[King]
	switch {
	case own == 0:
		return false
	case own&(p.kinds[Pawn]|p.straights()) != 0:
		return true
	case own&p.kinds[Knight] != 0:
		// A lone knight needs an enemy piece to block the king, and a queen would take it.
		return own.several() || p.ByColour(c.Other())&^p.kinds[King]&^p.kinds[Queen] != 0
	}
	bishops := p.kinds[Bishop]
	return bishops&DarkSquares != 0 && bishops&^DarkSquares != 0 || p.kinds[Pawn]|p.kinds[Knight] != 0
}
