package prose

import "testing"

func TestCapital(t *testing.T) {
	for text, want := range map[string]string{"": "", "wins a pawn": "Wins a pawn", "Nf3": "Nf3", "1. e4": "1. e4", "échec": "Échec"} {
		if got := Capital(text); got != want {
			t.Errorf("Capital(%q) = %q, want %q", text, got, want)
		}
	}
}
