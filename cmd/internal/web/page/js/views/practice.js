// A review's errors, set again: the student looks for a better move on the board.

import { get, post, route } from '../api.js';
import { Board } from '../board/board.js';
import { carry } from '../board/position.js';
import { sentence } from '../coach/argument.js';
import { passingVariant } from '../coach/variants.js';
import { fill, h } from '../lib/dom.js';
import { Latest } from '../lib/latest.js';
import { attempt } from '../lib/notices.js';
import { button, fold, form, waiting } from '../lib/widgets.js';
import { comment, marksOf, verdict } from '../review/comment.js';
import { address } from '../review/start.js';
import { exercisesOn } from '../review/summary.js';

/** @import {Child} from '../lib/dom.js' */
/** @import {ExerciseEntry, Judged, Position, Summary, View} from '../types.js' */

class Practice {
  board = new Board({ move: (move) => this.#answer(move) });
  #task = h('div', { class: 'stack', 'aria-live': 'polite' });
  #outcome = h('div', { class: 'stack', 'aria-live': 'polite' });
  #buttons = h('div', { class: 'row' });
  #input = h('input', { name: 'move', 'aria-label': 'Type a move', placeholder: 'Type a move, such as Nf3', autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
  #typed = form('stack', () => this.#input.value.trim() && this.#answer(this.#input.value.trim()), this.#input);
  controls = h('div', { class: 'stack' }, this.#task, this.#typed, this.#outcome, this.#buttons);
  #index = 0;
  /** @type {{position: Position, played: Judged} | undefined} */
  #open;
  #review;
  #exercises;
  #requests;

  /**
   * @param {string} review
   * @param {ExerciseEntry[]} exercises
   * @param {AbortSignal} life
   */
  constructor(review, exercises, life) {
    this.#review = review;
    this.#exercises = exercises;
    this.#requests = new Latest(life);
  }

  /** @param {number} index */
  #path(index) {
    const { game, ply } = this.#exercises[index];
    return route('reviews', this.#review, 'games', game, 'exercises', ply);
  }

  /**
   * Sets the first unsolved exercise from an index on, going round; or just that one if no other is left.
   * @param {number} from
   */
  async advance(from) {
    const round = this.#exercises.map((_, i) => (from + i) % this.#exercises.length);
    const index = round.find((i) => !this.#exercises[i].solved) ?? round[0];
    this.#open = await get(this.#path(index), this.#requests.next());
    this.#index = index;
    this.#pose();
  }

  #heading() {
    if (!this.#open) return;
    const { position, played } = this.#open;
    const solved = this.#exercises.filter((exercise) => exercise.solved).length;
    fill(this.#task,
      h('p', { class: 'hint' }, `Exercise ${this.#index + 1} of ${this.#exercises.length}, with ${solved} solved. ${this.#exercises[this.#index].title}`),
      h('p', { class: 'summary' }, `${sentence(position.turn)} played `, h('b', { class: played.judgement }, played.label), ' Find a better move.'));
  }

  /**
   * @param {Child} outcome
   * @param {Child[]} buttons
   */
  #say(outcome, ...buttons) {
    fill(this.#outcome, outcome);
    fill(this.#buttons, buttons);
    // The field is hidden while an outcome is shown, and its focus must not be lost.
    const typing = document.activeElement === this.#input;
    this.#typed.hidden = !this.board.element.classList.contains('movable');
    if (typing && this.#typed.hidden) this.#buttons.querySelector('button')?.focus();
  }

  /** @param {boolean} [primary] */
  #nextButton(primary) {
    return this.#exercises.length > 1 && button('Next exercise', () => attempt(() => this.advance(this.#index + 1)), { icon: 'next', class: primary ? 'button primary' : 'button' });
  }

  #pose() {
    if (!this.#open) return;
    const { position: { fen, turn, check, legal }, played } = this.#open;
    const byKey = this.#buttons.querySelector(':focus-visible');
    this.board.show({ fen, viewer: turn, check: Boolean(check), legal: legal.map((move) => move.uci) });
    this.board.mark({ arrows: [{ move: played.uci, kind: 'rejected' }] });
    this.#input.value = '';
    this.#heading();
    this.#say(null, button('Show the answer', () => this.#reveal()), this.#nextButton());
    if (byKey) this.#input.focus();
  }

  /** @param {Judged} played */
  #lesson(played) {
    const { game, ply } = this.#exercises[this.#index];
    return [comment(played, passingVariant), h('a', { class: 'link', href: address('review', this.#review, game, ply + 1) }, 'See it in the game')];
  }

  #reveal() {
    if (!this.#open) return;
    const { position: { fen, turn, check }, played } = this.#open;
    const [best] = played.better?.line ?? [];
    this.#requests.cancel();
    this.board.show({ fen, viewer: turn, check: Boolean(check) });
    this.board.mark({ arrows: [{ move: best.uci, kind: 'chosen' }, { move: played.uci, kind: 'rejected' }] });
    this.#say([h('p', { class: 'note' }, `The answer is ${best.san}. Here is what was wrong with ${played.san}.`), this.#lesson(played)],
      this.#nextButton(true), button('Try again', () => this.#pose()));
  }

  /** @param {string} move */
  async #answer(move) {
    if (!this.#open) return;
    const { position: { fen, turn: viewer, check, legal }, played } = this.#open;
    const signal = this.#requests.next();
    // The piece lands at once; the server's answer then puts the rest right.
    if (legal.some(({ uci }) => uci === move)) this.board.show({ fen: carry(fen, move), viewer, last: move });
    fill(this.#outcome, waiting('Looking at it'));
    await attempt(async () => {
      /** @type {{solved: boolean, attempt: Judged}} */
      const { solved, attempt: tried } = await post(this.#path(this.#index), { move }, signal).catch((error) => {
        if (!signal.aborted) this.board.show({ fen, viewer, check: Boolean(check), legal: legal.map(({ uci }) => uci) });
        throw error;
      });
      this.board.show({ fen: tried.fen, viewer, last: tried.uci, check: Boolean(tried.check) });
      this.board.mark(marksOf(tried, false));
      if (solved) this.#praise(tried, played);
      else this.#refute(tried);
    }, this.#outcome);
  }

  /**
   * @param {Judged} tried
   * @param {Judged} played
   */
  #praise(tried, played) {
    this.#exercises[this.#index].solved = true;
    const finished = this.#exercises.every((exercise) => exercise.solved);
    this.#heading();
    this.#say([
      h('p', { class: 'note good' }, `${tried.san} solves it.`, finished && ' That is all of them.'),
      fold(`What was wrong with ${played.san}`, this.#lesson(played)),
    ], this.#nextButton(!finished), button('Try again', () => this.#pose()));
  }

  /** @param {Judged} tried */
  #refute(tried) {
    // To name what it misses would give the answer away.
    const reason = tried.reason?.missed ? undefined : tried.reason;
    this.#say([h('p', { class: 'note bad' }, `${tried.san} does not solve it.`), verdict({ ...tried, reason }), tried.refutation && passingVariant(tried.refutation)],
      button('Try again', () => this.#pose(), { class: 'button primary' }), button('Show the answer', () => this.#reveal()));
  }
}

/**
 * @param {string} id the review's
 * @param {string | undefined} topic
 * @param {AbortSignal} life
 * @returns {Promise<View>}
 */
export async function practiceView(id, topic = '', life) {
  /** @type {Summary} */
  const summary = await get(route('reviews', id, 'summary'), life);
  const exercises = exercisesOn(summary, topic);
  const back = h('a', { class: 'link', href: address('review', id) }, 'Back to the review');
  const view = { title: 'Practice', section: 'review' };
  if (exercises.length === 0) {
    const words = `There is no error${summary.student && ` of ${summary.student}’s`} here that has a clear answer.`;
    return { ...view, element: h('div', { class: 'empty' }, h('h1', {}, 'Nothing to practise'), h('p', {}, words), back) };
  }
  const practice = new Practice(id, exercises, life);
  await practice.advance(0);
  const name = summary.motifs.find(({ theme }) => topic === `motif:${theme}`)?.text ?? /^rule:(.*)/.exec(topic)?.[1];
  const element = h('div', { class: 'start editing practice' },
    h('section', { class: 'card card-body stack' }, h('div', { class: 'row spread' }, h('h1', {}, 'Practice', name && `: ${name}`), back), practice.controls),
    practice.board.element);
  return { ...view, element };
}
