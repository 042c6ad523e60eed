// Reads a map and its queries, and prints each contender's milliseconds for one query in its best turn.

import { readFileSync } from "node:fs";
import { Planner } from "ignatius";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

const [costs, queries, unasked] = JSON.parse(readFileSync(0));
const [rows, cols] = [costs.length, costs[0].length];
const walls = costs.map((row) => row.map((cost) => Number(cost === 0)));

const [planner, prepared] = [0, 1].map(() => new Planner({ rows, cols, costs: costs.flat() }));
prepared.prepare();
const [grid, finder] = [new PF.Grid(walls), new PF.AStarFinder()];
const l1 = createPlanner(ndarray(walls.flat(), [rows, cols]));

// Each finds a path, and returns its cost.
const contenders = {
  ignatius: (start, goal) => planner.route(start, goal).cost,
  prepared: (start, goal) => prepared.route(start, goal).cost,
  // A search spoils its grid.
  pathfinding: (start, goal) => finder.findPath(start[1], start[0], goal[1], goal[0], grid.clone()).length - 1,
  l1: (start, goal) => l1.search(start[0], start[1], goal[0], goal[1], []),
};

const withCosts = (pairs) => pairs.map(([start, goal]) => [start, goal, contenders.ignatius(start, goal)]);
const [repeated, fresh, best] = [withCosts(queries), withCosts(unasked), {}];
for (let turn = 0; turn < 5; turn++) {
  for (const [name, find] of Object.entries(contenders)) {
    // An index answers each query once, since its part for a repeated one would stay in the cache.
    const isIndex = name === "prepared" || name === "l1";
    const asked = isIndex ? fresh.filter((_, at) => at % 5 === turn) : repeated;
    const began = performance.now();
    let count = 0;
    do {
      if (asked.some(([start, goal, cost]) => find(start, goal) !== cost)) throw new Error(`${name} disagrees`);
      count += asked.length;
    } while (!isIndex && performance.now() - began < 200);
    best[name] = Math.min(best[name] ?? Infinity, (performance.now() - began) / count);
  }
}
console.log(JSON.stringify(best));
