// The answer to "why not this move?".

import { post } from '../api.js';
import { mayDropMovesAfter } from '../game/status.js';
import { fill, h } from '../lib/dom.js';
import { announce, attempt } from '../lib/notices.js';
import { button, waiting } from '../lib/widgets.js';
import { argumentTree } from './argument.js';
import { coachable } from './verdicts.js';

/**
 * @param {import('../game/session.js').Session} session
 * @param {number} ply
 * @param {import('../types.js').Move} move
 * @param {AbortSignal} life
 */
export function whyNot(session, ply, move, life) {
  const answer = h('div', { class: 'stack' }, waiting('Asking'));
  attempt(async () => {
    /** @type {import('../types.js').WhyNot} */
    const { text, argument } = await post(session.route('why-not'), { ply, move: move.uci }, life);
    fill(answer, h('p', { class: 'answer' }, text), argument && argumentTree(session, argument));
    announce(text);
  }, answer);
  const playIt = async () => (await mayDropMovesAfter(session, ply)) && session.change('moves', { ply, move: move.uci, replace: true });
  const other = move.uci !== session.decision?.move.uci;
  return [answer,
    h('div', { class: 'row' },
      other && coachable(session, ply)
        && button(`Teach it to play ${move.san}`, () => session.begin({ name: 'teach', aim: 'play', move }), { icon: 'teach', class: 'button primary' }),
      session.game.moves[ply]?.uci !== move.uci && button('Play it on the board', () => attempt(playIt))),
    h('p', { class: 'hint' }, 'Drag another move to ask about that one.')];
}
