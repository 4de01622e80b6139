// Moves through a game or a variant, by button or by key.

import { h } from '../lib/dom.js';
import { announce } from '../lib/notices.js';
import { iconButton } from '../lib/widgets.js';

/** @import {Session} from './session.js' */

/**
 * Steps through the variant on the board, or else through the game.
 * @param {Session} session
 * @param {number} by
 */
function step(session, by) {
  const { line, cursor, end } = session;
  if (line) {
    const index = Math.min(line.index + by, line.steps.length - 1);
    session.set({ line: index < 0 ? undefined : { ...line, index } });
    announce(line.steps[index]?.spoken ?? 'Left the line.');
    return;
  }
  const ply = Math.max(0, Math.min(cursor + by, end));
  if (ply === cursor) return;
  session.go(ply);
  announce(session.game.moves[ply - 1]?.spoken ?? 'The first position.');
}

/** @param {Session} session */
function flip(session) {
  session.set({ viewer: session.viewer === 'white' ? 'black' : 'white' });
}

/**
 * Leaves the innermost thing that the user has entered.
 * @param {Session} session
 */
export function stepOut(session) {
  if (session.line) session.set({ line: undefined });
  else if (session.activity) session.begin(undefined);
  else if (session.game.kind !== 'study') session.go(session.end);
}

/** @param {Session} session */
export function stepButtons(session) {
  return [iconButton('previous', 'Previous move', () => step(session, -1)), iconButton('next', 'Next move', () => step(session, 1))];
}

/** @param {Session} session */
export function navigationButtons(session) {
  return h('div', { class: 'steps', role: 'group', 'aria-label': 'Move through the game' },
    iconButton('first', 'First position', () => step(session, -Infinity)),
    stepButtons(session),
    iconButton('last', 'Last move', () => step(session, Infinity)),
    iconButton('flip', 'Flip the board', () => flip(session)));
}

/**
 * @param {Session} session
 * @param {HTMLElement} moveField
 */
export function listenToKeys(session, moveField) {
  /** @type {Record<string, () => void>} */
  const actions = {
    ArrowLeft: () => step(session, -1),
    ArrowRight: () => step(session, 1),
    Home: () => step(session, -Infinity),
    End: () => step(session, Infinity),
    Escape: () => stepOut(session),
    f: () => flip(session),
    m: () => moveField.focus(),
  };
  addEventListener('keydown', (event) => {
    const typing = event.target instanceof Element && event.target.closest('input:not([type=checkbox]), textarea, select, dialog');
    const leaving = event.key === 'Escape' && event.target === moveField;
    if (leaving) moveField.blur();
    if (typing || event.ctrlKey || event.metaKey || event.altKey || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }, { signal: session.life });
}
