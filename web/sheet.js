// The drawing, with its history. A sheet is never changed once it is in that history.

/**
 * @typedef {object} Head The Rust side's `Sheet`, and a name.
 * @property {string} name
 * @property {number} rows
 * @property {number} cols
 * @property {number[] | null} origin
 * @property {string} [system]
 * @property {[number, number][]} starts
 * @property {[number, number][]} goals
 * @property {[number, number][]} vias
 * @property {Record<string, any>} rules
 * @property {string} show
 *
 * @typedef {{head: Head, cells: Float64Array<ArrayBuffer>}} Sheet
 */

const MOST_STEPS = 200;
const MOST_HISTORY_BYTES = 400e6;

/** @param {import("./engine.js").Reply} reply @param {string} name @returns {Sheet} */
export const sheetOf = ({ reply, bytes }, name) => ({ head: { ...reply.sheet, name }, cells: new Float64Array(bytes.buffer) });

/** @param {Sheet} sheet @param {Partial<Head>} change @returns {Sheet} */
export const amended = ({ head, cells }, change) => ({ head: { ...head, ...change }, cells });

export class Drawing {
  /** @type {Sheet[]} */
  past = [];
  /** @type {Sheet[]} */
  future = [];
  /** Hears of each new sheet. */
  changed = () => {};

  /** @param {Sheet} sheet */
  constructor(sheet) {
    this.sheet = sheet;
  }

  /** @param {Sheet} sheet */
  replace(sheet) {
    this.future = [];
    this.past.push(this.sheet);
    const bytes = () => [...new Set(this.past.map(({ cells }) => cells))].reduce((sum, cells) => sum + cells.byteLength, 0);
    while (this.past.length > MOST_STEPS || (this.past.length > 1 && bytes() > MOST_HISTORY_BYTES)) this.past.shift();
    this.#become(sheet);
  }

  undo() {
    this.#move(this.past, this.future);
  }

  redo() {
    this.#move(this.future, this.past);
  }

  /** @param {Sheet[]} from @param {Sheet[]} to */
  #move(from, to) {
    const sheet = from.pop();
    if (!sheet) return;
    to.push(this.sheet);
    this.#become(sheet);
  }

  /** @param {Sheet} sheet */
  #become(sheet) {
    this.sheet = sheet;
    this.changed();
  }
}
