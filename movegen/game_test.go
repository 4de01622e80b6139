package movegen

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestEveryWayAGameEnds(t *testing.T) {
	const shuffle = "Nf3 Nf6 Ng1 Ng8 "
	for _, c := range []struct {
		name, fen, moves string
		want             Outcome
	}{
		{"fool's mate", StartFEN, "1. f3 e5 2. g4 Qh4# 0-1", Outcome{BlackWins, Checkmate}},
		{"stalemate", "8/5P1k/5K2/8/8/8/8/8 w", "f8=Q", Outcome{Draw, Stalemate}},
		{"a knight can't mate", "4k3/8/8/8/8/8/8/4KN2 w", "", Outcome{Draw, InsufficientMaterial}},
		{"bishops of one colour", "2b1k3/8/8/8/8/8/8/4KB2 w", "", Outcome{Draw, InsufficientMaterial}},
		{"bishops of two colours", "3bk3/8/8/8/8/8/8/4KB2 w", "", Outcome{}},
		{"knight against knight", "3nk3/8/8/8/8/8/8/4KN2 w", "", Outcome{}},
		{"fifty moves", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", Outcome{Draw, FiftyMoves}},
		{"mate beats fifty moves", "7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", Outcome{WhiteWins, Checkmate}},
		{"seventy-five moves", "7k/8/6K1/8/8/8/8/R7 w - - 149 99", "Ra2", Outcome{Draw, SeventyFiveMoves}},
		{"twice is not enough", StartFEN, shuffle, Outcome{}},
		{"threefold counts the start", StartFEN, strings.Repeat(shuffle, 2), Outcome{Draw, ThreefoldRepetition}},
		{"fivefold", StartFEN, strings.Repeat(shuffle, 4), Outcome{Draw, FivefoldRepetition}},
		{"a lost right is a new position", "4k3/8/8/8/8/8/8/4K2R w K", "Rg1 Kd8 Rh1 Ke8 Rg1 Kd8 Rh1 Ke8", Outcome{}},
		{"an unusable en passant is none", "4r1k1/3p4/8/4P3/8/8/8/4K2N b", "d5 Ng3 Kh8 Nh1 Kg8 Ng3 Kh8 Nh1 Kg8", Outcome{Draw, ThreefoldRepetition}},
		{"a usable one differs", "6k1/3p4/8/4P3/8/8/8/4K2N b", "d5 Ng3 Kh8 Nh1 Kg8 Ng3 Kh8 Nh1 Kg8", Outcome{}},
	} {
		if got := played(t, c.fen, c.moves).Outcome(); got != c.want {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAKnightWinsOnTimeOnlyAgainstABlocker(t *testing.T) {
	for fen, want := range map[string]bool{"4k3/7p/8/8/8/8/8/4KN2 w": true, "3qk3/8/8/8/8/8/8/4KN2 w": false, "3rk3/8/8/8/8/8/8/4KB2 w": false} {
		if got := position(t, fen).HasMatingMaterial(White); got != want {
			t.Errorf("%s: got %v", fen, got)
		}
	}
}

func TestABadMoveLeavesTheGameAsItWas(t *testing.T) {
	game := played(t, StartFEN, "1.e4")
	err := game.PlayText("1...e5 2.Nf3, Ke6")
	if !errors.Is(err, ErrIllegalMove) || !strings.Contains(err.Error(), "move 2") || len(game.Moves()) != 1 {
		t.Errorf("got %v, with %d moves", err, len(game.Moves()))
	}
}

func TestACloneIsUndoneAlone(t *testing.T) {
	game := played(t, StartFEN, "e4 d5 exd5")
	clone := game.Clone()
	for clone.Undo() {
	}
	if *clone.Position() != Start() || len(clone.Hashes()) != 1 || len(game.Moves()) != 3 {
		t.Errorf("the clone is at %s, and the game has %d moves", clone.Position().FEN(), len(game.Moves()))
	}
}

func ExampleGame() {
	game := NewGame(Start())
	if err := game.PlayText("1. f3 e5 2. g4 Qh4"); err != nil {
		fmt.Println(err)
	}
	outcome := game.Outcome()
	fmt.Println(outcome.Result, outcome.Termination)
	// Output: 0-1 checkmate
}
