// The moves that a coach has approved or corrected, each replayed under the rules of today.

import { get, post, remove, route } from '../api.js';
import { diagram } from '../board/diagram.js';
import { sideToMove } from '../board/position.js';
import { confirmed } from '../lib/dialog.js';
import { fill, h } from '../lib/dom.js';
import { attempt } from '../lib/notices.js';
import { button, count, waiting } from '../lib/widgets.js';

/** @import {Lesson} from '../types.js' */

/** @type {Record<string, string>} */
const verdicts = { approved: 'You approved', wanted: 'You wanted', bad: 'You ruled out' };

/**
 * @param {Lesson} lesson
 * @param {import('../lib/dom.js').Child} [actions]
 */
export function lessonCard({ fen, move, verdict, holds, text }, actions) {
  return h('div', { class: 'tile' },
    diagram(fen, sideToMove(fen), [{ move: move.uci, kind: verdict === 'bad' ? 'rejected' : 'chosen' }]),
    h('div', {}, h('strong', {}, `${verdicts[verdict]} ${move.san}`),
      h('span', { class: holds ? 'tag good' : 'tag bad' }, holds ? 'holds' : 'undone'), h('p', { class: 'hint' }, text), actions));
}

/**
 * @param {string} policy
 * @param {AbortSignal} life
 */
export function lessonList(policy, life) {
  const element = h('div', { class: 'stack' }, waiting('Replaying the lessons'));
  const study = async (/** @type {Lesson} */ { fen }) => {
    const seat = { player: 'human', policy };
    location.hash = `#/game/${(await post(route('games'), { kind: 'study', fen, white: seat, black: seat })).id}`;
  };
  const forget = async (/** @type {Lesson} */ { id }) => {
    if (!await confirmed('Forget this lesson?', 'It will no longer be checked. The rules stay as they are.', 'Forget')) return;
    await remove(route('policies', policy, 'lessons', id));
    await load();
  };
  const card = (/** @type {Lesson} */ lesson) => lessonCard(lesson, h('div', { class: 'row' },
    button('Study', () => attempt(() => study(lesson)), { class: 'link' }), button('Forget', () => attempt(() => forget(lesson)), { class: 'link' })));
  async function load() {
    /** @type {{lessons: Lesson[]}} */
    const { lessons } = await get(route('policies', policy, 'lessons'), life);
    const undone = lessons.filter((lesson) => !lesson.holds);
    fill(element,
      lessons.length === 0 && h('p', { class: 'empty' }, 'No lessons yet. Each move that you approve or correct is kept here, and checked against every later rule.'),
      undone.length > 0 && h('p', { class: 'note bad' }, `The rules as they stand undo ${count(undone.length, 'lesson')}.`),
      h('div', { class: 'tiles' }, [...undone, ...lessons.filter((lesson) => lesson.holds)].map(card)));
  }
  attempt(load, element);
  return element;
}
