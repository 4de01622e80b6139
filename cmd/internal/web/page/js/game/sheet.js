// The score sheet: the moves, a field to type one, and what can be done with the game.

import { post } from '../api.js';
import { confirmed } from '../lib/dialog.js';
import { classes, fill, h } from '../lib/dom.js';
import { icon } from '../lib/icons.js';
import { attempt } from '../lib/notices.js';
import { button, form } from '../lib/widgets.js';
import { reviewGame } from '../review/start.js';
import { listenToKeys, navigationButtons, stepOut } from './navigation.js';
import { offerMove } from './stage.js';

/** @import {Session} from './session.js' */

/** @param {Session} session */
function moveList(session) {
  const element = h('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  /** @type {unknown[]} */
  let shown = [];
  session.onChange(() => {
    const { game, cursor, subject } = session;
    if ([game, cursor, subject].every((part, i) => part === shown[i])) return;
    shown = [game, cursor, subject];
    // One move is a tab stop; the arrow keys reach the others.
    const buttons = game.moves.map((move, i) => h('button', {
      type: 'button',
      class: classes('move', move.side, i === subject && move.explained && 'subject'),
      'aria-current': i === cursor - 1,
      'aria-label': `${move.number}. ${move.side}, ${move.spoken}`,
      tabindex: i === Math.max(cursor - 1, 0) ? 0 : -1,
      title: move.comment,
      onclick: () => session.go(i + 1, move.explained ? i : undefined),
    }, h('span', {}, move.san), move.score && h('small', {}, move.score.text)));
    fill(element,
      game.moves.map((move, i) => [(move.side === 'white' || i === 0) && h('span', { class: 'number' }, move.number), buttons[i]]),
      game.moves.length === 0 && h('p', { class: 'hint' }, 'No moves yet.'),
      game.result !== '*' && h('p', { class: 'result' }, h('strong', {}, game.result), game.reason));
    requestAnimationFrame(() => (element.scrollTop = (buttons[cursor - 1]?.offsetTop ?? 0) - element.clientHeight / 2));
  });
  return element;
}

/** @param {Session} session */
function moveField(session) {
  const input = h('input', { name: 'move', 'aria-label': 'Type a move', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
  async function submit() {
    const text = input.value.trim();
    if (!text) return;
    input.select();
    if (session.playing) {
      await session.change('moves', { ply: session.cursor, move: text });
    } else if (session.asking) {
      // The server reads other spellings than these two, and says what is wrong with a move.
      const move = session.legal.find(({ san, uci }) => san === text || uci === text)
        ?? (await post(session.route('why-not'), { ply: session.cursor, move: text }, session.life)).move;
      await offerMove(session, move);
    } else {
      throw new Error(session.game.to_move === '' ? 'The game is over.' : 'It is not your move here.');
    }
    input.value = '';
  }
  session.onChange(() => (input.placeholder = session.asking ? 'Type another move' : 'Type a move, such as Nf3'));
  input.addEventListener('keydown', (event) => event.key === 'Escape' && input.blur());
  listenToKeys(session, { Escape: () => stepOut(session), m: () => input.focus() });
  return form('typed', () => attempt(submit), input);
}

/**
 * Takes back the last move of a person, or the last of all where only bots play.
 * @param {Session} session
 */
function takeBack(session) {
  const ply = session.game.moves.findLastIndex((_, i) => session.seatAt(i).player === 'human');
  if (session.game.kind === 'watch') session.paused = true;
  return session.change('takeback', { ply: ply < 0 ? session.end - 1 : ply });
}

/** @param {Session} session */
async function resign(session) {
  const side = session.game.white.player === 'human' ? 'white' : 'black';
  if (await confirmed('Resign this game?', 'It stays under Games, with its explanations.', 'Resign')) await session.change('resign', { side });
}

/** @param {Session} session */
function gameButtons(session) {
  const element = h('div', { class: 'game-buttons' });
  let shown = '';
  session.onChange(() => {
    const { game, paused, end } = session;
    const canTakeBack = end > 0 && (game.kind !== 'study' || session.cursor === end);
    const state = `${paused} ${canTakeBack} ${game.to_move === ''} ${end > 0}`;
    if (state === shown) return;
    shown = state;
    const opponent = game.kind === 'play' || game.kind === 'assist';
    const quiet = 'button quiet';
    fill(element,
      button('Take back', () => attempt(() => takeBack(session)), { icon: 'undo', class: quiet, disabled: !canTakeBack }),
      opponent && game.to_move && button('Resign', () => attempt(() => resign(session)), { icon: 'flag', class: quiet }),
      opponent && game.to_move && game.clock && !paused && button('Pause', () => session.pause(true), { icon: 'pause', class: quiet }),
      button('Review', () => attempt(() => reviewGame(session.game)), { icon: 'chart', class: quiet, disabled: end === 0 }),
      h('a', { class: quiet, href: session.route('pgn'), download: `pupil-${game.id}.pgn` }, icon('download'), 'Export PGN'),
      h('a', { class: quiet, href: `#/${game.kind}` }, icon('plus'), 'New game'));
  });
  return element;
}

/** @param {Session} session */
export function scoreSheet(session) {
  return h('section', { class: 'card sheet', 'aria-label': 'Game' },
    h('header', { class: 'card-head' }, h('h1', { title: session.game.title }, session.game.title)),
    moveList(session), navigationButtons(session), moveField(session), gameButtons(session));
}
