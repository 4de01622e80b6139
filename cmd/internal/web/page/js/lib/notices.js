// Tells the user what happened: on the screen, and through a screen reader.

import { byId, fill, h } from './dom.js';
import { button, iconButton } from './widgets.js';

let fading = 0;

/**
 * Says something to a screen reader alone.
 * @param {string} text
 */
export function announce(text) {
  const log = byId('spoken');
  log.append(h('p', {}, text));
  if (log.children.length > 5) log.firstChild?.remove();
}

/**
 * Shows a message for a while.
 * @param {string} text
 * @param {{error?: boolean, undo?: () => unknown}} [options]
 */
export function toast(text, { error, undo } = {}) {
  const close = () => byId('toast').replaceChildren();
  const undoButton = undo && button('Undo', () => {
    close();
    return attempt(undo);
  });
  fill(byId('toast'), h('div', { class: error ? 'toast error' : 'toast' }, h('span', {}, text), undoButton, iconButton('cross', 'Dismiss', close)));
  clearTimeout(fading);
  fading = setTimeout(close, undo || error ? 12000 : 5000);
}

/**
 * Returns an error's words as a sentence.
 * @param {unknown} error
 */
export function describe(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z]+(?= )/, (word) => word[0].toUpperCase() + word.slice(1));
}

/**
 * Runs a task and shows its failure. A cancelled request is no failure.
 * @param {() => unknown} task
 * @param {HTMLElement} [place] where the failure belongs, if not in a toast
 */
export async function attempt(task, place) {
  try {
    await task();
  } catch (error) {
    if (wasCancelled(error)) return;
    if (place) fill(place, h('p', { class: 'note bad', role: 'alert' }, describe(error)));
    else toast(describe(error), { error: true });
  }
}

/** @param {unknown} error */
export function wasCancelled(error) {
  return error instanceof DOMException && error.name === 'AbortError';
}
