package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is long because only a failing test uses it up.
const patience = 45 * time.Second

// tab does what a user does. Every step waits until it can be done.
type tab struct {
	t         *testing.T
	ctx       context.Context
	url, data string
	stop      func()
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func evaluate[T any](p *tab, script string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", script, err)
	}
	return value
}

// until waits for a script to give a true value.
func (p *tab) until(what, script string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); !evaluate[bool](p, "Boolean("+script+")"); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s. The page says:\n%s", what, evaluate[string](p, "document.body.innerText"))
		}
	}
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

// find returns a script for the first visible, enabled element that holds a
// text or has it in its label. An open dialog hides the rest.
func find(selector, text string) string {
	return fmt.Sprintf(`[...(document.querySelector('dialog[open]') ?? document).querySelectorAll(%s)]
		.find((e) => e.checkVisibility() && !e.disabled && !e.ariaBusy && (e.textContent + (e.ariaLabel ?? '')).includes(%s))`,
		quote(selector), quote(text))
}

func (p *tab) visit(view string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + "/#/" + view))
}

func (p *tab) see(selector, text string) {
	p.t.Helper()
	p.until(selector+" with "+quote(text), find(selector, text))
}

func (p *tab) seeNo(selector, text string) {
	p.t.Helper()
	p.until("the end of "+selector+" with "+quote(text), "!"+find(selector, text))
}

// act finds an element and runs statements on it, as e, in one step: nothing can be redrawn in between.
func (p *tab) act(selector, text, statements string) {
	p.t.Helper()
	p.until(selector+" with "+quote(text), fmt.Sprintf("((e) => { if (e) { %s } return e; })(%s)", statements, find(selector, text)))
}

func (p *tab) click(selector, text string) {
	p.t.Helper()
	p.act(selector, text, "e.click();")
}

func (p *tab) press(label string) {
	p.t.Helper()
	p.click("button", label)
}

// set gives a field a value, as pasting or choosing it would.
func (p *tab) set(selector, value string) {
	p.t.Helper()
	p.act(selector, "", "e.value = "+quote(value)+"; for (const type of ['input', 'change']) e.dispatchEvent(new Event(type, {bubbles: true}));")
}

func (p *tab) keys(selector, keys string) {
	p.t.Helper()
	p.act(selector, "", "e.focus();")
	p.do(chromedp.KeyEvent(keys))
}

func (p *tab) typeMove(move string) {
	p.t.Helper()
	p.see(".game .board.movable", "")
	p.keys("[name=move]", move+kb.Enter)
}

func (p *tab) centre(square string) (x, y float64) {
	p.t.Helper()
	p.see(".board.movable", "")
	point := evaluate[[2]float64](p, `(() => {
		const cell = document.querySelector('[data-square=`+square+`]');
		cell.closest('.board').scrollIntoView({block: 'nearest'});
		const box = cell.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`)
	return point[0], point[1]
}

func (p *tab) drag(from, to string) {
	p.t.Helper()
	x, y := p.centre(from)
	toX, toY := p.centre(to)
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 2))
}

func (p *tab) clickSquare(square string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.centre(square)))
}

func (p *tab) seePiece(square, piece string) {
	p.t.Helper()
	p.see("[data-square="+square+"]", piece)
}

// seeMoves waits for the move list to be exactly these moves.
func (p *tab) seeMoves(moves string) {
	p.t.Helper()
	p.until("the moves "+moves, "[...document.querySelectorAll('.move span')].map((e) => e.textContent).join(' ') === "+quote(moves))
}
