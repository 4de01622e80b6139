package search

import (
	"slices"

	"github.com/pupil-chess/pupil/movegen"
	"github.com/pupil-chess/pupil/search/internal/network"
	"github.com/pupil-chess/pupil/search/internal/table"
)

// worker is one thread's search.
type worker struct {
	position movegen.Position
	table    *table.Table
	salt     uint64
	history  *history
	job      *job
	main     bool
	stopped  bool

	nodes, nextPoll, published uint64
	rootDepth, selDepth        int
	// guidedPlies is how far down scores may depend on the guide; 0 without one.
	guidedPlies int
	// nullFrom is the first ply at which a null move is allowed.
	nullFrom int

	moves      []rootMove // the one that leads comes first
	hashes     []uint64   // of the game's positions and then the line's
	frames     [lookBack + maxPly + 2]frame
	evaluator  *network.Evaluator
	onEvaluate func(*movegen.Position)
	line       [maxPly]movegen.Move // scratch for the guide
}

// lookBack is how many blank frames lie below the root's, so that no look back needs a test.
const lookBack = 4

// frame is the state of one ply of the line being searched.
type frame struct {
	eval         Score // corrected; noScore in check
	move         movegen.Move
	excluded     movegen.Move // left out, to test whether it is singular
	killer       movegen.Move
	pieceTo      uint               // of move
	count        int                // its place among the node's moves
	continuation *continuationTable // the history of replies to move
	sinceNull    int                // plies since the line's last null move
	cutoffs      int                // by other than the stored move, among this ply's nodes under one grandparent
	reduced      int                // plies taken off the search of move
	doubles      int                // double extensions in the line
	threats      threats            // the opponent's
	asked        bool               // the endgame tables, by a search further up at this ply
	pvLength     int
	pv           [maxPly]movegen.Move
	// A singular search runs at its parent's ply, and needs a picker of its own.
	pickers [2]picker
}

func newWorker(t *table.Table, n *network.Network, main bool) *worker {
	return &worker{table: t, history: new(history), evaluator: network.NewEvaluator(n, maxPly), main: main}
}

func (w *worker) frame(ply int) *frame { return &w.frames[ply+lookBack] }

func (w *worker) begin(j *job, game *movegen.Game, salt uint64, moves []rootMove) {
	w.position, w.job, w.salt, w.stopped = *game.Position(), j, salt, false
	w.nodes, w.nextPoll, w.published, w.selDepth, w.nullFrom, w.guidedPlies = 0, 0, 0, 0, 0, 0
	if w.main && j.Guide != nil {
		w.guidedPlies = j.GuidePlies
	}
	w.moves = slices.Clone(moves)

	past := game.Hashes()
	past = past[max(0, len(past)-1-w.position.HalfmoveClock()):]
	w.hashes = slices.Grow(append(w.hashes[:0], past...), maxPly+1)
	for ply := -lookBack; ply <= 2; ply++ {
		f := w.frame(ply)
		f.eval, f.move, f.killer, f.continuation = noScore, movegen.NoMove, movegen.NoMove, w.history.noContinuation()
		f.pieceTo, f.cutoffs, f.sinceNull = 0, 0, len(past)-1
	}
	w.history.age()
	w.evaluator.Reset(&w.position)
	if !w.position.InCheck() {
		w.frame(0).eval = w.evaluate()
	}
}

func (w *worker) hash() uint64 { return w.position.Hash() ^ w.salt }

// prefetch starts fetching the table's entry for the position after m. That takes
// as long as a third of a node, so it is asked for before m is sure to be played.
func (w *worker) prefetch(m movegen.Move) { w.table.Prefetch(w.position.HashHint(m) ^ w.salt) }

