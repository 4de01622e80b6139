// A small board that only shows a position.

import { h, svg } from '../lib/dom.js';
import { drawArrows } from './arrows.js';
import { MenLayer } from './men.js';
import { readMen } from './position.js';

/**
 * @param {string} fen
 * @param {import('../types.js').Colour} viewer
 * @param {import('./arrows.js').Arrow[]} [arrows]
 */
export function diagram(fen, viewer, arrows = []) {
  const men = new MenLayer();
  men.show(readMen(fen), viewer);
  return h('div', { class: 'board diagram', role: 'img', 'aria-label': `Position ${fen}` }, men.element,
    svg('svg', { class: 'arrows', viewBox: '0 0 8 8' }, drawArrows(arrows, viewer)));
}
