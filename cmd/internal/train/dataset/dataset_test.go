package dataset

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pupil-chess/pupil/movegen"
)

const sampleV1 = "../../../../testdata/positions-v1.labels"

func TestTheStoredSampleOfFormatOneOpensAndIsWrittenAlike(t *testing.T) {
	header, samples, err := Read(sampleV1, nil)
	if err != nil || len(samples) != 2 {
		t.Fatalf("got %d samples, %v", len(samples), err)
	}
	afterE4, _ := movegen.ParseFEN("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b")
	want := NewSample(&afterE4, samples[0].Game)
	if want.Score = samples[0].Score; samples[0] != want || want.Score >= 0 || header.Labeller != "Stockfish 15.1" {
		t.Errorf("got %+v by %+v", samples[0], header)
	}
	path := filepath.Join(t.TempDir(), "copy"+Extension)
	if err := Write(path, header, samples); err != nil {
		t.Fatal(err)
	}
	stored, _ := os.ReadFile(sampleV1)
	if written, _ := os.ReadFile(path); !bytes.Equal(written, stored) {
		t.Error("it is written differently")
	}
}

func TestADamagedFileIsNamedWithTheCause(t *testing.T) {
	good, err := os.ReadFile(sampleV1)
	if err != nil {
		t.Fatal(err)
	}
	for cause, data := range map[string][]byte{
		"not a file of labelled positions": []byte("1. e4 e5\n"),
		"newer Pupil":                      bytes.Replace(good, []byte(`"format":1`), []byte(`"format":2`), 1),
		"position 2 of 2 is cut short":     good[:len(good)-1],
		"position 2 is damaged":            append(bytes.Clone(good[:len(good)-sampleSize]), bytes.Repeat([]byte{0xff}, sampleSize)...),
	} {
		path := filepath.Join(t.TempDir(), "bad"+Extension)
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, _, err := Load([]string{filepath.Dir(path)}); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
