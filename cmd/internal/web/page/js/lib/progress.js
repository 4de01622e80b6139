// Shows how long work is going, and what it had to pass over.

import { h } from './dom.js';
import { attempt } from './notices.js';
import { button, fold } from './widgets.js';

/** @param {() => unknown} stop */
export function progressCard(stop) {
  const words = h('strong', {}, 'Starting');
  const bar = h('progress', { 'aria-label': 'Progress' });
  /**
   * @param {string} text
   * @param {number} [share] from 0 to 1, where that is known
   */
  function show(text, share) {
    words.textContent = text.charAt(0).toUpperCase() + text.slice(1);
    if (share === undefined) bar.removeAttribute('value');
    else bar.value = share;
  }
  return {
    element: h('div', { class: 'card card-body stack progress' }, h('div', { class: 'row spread' }, words, button('Stop', () => attempt(stop))), bar),
    show,
    /** @param {import('../types.js').Stage} progress */
    count({ stage, done, total }) {
      if (total > 0) show(`${stage}: ${done} of ${total}`, done / total);
      else show(stage);
    },
  };
}

/** @param {string[]} [faults] */
export function faultList(faults = []) {
  return faults.length > 0 && fold('Some games could not be read, and were passed over', h('p', { class: 'note warn faults', tabindex: 0 }, faults.join('\n')));
}
