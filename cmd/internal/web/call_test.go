package web

import (
	"fmt"
	"syscall"
	"testing"
)

func TestAFullDiskIsNotTheInputsFault(t *testing.T) {
	if p := problemOf(fmt.Errorf("mine.rules: %w", syscall.ENOSPC)); p.kind != failed {
		t.Errorf("got %+v", p)
	}
}
