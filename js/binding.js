// Making a native planner, and putting a query to it. The package and the playground both do it here.

import * as convert from "./convert.js";
import { Native, rules, settings } from "./native.js";

/** @typedef {Map<string, { name: string, place: number, isSwitch: boolean }>} Names */

/** @type {(lines: string[]) => Names} */
const byName = (lines) =>
  new Map(lines.map((line) => line.split(" ")).map(([name, word], place) => [convert.camelCase(name), { name, place, isSwitch: word === "true" }]));

/** @type {{ rules: Names, settings: Names } | undefined} */
let known;
/** The native module must have started. */
const names = () => (known ??= { rules: byName(rules()), settings: byName(settings()) });

/** The grid is made last, so that a bad rule leaves none to free.
 * @param {() => import("./native.js").NativeGrid} makeGrid @param {object} rules */
export function makePlanner(makeGrid, rules) {
  const given = convert.parts("the rules", rules);
  const ownNames = given.map(([name]) => {
    const rule = names().rules.get(name);
    if (!rule) throw convert.unknown("rule", name, ["stations", "links", "elevation", "drainMap", ...names().rules.keys()]);
    return rule.name;
  });
  const values = given.map(([name, value]) => convert.rule(name, value));
  return worded(() => new Native(makeGrid(), ownNames, values));
}

/**
 * @template T
 * @param {() => Native} planner @param {convert.Shape} shape @param {convert.Cells} starts @param {convert.Cells} goals
 * @param {object | undefined} options @param {(native: Native) => T} question
 */
export function ask(planner, shape, starts, goals, options, question) {
  // All is converted first, since a caller's iterator may ask this planner something itself, or free it.
  const [from, to] = [convert.cells("start", starts, shape), convert.cells("goal", goals, shape)];
  const setters = options === undefined ? [] : convert.parts("the options", options).map((part) => setter(...part, shape));
  const native = planner();
  return worded(() => {
    native.begin_query(from, to);
    for (const set of setters) set(native);
    return question(native);
  });
}

/** What gives the query one option. @type {(name: string, value: unknown, shape: convert.Shape) => (native: Native) => void} */
function setter(name, value, shape) {
  if (name === "avoid" || name === "via") {
    const cells = convert.cells(name, value, shape);
    return (native) => native[name](cells);
  }
  if ((name === "viaTime" || name === "viaDrain") && convert.isList(value)) {
    const amounts = convert.numbers(name, value);
    return (native) => (name === "viaTime" ? native.via_times(amounts) : native.via_drains(amounts));
  }
  const setting = names().settings.get(name);
  if (!setting) throw convert.unknown("option of a query", name, ["avoid", "via", ...names().settings.keys()]);
  const number = (setting.isSwitch ? convert.flag : convert.number)(name, value);
  return (native) => native.set(setting.place, number);
}

/**
 * The engine spells a name as in max_cost. What a message quotes is the user's own.
 * @template T @param {() => T} call
 */
export function worded(call) {
  try {
    return call();
  } catch (error) {
    if (error instanceof Error) error.message = error.message.replace(/^[^"]*/, convert.camelCase);
    throw error;
  }
}
