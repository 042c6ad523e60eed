// The map as the Rust side packs it, and what to call the things on it.

import { inflate, short, t } from "./page.js";

/**
 * @typedef {[number, number]} Cell
 * @typedef {{origin: number[], sides: number[]}} Frame
 * @typedef {{top: number, rows: number, cols: number, frame: Frame | null}} Floor Its rows begin at `top` in the grid.
 *
 * @typedef {object} Layer A byte for each cell. From `FIRST_VALUE` on, it stands for one of the values.
 * @property {Uint8Array} cells
 * @property {number[]} values
 * @property {boolean} rounded Whether cells have more different values than a byte can number.
 * @property {number[][]} colours
 *
 * @typedef {Layer & {kind: "reached" | "reach" | "field" | "allocation", unit: string}} Shading
 *
 * @typedef {object} Facts
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} stations
 * @property {number[] | null} stationTint Set where stations are too many for markers.
 * @property {Floor[]} floors The whole map is the only one, unless it `hasFloors`.
 * @property {boolean} hasFloors
 * @property {"odd-r" | "even-r" | "odd-q" | "even-q" | null} hex
 * @property {number} size The cells that the traveller covers each way.
 * @property {[Cell, Cell, boolean][]} links The two ends of each, and whether it is one way.
 * @property {Uint8Array | null} shadows How much darker each cell is for its slope, out of 255.
 * @property {Uint8Array | null} arrows 0 for none, and then up, down, left and right.
 * @property {boolean} fights
 * @property {"Cost" | "Time" | "Distance"} measure What the cost of a route is.
 * @property {string} costUnit
 * @property {string} budgetUnit
 *
 * @typedef {Layer & Facts} Ground The first bytes are for closed cells.
 */

export const FIRST_VALUE = 3;
export const ARROW_SIGNS = " ↑↓←→";

/** What a closed cell is, by its byte. @param {Ground} ground */
export const closedWords = ({ size }) => [t("wall"), size > 1 ? t("no room") : t("within the radius"), t("keep-out")];

/** The number of the floor that a row of the grid is on. @param {Ground} ground @param {number} row */
export const floorOf = ({ floors }, row) => floors.findLastIndex(({ top }) => top <= row);

/** The indices of the set bits. @param {string} base64 */
export async function inflatePlaces(base64) {
  /** @type {number[]} */
  const places = [];
  (await inflate(base64)).forEach((byte, at) => {
    for (let bit = 0; byte >> bit; bit++) if ((byte >> bit) & 1) places.push(8 * at + bit);
  });
  return places;
}

/** @param {any} packed @returns {Promise<Ground>} */
export async function unpackGround(packed) {
  const [shadows, arrows] = await Promise.all([packed.shadows, packed.arrows].map((layer) => layer && inflate(layer)));
  return { ...packed, shadows, arrows, cells: await inflate(packed.cells), stations: await inflatePlaces(packed.stations) };
}

/** @param {any} packed @returns {Promise<Shading | null>} */
export const unpackShading = async (packed) => packed && { ...packed, cells: await inflate(packed.cells) };

/** A position as a user would give it, with enough digits to tell it from its neighbours.
 * @param {Ground} ground @param {number} row @param {number} col */
export function cellName(ground, row, col) {
  const number = floorOf(ground, row);
  const { top, rows, frame } = ground.floors[number];
  let parts = [row - top, col];
  if (frame) {
    const digits = Math.min(Math.max(3, 1 - Math.floor(Math.log10(Math.min(...frame.sides)))), 100);
    const steps = [col + 0.5, top + rows - row - 0.5];
    parts = frame.origin.map((origin, axis) => +(origin + steps[axis] * frame.sides[axis]).toFixed(digits));
  }
  return ground.hasFloors ? t("{0} on floor {1}", parts.join(","), number) : parts.join(",");
}

/** @param {Ground} ground @param {Shading | null} shading @param {Cell} cell */
export function describe(ground, shading, [row, col]) {
  const at = row * ground.cols + col;
  const amount = (/** @type {Layer} */ layer) => (layer.rounded ? "≈" : "") + short(layer.values[layer.cells[at] - FIRST_VALUE]);
  const code = ground.cells[at];
  const words = [];
  if (code < FIRST_VALUE) words.push(closedWords(ground)[code]);
  else if (!ground.fights) words.push(t("cost {0}", amount(ground)));
  else words.push(ground.values[code - FIRST_VALUE] > 1 ? t("monster {0}", short(ground.values[code - FIRST_VALUE] - 1)) : t("floor"));
  if (ground.arrows?.[at]) words.push(`${t("one way")} ${ARROW_SIGNS[ground.arrows[at]]}`);
  if (ground.stations.includes(at)) words.push(t("station"));
  const isHere = (/** @type {Cell} */ cell) => cell[0] === row && cell[1] === col;
  for (const [from, to, isOneWay] of ground.links) {
    if (isHere(from)) words.push(t("link to {0}", cellName(ground, ...to)));
    else if (isHere(to)) words.push(isOneWay ? t("link from {0}", cellName(ground, ...from)) : t("link to {0}", cellName(ground, ...from)));
  }
  if (shading?.kind === "field" && shading.cells[at] >= FIRST_VALUE) words.push(t("least cost {0}", amount(shading)));
  return `${cellName(ground, row, col)}: ${words.join(", ")}`;
}

/** Browsers limit a canvas's size. */
export const MOST_PIXELS = 4096;

/** @typedef {{top: number, left: number, rows: number, cols: number}} Patch Some of the grid's cells. */

/** One pixel a cell. A larger patch than a canvas can hold is sampled.
 * @param {Ground} ground @param {Shading | null} shading @param {Patch} patch */
export function paintGround({ cols: stride, cells, colours, stations, stationTint, shadows }, shading, { top, left, rows, cols }) {
  const [width, height] = [Math.min(cols, MOST_PIXELS), Math.min(rows, MOST_PIXELS)];
  const [image, tinted] = [new ImageData(width, height), new Set(stationTint ? stations : [])];
  // Where the traveller gets is laid over the ground, and the other shadings take its place.
  const cover = shading?.kind === "reached" ? 0.8 : 1;
  for (let y = 0, byte = 0; y < height; y++) {
    const first = (top + Math.floor((y * rows) / height)) * stride + left;
    for (let x = 0; x < width; x++, byte += 4) {
      const at = first + Math.floor((x * cols) / width);
      const under = stationTint && tinted.has(at) ? stationTint : colours[cells[at]];
      const over = shading?.cells[at] ? shading.colours[shading.cells[at]] : under;
      const light = shadows ? 1 - shadows[at] / 255 : 1;
      for (let channel = 0; channel < 3; channel++) {
        image.data[byte + channel] = light * (under[channel] + cover * (over[channel] - under[channel]));
      }
      image.data[byte + 3] = 255;
    }
  }
  return image;
}
