package web

import (
	"context"
	"strings"
	"testing"
)

func TestOneServerUsesAFolderAtATime(t *testing.T) {
	options := Options{Data: t.TempDir(), Settings: settings(t, "")}
	serveWhile := func(work func()) error {
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		return Serve(ctx, "127.0.0.1:0", options, func(string) { work(); stop() })
	}
	var second error
	if err := serveWhile(func() { second = serveWhile(func() {}) }); err != nil {
		t.Fatal(err)
	}
	if second == nil || !strings.Contains(second.Error(), "another pupil serve is using "+options.Data) {
		t.Errorf("the second server gave %v", second)
	}
	if err := serveWhile(func() {}); err != nil {
		t.Errorf("after the first has stopped: %v", err)
	}
}
