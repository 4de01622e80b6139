// What a coach can say about a decision.

import { post } from '../api.js';
import { h } from '../lib/dom.js';
import { attempt, toast } from '../lib/notices.js';
import { button } from '../lib/widgets.js';
import { coachNext } from '../rules/choice.js';

/** @import {Session} from '../game/session.js' */
/** @import {Decision} from '../types.js' */

/**
 * Whether the player at a ply follows rules. A person's policy advises them.
 * @param {Session} session
 * @param {number} ply
 */
export function coachable(session, ply) {
  const seat = session.seatAt(ply);
  return seat.coachable || seat.player === 'human';
}

/**
 * @param {Session} session
 * @param {number} ply
 * @param {Decision} decision
 */
export function verdicts(session, ply, { move }) {
  const ask = button('Why not…?', () => session.begin({ name: 'ask' }), { icon: 'help' });
  if (!coachable(session, ply)) return h('div', { class: 'verdicts' }, ask);
  const approve = button('Approve', () => attempt(async () => {
    const { policy, game } = await post(session.route('approve'), { ply, move: move.uci });
    coachNext(policy.name);
    approve.disabled = true;
    approve.lastChild?.replaceWith('Approved');
    session.game = { ...session.game, white: game.white, black: game.black }; // they may name a copy now
    session.set({});
    toast(`${move.san} is kept as a lesson of ${policy.name}.`);
  }), { icon: 'tick' });
  const link = { class: 'link' };
  return h('div', { class: 'verdicts' },
    button('Teach a better move', () => session.begin({ name: 'teach', aim: 'play' }), { icon: 'teach', class: 'button primary' }),
    approve,
    button('Bad move', () => session.begin({ name: 'teach', aim: 'avoid', move }), { icon: 'cross' }),
    ask,
    h('div', { class: 'row' },
      button('Teach a search habit', () => session.begin({ name: 'teach', aim: 'search' }), link),
      button('Write a rule', () => session.begin({ name: 'add' }), link),
      button('Delete a rule', () => session.begin({ name: 'delete', rule: session.decision?.argument?.rule ?? '' }), link)));
}
