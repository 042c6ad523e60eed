// Unpacks the page's data, and answers "what is happening at time t?".

const element = (id) => document.getElementById(id);
const short = (number) => String(+(Math.abs(number) < 0.1 ? number.toPrecision(3) : number.toFixed(3)));

async function inflate(base64) {
  const bytes = Uint8Array.from(atob(base64), (symbol) => symbol.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

async function inflateSeries({ values, bytes }) {
  const raw = await inflate(bytes);
  return values ? Float64Array.from(raw, (code) => values[code]) : new Float64Array(raw.buffer);
}

/** The indices of the set bits. */
async function inflatePlaces(base64) {
  const places = [];
  (await inflate(base64)).forEach((byte, at) => {
    for (let bit = 0; byte >> bit; bit++) if ((byte >> bit) & 1) places.push(8 * at + bit);
  });
  return places;
}

const { map, route } = JSON.parse(element("data").textContent);
map.cells = await inflate(map.cells);
for (const kind of ["stations", "starts", "goals"]) map[kind] = await inflatePlaces(map[kind]);

// A step's low four bits are its direction, and the next says that a refill comes before it.
const steps = await inflate(route.steps);
const refillsAt = (arrival) => steps[arrival] > 15;
const hasBudget = route.capacity !== null;
const last = steps.length;
const [rows, cols, elapsed, left] = [Int32Array, Int32Array, Float64Array, Float64Array].map((Kind) => new Kind(last + 1));
{
  const [times, drains] = [await inflateSeries(route.times), await inflateSeries(route.drains)];
  [rows[0], cols[0], left[0]] = [...route.start, route.initial];
  steps.forEach((step, i) => {
    rows[i + 1] = rows[i] + Math.floor((step & 15) / 3) - 1;
    cols[i + 1] = cols[i] + ((step & 15) % 3) - 1;
    elapsed[i + 1] = Math.min(elapsed[i] + times[i], route.cost);
    const remains = (refillsAt(i) ? route.capacity : left[i]) - drains[i];
    // What is left of a budget that ran out exactly is rounding.
    left[i + 1] = remains - route.reserve < 1e-8 * route.capacity && remains % 1 ? route.reserve : remains;
  });
  elapsed[last] = route.cost;
}

/** The last arrival at or before a time. */
function arrivalAt(time) {
  let [low, high] = [0, last];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (elapsed[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

const departure = (arrival) => elapsed[arrival] + (refillsAt(arrival) ? route.refillTime : 0);
const leftOnLeaving = (arrival) => (refillsAt(arrival) ? route.capacity : left[arrival]);

function cellName(row, col) {
  if (!map.frame) return `${row},${col}`;
  const { origin, size } = map.frame;
  return `${short(origin[0] + (col + 0.5) * size)},${short(origin[1] + (map.rows - row - 0.5) * size)}`;
}

/** Where the traveller is at a time, how much is left, and what is going on. */
function stateAt(time) {
  const arrival = arrivalAt(time);
  const here = cellName(rows[arrival], cols[arrival]);
  const state = { arrival, row: rows[arrival], col: cols[arrival], left: left[arrival] };
  if (arrival === last) return { ...state, doing: `Arrived at ${here}` };
  if (time === elapsed[arrival]) return { ...state, doing: `At ${here}${refillsAt(arrival) ? ", about to refill" : ""}` };
  if (time < departure(arrival)) {
    const share = (time - elapsed[arrival]) / route.refillTime;
    return { ...state, left: state.left + share * (route.capacity - state.left), busy: share, doing: `Refilling at ${here}` };
  }
  const [next, spent] = [arrival + 1, time - departure(arrival)];
  const share = spent / (elapsed[next] - departure(arrival));
  const moved = route.fights ? Math.min(spent, 1) : share;
  const fighting = route.fights && spent > 1;
  return {
    arrival,
    row: state.row + moved * (rows[next] - state.row),
    col: state.col + moved * (cols[next] - state.col),
    left: leftOnLeaving(arrival) + share * (left[next] - leftOnLeaving(arrival)),
    busy: fighting ? (spent - 1) / (elapsed[next] - departure(arrival) - 1) : undefined,
    doing: `${fighting ? "Fighting at" : "Going to"} ${cellName(rows[next], cols[next])}`,
  };
}

const shadeOf = (amount) => (hasBudget && route.capacity > 0 ? Math.round((24 * amount) / route.capacity) : 0);

/** A canvas's context, cleared, in CSS pixels. */
function cleared(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

