// The planner as JavaScript sees it. js/build makes the typings from the comments here.

import { ask, makePlanner, worded } from "./binding.js";
import * as convert from "./convert.js";
import { NativeGrid, initSync } from "./native.js";
import wasm from "./wasm.js";

/** @typedef {import("./convert.js").Position} Position */
/** @typedef {import("./convert.js").Cells} Cells */
/** @typedef {import("./convert.js").Link} Link */
/** @typedef {import("./settings.js").Rules} Rules */
/** @typedef {"start_blocked" | "goal_blocked" | "via_blocked" | "walled_off" | "budget" | "max_cost"} Reason */
/**
 * @typedef {object} Layers What a grid may have besides its costs.
 * @property {Cells} [stations] Where a budget is refilled.
 * @property {Iterable<Link>} [links]
 * @property {ArrayLike<number>} [elevation] Each cell's height.
 * @property {ArrayLike<number>} [drainMap] What each cell drains, for each unit of length.
 */
/** @typedef {Layers & { rows: number, cols: number, costs: ArrayLike<number> }} Grid */
/**
 * @typedef {object} Lists
 * @property {Cells} [avoid] Walls to this query alone. A cell that the start covers is never avoided.
 * @property {Cells} [via] The cells to pass, in order.
 * @property {number | ArrayLike<number>} [viaTime] Makes each via a stop that takes so long.
 * @property {number | ArrayLike<number>} [viaDrain] What each stop drains.
 */
/** @typedef {Omit<import("./settings.js").Settings, keyof Lists> & Lists} Options Times are in seconds. */
/**
 * @typedef {object} Route
 * @property {number} cost
 * @property {Int32Array} path The row and the column of each cell in turn. An index into it counts cells.
 * @property {Float64Array} elapsed The cost so far on arrival at each cell.
 * @property {Float64Array | null} clock The same in time, where inflation or turn costs make that differ.
 * @property {Float64Array | null} left The budget on arrival at each cell.
 * @property {Int32Array | null} refills The indices of the cells at which it refills.
 * @property {Float64Array | null} refilled What each refill adds.
 * @property {Int32Array} vias The index of each via.
 * @property {Int32Array} links The indices of the cells that it reaches by a link.
 * @property {Int32Array | null} waypoints If asked for, the indices between which one can go straight.
 * @property {number | null} lowerBound After a gap or a deadline, what no route costs less than.
 * @property {Reason | null} reason Why a route of `nearest` ends short of a goal.
 */
/**
 * @typedef {object} NoRoute
 * @property {Reason} reason
 * @property {number | null} minCapacity With "budget", the least capacity that has a route when starting full.
 * @property {number | null} viaIndex The via that is the cause.
 * @property {boolean} tooSteep Whether only barred slopes stand in the way.
 */
/**
 * @typedef {object} Edit
 * @property {number} [cost] Zero makes a wall.
 * @property {number} [drain]
 * @property {boolean} [station]
 * @property {"up" | "down" | "left" | "right" | "none"} [oneWay]
 */
/** @typedef {{ [Name in keyof Edit]: Edit[Name] | ArrayLike<NonNullable<Edit[Name]>> }} Edits */
/** @typedef {Float64Array & { lowerBounds?: Float64Array }} Costs After a deadline, they have lower bounds. */

initSync({ module: wasm });

const NONE = Object.freeze(new Int32Array());

/** A grid under rules, ready for queries. Make one and reuse it. Bad input throws, and changes nothing. */
export class Planner {
  /** @type {import("./native.js").Native | null} */
  #held;
  #shape;

