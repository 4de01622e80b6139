package page

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/corentings/chess/v2"
	"github.com/corentings/chess/v2/image"
)

// drawPiece returns one piece as an SVG file. The art is Colin M. L. Burnett's
// and comes with corentings/chess, which only draws whole boards: so we draw a
// board with that piece alone, and cut it out.
func drawPiece(colour, kind rune) ([]byte, error) {
	letter := kind
	if colour == 'b' {
		letter = unicode.ToLower(kind)
	}
	var board chess.Board
	if err := board.UnmarshalText([]byte(string(letter) + "7/8/8/8/8/8/8/8")); err != nil {
		return nil, err
	}
	var drawn strings.Builder
	if err := image.SVG(&drawn, &board); err != nil {
		return nil, err
	}
	nested := regexp.MustCompile(`(?s)<svg.*<svg[^>]*>(.*?)</svg>`).FindStringSubmatch(drawn.String())
	if nested == nil {
		return nil, fmt.Errorf("no picture of the piece %c", letter)
	}
	const frame = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45">%s</svg>`
	return fmt.Appendf(nil, frame, withoutStyles(nested[1])), nil
}

// withoutStyles rewrites style attributes as presentation attributes, since
// the content security policy forbids inline styles.
func withoutStyles(svg string) string {
	return regexp.MustCompile(`style="[^"]*"`).ReplaceAllStringFunc(svg, func(style string) string {
		var attributes []string
		seen := map[string]bool{}
		for declaration := range strings.SplitSeq(strings.Trim(style[len("style="):], `"`), ";") {
			name, value, ok := strings.Cut(declaration, ":")
			if name = strings.TrimSpace(name); ok && !seen[name] {
				seen[name] = true
				attributes = append(attributes, fmt.Sprintf("%s=%q", name, strings.TrimSpace(value)))
			}
		}
		return strings.Join(attributes, " ")
	})
}
