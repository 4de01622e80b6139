// Reads a review aloud with the browser's voice, where it has one.

import { toast } from '../lib/notices.js';
import { button } from '../lib/widgets.js';

/** @param {import('./tour.js').Tour} tour */
export function voiceButton(tour) {
  if (!('speechSynthesis' in window)) return undefined;
  /** @param {boolean} on */
  function turn(on) {
    element.ariaPressed = String(on);
    speak();
  }
  function speak() {
    speechSynthesis.cancel();
    if (element.ariaPressed !== 'true') return;
    const { move, game } = tour;
    const words = new SpeechSynthesisUtterance(move ? move.speech ?? move.spoken : game.opening ?? game.title);
    words.lang = 'en-GB';
    words.addEventListener('error', ({ error }) => {
      if (error === 'interrupted' || error === 'canceled') return;
      turn(false);
      toast('This browser has no voice to read with.', { error: true });
    });
    speechSynthesis.speak(words);
  }
  const element = button('Read aloud', () => turn(element.ariaPressed !== 'true'), { icon: 'speaker', class: 'button quiet' });
  element.ariaPressed = 'false';
  tour.onMove(() => element.ariaPressed === 'true' && speak());
  tour.life.addEventListener('abort', () => element.ariaPressed === 'true' && turn(false));
  return element;
}
