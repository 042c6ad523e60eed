// All that the engine does for the page but the searches, so that nothing waits for one.

import { unpackGround } from "../crates/ignatius-draw/src/replay/ground.js";
import { Engine } from "./engine.js";
import { QUERY } from "./rules.js";

/** @typedef {import("./sheet.js").Sheet} Sheet */

export const clerk = new Engine();

/** @type {{problems: string[], formats: string[], inCells: Record<string, any>, raster: Record<string, any>}} */
export const known = await clerk.ask("known");

/** The rules that a sheet holds: those that the page offers, and its map's lengths. */
const RULES = [...Array.from(document.querySelectorAll("#rules [name]:not([name=show])"), (field) => `${field.getAttribute("name")}`), "cell_size", "cell_height", "south_latitude"];

/** @type {Record<string, any>} */
export const DEFAULTS = { ...known.inCells, ...QUERY };

/** A sheet from any release, or from the engine, with the default for all that it leaves out.
 * @param {any} head @param {Float64Array<ArrayBuffer>} cells @returns {Sheet} */
export function completed(head, cells, id = newId()) {
  const rules = Object.fromEntries(RULES.map((name) => [name, head.rules?.[name] ?? DEFAULTS[name]]));
  return { id, cells, head: { show: "route", vias: [], links: [], offsets: [], ...head, name: `${head.name}`.slice(0, 200), rules } };
}

export const newId = () => `${Math.random()}`;

/** @type {{cells: Float64Array, key: string, ground: Promise<import("../crates/ignatius-draw/src/replay/ground.js").Ground>} | null} */
let last = null;

/** A sheet's map, ready to draw. It is refused if the sheet is bad in any way. @param {Sheet} sheet */
export function groundOf(sheet) {
  const { head, cells } = sheet;
  const key = JSON.stringify({ ...head, starts: null, goals: null, vias: head.vias.length > 0 });
  if (last?.cells !== cells || last.key !== key) {
    const ground = clerk.ask("ground", {}, sheet).then(unpackGround);
    last = { cells, key, ground };
    // The refusal is in the language of its time.
    ground.catch(() => last?.ground === ground && (last = null));
  }
  return last.ground;
}
