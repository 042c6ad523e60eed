// Tests of the packed file. python/tests/test_javascript.py installs it beside a copy of this one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { Planner } from "ignatius";

const open = (rows, cols, rules) => new Planner({ rows, cols, costs: Array(rows * cols).fill(1) }, rules);

test("each query", () => {
  const planner = open(2, 3);
  assert.deepEqual([...planner.route([0, 0], [0, 2]).path], [0, 0, 0, 1, 0, 2]);
  assert.deepEqual(planner.routes([0, 0], [[0, 1], [1, 2]], { maxCost: 2 }).map((it) => it?.cost), [1, undefined]);
  assert.deepEqual([...planner.field([0, 0])], [0, 1, 2, 1, 2, 3]);
  assert.deepEqual([...planner.field([0, 0], { deadline: 0 }).lowerBounds], [0, 1, 2, 1, 2, 3]);
  assert.deepEqual([...planner.fieldTo([0, 0], { within: 1 })], [0, 0, 1, 0, 1, 2]);
  assert.deepEqual([...planner.flow([0, 0], { avoid: [0, 1] })], [-1, -1, -1, -1, 1, 2, 0, 0, 1, 0, 1, 1]);
  assert.deepEqual([...planner.allocation([[0, 0], [1, 2]])], [0, 0, 1, 0, 1, 1]);
  assert.deepEqual([...planner.allocationTo([[1, 2], [0, 0]])], [1, 1, 0, 1, 0, 0]);
  assert.deepEqual([...planner.matrix([[0, 0], [1, 2]])], [0, 3, 3, 0]);
  assert.deepEqual([...planner.routeCosts([[0, 0], [1, 2]], [[0, 1], [0, 0]])], [1, 3]);
  assert.equal(planner.route([0, 0], [0, 0], { via: [[0, 2], [1, 0]], viaTime: [10, 20] }).cost, 36);
  assert.equal(planner.explain([0, 0], [0, 1]), null);
});

test("a budget", () => {
  const planner = open(1, 8, { capacity: 4, stations: [[0, 2]] });
  assert.deepEqual(planner.explain([0, 0], [0, 7]), { reason: "budget", minCapacity: 5, viaIndex: null, tooSteep: false });
  assert.equal(planner.minCapacity([0, 0], [0, 7]), 5);
  assert.deepEqual([...planner.reach([0, 0])], [2, 2, 2, 2, 2, 1, 1, 0]);
  const { reason, refills, refilled, left } = planner.nearest([0, 0], [0, 7]);
  assert.deepEqual([reason, ...refills, ...refilled, left.at(-1)], ["budget", 2, 2, 0]);
});

test("cells in each form", () => {
  const planner = open(2, 3);
  for (const avoid of [[0, 1], [[0, 1]], new Set([[0, 1]]), new Int32Array([0, 0, 0, 1]), new Uint8Array([0, 1, 0, 0, 0, 0]), [false, true, false, false, false, false]]) {
    assert.equal(planner.route([0, 0], [0, 2], { avoid }).cost, 4);
  }
  function* asking() {
    planner.route([1, 0], [1, 1]);
    yield [0, 1];
  }
  assert.equal(planner.route([0, 0], [0, 2], { avoid: asking() }).cost, 4);
  assert.deepEqual([...planner.matrix([[0, 0], [0, 1]].values())], [0, 1, 1, 0]);
  const docked = new Planner({ rows: 1, cols: 3, costs: [1, 1, 1], stations: [0, 1] }, { capacity: 1, stations: undefined });
  assert.equal(docked.route([0, 0], [0, 2]).cost, 2);
});

test("edits, links and the index", () => {
  const planner = open(2, 3);
  planner.prepare();
  planner.setCells([[0, 1], [1, 1]], { cost: [0, 7] });
  assert.deepEqual([planner.costAt([0, 1]), planner.costAt([1, 1])], [Infinity, 7]);
  planner.setCell([1, 1], { oneWay: "left" });
  assert.equal(planner.route([0, 0], [0, 2]), null);
  planner.setLinks([{ from: [0, 0], to: [1, 2], cost: 3 }]);
  assert.deepEqual([...planner.route([0, 0], [0, 2]).links], [1]);
});

test("bad input throws its cause, and the planner goes on", () => {
  const planner = open(2, 3);
  for (const [call, message] of [
    [() => new Planner([[1, 1]]), /\{ rows, cols, costs \}/],
    [() => new Planner({ rows: 1, cols: 2, costs: [[1, 1]] }), /\.flat\(\)/],
    [() => new Planner({ rows: 2, cols: 2, costs: [1, 1, 1] }), /2 x 2 values, and has 3/],
    [() => new Planner({ rows: 1, cols: 2, costs: [1, "#"] }), /costs\[1\] must be a number/],
    [() => open(1, 1, { cut_corners: "always" }), /"cut_corners" is no rule: use .*cutCorners/],
    [() => open(1, 1, { moves: 6 }), /4, 8, 16 or 32/],
    [() => open(1, 1, { turnCost: 1, capacity: 3 }), /turnCost.*drop one/],
    [() => planner.route([0, 0], [2, 0]), /outside the grid/],
    [() => planner.route([0, -1], [0, 0]), /outside the grid/],
    [() => planner.route([0, 0.5], [0, 0]), /whole row and column/],
    [() => planner.route({ x: 0, y: 0 }, [0, 0]), /\[row, col\]/],
    [() => planner.route([0, 0]), /goal must be/],
    [() => planner.route([0, 0], [0, 1], { max_cost: 3 }), /maxCost/],
    [() => planner.route([0, 0], [0, 1], { endSafe: true }), /give a capacity/],
    [() => planner.route([0, 0], [0, 1], { waypoints: "no" }), /true or false/],
    [() => planner.route([0, 0], [0, 1], { avoid: [0, 1, 0, 0, 0, 0] }), /Uint8Array mask/],
    [() => planner.route([0, 0], [0, 1], { avoid: new Float32Array(6) }), /Uint8Array mask/],
    [() => planner.prepare({ time_limit: 0 }), /use timeLimit/],
    [() => planner.route([0, 0], [0, 1], { timeLimit: 0 }), { name: "TimeoutError" }],
    [() => planner.setCells([[0, 1], [1, 1]], { cost: 0, drain: [1, -1] }), /a drain must be/],
    [() => planner.setCell([0, 1], { costs: 0 }), /no part of an edit/],
    [() => planner.setLinks([[[0, 0], [0, 1], 1]]), /\{ from, to, cost \}/],
  ]) {
    assert.throws(call, message);
    assert.equal(planner.route([0, 0], [0, 2]).cost, 2);
  }
  planner.free();
  planner.free();
  assert.throws(() => planner.field([0, 0]), /has been freed/);
});

// Each planner holds 8 MB.
const large = { rows: 1000, cols: 1000, costs: new Float64Array(1e6).fill(1.5) };

test("free gives the memory back", () => {
  for (let turn = 0; turn < 200; turn++) new Planner(large).free();
  assert.ok(process.memoryUsage().rss < 1e9);
});

test("so does dropping a planner", async () => {
  for (let turn = 0; turn < 200; turn++) {
    assert.equal(new Planner(large).costAt([0, 0]), 1.5);
    globalThis.gc();
    await setImmediate();
  }
  assert.ok(process.memoryUsage().rss < 1e9);
});
