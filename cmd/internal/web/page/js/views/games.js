// The saved games.

import { get, remove, route } from '../api.js';
import { diagram } from '../board/diagram.js';
import { confirmed } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { button, count, when } from '../lib/widgets.js';
import { reviewGame } from '../review/start.js';

/** @import {GameEntry, View} from '../types.js' */

/** @param {GameEntry} game */
function gameTile(game) {
  const { id, title, kind, plies, fen, result, updated } = game;
  const discard = async () => {
    if (!await confirmed('Delete this game?', 'Its moves and explanations go. Rules and lessons stay.', 'Delete')) return;
    await remove(route('games', id));
    element.remove();
  };
  const href = `#/game/${id}`;
  const element = h('div', { class: 'tile card' }, h('a', { href, tabindex: -1, 'aria-hidden': true }, diagram(fen, 'white')),
    h('div', {}, h('a', { class: 'title', href }, title),
      h('p', {}, h('span', { class: 'tag' }, kind), ` ${count(Math.ceil(plies / 2), 'move')}`, result !== '*' && `, ${result}`),
      h('p', { class: 'hint' }, when(updated)),
      h('div', { class: 'row' }, h('a', { class: 'link', href: route('games', id, 'pgn'), download: `pupil-${id}.pgn` }, 'Export PGN'),
        plies > 0 && button('Review', () => attempt(() => reviewGame(game)), { class: 'link' }),
        button('Delete', () => attempt(discard), { class: 'link' }))));
  return element;
}

/**
 * @param {AbortSignal} life
 * @returns {Promise<View>}
 */
export async function gamesView(life) {
  /** @type {{games: GameEntry[]}} */
  const { games } = await get(route('games'), life);
  const element = h('div', { class: 'page' }, h('h1', {}, 'Games'), h('p', { class: 'lead' }, 'Every game saves itself, with its explanations.'),
    games.length === 0 && h('div', { class: 'empty card' }, h('p', {}, 'No games yet.'), h('a', { class: 'button primary', href: '#/play' }, 'Start a game')),
    h('div', { class: 'tiles' }, games.map(gameTile)));
  return { title: 'Games', section: 'games', element };
}
