// Package movegen holds the rules of chess and Chess960: bitboards, legal
// moves, FEN, EPD, SAN, hashing, exchanges and the ways a game ends.
//
// A [Position] is a plain value. Copy it to keep it, or walk a tree in place
// with [Position.Make] and [Position.Unmake]; neither they nor
// [Position.Generate] allocate. A [Game] adds the moves that led to a position,
// which repetitions need.
package movegen
