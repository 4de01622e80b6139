// Sets up a position by hand or from a FEN. The FEN field is the truth, and the board edits it.

import { h } from '../lib/dom.js';
import { button, checkbox, field, iconButton, select } from '../lib/widgets.js';
import { Board } from './board.js';
import { carry, pieceName, readMen, startFEN, writeMen } from './position.js';

/** Where king and rook must stand for each right to castle. */
const castling = [
  { right: 'K', label: 'White O-O', king: 'e1', rook: 'h1', men: 'KR' },
  { right: 'Q', label: 'White O-O-O', king: 'e1', rook: 'a1', men: 'KR' },
  { right: 'k', label: 'Black O-O', king: 'e8', rook: 'h8', men: 'kr' },
  { right: 'q', label: 'Black O-O-O', king: 'e8', rook: 'a8', men: 'kr' },
];

const firstMoves = [...'abcdefgh'].flatMap((file) => [`${file}2${file}3`, `${file}2${file}4`]).concat('b1a3', 'b1c3', 'g1f3', 'g1h3');

export class PositionSetup {
  #fen = h('input', { name: 'fen', class: 'code', value: startFEN, spellcheck: 'false', autocomplete: 'off', oninput: () => this.#show() });
  #turn = select('turn', [['w', 'White to move'], ['b', 'Black to move']]);
  #rights = castling.map(() => h('input', { onchange: () => this.#write(this.fen) }));
  #palette = [...'KQRBNPkqrbnp'].map((letter) => h('button', { type: 'button', value: letter, 'aria-label': pieceName(letter), onclick: () => this.#hold(letter) },
    h('span', { class: `piece ${pieceName(letter)}` })));
  /** The piece that a click on the board puts down, if any. */
  #held = '';
  #editing = false;
  /** @type {import('../types.js').Colour} */
  #viewer = 'white';
  #opens;

  /** @param {(move: string) => void} [open] gets a first move that is made on the usual position */
  constructor(open) {
    this.#opens = Boolean(open);
    this.board = new Board({
      move: (move) => (this.#editing ? this.#write(carry(this.fen, move)) : open?.(move)),
      press: (square) => this.#editing && this.#held !== '' && this.#put(square, this.#held),
      discard: (square) => this.#editing && this.#put(square, ''),
    });
    this.#turn.ariaLabel = 'Side to move';
    this.#turn.addEventListener('change', () => this.#write(this.fen));
    this.controls = h('div', { class: 'stack' },
      field('Paste a FEN, or edit the board', this.#fen),
      h('div', { class: 'palette', role: 'group', 'aria-label': 'Pieces to place' }, this.#palette),
      h('p', { class: 'hint' }, 'Pick a piece and click squares to place or remove it. With none picked, drag pieces about, or off the board.'),
      h('div', { class: 'row' }, this.#turn, button('Clear', () => this.#write('8/8/8/8/8/8/8/8')), iconButton('undo', 'Starting position', () => this.#set(startFEN))),
      h('div', { class: 'pair tight' }, this.#rights.map((input, i) => checkbox(input, castling[i].label))));
  }

  get fen() {
    return this.#fen.value.trim();
  }

  /**
   * @param {boolean} editing whether the position is set up, or the usual one
   * @param {import('../types.js').Colour} viewer
   */
  present(editing, viewer) {
    this.#editing = editing;
    this.#viewer = viewer;
    this.controls.hidden = !editing;
    this.#show();
  }

  /** @param {string} letter */
  #hold(letter) {
    this.#held = this.#held === letter ? '' : letter;
    this.#show();
  }

  /**
   * Puts a piece on a square, or clears the square if that piece is there already.
   * @param {string} square
   * @param {string} letter
   */
  #put(square, letter) {
    const men = readMen(this.fen);
    if (letter && men.get(square) !== letter) men.set(square, letter);
    else men.delete(square);
    this.#write(writeMen(men));
    return true;
  }

  /** @param {string} placement a FEN, of which only the men count */
  #write(placement) {
    const men = readMen(placement);
    const rights = castling.filter((side, i) => this.#rights[i].checked && `${men.get(side.king)}${men.get(side.rook)}` === side.men);
    this.#set(`${writeMen(men)} ${this.#turn.value} ${rights.map((side) => side.right).join('') || '-'} - 0 1`);
  }

  /** @param {string} fen */
  #set(fen) {
    this.#fen.value = fen;
    this.#show();
  }

  #show() {
    const [, turn, rights = ''] = this.fen.split(/\s+/);
    this.#turn.value = turn === 'b' ? 'b' : 'w';
    this.#rights.forEach((input, i) => (input.checked = rights.includes(castling[i].right)));
    for (const piece of this.#palette) piece.ariaPressed = String(piece.value === this.#held);
    const legal = this.#opens && !this.#editing && this.#viewer === 'white' ? firstMoves : [];
    this.board.show({ fen: this.#editing ? this.fen : startFEN, viewer: this.#viewer, free: this.#editing, legal });
  }
}
