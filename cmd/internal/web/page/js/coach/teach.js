// Teaching by showing: the coach ticks reasons, and the rule is written for them.

import { get, post, route } from '../api.js';
import { fill, h } from '../lib/dom.js';
import { Latest, wait } from '../lib/latest.js';
import { announce, attempt } from '../lib/notices.js';
import { checkbox, count, field, fold, select, waiting } from '../lib/widgets.js';
import { ChangeForm } from '../rules/change.js';
import { sentence } from './argument.js';

/** @import {Session} from '../game/session.js' */
/** @import {Desk} from '../rules/change.js' */
/** @import {Aim, Draft, Move, Reason, Setup} from '../types.js' */

/**
 * Lists reasons to tick. Pointing at one lights its squares.
 * @param {Session} session
 * @param {Reason[]} reasons
 * @param {string} question
 */
function reasonList(session, reasons, question) {
  const inputs = reasons.map(({ id, ticked }) => h('input', { name: 'reason', value: id, checked: ticked }));
  const rows = reasons.map((reason, i) => {
    const row = checkbox(inputs[i], sentence(reason.text));
    for (const event of ['pointerenter', 'focusin']) row.addEventListener(event, () => session.set({ lit: reason }));
    for (const event of ['pointerleave', 'focusout']) row.addEventListener(event, () => queueMicrotask(() => session.set({ lit: undefined })));
    return row;
  });
  const isMain = (/** @type {number} */ i) => reasons[i].main || reasons[i].ticked;
  const rest = rows.filter((_, i) => !isMain(i));
  const element = h('fieldset', { class: 'reasons' }, h('legend', {}, question),
    rows.filter((_, i) => isMain(i)), rest.length > 0 && fold(count(rest.length, 'more reason'), rest));
  return { element, ticked: () => inputs.filter((input) => input.checked).map((input) => input.value) };
}

/** @param {Draft} draft */
function draftCard({ sentence: words, text, fits }) {
  return [h('h3', {}, 'The rule'),
    h('blockquote', {}, sentence(words.replace(/\{M\}/g, 'the move').replace(/\{(\w+)\}/g, '$1'))),
    fits.length > 1 && h('p', { class: 'hint' }, `Here it fits ${fits.map((move) => move.san).join(', ')}. Tick more reasons to narrow it.`),
    fold('As it is written in the file', h('pre', {}, text))];
}

/**
 * @param {Session} session
 * @param {Desk} desk
 * @param {{aim: Aim, move?: Move}} shown
 * @param {AbortSignal} life
 */
export async function teachingForm(session, desk, { aim, move }, life) {
  const showing = { ply: desk.ply, aim, move: move?.uci };
  /** @type {[{reasons: Reason[]}, Setup | false]} */
  const [{ reasons }, setup] = await Promise.all([post(session.route('reasons'), showing, life), aim === 'search' && get(route('setup'), life)]);
  const question = { play: `What makes ${move?.san} right?`, avoid: `What makes ${move?.san} bad?`, search: 'What marks such positions?' }[aim];
  const list = reasonList(session, reasons, question);
  const habit = setup && select('habit', setup.habits.map(({ id, text }) => [id, sentence(text)]));
  const name = h('input', { name: 'name', autocomplete: 'off', spellcheck: 'false' });
  const words = h('input', { name: 'sentence', autocomplete: 'off' });
  const gentle = h('input', { name: 'gentle' });
  const wording = h('div', { class: 'stack' }, field('Name', name), field('In your words ({M} is the move)', words),
    aim !== 'search' && checkbox(gentle, 'Only advice: other rules and the search may overrule it'));
  const card = h('section', { class: 'part draft' });
  const form = new ChangeForm(desk, life, { adds: true, options: wording });
  const drafts = new Latest(life);

  function redraft() {
    const signal = drafts.next();
    form.propose(undefined);
    if (aim !== 'search' && list.ticked().length === 0) return fill(card, h('p', { class: 'note' }, 'Tick at least one reason.'));
    if (!card.firstChild) fill(card, waiting('Writing the rule'));
    return attempt(async () => {
      await wait(60, signal);
      const request = { ...showing, reasons: list.ticked(), habit: habit ? habit.value : undefined, gentle: gentle.checked, name: name.value.trim(), sentence: words.value.trim() };
      /** @type {Draft} */
      const draft = await post(session.route('draft'), request, signal);
      name.placeholder = draft.name;
      words.placeholder = draft.sentence;
      fill(card, draftCard(draft));
      form.propose(draft.change);
    }, card);
  }

  for (const control of [list.element, wording, habit]) if (control) control.addEventListener('input', redraft);
  redraft();
  announce(`${question} Tick the reasons.`);
  return [habit && field('In positions like this', habit), list.element, card, form.parts];
}
