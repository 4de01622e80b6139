package movegen

// Perft counts the move sequences of a given length. The last ply is counted in bulk, not played.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	walker := *p
	return walker.perft(depth)
}

func (p *Position) perft(depth int) uint64 {
	if depth == 1 {
		return uint64(p.CountMoves())
	}
	return p.perftChildren(depth - 1)
}

func (p *Position) perftChildren(depth int) (count uint64) {
	var list MoveList
	p.Generate(&list)
	for _, m := range list.Slice() {
		undo := p.Make(m)
		count += p.perft(depth)
		p.Unmake(m, undo)
	}
	return count
}
