// What people pass, in the few forms that the native module takes.

/** @typedef {readonly number[] | Int32Array | Uint32Array} Position A row and a column, as in `[3, 4]`. */
/**
 * @typedef {Position | Iterable<Position> | Uint8Array | readonly boolean[]} Cells
 * One position, any number of them, rows and columns in turn as in a route's `path`, or a mask with a byte or a
 * boolean for each cell.
 */
/**
 * @typedef {object} Link One step between any two cells, such as stairs or a teleporter.
 * @property {Position} from
 * @property {Position} to
 * @property {number} cost All that it costs, which may be 0.
 * @property {number} [drain] What it takes from a budget. Default: as the rules say.
 * @property {boolean} [oneWay]
 */
/** @typedef {{ rows: number, cols: number }} Shape */

/** @param {string} name */
export const camelCase = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return `"${value}"`;
  if (Array.isArray(value)) return value.length > 4 ? "a list" : `[${value.map(String).join(", ")}]`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** @type {(name: string, wanted: string, value: unknown) => TypeError} */
export const wrong = (name, wanted, value) => new TypeError(`${name} must be ${wanted}, not ${shown(value)}`);

/** @type {(value: unknown) => value is ArrayLike<unknown>} */
export const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @type {(name: string, value: unknown) => number} */
export function number(name, value) {
  if (typeof value !== "number") throw wrong(name, "a number", value);
  return value;
}

/** @type {(name: string, value: unknown) => number} */
export function flag(name, value) {
  if (typeof value !== "boolean") throw wrong(name, "true or false", value);
  return Number(value);
}

/** @type {(name: string, values: unknown) => Float64Array} */
export function numbers(name, values) {
  if (!isList(values)) throw wrong(name, "an array of numbers", values);
  if (Array.isArray(values)) {
    const odd = values.findIndex((value) => typeof value !== "number" && typeof value !== "boolean");
    if (odd >= 0 && isList(values[odd])) throw new TypeError(`${name} must be one flat array, row by row: use .flat()`);
    if (odd >= 0) throw wrong(`${name}[${odd}]`, "a number", values[odd]);
  }
  return values instanceof Float64Array ? values : new Float64Array(/** @type {number[]} */ (values));
}

/** @type {(name: string, values: unknown, shape: Shape) => Float64Array} */
export function layer(name, values, { rows, cols }) {
  const all = numbers(name, values);
  if (all.length !== rows * cols) throw new RangeError(`${name} needs ${rows} x ${cols} values, and has ${all.length}`);
  return all;
}

/** @type {(name: string, row: unknown, col: unknown, shape: Shape) => void} */
function check(name, row, col, { rows, cols }) {
  if (!Number.isInteger(row) || !Number.isInteger(col)) throw wrong(name, "a whole row and column", [row, col]);
  if (Number(row) < 0 || Number(row) >= rows || Number(col) < 0 || Number(col) >= cols) {
    const range = `rows are 0 to ${rows - 1} and columns 0 to ${cols - 1}`;
    throw new RangeError(`${name} [${row}, ${col}] is outside the grid, whose ${range}; a position is [row, col]`);
  }
}

/** @type {(name: string, value: unknown, shape: Shape) => number[]} */
export function position(name, value, shape) {
  if (!isList(value) || value.length !== 2) throw wrong(name, "[row, col]", value);
  check(name, value[0], value[1], shape);
  return /** @type {number[]} */ (value);
}

/**
 * Rows and columns in turn. The native module copies from any array as from a `Uint32Array`.
 * @type {(name: string, value: any, shape: Shape) => Uint32Array}
 */
export function cells(name, value, shape) {
  /** @type {any} */
  let flat = value;
  if (value?.BYTES_PER_ELEMENT === 1 || typeof value?.[0] === "boolean") {
    const mask = layer(`the mask for ${name}`, value, shape);
    flat = [];
    for (let at = 0; at < mask.length; at++) if (mask[at]) flat.push(Math.floor(at / shape.cols), at % shape.cols);
  } else if (isList(value) && typeof value[0] === "number") {
    const isFlat = value instanceof Int32Array || value instanceof Uint32Array;
    if (!isFlat && value.length !== 2) throw wrong(name, "[row, col], a list of those, or a Uint8Array mask", value);
    for (let at = 0; at < value.length; at += 2) check(name, value[at], value[at + 1], shape);
  } else if (typeof value === "object" && value?.[Symbol.iterator]) {
    flat = [];
    for (const item of value) {
      const pair = position(name, item, shape);
      flat.push(pair[0], pair[1]);
    }
  } else {
    throw wrong(name, "[row, col], a list of those, or a mask", value);
  }
  return flat;
}

/** @type {(given: Iterable<Link>, shape: Shape) => Float64Array} */
export function links(given, shape) {
  if (!given?.[Symbol.iterator]) throw wrong("links", "a list of { from, to, cost }", given);
  const each = Array.from(given, (link) => {
    if (isList(link) || !link) throw wrong("a link", "{ from, to, cost }", link);
    const { from, to, cost, drain, oneWay, ...rest } = link;
    for (const name in rest) throw unknown("part of a link", name, ["from", "to", "cost", "drain", "oneWay"]);
    const ends = [...position("a link's from", from, shape), ...position("a link's to", to, shape)];
    const amounts = [number("a link's cost", cost), flag("oneWay", oneWay ?? false)];
    return [...ends, ...amounts, Number((drain ?? null) !== null), number("a link's drain", drain ?? 0)];
  });
  return new Float64Array(each.flat());
}

/** @type {(name: string, value: unknown) => number | string | Float64Array} */
export function rule(name, value) {
  if (typeof value === "number" || typeof value === "string") return value;
  const isPair = (/** @type {unknown} */ pair) => isList(pair) && pair.length === 2;
  if (Array.isArray(value) && value.every(isPair)) return numbers(name, value.flatMap((pair) => [...pair]));
  throw wrong(name, "a number or a word", value);
}

/** @type {(what: string, name: string, known: Iterable<string>) => TypeError} */
export const unknown = (what, name, known) => new TypeError(`"${name}" is no ${what}: use ${[...known].join(", ")}`);

/** Its parts that have a value. @type {(name: string, value: unknown) => [string, unknown][]} */
export function parts(name, value) {
  if (typeof value !== "object" || value === null || isList(value)) throw wrong(name, "an object", value);
  return Object.entries(value).filter(([, part]) => part !== undefined && part !== null);
}
