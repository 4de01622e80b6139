// Measures a policy with pupil compare. The run goes on while the user is elsewhere.

import { get, post, remove, route } from '../api.js';
import { fill, h } from '../lib/dom.js';
import { Latest, wait } from '../lib/latest.js';
import { recall, remember } from '../lib/memory.js';
import { announce, attempt } from '../lib/notices.js';
import { progressCard } from '../lib/progress.js';
import { field, form, table, titled } from '../lib/widgets.js';
import { policySelect } from '../rules/choice.js';

/** @import {Comparison, View} from '../types.js' */

/** @param {Comparison} comparison */
function outcome({ state, policy, error, table: figures, report }) {
  if (state === 'stopped') return h('p', { class: 'note' }, 'The comparison was stopped.');
  if (!figures) return h('p', { class: 'note bad' }, error);
  return titled(`Results for ${policy}`, h('a', { class: 'button', href: report, target: '_blank' }, 'Open the full report'), table(figures.head, figures.rows));
}

/**
 * @param {string | undefined} name
 * @param {AbortSignal} life
 * @returns {Promise<View>}
 */
export async function compareView(name, life) {
  const policy = policySelect('policy', await get(route('setup'), life), name || undefined);
  const number = (/** @type {string} */ id, /** @type {number} */ value) => h('input', { type: 'number', name: id, min: 1, value, required: true });
  const [games, positions, depth] = [number('games', 20), number('positions', 100), number('depth', 4)];
  const start = h('button', { class: 'button primary' }, 'Start comparing');
  const place = h('div');
  const polls = new Latest(life);

  /** @param {Comparison} first */
  async function follow(first) {
    const signal = polls.next();
    const path = route('comparisons', first.id);
    const progress = progressCard(() => remove(path));
    fill(place, progress.element);
    let comparison = first;
    start.disabled = true;
    try {
      while (comparison.state === 'running') {
        progress.count(comparison.progress);
        await wait(400, signal);
        comparison = await get(path, signal);
      }
    } finally {
      start.disabled = false;
    }
    fill(place, outcome(comparison));
    announce(`The comparison is ${comparison.state}.`);
  }

  async function begin() {
    const comparison = await post(route('comparisons'), { policy: policy.value, games: games.valueAsNumber, positions: positions.valueAsNumber, depth: depth.valueAsNumber });
    remember('comparison', comparison.id);
    await follow(comparison);
  }

  // The server forgets comparisons when it restarts, and then there is nothing to show.
  const id = recall('comparison');
  const earlier = id && await get(route('comparisons', id), life).catch(() => undefined);
  if (earlier) attempt(() => follow(earlier), place);

  const settings = form('card card-body fields', () => attempt(begin, place),
    field('Rules', policy), field('Games a pairing', games), field('Test positions', positions), field('Search depth', depth), start);
  const element = h('div', { class: 'page' }, h('h1', {}, 'Compare'),
    h('p', { class: 'lead' }, 'What are the rules worth? They play alone and with the search, against the search alone and against chance.'), settings, place);
  return { title: 'Compare', section: 'compare', element };
}