  /**
   * @param {Grid} grid Its costs are row by row. Zero or less, Infinity and NaN are walls.
   * @param {Rules & Layers} [rules] The layers may go here or in the grid.
   */
  constructor(grid, rules = {}) {
    if (convert.isList(grid) || !grid?.costs) throw convert.wrong("the grid", "{ rows, cols, costs }", grid);
    /** @type {Grid} */
    const both = { ...grid, ...Object.fromEntries(convert.parts("the rules", rules)) };
    const { rows, cols, costs, stations, links, elevation, drainMap, ...rest } = both;
    if (![rows, cols].every((side) => Number.isInteger(side) && side > 0)) {
      throw convert.wrong("rows and cols", "whole numbers above 0", [rows, cols]);
    }
    const shape = (this.#shape = { rows, cols });
    const parts = /** @type {const} */ ([
      convert.layer("costs", costs, shape),
      drainMap && convert.layer("drainMap", drainMap, shape),
      elevation && convert.layer("elevation", elevation, shape),
      convert.cells("stations", stations ?? [], shape),
      convert.links(links ?? [], shape),
    ]);
    this.#held = makePlanner(() => new NativeGrid(rows, cols, ...parts), rest);
  }

  get rows() {
    return this.#shape.rows;
  }

  get cols() {
    return this.#shape.cols;
  }

  /**
   * The cheapest route from any start to any goal, or null.
   * @param {Cells} start @param {Cells} goal @param {Options} [options]
   */
  route(start, goal, options) {
    return asRoute(this.#ask(start, goal, options, (native) => native.route()));
  }

  /**
   * The route, or else a partial one to the reachable cell nearest a goal.
   * @param {Cells} start @param {Cells} goal @param {Options} [options]
   */
  nearest(start, goal, options) {
    return asRoute(this.#ask(start, goal, options, (native) => native.nearest()));
  }

  /**
   * The route to each goal, or null, from shared work.
   * @param {Cells} start @param {Cells} goals @param {Options} [options]
   */
  routes(start, goals, options) {
    return this.#ask(start, goals, options, (native) => native.routes()).map(asRoute);
  }

  /**
   * Why there is no route, or null if there is one.
   * @param {Cells} start @param {Cells} goal @param {Options} [options]
   * @returns {NoRoute | null}
   */
  explain(start, goal, options) {
    const [reason, minCapacity = null, viaIndex = null, tooSteep] = this.#ask(start, goal, options, (native) => native.explain());
    return reason ? { reason, minCapacity, viaIndex, tooSteep } : null;
  }

  /**
   * The least capacity that has a route when starting full, or null if none has.
   * @param {Cells} start @param {Cells} goal @param {Options} [options]
   */
  minCapacity(start, goal, options) {
    return this.#ask(start, goal, options, (native) => native.min_capacity()) ?? null;
  }

  /**
   * The least cost from a start to each cell, row by row; Infinity where there is no route.
   * @param {Cells} start @param {Options} [options]
   */
  field(start, options) {
    return asCosts(this.#ask(start, [], options, (native) => native.field()));
  }

  /**
   * The same from each cell to a goal. It needs a planner with no budget.
   * @param {Cells} goal @param {Options} [options]
   */
  fieldTo(goal, options) {
    return this.#ask([], goal, options, (native) => native.field_to());
  }

  /**
   * At `2 * (row * cols + col)`, the row and the column of the next cell on a cheapest route to a goal. Both are -1
   * on a goal, and where there is no route. It needs a planner with no budget and no rule of turns.
   * @param {Cells} goals @param {Options} [options]
   */
  flow(goals, options) {
    return this.#ask([], goals, options, (native) => native.flow());
  }

  /**
   * For each cell, the number of the start that its cheapest route has, or -1.
   * @param {Cells} starts @param {Options} [options]
   */
  allocation(starts, options) {
    return this.#ask(starts, [], options, (native) => native.allocation());
  }

  /**
   * The same for the goal that it leads to.
   * @param {Cells} goals @param {Options} [options]
   */
  allocationTo(goals, options) {
    return this.#ask([], goals, options, (native) => native.allocation_to());
  }

  /**
   * For each cell, 0 if it cannot be reached, 1 if it can but no station afterwards, and else 2.
   * @param {Cells} start @param {Options} [options]
   */
  reach(start, options) {
    return this.#ask(start, [], options, (native) => native.reach());
  }

  /**
   * A row for each start, with the cost to each goal. The goals are the starts, unless given.
   * @param {Cells} starts @param {Cells} [goals] @param {Options} [options]
   */
  matrix(starts, goals, options) {
    const from = Uint32Array.from(convert.cells("start", starts, this.#shape));
    return asCosts(this.#ask(from, goals ?? from, options, (native) => native.matrix()));
  }

  /**
   * The cost from each start to the goal in the same place.
   * @param {Cells} starts @param {Cells} goals @param {Options} [options]
   */
  routeCosts(starts, goals, options) {
    const [from, to] = [convert.cells("start", starts, this.#shape), convert.cells("goal", goals, this.#shape)];
    if (from.length !== to.length) {
      throw new RangeError(`starts and goals go in pairs, but there are ${from.length / 2} and ${to.length / 2}`);
    }
    return this.#ask([], [], options, (native) => native.route_costs(from, to));
  }

  /**
   * One cell's cost; Infinity for a wall.
   * @param {Position} position
   */
  costAt(position) {
    const [row, col] = convert.position("the position", position, this.#shape);
    return this.#native.cost_at(row, col);
  }

  /**
   * Changes one cell.
   * @param {Position} position @param {Edit} edit
   */
  setCell(position, edit) {
    this.setCells(convert.position("the position", position, this.#shape), edit);
  }

  /**
   * Makes all the edits or none. Each part is one value for all the cells, or one for each.
   * @param {Cells} cells @param {Edits} edits
   */
  setCells(cells, edits) {
    const [native, flat] = [this.#native, convert.cells("the cell", cells, this.#shape)];
    const parts = convert.parts("an edit", edits);
    native.begin_edits(flat);
    for (const [name, given] of parts) {
      if (!Object.hasOwn(EDITS, name)) throw convert.unknown("part of an edit", name, Object.keys(EDITS));
      if (convert.isList(given) && 2 * given.length !== flat.length) {
        throw new RangeError(`${name} must be one value, or one for each of the ${flat.length / 2} cells`);
      }
      const [own, read] = EDITS[name];
      const values = convert.isList(given) ? Array.from(given, (value) => read(name, value)) : [read(name, given)];
      native.edit(own, values);
    }
    worded(() => native.make_edits());
  }

  /**
   * Replaces all the links, and drops the index of `prepare`.
   * @param {Iterable<Link>} links
   */
  setLinks(links) {
    this.#native.set_links(convert.links(links, this.#shape));
  }

  /**
   * Builds an index that makes routes quicker to find, and leaves every cost as it was.
   * @param {{ timeLimit?: number }} [options]
   */
  prepare(options = {}) {
    for (const [name] of convert.parts("the options", options)) {
      if (name !== "timeLimit") throw convert.unknown("option of prepare", name, ["timeLimit"]);
    }
    const timeLimit = convert.number("timeLimit", options.timeLimit ?? Infinity);
    if (!(timeLimit >= 0)) throw convert.wrong("timeLimit", "0 or more", timeLimit);
    this.#native.prepare(timeLimit);
  }

  /** Frees its memory now. Otherwise that happens some time after the planner has become garbage. */
  free() {
    this.#held?.free();
    this.#held = null;
  }

  get #native() {
    if (!this.#held) throw new Error("this planner has been freed: make another");
    return this.#held;
  }

  /**
   * @template T
   * @param {Cells} starts @param {Cells} goals @param {Options | undefined} options @param {(native: import("./native.js").Native) => T} question
   */
  #ask(starts, goals, options, question) {
    return ask(() => this.#native, this.#shape, starts, goals, options, question);
  }
}

/** @type {Record<string, [string, (name: string, value: unknown) => unknown]>} */
const EDITS = {
  cost: ["cost", convert.number],
  drain: ["drain", convert.number],
  station: ["station", convert.flag],
  oneWay: ["one_way", (_, word) => String(word)],
};

/** @type {(parts: any[] | null) => Route | null} */
function asRoute(parts) {
  if (!parts) return null;
  const [cost, path, elapsed, clock = null, left = null, refills = null, refilled = null] = parts;
  const [vias = NONE, links = NONE, waypoints = null, lowerBound = null, reason = null] = parts.slice(7);
  return { cost, path, elapsed, clock, left, refills, refilled, vias, links, waypoints, lowerBound, reason };
}

/** @type {(parts: any[]) => Costs} */
const asCosts = ([costs, lowerBounds]) => (lowerBounds ? Object.assign(costs, { lowerBounds }) : costs);
