// A sheet as files that the command reads, with the command and the Python that give its answer from them.

import { DEFAULTS, known } from "./clerk.js";
import { headInUse, inForce, QUERY } from "./rules.js";
import { KEEPOUT, layersOf, WAYS } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./sheet.js").Head} Head
 * @typedef {import("./sheet.js").Cell} Cell
 * @typedef {{name: string, text: string, legend: string[], stations: Cell[]}} MapFile Its stations are those that it does not mark.
 */

/** So many are given by flags, which leaves a file that any tool can open. */
const FEW_STATIONS = 30;
/** Metres on a plane that lies nowhere. */
const PLANAR = 'LOCAL_CS["planar",UNIT["metre",1]]';
const WGS_84 = 'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]]';

/** @param {Sheet} sheet */
export function exported(sheet) {
  const head = headInUse(sheet.head);
  const { costs, heights } = layersOf(sheet);
  const map = asText(sheet) ?? asTable(sheet);
  /** The second files, by their flags. @type {Record<string, string>} */
  const more = {};
  if (costs.includes(KEEPOUT)) more.keepout = lines(head, ",", (at) => (costs[at] === KEEPOUT ? "0" : "1"));
  if (heights.length) more.elevation = lines(head, ",", (at) => `${heights[at]}`);
  if (head.links.length) more.links = linksTable(head);

  const usual = { ...DEFAULTS, ...(head.origin ? known.raster : {}) };
  const rules = inForce(head).filter(([name, value]) => value !== usual[name]);
  const stations = head.rules.capacity === null ? [] : map.stations.map((cell) => position(head, cell, head.offsets.find(([at]) => `${at}` === `${cell}`)?.[1]));
  const [starts, goals, vias] = [head.starts, head.goals, head.vias].map((cells) => cells.map((cell) => position(head, cell)));
  const question = { head, map, more: Object.keys(more), rules, places: { from: starts, to: goals, via: vias, station: stations } };
  const files = { [map.name]: map.text, ...Object.fromEntries(Object.entries(more).map(([flag, text]) => [`${flag}.csv`, text])) };
  return { files, command: command(question), python: python(question) };
}

/** @typedef {{head: Head, map: MapFile, more: string[], rules: [string, any][], places: Record<string, number[][]>}} Question */

/** @param {Question} question */
function command({ head, map, more, rules, places }) {
  return [
    `ignatius ${head.show} ${map.name}`,
    ...map.legend.map((entry) => `--legend ${entry}`),
    ...more.map((flag) => `--${flag} ${flag}.csv`),
    ...Object.entries(places).flatMap(([flag, all]) => all.map((place) => `--${flag} ${place}`)),
    ...rules.map(([name, value]) => `--${name.replaceAll("_", "-")}${value === true ? "" : ` ${value}`}`),
  ].join(" ");
}

/** @param {Question} question */
function python({ head, map, more, rules, places }) {
  const pair = (/** @type {number[]} */ place) => `(${place.join(", ")})`;
  const list = (/** @type {number[][]} */ all) => `[${all.map(pair).join(", ")}]`;
  const keyword = (/** @type {[string, any]} */ [name, value]) => `${name}=${value === true ? "True" : name === "moves" ? value : JSON.stringify(value)}`;
  const link = (/** @type {import("./sheet.js").Link} */ { from, to, cost, drain, one_way }) =>
    `ignatius.Link(${pair(position(head, from))}, ${pair(position(head, to))}, ${cost}${drain === null ? "" : `, drain=${drain}`}${one_way ? ", one_way=True" : ""})`;
  const call = (/** @type {string} */ name, /** @type {(string | number)[]} */ parts) => `${name}(${parts.filter(Boolean).join(", ")})`;
  const load = call("ignatius.load", [
    `"${map.name}"`,
    map.legend.length && keyword(["legend", map.legend]),
    ...more.filter((flag) => flag !== "links").map((flag) => keyword([flag, `${flag}.csv`])),
  ]);
  const planner = call("ignatius.Planner", [
    load,
    places.station.length && `stations=${list(places.station)}`,
    head.links.length && `links=[${head.links.map(link).join(", ")}]`,
    ...rules.filter(([name]) => !(name in QUERY)).map(keyword),
  ]);
  const answer = call(`planner.${rules.some(([name]) => name === "nearest") ? "nearest" : head.show}`, [
    list(places.from),
    places.to.length && list(places.to),
    places.via.length && `via=${list(places.via)}`,
    ...rules.filter(([name]) => name in QUERY && name !== "nearest").map(keyword),
  ]);
  return `import ignatius\n\nplanner = ${planner}\nanswer = ${answer}\nprint(answer)\n`;
}

