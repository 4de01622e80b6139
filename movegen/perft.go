package movegen

// Perft counts the move sequences of a given length. The last ply is generated but not played.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	walker := *p
	return walker.perft(make([]MoveList, depth))
}

func (p *Position) perft(lists []MoveList) uint64 {
	list := &lists[0]
	p.Generate(list)
	if len(lists) == 1 {
		return uint64(list.n)
	}
	var count uint64
	for _, m := range list.Slice() {
		undo := p.Make(m)
		count += p.perft(lists[1:])
		p.Unmake(m, undo)
	}
	return count
}
