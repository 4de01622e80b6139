// Package search finds the best moves of a position by alpha-beta. It knows no
// rules of coaching: a caller steers it with root moves, bonuses and a [Guide].
//
// With one thread and only a depth or node limit, a [Searcher] that was given
// the same calls since [Searcher.Clear] returns the same results.
package search
