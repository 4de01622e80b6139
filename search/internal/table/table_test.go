package table

import (
	"testing"

	"github.com/pupil-chess/pupil/movegen"
)

func TestAnEntryComesBackAsStored(t *testing.T) {
	table := New(1)
	table.NextSearch()
	table.Store(42, Pack(777, -31990, -5, 0, Upper, true))
	e := table.Probe(42)
	if e.Move() != 777 || e.Score() != -31990 || e.Eval() != -5 || e.Depth() != 0 || e.Bound() != Upper || !e.PV() {
		t.Errorf("got %x", e)
	}
	if table.Probe(43) != 0 {
		t.Error("another hash hits")
	}
	if table.Clear(); table.Probe(42) != 0 {
		t.Error("the entry outlives Clear")
	}
}

func TestDeepEntriesOutliveShallowOnesUntilTheyAge(t *testing.T) {
	table := New(1)
	table.Store(1, Pack(777, 10, 0, 20, Lower, false))
	table.Store(1, Pack(movegen.NoMove, 99, 0, 0, Upper, false))
	fill := func() {
		for hash := uint64(2); hash < 9; hash++ { // small hashes share the first bucket
			table.Store(hash, Pack(1, 0, 0, 3, Lower, false))
		}
	}
	if fill(); table.Probe(1).Depth() != 20 || table.Probe(1).Move() != 777 {
		t.Errorf("got %x", table.Probe(1))
	}
	for range 6 {
		table.NextSearch()
	}
	if fill(); table.Probe(1) != 0 {
		t.Error("the old entry is never replaced")
	}
}
