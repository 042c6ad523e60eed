// The page's state. Every change goes through one queue, and so sees all the changes that were made before it.
// So does whatever reads the drawing, such as copying its link.

import { groundOf, newId } from "./clerk.js";
import { isExample } from "./examples.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 *
 * @typedef {object} State
 * @property {Sheet} sheet The engine has accepted it.
 * @property {Sheet[]} past
 * @property {Sheet[]} future
 * @property {Sheet | null} draft The sheet as the drag in hand would leave it.
 * @property {boolean} isStopped Whether the user wants no answer for this sheet.
 * @property {string} tab
 * @property {string} language
 * @property {{problem: string, input: string, output: string, shown?: number}} trial What the Judge tab is given.
 * @property {{words: string, isFault?: boolean} | null} notice
 *
 * @typedef {Partial<State> | void} Change
 */

const MOST_STEPS = 200;
const MOST_HISTORY_BYTES = 400e6;

export class Store {
  /** How many actions have yet to end. */
  waiting = 0;
  #state;
  #queue = Promise.resolve();
  /** @type {((state: State, before: State | null) => void)[]} */
  #listeners = [];

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
  }

  /** It hears the state now, and after each action. @param {(state: State, before: State | null) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
    listener(this.#state, null);
  }

  /** An action that fails changes nothing, and its error is the notice. @param {(state: State) => Change | Promise<Change>} action */
  dispatch(action) {
    this.waiting++;
    document.body.ariaBusy = "true";
    const run = async () => {
      const before = this.#state;
      try {
        this.#state = { ...before, ...(await action(before)) };
      } catch (error) {
        this.#state = { ...before, draft: null, notice: { words: /** @type {Error} */ (error).message, isFault: true } };
      }
      document.body.ariaBusy = `${--this.waiting > 0}`;
      for (const listener of this.#listeners) listener(this.#state, before);
    };
    this.#queue = this.#queue.then(run).catch(reportError);
  }

  /** @param {Partial<State>} change */
  set(change) {
    this.dispatch(() => change);
  }

  /** @param {(sheet: Sheet) => Sheet} change */
  edit(change) {
    this.dispatch((state) => edited(state, change(state.sheet)));
  }

  undo() {
    this.dispatch(({ sheet, past, future }) => (past.length ? { ...shown(past[past.length - 1]), past: past.slice(0, -1), future: [sheet, ...future] } : {}));
  }

  redo() {
    this.dispatch(({ sheet, past, future }) => (future.length ? { ...shown(future[0]), past: [...past, sheet], future: future.slice(1) } : {}));
  }
}

/** @param {Sheet} sheet */
const shown = (sheet) => ({ sheet, draft: null, isStopped: false, tab: "draw", notice: null });

/** The change to another sheet, once the engine has accepted it. @param {State} state @param {Sheet} sheet @returns {Promise<Partial<State>>} */
export async function opened(state, sheet) {
  if (sheet === state.sheet) return { draft: null };
  await groundOf(sheet);
  const past = [...state.past, state.sheet].slice(-MOST_STEPS);
  const bytes = () => [...new Set(past.map(({ cells }) => cells))].reduce((sum, cells) => sum + cells.byteLength, 0);
  while (past.length > 1 && bytes() > MOST_HISTORY_BYTES) past.shift();
  return { ...shown(sheet), past, future: [] };
}

/** The same for an edit, which makes an example the user's own drawing. @param {State} state @param {Sheet} sheet */
export const edited = (state, sheet) => opened(state, sheet !== state.sheet && isExample(sheet.id) ? { ...sheet, id: newId() } : sheet);
