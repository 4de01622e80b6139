// The line under the board: what the board shows, what a move on it will do, and the way back.

import { moveNumber } from '../board/position.js';
import { confirmed } from '../lib/dialog.js';
import { fill, h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { button, count } from '../lib/widgets.js';
import { reviewGame } from '../review/start.js';
import { stepButtons, stepOut } from './navigation.js';

/** @import {Session} from './session.js' */

/**
 * Asks whether the moves after a ply may go, if there are any.
 * @param {Session} session
 * @param {number} ply
 */
export async function mayDropMovesAfter(session, ply) {
  const lost = session.end - ply;
  return lost === 0 || confirmed('Play on from here?', `This takes back ${count(lost, 'later move')}.`, 'Take back');
}

/** @param {Session} session */
function words(session) {
  const { game, cursor, end, line, activity } = session;
  if (line) return 'A line that Pupil looked at. Step with ← and →.';
  if (activity?.name === 'teach') return activity.aim === 'play' && !activity.move ? 'Drag the move that you want.' : 'Tick your reasons, then save.';
  if (session.asking) return game.moves[cursor]?.explained
    ? `Before ${moveNumber(session.fenAt(cursor))}${game.moves[cursor].san}. Drag a move to ask “why not?”`
    : 'Drag a move to ask “why not?”';
  if (cursor < end) return 'An earlier position.';
  if (game.to_move === '') return `Game over: ${[game.result, game.reason].filter(Boolean).join(', ')}.`;
  if (session.paused) return 'Paused.';
  if (game.kind === 'study') return `${game.position.turn === 'white' ? 'White' : 'Black'} to move.`;
  if (game.kind === 'watch') return 'The bots are playing.';
  return game.to_move === 'human' ? 'Your move.' : 'Thinking…';
}

/**
 * @param {Session} session
 * @returns {[string, () => unknown][]}
 */
function ways(session) {
  const { game, cursor, end } = session;
  if (session.line) return [['Leave the line', () => stepOut(session)]];
  if (game.kind === 'study') return [];
  if (game.to_move && session.paused && (cursor === end || game.kind === 'watch')) return [['Resume', () => session.pause(false)]];
  if (cursor === end && !game.to_move) return [['Review the game', () => attempt(() => reviewGame(session.game))]];
  if (cursor === end) return game.kind === 'watch' ? [['Pause to coach', () => session.pause(true)]] : [];
  const playOn = async () => (await mayDropMovesAfter(session, session.cursor)) && session.change('takeback', { ply: session.cursor });
  /** @type {[string, () => unknown]} */
  const back = ['Back to the game', () => session.go(session.end)];
  return session.asking ? [back] : [['Play on from here', () => attempt(playOn)], back];
}

/** @param {Session} session */
export function statusLine(session) {
  const text = h('p');
  const buttons = h('div', { class: 'row' });
  let shown = '';
  session.onChange(() => {
    text.textContent = words(session);
    const offered = ways(session);
    const labels = offered.map(([label]) => label).join();
    if (labels !== shown) fill(buttons, offered.map(([label, action]) => button(label, action)));
    shown = labels;
  });
  return h('div', { class: 'status' }, text, buttons, h('div', { class: 'near-steps' }, stepButtons(session)));
}
