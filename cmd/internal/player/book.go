package player

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"sort"

	"github.com/corentings/chess/v2"

	"github.com/pupil-chess/pupil/coach"
	"github.com/pupil-chess/pupil/movegen"
)

const (
	bookEntrySize = 16 // key, move, weight and four unused bytes, big-endian
	maxBookSize   = 1 << 30
)

// Book is a Polyglot opening book. It is safe for concurrent use, and a nil
// *Book has no moves.
type Book struct {
	// The file's bytes are searched as they are: the library's own loader would
	// copy and sort them, and take any text file of the right length for a book.
	data []byte
}

// OpenBook reads a book of at most 1 GiB.
func OpenBook(path string) (*Book, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("book: %w", err)
	}
	if !info.Mode().IsRegular() || info.Size() > maxBookSize {
		return nil, fmt.Errorf("book %s: want a file of at most 1 GiB", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("book: %w", err)
	}
	book := &Book{data}
	sorted := len(data) > 0 && len(data)%bookEntrySize == 0
	for i := 1; sorted && i < book.len(); i++ {
		sorted = book.key(i-1) <= book.key(i)
	}
	if !sorted {
		return nil, fmt.Errorf("book %s: not a Polyglot book (a .bin file of sorted 16-byte entries)", path)
	}
	return book, nil
}

func (b *Book) len() int         { return len(b.data) / bookEntrySize }
func (b *Book) key(i int) uint64 { return binary.BigEndian.Uint64(b.data[i*bookEntrySize:]) }

// Moves returns the book's legal moves in a position, heaviest first.
func (b *Book) Moves(pos *movegen.Position) (moves []coach.BookMove) {
	if b == nil {
		return nil
	}
	standard := *pos
	standard.SetChess960(false)
	hash, err := chess.NewZobristHasher().HashPosition(standard.FEN())
	if err != nil {
		return nil // Chess960 rights, which the format lacks
	}
	key, legal := chess.ZobristHashToUint64(hash), pos.LegalMoves()
	for i := sort.Search(b.len(), func(i int) bool { return b.key(i) >= key }); i < b.len() && b.key(i) == key; i++ {
		entry := b.data[i*bookEntrySize:]
		code, weight := binary.BigEndian.Uint16(entry[8:]), int(binary.BigEndian.Uint16(entry[10:]))
		at := slices.IndexFunc(legal, func(m movegen.Move) bool { return bookCode(pos, m) == code })
		if at >= 0 && weight > 0 { // a weight of zero means "never play this"
			moves = append(moves, coach.BookMove{Move: legal[at], Weight: weight})
		}
	}
	slices.SortStableFunc(moves, func(a, b coach.BookMove) int { return cmp.Compare(b.Weight, a.Weight) })
	return moves
}

// bookCode is a move as Polyglot stores it. Castling is the king taking its rook.
func bookCode(pos *movegen.Position, m movegen.Move) uint16 {
	to := m.To()
	if m.IsCastling() {
		to, _ = pos.CastlingRook(m)
	}
	code := uint16(m.From())<<6 | uint16(to)
	if m.Promotion() != movegen.NoKind {
		code |= uint16(m.Promotion()-movegen.Pawn) << 12
	}
	return code
}

// draw picks a book move by weight, or NoMove if there is none.
func draw(moves []coach.BookMove, rand *rand.Rand) movegen.Move {
	chosen, total := movegen.NoMove, 0
	for _, m := range moves {
		if total += m.Weight; rand.IntN(total) < m.Weight {
			chosen = m.Move
		}
	}
	return chosen
}
