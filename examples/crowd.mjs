// Two crowds of 250 swap rooms through doors that change. No two units ever share a cell.
//
// Each unit walks down its own field. On a tick they choose in turn, and one that wants a taken cell makes its holder
// choose first: priority inheritance with backtracking, by Okumura and others (2019).

import { Planner } from "ignatius";

const SIDE = 48;
const WALL = 24;

// A cell is its index in a field.
/** @type {(row: number, col: number) => number} */
const at = (row, col) => row * SIDE + col;
/** @type {(cell: number) => number[]} */
const position = (cell) => [Math.floor(cell / SIDE), cell % SIDE];

/** @param {boolean} pushes */
function crowd(pushes) {
  const costs = new Uint8Array(SIDE * SIDE).fill(1);
  for (let row = 0; row < SIDE; row++) costs[at(row, WALL)] = [8, 9, 23, 24].includes(row) ? 1 : 0;
  const planner = new Planner({ rows: SIDE, cols: SIDE, costs });
  const left = Array.from({ length: 250 }, (_, unit) => at(2 * Math.floor(unit / 11), 2 * (unit % 11)));
  const right = left.map(position).map(([row, col]) => at(row, SIDE - 1 - col));
  const goals = [...right, ...left];
  let units = [...left, ...right];
  let fields = goals.map((goal) => planner.fieldTo(position(goal)));
  let waits = units.map(() => 0);

  let tick = 0;
  do {
    if (++tick === 50) {
      planner.setCells([[38, WALL], [39, WALL]], { cost: 1 });
      planner.setCells([at(8, WALL), at(9, WALL)].filter((cell) => !units.includes(cell)).map(position), { cost: 0 });
      fields = goals.map((goal) => planner.fieldTo(position(goal)));
    }
    units = step(units, fields, waits, pushes);
    if (new Set(units).size < units.length) throw new Error("two units share a cell");
    waits = waits.map((wait, unit) => (units[unit] === goals[unit] ? 0 : wait + 1));
  } while (tick < 1000 && waits.some((wait) => wait > 0));
  planner.free();
  return `${waits.filter((wait) => wait === 0).length} of ${units.length} are home after ${tick} ticks`;
}

/**
 * Where each unit is one tick later.
 * @param {number[]} units @param {Float64Array[]} fields @param {number[]} waits @param {boolean} pushes
 */
function step(units, fields, waits, pushes) {
  const holders = new Map(units.map((cell, unit) => [cell, unit]));
  const moves = units.map(() => -1);
  const taken = new Set();

  /** @type {(unit: number, pusher?: number) => boolean} */
  function choose(unit, pusher) {
    const here = units[unit];
    for (const cell of choices(here, fields[unit]).slice(0, pushes ? 5 : 1)) {
      const holder = holders.get(cell) ?? unit;
      if (taken.has(cell) || cell === pusher || (holder !== unit && !pushes)) continue;
      moves[unit] = cell;
      taken.add(cell);
      if (moves[holder] >= 0 || choose(holder, here)) return true;
    }
    moves[unit] = here;
    taken.add(here);
    return false;
  }

  for (const unit of [...units.keys()].sort((a, b) => waits[b] - waits[a])) if (moves[unit] < 0) choose(unit);
  return moves;
}

/**
 * The nearest to the goal comes first. Chance breaks ties, or two units could dance for ever.
 * @param {number} here @param {Float64Array} field
 */
function choices(here, field) {
  const col = here % SIDE;
  const near = [here, here - SIDE, col > 0 ? here - 1 : -1, col < SIDE - 1 ? here + 1 : -1, here + SIDE];
  const free = near.filter((cell) => field[cell] < Infinity).map((cell) => [cell, chance()]);
  return free.sort((a, b) => field[a[0]] - field[b[0]] || a[1] - b[1]).map(([cell]) => cell);
}

let seed = 1;
// The same numbers as crowd.py has.
const chance = () => (seed = (seed * 48271) % 2147483647);

console.log("Pushing:", crowd(true));
console.log("Waiting:", crowd(false));
