package facts

import "github.com/pupil-chess/pupil/coach/internal/facts/board"

func motifs() []Predicate {
	pin, skewer := lineMotif((*board.Move).Pins), lineMotif((*board.Move).Skewers)
	line := params{aMove, square("Front"), square("Behind")}
	return []Predicate{{
		Name: "is_fork", Params: params{aMove},
		Sentence: "{M} is a fork", Negative: "{M} is not a fork",
		Doc: "The moved piece attacks two or more pieces, each of them the king or worth taking, and cannot simply be taken. " +
			"Pawns are not targets, and a mate is not a fork.",
		rows: 0.3, cost: 20,
		test: some((*board.Move).Forks), draw: strike((*board.Move).Forks),
	}, {
		Name: "forks", Params: params{aMove, square("Target")},
		Sentence: "{M} forks the piece on {Target}", Negative: "{M} forks no piece on {Target}",
		Doc:  "M `is_fork`, and Target is the square of one of its targets.",
		rows: 0.6, cost: 20,
		ofMove: byMove((*board.Move).Forks), draw: strike((*board.Move).Forks),
	}, {
		Name: "is_pin", Params: params{aMove},
		Sentence: "{M} makes a pin", Negative: "{M} makes no pin",
		Doc:  "The moved piece makes a new pin, in the sense of `pinned_to`, and cannot simply be taken.",
		rows: 2, cost: 30,
		test: some(pin.backs), draw: strike(pin.backs),
	}, {
		Name: "pins", Params: line,
		Sentence: "{M} pins the piece on {Front} to the one on {Behind}", Negative: "{M} does not pin a piece on {Front} to one on {Behind}",
		Doc:  "M `is_pin`, of the piece on Front to the one on Behind.",
		rows: 2, cost: 30,
		ofMove: pin.pairs, draw: (*sketch).through,
	}, {
		Name: "exploits_pin", Params: params{aMove},
		Sentence: "{M} exploits a pin", Negative: "{M} exploits no pin",
		Doc: "M makes use of a pin to the king: it goes where the pinned piece would otherwise take it, " +
			"attacks a pinned piece so that the piece is lost, gives a check that the pinned piece cannot block, " +
			"or saves a hanging piece by pinning its attacker. M itself loses no material.",
		rows: 0.3, cost: 40,
		test: some((*board.Move).ExploitedPins),
		draw: func(d *sketch) {
			for pinned := d.move.ExploitedPins(); pinned != 0; {
				d.pin(d.move.After(), pinned.Pop())
			}
		},
	}, {
		Name: "is_skewer", Params: params{aMove},
		Sentence: "{M} is a skewer", Negative: "{M} is not a skewer",
		Doc: "The moved piece attacks the king or a piece that must move, and then wins a piece behind it that is worth no more. " +
			"It cannot simply be taken.",
		rows: 0.1, cost: 30,
		test: some(skewer.backs), movers: sidesThat((*board.Board).MaySkewer), draw: strike(skewer.backs),
	}, {
		Name: "skewers", Params: line,
		Sentence: "{M} skewers the piece on {Front} to the one on {Behind}", Negative: "{M} does not skewer a piece on {Front} to one on {Behind}",
		Doc:  "M `is_skewer`, of the piece on Front to the one on Behind.",
		rows: 0.1, cost: 30,
		ofMove: skewer.pairs, movers: sidesThat((*board.Board).MaySkewer), draw: (*sketch).through,
	}, {
		Name: "is_discovered_attack", Params: params{aMove},
		Sentence: "{M} is a discovered attack", Negative: "{M} is not a discovered attack",
		Doc:  "M opens a friendly piece's line to the king, or to a piece that is worth taking and cannot win its attacker first. If M gives check, a loose pawn or an equal piece is target enough.",
		rows: 1, cost: 30,
		movers: sidesThat((*board.Board).MayDiscover),
		test:   (*board.Move).IsDiscoveredAttack,
		draw: func(d *sketch) {
			for sliders := d.move.Unmasks(); sliders != 0; {
				s := sliders.Pop()
				d.fan(s, d.move.Discovers(s))
			}
		},
	}, {
		Name: "is_discovered_check", Params: params{aMove},
		Sentence: "{M} is a discovered check", Negative: "{M} is not a discovered check",
		Doc:  "After M, a piece that did not move gives check.",
		rows: 0.1, cost: 15,
		test: (*board.Move).IsDiscoveredCheck, draw: (*sketch).check,
	}, {
		Name: "is_double_check", Params: params{aMove},
		Sentence: "{M} is a double check", Negative: "{M} is not a double check",
		Doc:  "After M, two pieces give check.",
		rows: 0.02, cost: 15,
		test: func(m *board.Move) bool { return m.Checkers().Count() > 1 }, draw: (*sketch).check,
	}, {
		Name: "is_xray", Params: params{aMove},
		Sentence: "{M} is backed up through an enemy piece", Negative: "{M} is not backed up through an enemy piece",
		Doc:  "M takes without loss on a square that a friendly piece covers through the enemy piece that would take back.",
		rows: 0.05, cost: 12,
		test: (*board.Move).IsXray, draw: (*sketch).takers,
	}, {
		Name: "wins_hanging_piece", Params: params{aMove},
		Sentence: "{M} wins a hanging piece", Negative: "{M} wins no hanging piece",
		Doc:  "M takes a knight, bishop, rook or queen that nothing defends. Taking back after a capture of as much wins nothing.",
		rows: 0.2, cost: 8,
		test: (*board.Move).WinsHangingPiece,
	}, {
		Name: "traps", Params: params{aMove, aSquare},
		Sentence: "{M} traps the piece on {S}", Negative: "{M} traps no piece on {S}",
		Doc:  "The enemy piece on S is `trapped` after M, and was not before. M itself loses no material.",
		rows: 0.1, cost: 120,
		ofMove: byMove((*board.Move).Traps),
		draw:   func(d *sketch) { d.attackers(d.move.After(), d.square(0)) },
	}, {
		Name: "removes_defender", Params: params{aMove, aSquare},
		Sentence: "{M} removes the defender of {S}", Negative: "{M} removes no defender of {S}",
		Doc:  "M takes a piece that the one on S depended on, so that another of the mover's pieces can now win it.",
		rows: 0.3, cost: 15,
		ofMove: byMove((*board.Move).Undermines),
		draw:   func(d *sketch) { d.attackers(d.move.After(), d.square(0)) },
	}, {
		Name: "abandons", Params: params{aMove, aSquare},
		Sentence: "{M} abandons the piece on {S}", Negative: "{M} abandons no piece on {S}",
		Doc:  "M takes a defender away from the mover's own piece or pawn on S, which is `hanging` after M and was not before.",
		rows: 3, cost: 60,
		ofMove: byMove((*board.Move).Abandons),
		draw:   func(d *sketch) { d.attackers(d.move.After(), d.square(0)) },
	}, {
		Name: "deflects", Params: params{aMove, aSquare},
		Sentence: "{M} deflects the piece on {S}", Negative: "{M} deflects no piece on {S}",
		Doc:  "By taking M's piece or answering its check, the piece on S stops guarding a square where the mover then mates or wins material. No other such answer holds.",
		rows: 0.1, cost: 800,
		ofMove: byMove((*board.Move).Deflects),
		draw:   (*sketch).lure,
	}, {
		Name: "attracts", Params: params{aMove, aSquare},
		Sentence: "{M} lures the piece on {S} into an attack", Negative: "{M} lures no piece on {S} into an attack",
		Doc:  "By taking M's piece, the piece on S comes to where an attack on it mates or wins material. No other capture there holds.",
		rows: 0.05, cost: 800,
		ofMove: byMove((*board.Move).Attracts),
		draw:   (*sketch).lure,
	}, {
		Name: "is_back_rank_mate", Params: params{aMove},
		Sentence: "{M} is a back-rank mate", Negative: "{M} is not a back-rank mate",
		Doc:  "M mates along the king's first rank, and its own pieces and pawns shut it in: they fill the squares in front of it, at least two of those squares are not attacked, and no helper attacks any of them.",
		rows: 0.01, cost: 15,
		test: (*board.Move).IsBackRankMate, draw: (*sketch).check,
	}}
}
