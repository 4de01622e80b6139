package board

// Threats returns the opponent's moves that would mate or win material.
func (b *Board) Threats() []*Move {
	if b.missing(threatsPart) {
		b.threats = b.threats[:0]
		moves := b.Moves(b.Bot.Other())
		for i := range moves {
			if m := &moves[i]; m.IsThreat() {
				b.threats = append(b.threats, m)
			}
		}
	}
	return b.threats
}

// IsThreat reports whether m is the opponent's, and would mate or win material.
func (m *Move) IsThreat() bool {
	return !m.Mine() && (!m.IsQuiet() && m.Exchange() > 0 || m.IsCheckmate())
}

// Parries reports whether threat, which is one now, is none after the bot's
// move m. A check that only puts it off parries nothing.
func (m *Move) Parries(threat *Move) bool {
	after := m.After()
	if !after.Pos.InCheck() {
		return !after.threatens(m, threat)
	}
	replies := after.Moves(threat.Colour)
	for i := range replies {
		if replies[i].After().threatens(m, threat) {
			return false
		}
	}
	return true
}

// threatens reports whether threat is still one on b, after the bot's move m.
// If m moved its victim, the same man's attack on the new square counts.
func (b *Board) threatens(m, threat *Move) bool {
	to := threat.To()
	if to == m.From() && m.Exchange() < 0 && b.Attackers(m.To(), threat.Colour).Has(threat.From()) {
		return true
	}
	moves := b.Moves(threat.Colour)
	for i := range moves {
		if t := &moves[i]; t.From() == threat.From() && t.To() == to && t.Promotion() == threat.Promotion() {
			return t.IsThreat()
		}
	}
	return false
}
