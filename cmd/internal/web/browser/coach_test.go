package browser

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestPremisesUnfoldToFactsAndOtherMovesAreAskedAbout(t *testing.T) {
	p := afterNa6(t)
	p.click(".claim", "Na6 heads for the rim")
	p.click(".grounds .claim", "Na6 puts a knight on a6")
	p.click(".claim.fact[title^=to_square]", "a6")
	p.see(".square.lit[data-square=a6]", "")
	p.seePiece("b8", "black knight")

	p.click(".claim", "Na6 heads for the rim")
	p.see(".arrow.chosen[data-move=b8a6]", "")
	p.see(".arrow.rejected[data-move=h7h5]", "")
	p.click(".variant .step", "Na6")
	p.seePiece("a6", "black knight")
	p.press("Next move")
	p.see(".step[aria-current=true]", "2.")
	p.press("Leave the line")

	p.drag("h7", "h5")
	p.see(".panel h2", "Why not h5?")
	p.see(".answer", "weakens the king")
	p.press("Back to the game")
	p.seeMoves("e4 Na6")
}

func TestAShownMoveBecomesARuleAndTheBotPlaysIt(t *testing.T) {
	p := afterNa6(t)
	p.press("Teach a better move")
	p.drag("e7", "e5")
	p.see(".reasons :checked", "")
	p.see(".preview .good", "e5")
	p.press("Save and replay the move")
	p.seeMoves("e4 e5")
	p.see(".panel", "It now plays e5 instead of Na6.")
	if text := p.policy("novice"); !strings.Contains(text, "// A beginner's habits.") || strings.Count(text, "suggest(M)") != 4 {
		t.Errorf("want the old file with one more rule about M, got:\n%s", text)
	}

	p.click("a.tag", "novice")
	p.click(".tabs a", "Lessons")
	p.see(".tile", "You wanted e5holds")
	p.click(".tabs a", "History")
	p.press("Undo this change")
	p.see(".empty", "No changes yet")
	if text := p.policy("novice"); text != novice {
		t.Errorf("undo left:\n%s", text)
	}
}

func TestABadMoveIsNotPlayedAgainAndThePreviewWarnsOfAnUndoneLesson(t *testing.T) {
	p := afterNa6(t)
	p.press("Approve")
	p.see(".toast", "kept as a lesson")
	p.press("Write a rule")
	p.set("[name=rules]", "No_knights :: moves(M, knight) implies -suggest(M);")
	p.see(".preview", "This undoes 1 earlier lesson")
	p.press("Cancel")

	p.press("Bad move")
	p.see(".preview .good", "")
	p.press("Save and replay the move")
	p.see(".panel .good", "instead of Na6")
}

func TestASearchHabitGoesIntoACopyOfABuiltInPolicy(t *testing.T) {
	p := open(t, "play")
	p.press("Start the game")
	p.typeMove("e4")
	p.press("Teach a search habit")
	p.see(".draft blockquote", "")
	p.press("Save only")
	p.see(".toast", "my-master, your own copy of master")
	p.see(".far .tag", "my-master")
	if text := p.policy("my-master"); !strings.Contains(text, "look deeper") {
		t.Errorf("no such habit in:\n%s", text)
	}
}

func TestAWrittenRuleIsCompletedCheckedAndPlacedAboveAnother(t *testing.T) {
	p := afterNa6(t)
	p.press("Write a rule")
	p.keys("[name=rules]", "Mine :: is_castl")
	p.see(".completions [aria-selected=true]", "is_castling(M)")
	p.keys("[name=rules]", kb.Tab)
	p.until("the completed word", "document.querySelector('[name=rules]').value === 'Mine :: is_castling(M)'")

	p.set("[name=rules]", "Mine :: is_castling(M) implise suggest(M);")
	p.see(".problems .bad", "Line 1")
	p.see(".fault", "implise")
	p.seeNo("button", "Save")

	const rule = `Mine "<i>castle</i>" :: is_castling(M) implies suggest(M);`
	p.set("[name=rules]", rule)
	p.set("[name=above]", "Shy")
	p.set("[name=when]", "next_game")
	p.press("Save")
	p.see(".toast", "from the next game on")
	_, below, _ := strings.Cut(p.policy("novice"), rule)
	if !strings.HasPrefix(strings.TrimSpace(below), "Shy") {
		t.Errorf("the rule is not just above Shy:\n%s", p.policy("novice"))
	}
	p.click("a.tag", "novice")
	p.see(".rules summary", "<i>castle</i>")
}

func TestARuleIsDeletedFromItsExplanationAndComesBackOnUndo(t *testing.T) {
	p := afterNa6(t)
	p.click(".claim", "heads for the rim")
	p.press("Delete Rim…")
	p.set("[name=objection]", "superfluous")
	p.press("Delete only")
	p.see(".toast", "Saved in novice")
	if text := p.policy("novice"); strings.Contains(text, "heads for the rim") || !strings.Contains(text, "Rim_move") {
		t.Errorf("want Rim alone deleted, got:\n%s", text)
	}
	p.press("Undo")
	p.see(".toast", "undone")
	if text := p.policy("novice"); text != novice {
		t.Errorf("undo left:\n%s", text)
	}
}

func TestSavingTheFileKeepsAChangeMadeMeanwhileInAnEditor(t *testing.T) {
	p := open(t, "rules/novice/text")
	p.set("[name=rules]", novice+"// From the page.\n")
	outside := novice + "// From an editor.\n"
	p.writePolicy(outside)
	p.press("Save")
	p.see(".newer", "From an editor.")
	if text := p.policy("novice"); text != outside {
		t.Errorf("the editor's change was overwritten:\n%s", text)
	}
	p.press("Replace it with my text")
	p.see(".toast", "Saved in novice")
	if text := p.policy("novice"); !strings.Contains(text, "From the page.") {
		t.Errorf("the page's text was not saved:\n%s", text)
	}
}
