// Colours rule text. It only looks at words; the server says what is right.

import { classes, h } from '../lib/dom.js';

const token = new RegExp([
  String.raw`(?<comment>//.*|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<text>"(?:\\.|[^"\\\n])*"?)`,
  String.raw`(?<keyword>\b(?:implies|strict|use)\b|::)`,
  String.raw`(?<name>\w+(?=\s*(?:"|::)))`,
  String.raw`(?<variable>\b[A-Z_]\w*)`,
  String.raw`(?<predicate>\??\w+(?=\())`,
  String.raw`\w+|\s+|[^]`,
].join('|'), 'gu');

/**
 * @param {string} source
 * @param {number[]} [faults] offsets whose words are underlined
 */
export function highlight(source, faults = []) {
  return [...source.matchAll(token)].map(({ 0: word, index, groups = {} }) => {
    const kind = Object.keys(groups).find((name) => groups[name]);
    const faulty = faults.some((offset) => offset >= index && offset < index + word.length);
    return kind || faulty ? h('span', { class: classes(kind && `syntax-${kind}`, faulty && 'fault') }, word) : word;
  });
}
