// The controls that every view shares.

import { h } from './dom.js';
import { icon } from './icons.js';

/** @import {Child} from './dom.js' */
/** @import {IconName} from './icons.js' */
/** @typedef {[value: string, label: string][]} Choices */

/**
 * Makes a button. While its action's promise is pending, further clicks do nothing.
 * @param {Child} label
 * @param {() => unknown} action
 * @param {{icon?: IconName, class?: string, disabled?: boolean, title?: string}} [look]
 */
export function button(label, action, { icon: name, ...attributes } = {}) {
  const element = h('button', { type: 'button', class: 'button', ...attributes }, name && icon(name), label);
  element.addEventListener('click', async () => {
    if (element.ariaBusy) return;
    element.ariaBusy = 'true';
    try {
      await action();
    } finally {
      element.ariaBusy = null;
    }
  });
  return element;
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {boolean} [disabled]
 */
export function iconButton(name, label, action, disabled) {
  const element = button(null, action, { icon: name, class: 'button quiet', title: label, disabled });
  element.ariaLabel = label;
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h('label', { class: 'field' }, h('span', {}, label), control);
}

/**
 * @param {string} name
 * @param {Choices} choices
 * @param {string} [chosen]
 */
export function select(name, choices, chosen) {
  return h('select', { name }, choices.map(([value, label]) => h('option', { value, selected: value === chosen }, label)));
}

/**
 * Makes a row of radio buttons that looks like one switch.
 * @param {string} legend
 * @param {string} name
 * @param {Choices} choices
 * @param {string} [chosen]
 */
export function segments(legend, name, choices, chosen = choices[0][0]) {
  const inputs = choices.map(([value]) => h('input', { type: 'radio', name, value, checked: value === chosen }));
  const element = h('fieldset', { class: 'field' }, h('legend', {}, legend),
    h('div', { class: 'segments' }, inputs.map((input, i) => h('label', {}, input, choices[i][1]))));
  return { element, value: () => inputs.find((input) => input.checked)?.value ?? '' };
}

/**
 * @param {HTMLInputElement} input
 * @param {Child} label
 */
export function checkbox(input, label) {
  input.type = 'checkbox';
  return h('label', { class: 'check-row' }, input, h('span', {}, label));
}

/**
 * Makes a folded section.
 * @param {Child} summary
 * @param {Child[]} content
 */
export function fold(summary, ...content) {
  return h('details', { class: 'fold' }, h('summary', {}, summary), h('div', { class: 'stack' }, content));
}

/**
 * @param {string[]} head
 * @param {Child[][]} rows
 */
export function table(head, rows) {
  return h('div', { class: 'figures', tabindex: 0 }, h('table', {},
    h('thead', {}, h('tr', {}, head.map((text) => h('th', { scope: 'col' }, text)))),
    h('tbody', {}, rows.map((row) => h('tr', {}, row.map((cell) => h('td', {}, cell)))))));
}

/**
 * Makes a card under a heading.
 * @param {Child} title
 * @param {Child} tools what stands beside the heading
 * @param {Child[]} content
 */
export function titled(title, tools, ...content) {
  return h('section', { class: 'card' }, h('header', { class: 'card-head' }, h('h2', {}, title), tools), content);
}

/**
 * Makes a form that is never sent.
 * @param {string} className
 * @param {() => unknown} submit
 * @param {Child[]} content
 */
export function form(className, submit, ...content) {
  return h('form', { class: className, onsubmit: (event) => {
    event.preventDefault();
    submit();
  } }, content);
}

/** @param {string} text */
export function waiting(text) {
  return h('p', { class: 'waiting' }, text);
}

/**
 * Returns "1 rule", "2 rules" and the like.
 * @param {number} n
 * @param {string} noun
 * @param {string} [plural]
 */
export function count(n, noun, plural = `${noun}s`) {
  return `${n} ${n === 1 ? noun : plural}`;
}

/** @param {string} time */
export function when(time) {
  return h('time', { datetime: time }, new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }));
}
