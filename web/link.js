// A sheet as JSON, and as the end of a link. docs/playground.md fixes the formats, which later releases must read.

import { fromBase64, t, through } from "../crates/ignatius-draw/src/replay/page.js";
import { completed } from "./clerk.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

/** Format 1 is the same, with fewer keys and layers. */
const VERSION = 2;
/** What the JSON is called in a saved drawing. */
export const DRAWING_FILE = "drawing.json";
/** Servers and chat programs cut a longer link. */
const LONGEST = 8000;
/** A short link must not be able to ask for all the memory. */
const MOST_VALUES = 4 * 2048 * 2048;
/** More could not be packed into a link, so it need not be tried. */
const MOST_RUNS = 500_000;

/** Null if it has too many runs. @param {Sheet} sheet */
export function toJson({ head, cells }, mostRuns = Infinity) {
  /** @type {[number, number][]} */
  const runs = [];
  for (const value of cells) {
    const run = runs.at(-1);
    if (run && Object.is(run[1], value)) run[0]++;
    else if (runs.push([1, value]) > mostRuns) return null;
  }
  return JSON.stringify({ ...head, version: VERSION, runs });
}

/** The engine has yet to check it. @param {string} json @param {number} mostValues @param {string} ifDamaged */
export function fromJson(json, mostValues, ifDamaged) {
  let version, sheet;
  try {
    const { runs, version: stated, ...head } = JSON.parse(json);
    version = stated;
    const cells = new Float64Array(Math.min(head.rows * head.cols * head.layers, mostValues));
    let at = 0;
    for (const [length, value] of runs) cells.fill(value ?? NaN, at, (at += length >= 1 ? length : NaN));
    if (at === cells.length && ["route", "field", "reach"].includes(head.show ?? "route")) sheet = completed(head, cells);
  } catch {
    // It is damaged in one of many ways, which all have the same remedy.
  }
  if (version > VERSION) throw tooNew(version);
  if (!sheet) throw new Error(ifDamaged);
  return sheet;
}

const tooNew = (/** @type {string} */ version) => new Error(t("This is from a newer playground, in format {0}.", version));

/** @param {Sheet} sheet */
export async function toLink(sheet) {
  const json = sheet.cells.length <= MOST_VALUES && toJson(sheet, MOST_RUNS);
  const packed = json && (await through(new TextEncoder().encode(json), new CompressionStream("deflate")));
  if (!packed || (packed.length * 4) / 3 > LONGEST) throw new Error(t("This map is too large for a link. Save it, and send the file."));
  return `#${VERSION}.${btoa(String.fromCharCode(...packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** It may have the end of a sentence after it. @param {string} hash */
export async function fromLink(hash) {
  const [, version, text] = /^#(\d+)\.([\w-]*)/.exec(hash) ?? [];
  if (+version > VERSION) throw tooNew(version);
  const ifDamaged = t("This link is damaged or cut short. Ask for it again.");
  try {
    if (!(+version >= 1) || text.length > 2 * LONGEST) throw new RangeError();
    const json = await through(fromBase64(text.replaceAll("-", "+").replaceAll("_", "/")), new DecompressionStream("deflate"));
    return fromJson(new TextDecoder().decode(json), MOST_VALUES, ifDamaged);
  } catch (error) {
    throw new Error(ifDamaged, { cause: error });
  }
}
