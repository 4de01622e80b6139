package page

import (
	"encoding/xml"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPieceIsItsOwnPictureWithoutInlineStyles(t *testing.T) {
	names, err := fs.Glob(Files, "pieces/*.svg")
	if err != nil {
		t.Fatal(err)
	}
	pictures := map[string]bool{}
	for _, name := range names {
		data, _ := fs.ReadFile(Files, name)
		if err := xml.Unmarshal(data, new(struct{})); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if text := string(data); !strings.Contains(text, "<path") || strings.Contains(text, "style=") || strings.Contains(text, "<rect") {
			t.Errorf("%s is not a bare piece:\n%s", name, text)
		}
		pictures[string(data)] = true
	}
	if len(pictures) != 12 {
		t.Errorf("got %d different pictures, want 12", len(pictures))
	}
}

func TestEverythingThePageLoadsIsEmbedded(t *testing.T) {
	reference := regexp.MustCompile(`(?:from '|url\('|<(?:link|script|img)[^>]* (?:src|href)=")([^'"]+)`)
	found := 0
	err := fs.WalkDir(Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(Files, name)
		for _, match := range reference.FindAllStringSubmatch(string(data), -1) {
			found++
			if _, err := fs.Stat(Files, path.Join(path.Dir(name), match[1])); err != nil {
				t.Errorf("%s loads %s: %v", name, match[1], err)
			}
		}
		return err
	})
	if err != nil || found == 0 {
		t.Fatalf("found %d references: %v", found, err)
	}
}
