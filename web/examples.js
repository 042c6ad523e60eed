// The ready examples, from the project's own files.

import docks from "../examples/docks.csv";
import island from "../examples/island.txt";
import officePicture from "../examples/office.png";
import office from "../examples/office.yaml";
import home from "../examples/p2802.txt";
import skirmish from "../examples/skirmish.txt";
import streets from "../examples/streets.txt";
import valley from "../examples/valley.tif";
import { clerk, completed } from "./clerk.js";

/** @typedef {{files: [string, string | null, Uint8Array][], reading?: object, head?: object, rules?: object}} Example */

/** @type {(bytes: Uint8Array | string) => Example["files"]} */
const textMap = (bytes) => [["map.txt", "map", typeof bytes === "string" ? new TextEncoder().encode(bytes) : bytes]];

const blank = textMap(`S${".".repeat(39)}\n${`${".".repeat(40)}\n`.repeat(23)}${".".repeat(39)}G`);
const [ONE_WAY, TILES] = ["^=one-way:up v=one-way:down <=one-way:left >=one-way:right", "^=3 ~=wall ==1"];

/** @type {Record<string, Example>} */
const EXAMPLES = {
  game: { files: textMap(island), rules: { moves: "8", drain: "distance", capacity: 22 } },
  robot: {
    files: [["office.yaml", "map", office], ["office.png", null, officePicture], ["docks.csv", "stations", docks]],
    head: { starts: [[259, 20]], goals: [[79, 430]] },
    rules: { radius: 0.25, capacity: 20, snap: 0.5, end_safe: true },
  },
  contest: { files: textMap(home), reading: { format: "p2802" } },
  arrows: { files: textMap(streets), reading: { legend: ONE_WAY } },
  links: { files: textMap(island), head: { links: [{ from: [15, 3], to: [9, 40], cost: 2, drain: null, one_way: false }] }, rules: { moves: "8" } },
  hexagons: { files: textMap(skirmish), reading: { legend: TILES }, rules: { hex: "odd-r" } },
  straighter: { files: textMap(island), rules: { moves: "16" } },
  turns: { files: textMap(island), rules: { turn_cost: 4 } },
  heights: { files: [["valley.tif", "relief", valley]], head: { starts: [[76, 13]], goals: [[20, 160]] }, rules: { moves: "16" } },
  blank: { files: blank },
};

/** An example's id is its name, until it is edited. @param {string} id */
export const isExample = (id) => Object.hasOwn(EXAMPLES, id);

/** @param {string} name */
export async function example(name) {
  const { files, reading = {}, head, rules } = EXAMPLES[name];
  const request = { files: files.map((file) => file.slice(0, 2)), contents: files.map((file) => file[2]), reading };
  const { sheet, cells } = await clerk.ask("open", request);
  return completed({ ...sheet, ...head, name: "", rules: { ...sheet.rules, ...rules } }, cells, name);
}
