// Runs the engine away from the page, so that no search can freeze it. The first message is the engine itself,
// and each later one a job.

import { ask, makePlanner } from "ignatius/binding.js";
import { camelCase } from "ignatius/convert.js";
import * as native from "ignatius/native.js";
import { headInUse, inForce, QUERY } from "./rules.js";

/** @typedef {import("./sheet.js").Head} Head */

/** Those of the last sheet that came with any. */
let cells = new Float64Array();
/** It is kept while only the ends and the query change. @type {{key: string, planner: native.Native} | null} */
let held = null;

/** The rules in force that belong to a query, or those that do not. @param {Head} head @param {boolean} ofQuery */
function rulesOf(head, ofQuery) {
  const chosen = inForce(head).filter(([name]) => name in QUERY === ofQuery && name !== "nearest");
  return Object.fromEntries(chosen.map(([name, value]) => [camelCase(name), value]));
}

/** @param {Head} head */
function plannerOf(head) {
  const rules = rulesOf(head, false);
  const key = JSON.stringify({ ...head, name: null, starts: null, goals: null, vias: null, show: null, rules, size: head.rules.cell_size });
  if (held?.key !== key) {
    drop();
    held = { key, planner: makePlanner(() => native.grid_of(JSON.stringify(head), cells), rules) };
  }
  return held.planner;
}

function drop() {
  held?.planner.free();
  held = null;
}

/** @param {native.Reply} reply */
const unpacked = (reply) => ({ ...JSON.parse(reply.json()), cells: reply.into_cells() });

/** @type {Record<string, (request: any) => unknown>} */
const JOBS = {
  known: () => JSON.parse(native.known()),
  open: ({ contents, ...request }) => unpacked(native.open(JSON.stringify({ ...request, drawing: request.head }), contents, request.head ? cells : new Float64Array())),
  sample: ({ problem }) => native.sample(problem),
  judge: ({ problem, input, output, shown }) => unpacked(native.judge(problem, input, output, shown)),
  /** It refuses a sheet that is bad in any way. @param {{head: Head}} request */
  ground({ head }) {
    const [planner, corner] = [plannerOf(head), [0, 0]];
    // A query from a cell to itself is checked like any other, and needs no search.
    ask(() => planner, head, corner, corner, { ...rulesOf(head, true), endSafe: null, anyOrder: null }, (it) => it.route());
    return JSON.parse(native.ground(planner, JSON.stringify(head), head.rules.snap));
  },
  /** @param {{head: Head}} request */
  answer({ head }) {
    const [planner, used, options] = [plannerOf(head), headInUse(head), rulesOf(head, true)];
    const question = Object.fromEntries(inForce(head)).nearest ? "nearest" : head.show;
    const answer = (/** @type {native.Native} */ it) => native.answer(it, JSON.stringify(used), question, options.snap, options.maxCost !== undefined && options.maxCost !== null);
    return JSON.parse(ask(() => planner, head, used.starts, used.goals, { ...options, via: used.vias }, answer));
  },
};

self.onmessage = ({ data }) => {
  try {
    if (data instanceof WebAssembly.Module) return void native.initSync({ module: data });
    if (data.cells) {
      drop();
      cells = data.cells;
    }
    self.postMessage({ reply: JOBS[data.job](data.request) });
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    // After a trap, the module's memory cannot be trusted.
    self.postMessage({ error: typeof cause === "string" ? JSON.parse(cause) : message, isBroken: error instanceof WebAssembly.RuntimeError });
  }
};
