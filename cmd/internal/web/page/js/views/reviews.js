// Starts a review, and lists the earlier ones.

import { get, remove, route } from '../api.js';
import { confirmed } from '../lib/dialog.js';
import { fill, h } from '../lib/dom.js';
import { gamesFields } from '../lib/games.js';
import { attempt } from '../lib/notices.js';
import { button, count, field, form, select, titled, when } from '../lib/widgets.js';
import { address, startReview } from '../review/start.js';
import { policySelect } from '../rules/choice.js';

/** @import {Review, View} from '../types.js' */

/** @param {Omit<Review, 'games'>} review */
function reviewRow({ id, title, student, total, state, created }) {
  const discard = async () => {
    if (!await confirmed('Delete this review?', 'Its comments and exercises go. Saved games stay.', 'Delete')) return;
    await remove(route('reviews', id));
    element.remove();
  };
  const element = h('li', {},
    h('span', {}, h('a', { href: address('review', id) }, title), total > 1 && `: ${count(total, 'game')}${student && ` of ${student}`}`, ' ',
      state !== 'done' && h('span', { class: 'tag' }, state)),
    when(created), button('Delete', () => attempt(discard), { class: 'link' }));
  return element;
}

/**
 * @param {AbortSignal} life
 * @returns {Promise<View>}
 */
export async function reviewsView(life) {
  const [setup, { reviews }] = await Promise.all([get(route('setup'), life), get(route('reviews'), life)]);
  const games = gamesFields();
  const policy = policySelect('policy', setup);
  const player = h('input', { name: 'player', placeholder: 'Whoever is in most games' });
  const limit = h('input', { type: 'number', name: 'limit', min: 1, max: 200, value: 20, required: true });
  const effort = select('nodes', [['3000', 'Quick'], ['', 'Usual'], ['200000', 'Deep']], '');
  const start = h('button', { class: 'button primary' }, 'Start the review');
  const problem = h('div');

  async function begin() {
    start.disabled = true;
    fill(problem);
    await attempt(async () => startReview({
      ...await games.send(life), policy: policy.value, player: player.value, limit: limit.valueAsNumber, nodes: Number(effort.value) || undefined,
    }), problem);
    start.disabled = false;
  }

  const element = h('div', { class: 'page' }, h('h1', {}, 'Review'),
    h('p', { class: 'lead' }, 'Pupil judges each move and says why. Over many games it finds the errors that a student repeats.'),
    form('card card-body stack', begin, games.element,
      h('div', { class: 'fields' }, field('The coach’s rules', policy), field('Student', player), field('Games at most', limit), field('Search', effort)),
      problem, h('div', { class: 'row' }, start)),
    reviews.length > 0 && titled('Earlier reviews', null, h('ol', { class: 'card-body history' }, reviews.map(reviewRow))));
  return { title: 'Review', section: 'review', element };
}
