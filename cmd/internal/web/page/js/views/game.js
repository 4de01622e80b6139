// A game being played, watched or studied.

import { get, route } from '../api.js';
import { coachPanel } from '../coach/panel.js';
import { seatBar } from '../game/seats.js';
import { Session } from '../game/session.js';
import { scoreSheet } from '../game/sheet.js';
import { stage } from '../game/stage.js';
import { statusLine } from '../game/status.js';
import { h } from '../lib/dom.js';

/**
 * @param {string} id
 * @param {string | undefined} ply the position to open at
 * @param {AbortSignal} life
 * @returns {Promise<import('../types.js').View>}
 */
export async function gameView(id, ply, life) {
  /** @type {import('../types.js').Game} */
  const game = await get(route('games', id), life);
  const session = new Session(game, life);
  const element = h('div', { class: 'game' },
    h('div', { class: 'table' }, seatBar(session, 'far'), stage(session), seatBar(session, 'near'), statusLine(session)),
    coachPanel(session),
    scoreSheet(session));
  const usual = game.kind === 'study' ? 0 : game.moves.length;
  session.update(game, /^\d+$/.test(ply ?? '') ? Math.min(Number(ply), game.moves.length) : usual);
  return { title: game.title, section: game.kind, element };
}
