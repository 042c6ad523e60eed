// What each tool does to a sheet, along the cells of one stroke.

import { amended, copyOf, KEEPOUT, layersOf, WALL, WAYS } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./sheet.js").Cell} Cell
 * @typedef {{path: Cell[], brush: number, amount: number}} Stroke Each cell of its path is beside the one before.
 */

/** @type {Record<string, (sheet: Sheet, stroke: Stroke) => Sheet>} */
export const STROKES = {
  wall: (sheet, stroke) => cleared(sheet, stroke, WALL),
  keepout: (sheet, stroke) => cleared(sheet, stroke, KEEPOUT),
  floor: (sheet, stroke) => cleared(sheet, stroke, 1),
  terrain: (sheet, stroke) => painted(sheet, stroke, ({ costs }, at) => (costs[at] = stroke.amount)),
  station: (sheet, stroke) => marked(sheet, stroke, (mark) => mark | 1),
  arrow: arrows,
  hill: raised,
  link: (sheet, { path, amount }) => {
    const link = { from: path[0], to: path[path.length - 1], cost: amount, drain: null, one_way: false };
    return `${link.from}` === `${link.to}` ? sheet : amended(sheet, { links: [...sheet.head.links, link] });
  },
  starts: (sheet, { path }) => amended(sheet, { starts: path.slice(-1) }),
  goals: (sheet, { path }) => amended(sheet, { goals: path.slice(-1) }),
  vias: (sheet, { path }) => amended(sheet, { vias: [...sheet.head.vias, ...path.slice(-1)] }),
};

/** The cells after one up to another, one axis at a time, so that a slanting wall has no gaps at its corners.
 * @param {Cell} from @param {Cell} to @returns {Cell[]} */
export function between(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  const steps = Math.abs(down) + Math.abs(across);
  return Array.from({ length: steps }, (_, before) => {
    const rows = Math.round(((before + 1) * Math.abs(down)) / steps);
    return [from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * (before + 1 - rows)];
  });
}

/** Each place in a square round a cell, with its distance from it.
 * @param {Sheet} sheet @param {Cell} cell @param {number} side @returns {Generator<[number, number]>} */
function* square({ head: { rows, cols } }, [middle, centre], side) {
  const [before, after] = [(side - 1) >> 1, side >> 1];
  for (let row = Math.max(middle - before, 0); row <= Math.min(middle + after, rows - 1); row++) {
    for (let col = Math.max(centre - before, 0); col <= Math.min(centre + after, cols - 1); col++) yield [row * cols + col, Math.hypot(row - middle, col - centre)];
  }
}

/** @param {Sheet} sheet @param {Stroke} stroke @param {(layers: ReturnType<typeof layersOf>, at: number, step: number) => void} paint */
function painted(sheet, { path, brush }, paint) {
  const copy = copyOf(sheet);
  const layers = layersOf(copy);
  const { costs, heights } = layers;
  path.forEach((cell, step) => {
    for (const [at] of square(sheet, cell, brush)) {
      paint(layers, at, step);
      // A cell with no height would stay a wall.
      if (costs[at] > 0 && Number.isNaN(heights[at])) heights[at] = [...square(sheet, cell, brush + 2)].map(([near]) => heights[near]).find(Number.isFinite) ?? 0;
    }
  });
  return copy;
}

/** Takes away all that the cells had but their heights. @param {Sheet} sheet @param {Stroke} stroke @param {number} cost */
function cleared(sheet, stroke, cost) {
  const touched = new Set();
  const copy = painted(sheet, stroke, ({ costs, marks, drains }, at) => {
    [costs[at], marks[at], drains[at]] = [cost, 0, NaN];
    touched.add(at);
  });
  const stays = (/** @type {Cell} */ [row, col]) => !touched.has(row * sheet.head.cols + col);
  const { links, offsets } = sheet.head;
  return amended(copy, { links: links.filter(({ from, to }) => stays(from) && stays(to)), offsets: offsets.filter(([cell]) => stays(cell)) });
}

/** A mark opens its cell. @param {Sheet} sheet @param {Stroke} stroke @param {(mark: number, step: number) => number} change */
function marked(sheet, stroke, change) {
  return painted(sheet, { ...stroke, brush: 1 }, ({ costs, marks }, at, step) => {
    marks[at] = change(marks[at], step);
    if (costs[at] <= 0) costs[at] = 1;
  });
}

/** They point along a drag, and a tap turns one. @param {Sheet} sheet @param {Stroke} stroke */
function arrows(sheet, stroke) {
  const { path } = stroke;
  return marked(sheet, stroke, (mark, step) => {
    if (path.length === 1) return (mark + 2) % (2 * WAYS.length);
    const [from, to] = path.slice(Math.min(step, path.length - 2));
    const way = to[0] < from[0] ? "up" : to[0] > from[0] ? "down" : to[1] < from[1] ? "left" : "right";
    return (mark & 1) + 2 * WAYS.indexOf(way);
  });
}

/** A smooth ridge along the stroke, or for a negative amount a valley. @param {Sheet} sheet @param {Stroke} stroke */
function raised(sheet, { path, brush, amount }) {
  const [copy, radius] = [copyOf(sheet, 4), brush + 3];
  /** @type {Map<number, number>} */
  const gaps = new Map();
  for (const cell of path) {
    for (const [at, gap] of square(sheet, cell, 2 * radius)) gaps.set(at, Math.min(gap, gaps.get(at) ?? radius));
  }
  const { heights } = layersOf(copy);
  for (const [at, gap] of gaps) heights[at] += +(amount * Math.cos((Math.PI / 2) * (gap / radius)) ** 2).toFixed(3);
  return copy;
}
