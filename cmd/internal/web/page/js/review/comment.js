// What a review says of one move, in words and on the board.

import { sentence } from '../coach/argument.js';
import { h } from '../lib/dom.js';
import { count, fold } from '../lib/widgets.js';

/** @import {Arrow} from '../board/arrows.js' */
/** @import {Child} from '../lib/dom.js' */
/** @import {Judged, RuleNote, Tally, Variant} from '../types.js' */

/** @type {Record<string, string>} */
const sound = { book: 'A known opening move.', forced: 'The only legal move.', best: 'The best move.', good: 'A good move.' };

const verdicts = { followed: ['good', 'followed'], broke: ['bad', 'broke'], passed_over: ['warn', 'passed over'] };

/** @param {Tally} tally */
export function errorCounts({ blunders, mistakes, inaccuracies }) {
  return [count(blunders, 'blunder'), count(mistakes, 'mistake'), count(inaccuracies, 'inaccuracy', 'inaccuracies')].join(', ');
}

/** @param {Judged} move */
export function verdict({ judgement, glyph, reason, loss }) {
  if (!glyph) return h('p', { class: 'summary' }, sound[judgement]);
  return h('div', { class: 'part' },
    h('p', { class: 'summary' }, h('b', { class: judgement }, sentence(judgement)), reason && `: ${reason.text}`, '.'),
    loss >= 1 && h('p', { class: 'hint' }, `It gives away ${Math.round(loss)} of 100 points of winning chances.`));
}

/** @param {RuleNote} note */
function ruleNote({ rule, verdict: kind, text }) {
  const [tone, word] = verdicts[kind];
  return h('li', {}, h('span', { class: `tag ${tone}` }, `${word} ${rule}`), ' ', sentence(text));
}

/**
 * @param {Judged} move
 * @param {(variant: Variant) => Child} row draws a line
 */
export function comment(move, row) {
  const { glyph, better, refutation, rules, description } = move;
  const part = (/** @type {Child} */ title, /** @type {Child} */ content) => h('div', { class: 'part' }, h('h3', {}, title), content);
  const key = (/** @type {Arrow['kind']} */ kind) => h('span', { class: `key ${kind}` });
  const notes = (/** @type {boolean} */ wanted) => h('ul', { class: 'notes' }, rules.filter(({ telling }) => telling === wanted).map(ruleNote));
  return [
    verdict(move),
    refutation && part([key('rejected'), 'Refutation'], row(refutation)),
    better && part(glyph ? [key('chosen'), 'Better'] : 'The search prefers', row(better)),
    rules.some(({ telling }) => telling) && part('The coach’s rules', notes(true)),
    rules.some(({ telling }) => !telling) && fold('What the rules suggested instead', notes(false)),
    description && part('A turning point', h('p', { class: 'description' }, description)),
  ];
}

/**
 * Returns the marks of an error: its motif, its refutation and, if wanted, the better move.
 * @param {Judged} move
 * @param {boolean} solution
 * @returns {import('../board/board.js').Marks}
 */
export function marksOf({ glyph, better, refutation, reason }, solution) {
  if (!glyph) return {};
  const { arrows = [], squares = [] } = (solution || !reason?.missed ? reason : undefined) ?? {};
  /** @type {[string | undefined, Arrow['kind']][]} */
  const moves = [[solution ? better?.line[0].uci : undefined, 'chosen'], [refutation?.line[0].uci, 'rejected']];
  const main = moves.flatMap(([move, kind]) => (move ? [{ move, kind }] : []));
  const others = arrows.filter((arrow) => !main.some(({ move }) => move.startsWith(arrow)));
  return { squares, arrows: [...main, ...others.map((move) => /** @type {Arrow} */ ({ move, kind: 'motif' }))] };
}
