// Starts a review, and names its addresses.

import { post, route } from '../api.js';

/** @import {Games, Seat} from '../types.js' */

/**
 * @param {'review' | 'practice'} view
 * @param {(string | number)[]} parts
 */
export function address(view, ...parts) {
  return `#/${view}/${parts.map(encodeURIComponent).join('/')}`;
}

/** @param {Games & {policy?: string, player?: string, limit?: number, nodes?: number}} request */
export async function startReview(request) {
  location.hash = address('review', (await post(route('reviews'), request)).id);
}

/**
 * Reviews a saved game by the rules that advise its person.
 * @param {{id: string, white: Seat, black: Seat}} game
 */
export function reviewGame({ id, white, black }) {
  return startReview({ game: id, policy: (white.player !== 'human' && black.player === 'human' ? black : white).policy });
}