// play makes a move from the node at ply. It is what counts as a node.
func (w *worker) play(m movegen.Move, ply int) movegen.Undo {
	f := w.frame(ply)
	f.move, f.pieceTo = m, pieceTo(&w.position, m)
	f.continuation = &w.history.continuation[0][f.pieceTo%pieceSquares]
	if m.IsCapture() {
		f.continuation = &w.history.continuation[1][f.pieceTo%pieceSquares]
	}
	w.frame(ply + 1).sinceNull = f.sinceNull + 1
	w.evaluator.Push(&w.position, m)
	undo := w.position.Make(m)
	w.hashes = append(w.hashes, w.position.Hash())
	if w.nodes++; w.nodes >= w.nextPoll {
		w.poll()
	}
	return undo
}

func (w *worker) takeBack(m movegen.Move, undo movegen.Undo) {
	w.position.Unmake(m, undo)
	w.evaluator.Pop()
	w.hashes = w.hashes[:len(w.hashes)-1]
}

func (w *worker) pass(ply int) movegen.Undo {
	f := w.frame(ply)
	f.move, f.pieceTo, f.continuation = movegen.NoMove, 0, w.history.noContinuation()
	w.frame(ply + 1).sinceNull = 0
	undo := w.position.Pass()
	w.table.Prefetch(w.hash())
	w.hashes = append(w.hashes, w.position.Hash())
	return undo
}

func (w *worker) unpass(undo movegen.Undo) {
	w.position.Unpass(undo)
	w.hashes = w.hashes[:len(w.hashes)-1]
}

// drawn reports a draw by rule. A position that the line itself repeats counts
// at once, since whoever chose to repeat it can do so again.
func (w *worker) drawn(ply int) bool {
	p := &w.position
	clock := p.HalfmoveClock()
	if clock >= 100 {
		return !p.InCheck() || p.HasMoves()
	}
	now, seen := len(w.hashes)-1, false
	for back := 4; back <= min(clock, w.frame(ply).sinceNull); back += 2 {
		if w.hashes[now-back] == p.Hash() {
			if back < ply || seen {
				return true
			}
			seen = true
		}
	}
	return p.ByKind(movegen.Pawn) == 0 && p.InsufficientMaterial()
}

// canRepeat reports whether the mover can repeat a position of the line by taking back its
// last move, as the opponent just has. That spares searching the move to find the draw.
func (w *worker) canRepeat(ply int) bool {
	if ply < max(4, w.guidedPlies) || min(w.position.HalfmoveClock(), w.frame(ply).sinceNull) < 3 {
		return false
	}
	there, own, back := w.frame(ply-3).move, w.frame(ply-2).move, w.frame(ply-1).move
	if back.From() != there.To() || back.To() != there.From() {
		return false
	}
	reversed := movegen.Move(own.To()) | movegen.Move(own.From())<<6
	return w.position.IsLegal(reversed) && w.position.HashHint(reversed) == w.hashes[len(w.hashes)-4]
}

// extendPV makes the node's line m followed by its child's.
func (w *worker) extendPV(ply int, m movegen.Move) {
	f, child := w.frame(ply), w.frame(ply+1)
	f.pv[0] = m
	f.pvLength = 1 + copy(f.pv[1:], child.pv[:child.pvLength])
}

// toTable counts a mate or an endgame table's win from the node instead of the root.
func toTable(score Score, ply int) int32 {
	switch {
	case score >= tableBound:
		score += Score(ply)
	case score <= -tableBound:
		score -= Score(ply)
	}
	return int32(score)
}

func fromTable(e table.Entry, ply int) Score { return Score(toTable(Score(e.Score()), -ply)) }

// bounds reports whether an entry's score is known to lie on its side of value.
func bounds(e table.Entry, score, value Score) bool {
	if score >= value {
		return e.Bound()&table.Lower != 0
	}
	return e.Bound()&table.Upper != 0
}

func hasPieces(p *movegen.Position, c movegen.Colour) bool {
	return p.ByColour(c)&^p.ByKind(movegen.Pawn)&^p.ByKind(movegen.King) != 0
}
