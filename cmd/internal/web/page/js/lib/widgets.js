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
 * Makes a row of radio buttons that looks like one switch. The first is chosen.
 * @param {string} legend
 * @param {string} name
 * @param {Choices} choices
 */
export function segments(legend, name, choices) {
  const inputs = choices.map(([value], i) => h('input', { type: 'radio', name, value, checked: i === 0 }));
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

/** @param {string} text */
export function waiting(text) {
  return h('p', { class: 'waiting' }, text);
}

/**
 * Returns "1 rule", "2 rules" and the like.
 * @param {number} n
 * @param {string} noun
 */
export function count(n, noun) {
  return `${n} ${noun}${n === 1 ? '' : 's'}`;
}

/** @param {string} time */
export function when(time) {
  return h('time', { datetime: time }, new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }));
}
