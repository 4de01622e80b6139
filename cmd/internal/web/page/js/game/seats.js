// The players' names and clocks, above and below the board.

import { sideToMove } from '../board/position.js';
import { classes, fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { attempt } from '../lib/notices.js';

/** @import {Colour} from '../types.js' */
/** @import {Session} from './session.js' */

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.floor(ms / 1000);
  const tenths = ms < 10000 ? `.${Math.floor(ms / 100) % 10}` : '';
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}${tenths}`;
}

/**
 * @param {Session} session
 * @param {'near' | 'far'} edge
 */
export function seatBar(session, edge) {
  const name = h('div', { class: 'who' });
  const clock = h('div', { role: 'timer' });
  /** @returns {Colour} */
  const colour = () => ((session.viewer === 'white') === (edge === 'near') ? 'white' : 'black');
  let flagCheckedAt = 0;

  function tick() {
    const time = session.game.clock;
    clock.hidden = !time;
    if (!time) return;
    const running = time.running === colour();
    const left = Math.max(0, time[`${colour()}_ms`] - (running ? performance.now() - session.readAt : 0));
    clock.textContent = clockText(left);
    clock.className = classes('clock', running && 'running', left < 20000 && 'low');
    // The server decides whether the flag has fallen.
    if (running && left === 0 && flagCheckedAt !== session.readAt) {
      flagCheckedAt = session.readAt;
      attempt(() => session.reload());
    }
  }

  session.onChange(() => {
    const { game, paused, progress } = session;
    const seat = game[colour()];
    const human = seat.player === 'human';
    const thinking = game.to_move === 'bot' && !paused && sideToMove(game.position.fen) === colour();
    const tagged = game.kind === 'study' && (game.tags.find((tag) => tag.name.toLowerCase() === colour())?.value ?? colour());
    fill(name, h('span', { class: `avatar ${colour()}` }, icon(human ? 'person' : 'bot')),
      h('strong', {}, tagged || (human ? 'You' : seat.label)),
      !human && seat.coachable && h('a', { class: 'tag', href: `#/rules/${encodeURIComponent(seat.policy)}`, title: 'See its rules' }, seat.policy),
      thinking && h('span', { class: 'waiting' }, progress ? `depth ${progress.depth}` : 'thinking'));
    tick();
  });
  const ticker = setInterval(tick, 100);
  session.life.addEventListener('abort', () => clearInterval(ticker));
  return h('div', { class: `seat ${edge}` }, name, clock);
}
