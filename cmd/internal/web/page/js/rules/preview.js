// What a change would do, here and in the positions of earlier lessons.

import { h } from '../lib/dom.js';
import { count } from '../lib/widgets.js';
import { lessonCard } from './lessons.js';

/** @param {import('../types.js').Preview} preview */
export function previewReport({ here, lessons }) {
  const undone = lessons.filter((lesson) => lesson.held && !lesson.holds);
  const holding = lessons.filter((lesson) => lesson.holds).length;
  const mood = here?.learned === undefined ? 'note' : `note ${here.learned ? 'good' : 'bad'}`;
  return [
    here && h('p', { class: mood }, here.text),
    undone.length > 0 && [h('p', { class: 'note bad' }, `This undoes ${count(undone.length, 'earlier lesson')}:`), undone.map((lesson) => lessonCard(lesson))],
    undone.length === 0 && lessons.length > 0 && h('p', { class: 'hint' }, `No earlier lesson is undone: ${holding} of ${lessons.length} hold.`),
  ];
}