/** As a user gives it. @param {Head} head @param {Cell} cell @param {number[]} offset From its centre, in rows and columns. */
function position({ origin, rows, rules }, [row, col], offset = [0, 0]) {
  if (!origin) return [row, col];
  // A point on a cell's very edge could be read back as in its neighbour.
  const [down, across] = offset.map((part) => part * (1 - 1e-7));
  return [origin[0] + (col + 0.5 + across) * rules.cell_size, origin[1] + (rows - row - 0.5 - down) * (rules.cell_height ?? rules.cell_size)].map((part) => +part.toPrecision(15));
}

/** @param {Head} head @param {string} separator @param {(at: number) => string} word */
function lines({ rows, cols }, separator, word) {
  const line = (/** @type {number} */ row) => Array.from({ length: cols }, (_, col) => word(row * cols + col)).join(separator);
  return Array.from({ length: rows }, (_, row) => `${line(row)}\n`).join("");
}

/** @param {Head} head */
function linksTable(head) {
  const titles = head.origin ? "from_x,from_y,to_x,to_y" : "from_row,from_col,to_row,to_col";
  const rows = head.links.map(({ from, to, cost, drain, one_way }) => `${[position(head, from), position(head, to), cost, drain, +one_way]}\n`);
  return `${titles},cost,drain,one_way\n${rows.join("")}`;
}

/** Null unless one symbol can say all of each cell. @param {Sheet} sheet @returns {MapFile | null} */
function asText(sheet) {
  const { head } = sheet;
  const { costs, marks, drains } = layersOf(sheet);
  const ends = new Map();
  for (const cell of head.goals) ends.set(`${cell}`, "G");
  for (const cell of head.starts) ends.set(`${cell}`, "S");
  const fits = (/** @type {number} */ cost, /** @type {number} */ at) => Number.isInteger(cost) && cost <= 9 && (marks[at] === 0 || (marks[at] === 1 && cost === 1));
  if (head.origin || !costs.every(fits) || !drains.every(Number.isNaN)) return null;
  const symbol = (/** @type {number} */ at) => {
    if (Math.abs(costs[at]) !== 1) return costs[at] ? `${costs[at]}` : "#";
    return marks[at] ? "+" : (ends.get(`${Math.floor(at / head.cols)},${at % head.cols}`) ?? ".");
  };
  return { name: "map.txt", text: lines(head, "", symbol), legend: [], stations: [] };
}

/** A CSV, or for a map in world units an ESRI raster. A cell is a word where its cost alone does not say all.
 * @param {Sheet} sheet @returns {MapFile} */
function asTable(sheet) {
  const { head } = sheet;
  const { costs, marks, drains } = layersOf(sheet);
  const [wall, areFew] = [head.origin ? "-9999" : "0", marks.filter((mark) => mark % 2).length <= FEW_STATIONS];
  const offCentre = new Set(head.offsets.map(([[row, col]]) => row * head.cols + col));
  /** @type {[Map<string, string>, Cell[]]} */
  const [words, stations] = [new Map(), []];
  const word = (/** @type {number} */ at) => {
    const [cost, isStation] = [Math.abs(costs[at]), marks[at] % 2 === 1];
    const isByFlag = isStation && (areFew || !cost || offCentre.has(at));
    if (isByFlag) stations.push([Math.floor(at / head.cols), at % head.cols]);
    const parts = [isStation && !isByFlag && "station", drains[at] >= 0 && `drain:${drains[at]}`, marks[at] > 1 && `one-way:${WAYS[marks[at] >> 1]}`].filter(Boolean);
    if (!cost || !parts.length) return cost ? `${cost}` : wall;
    const meaning = `${cost},${parts}`;
    if (!words.has(meaning)) words.set(meaning, `s${words.size + 1}`);
    return `${words.get(meaning)}`;
  };
  const body = lines(head, head.origin ? " " : ",", word);
  const file = { legend: Array.from(words, ([meaning, name]) => `${name}=${meaning}`), stations };
  // A CSV must not look as if it had pandas's header.
  if (!head.origin) return { ...file, name: "map.csv", text: body.replace(/^0(?=,1,2)/, "inf") };
  const { cell_size: width, cell_height: height, south_latitude: latitude } = head.rules;
  const sides = height === null ? `cellsize ${width}` : `dx ${width}\ndy ${height}`;
  const header = `ncols ${head.cols}\nnrows ${head.rows}\nxllcorner ${head.origin[0]}\nyllcorner ${head.origin[1]}\n${sides}\nNODATA_value ${wall}\n`;
  return { ...file, name: "map.asc", text: `${header}${body}${head.system ?? (latitude === null ? PLANAR : WGS_84)}\n` };
}
