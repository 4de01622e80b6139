package movegen

// A slider's attacks are looked up one line at a time ("kindergarten" bitboards): a
// multiplication gathers the line's six inner squares into an index. The tables take
// 10 KiB, and so stay in the cache beside the network, which magic bitboards do not.
var (
	// The lines through each square, without it.
	lines [64]struct{ rising, falling, rank, _ Bitboard }
	// acrossTable goes by the slider's file, and holds the files that it reaches on every rank.
	acrossTable [8][64]Bitboard
	// upTable goes by the slider's rank, and holds its attacks on the a-file.
	upTable [8][64]Bitboard
)

// Multiplied by these, a line's blockers land in the top six bits.
const (
	gatherAcross          = fileA << 1
	gatherUp     Bitboard = 0x0080402010080400
)

// BishopAttacks returns the diagonals from s, each up to and including its first occupied square.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	l, across := &lines[s&63], &acrossTable[s&7]
	return across[occupied&l.rising*gatherAcross>>58]&l.rising | across[occupied&l.falling*gatherAcross>>58]&l.falling
}

// RookAttacks returns the file and rank from s, each way up to and including the first occupied square.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	return acrossTable[s&7][occupied>>(s&56|1)&63]&lines[s&63].rank |
		upTable[s>>3&7][occupied>>(s&7)&fileA*gatherUp>>58]<<(s&7)
}

func fillSliders() {
	for s := A1; s <= H8; s++ {
		lines[s].rising, lines[s].falling, lines[s].rank = slide(s, 1, 1, 0), slide(s, -1, 1, 0), slide(s, 1, 0, 0)
	}
	for i := range Square(8) {
		for inner := range Bitboard(64) {
			acrossTable[i][inner] = slide(i, 1, 0, inner<<1) * fileA
			var file Bitboard
			for rank := range 6 {
				file |= inner >> rank & 1 << (8*rank + 8)
			}
			upTable[i][file*gatherUp>>58] = slide(8*i, 0, 1, file)
		}
	}
}

// slide walks both ways along a line from s, as far as the first occupied squares.
func slide(s Square, files, ranks int, occupied Bitboard) (attacks Bitboard) {
	for _, way := range [2]int{1, -1} {
		for f, r := s.File()+way*files, s.Rank()+way*ranks; uint(f|r) < 8; f, r = f+way*files, r+way*ranks {
			reached := Square(r<<3 | f).Bit()
			if attacks |= reached; occupied&reached != 0 {
				break
			}
		}
	}
	return attacks
}
