// What the page edits. A sheet is never changed: an edit makes another.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{from: Cell, to: Cell, cost: number, drain: number | null, one_way: boolean}} Link
 *
 * @typedef {object} Head All but the cells. docs/playground.md fixes its fields.
 * @property {string} name
 * @property {number} rows
 * @property {number} cols
 * @property {number} layers
 * @property {string} format
 * @property {number[] | null} origin
 * @property {string | null} [system]
 * @property {Cell[]} starts
 * @property {Cell[]} goals
 * @property {Cell[]} vias
 * @property {Link[]} links
 * @property {[Cell, number[]][]} offsets
 * @property {Record<string, any>} rules
 * @property {string} show
 *
 * @typedef {object} Sheet
 * @property {string} id Which drawing it is a state of.
 * @property {Head} head
 * @property {Float64Array<ArrayBuffer>} cells Its layers, one after another.
 */

export const [WALL, KEEPOUT] = [0, -1];
/** A mark is 1 for a station, plus twice the number of one of these. */
export const WAYS = ["none", "up", "down", "left", "right"];

/** @param {Sheet} sheet @param {Partial<Head>} change @returns {Sheet} */
export const amended = (sheet, change) => ({ ...sheet, head: { ...sheet.head, ...change } });

/** @param {Sheet} sheet @param {Record<string, unknown>} rules */
export const withRules = (sheet, rules) => amended(sheet, { rules: { ...sheet.head.rules, ...rules } });

/** Views of its cells. A layer that it lacks is empty. @param {Sheet} sheet */
export function layersOf({ head, cells }) {
  const count = head.rows * head.cols;
  const [costs, marks, drains, heights] = [0, 1, 2, 3].map((layer) => cells.subarray(layer * count, (layer + 1) * count));
  return { costs, marks, drains, heights };
}

/** With cells of its own to change, and at least so many layers. New ground is level. @param {Sheet} sheet @returns {Sheet} */
export function copyOf(sheet, layers = 0) {
  const { head, cells: old } = sheet;
  const count = head.rows * head.cols;
  const cells = new Float64Array(count * Math.max(layers, head.layers)).fill(NaN, 2 * count, 3 * count);
  cells.set(old);
  return { ...amended(sheet, { layers: cells.length / count }), cells };
}
