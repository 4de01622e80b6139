// Modal dialogs.

import { h } from './dom.js';
import { button, iconButton } from './widgets.js';

/**
 * Opens a dialog. Its content gets a way to close it, and a signal that it has closed.
 * @param {string} title
 * @param {(close: () => void, life: AbortSignal) => import('./dom.js').Child} content
 */
export function openDialog(title, content) {
  const life = new AbortController();
  const dialog = h('dialog', { class: 'card', 'aria-label': title });
  const close = () => dialog.close();
  dialog.append(h('header', { class: 'card-head' }, h('h2', {}, title), iconButton('cross', 'Close', close)),
    h('div', { class: 'card-body stack' }, content(close, life.signal)));
  dialog.addEventListener('close', () => {
    life.abort();
    dialog.remove();
  });
  addEventListener('hashchange', close, { signal: life.signal });
  document.body.append(dialog);
  dialog.showModal();
  dialog.querySelector('textarea')?.focus();
}

/**
 * Asks before something is lost.
 * @param {string} question
 * @param {string} detail
 * @param {string} yes the words of the button that goes ahead
 * @returns {Promise<boolean>}
 */
export function confirmed(question, detail, yes) {
  return new Promise((resolve) => openDialog(question, (close, life) => {
    life.addEventListener('abort', () => resolve(false));
    const agree = () => {
      resolve(true);
      close();
    };
    return [h('p', {}, detail), h('div', { class: 'row' }, button(yes, agree, { class: 'button danger' }), button('Cancel', close))];
  }));
}
