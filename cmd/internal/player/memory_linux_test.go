package player

import (
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/config"
)

func TestAHashTableLargerThanTheMemoryIsRefused(t *testing.T) {
	spec := Spec{Player: config.Player{Mode: "search", HashMB: memoryMB() + 1}}
	if _, err := NewBot(spec, 0); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("got %v", err)
	}
	if err := CheckHash(32); err != nil {
		t.Error(err)
	}
}
