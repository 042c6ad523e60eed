// Draws the map, and lets people pan, zoom and point at it.

const canvas = element("map");
const [INK, GOAL, STATION] = ["#1c2330", "#c44e00", "#007a5a"];

/** The map's top left corner on the canvas, and a cell's side. */
const view = { x: 0, y: 0, side: 1, fitted: 1 };

// One pixel a cell. Browsers limit a canvas's size, so a larger map is sampled.
const ground = document.createElement("canvas");
{
  const [width, height] = [Math.min(map.cols, 4096), Math.min(map.rows, 4096)];
  const image = new ImageData(width, height);
  const tinted = new Set(map.stationTint ? map.stations : []);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = Math.floor((Math.floor(pixel / width) * map.rows) / height) * map.cols + Math.floor(((pixel % width) * map.cols) / width);
    const colour = tinted.has(at) ? map.stationTint : map.colours[map.cells[at]];
    for (let channel = 0; channel < 4; channel++) image.data[4 * pixel + channel] = colour[channel] ?? 255;
  }
  Object.assign(ground, { width, height }).getContext("2d").putImageData(image, 0, 0);
}

const stops = [...steps.keys()].filter((arrival) => refillsAt(arrival) && !refillsAt(arrival - 1));
const crossesItself = stops.length > 0 && new Set(Array.from(rows, (row, i) => row * map.cols + cols[i])).size <= last;

const screenX = (col) => view.x + (col + 0.5) * view.side;
const screenY = (row) => view.y + (row + 0.5) * view.side;
const isVisible = (x, y, margin = view.side + 20) =>
  x > -margin && y > -margin && x < view.width + margin && y < view.height + margin;

function fit() {
  [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
  view.side = view.fitted = Math.min((view.width - 24) / map.cols, (view.height - 24) / map.rows, 96);
  view.x = (view.width - map.cols * view.side) / 2;
  view.y = (view.height - map.rows * view.side) / 2;
}

function zoom(factor, x = view.width / 2, y = view.height / 2) {
  const change = Math.min(Math.max(view.side * factor, view.fitted / 2), 160) / view.side;
  Object.assign(view, { x: x - (x - view.x) * change, y: y - (y - view.y) * change, side: view.side * change });
}

function drawGround(pen) {
  pen.imageSmoothingEnabled = view.side * devicePixelRatio < 1;
  pen.drawImage(ground, view.x, view.y, Math.max(map.cols * view.side, 2), Math.max(map.rows * view.side, 2));
  if (view.side < 22) return;
  const span = (origin, size, count) => [Math.max(0, Math.floor(-origin / view.side)), Math.min(count, Math.ceil((size - origin) / view.side))];
  const [[top, bottom], [first, end]] = [span(view.y, view.height, map.rows), span(view.x, view.width, map.cols)];
  Object.assign(pen, { strokeStyle: `${INK}18`, fillStyle: `${INK}c0`, font: `${Math.max(9, view.side / 5)}px sans-serif` });
  for (let row = top; row < bottom; row++) {
    for (let col = first; col < end; col++) {
      const [x, y] = [view.x + col * view.side, view.y + row * view.side];
      const cost = map.costs[map.cells[row * map.cols + col] - 2] ?? 1;
      pen.strokeRect(x, y, view.side, view.side);
      if (cost !== 1 && !map.rounded) pen.fillText(short(cost - route.fights), x + 3, y + view.side - 4, view.side - 6);
    }
  }
}

/** Where the line passes an arrival. A route that crosses itself keeps right, so both passes show. */
function linePoint(step, row, col) {
  if (!crossesItself || step >= last) return [screenX(col), screenY(row)];
  const [down, right] = [rows[step + 1] - rows[step], cols[step + 1] - cols[step]];
  const gap = Math.max(2.5, 0.13 * view.side) / Math.hypot(down, right);
  return [screenX(col) - down * gap, screenY(row) + right * gap];
}

/** The steps from `first` up to `end` as one path for each shade. Detail under a pixel is skipped. */
function tracePaths(first, end) {
  const paths = route.shades.map(() => new Path2D());
  const stride = Math.max(1, Math.floor(1 / view.side));
  let previous = null;
  for (let step = first; step < end; step += stride) {
    const next = Math.min(step + stride, end);
    const from = linePoint(step, rows[step], cols[step]);
    if (!isVisible(...from)) {
      previous = null;
      continue;
    }
    const [path, to] = [paths[shadeOf(left[next])], linePoint(step, rows[next], cols[next])];
    if (previous?.path !== path) path.moveTo(...(previous?.to ?? from));
    if (crossesItself) path.lineTo(...from);
    path.lineTo(...to);
    previous = { path, to };
  }
  return paths;
}

function linePen(pen) {
  const thinnest = last * view.side > 40 * (view.width + view.height) && view.side < 6 ? 1 : 3;
  return Object.assign(pen, { lineWidth: Math.min(Math.max(0.16 * view.side, thinnest), 10), lineJoin: "round", lineCap: "round" });
}

function drawSteps(pen, first, end, colour) {
  tracePaths(first, end).forEach((path, shade) => {
    linePen(pen).strokeStyle = colour ?? route.shades[shade];
    pen.stroke(path);
  });
}

function drawMark(pen, row, col, radius, { corners, fill, stroke = "white", label = "", ink = "white" }) {
  const [x, y] = [screenX(col), screenY(row)];
  if (!isVisible(x, y)) return;
  pen.beginPath();
  if (corners) corners.forEach(([dx, dy]) => pen.lineTo(x + dx * radius, y + dy * radius));
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.closePath();
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: Math.max(1, radius / 7) });
  pen.fill();
  pen.stroke();
  if (radius < 6) return;
  Object.assign(pen, { fillStyle: ink, font: `bold ${1.15 * radius}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  pen.fillText(label, x, y + radius / 12, 1.4 * radius);
}

function drawMarks(pen) {
  const diamond = [[0, -1.2], [1.2, 0], [0, 1.2], [-1.2, 0]];
  const square = [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]];
  const radius = (count) => Math.max(0.27 * view.side, count > 200 ? 3 : count > 30 ? 6 : 9);
  const drawAll = (places, look) => places.forEach((at) => drawMark(pen, Math.floor(at / map.cols), at % map.cols, radius(places.length), look));
  if (!map.stationTint) drawAll(map.stations, { corners: diamond, fill: "white", stroke: STATION, label: "+", ink: STATION });
  stops.forEach((stop) => drawMark(pen, rows[stop], cols[stop], radius(stops.length), { corners: diamond, fill: STATION, label: "+" }));
  drawAll(map.goals, { corners: square, fill: GOAL, label: "G" });
  drawAll(map.starts, { fill: INK, label: "S" });
}

// While the view stands still, a frame only adds the newest steps to what is already drawn.
const [below, above] = [0, 1].map(() => Object.defineProperties(document.createElement("canvas"), {
  clientWidth: { get: () => view.width },
  clientHeight: { get: () => view.height },
}));
const drawn = { view: "", steps: 0 };

function drawMap(state) {
  if (!view.width || !view.height) return;
  if (drawn.view !== JSON.stringify(view) || drawn.steps > state.arrival) {
    const pen = cleared(below);
    drawGround(pen);
    drawSteps(pen, 0, last, "#aab3c2");
    drawMarks(cleared(above));
    Object.assign(drawn, { view: JSON.stringify(view), steps: 0 });
  }
  drawSteps(below.getContext("2d"), Math.max(drawn.steps - 1, 0), state.arrival);
  drawn.steps = state.arrival;

  const pen = cleared(canvas);
  const [x, y] = linePoint(state.arrival, state.row, state.col);
  const [radius, colour] = [Math.max(7, 0.17 * view.side), route.shades[shadeOf(state.left)]];
  pen.drawImage(below, 0, 0, view.width, view.height);
  linePen(pen).strokeStyle = colour;
  pen.beginPath();
  pen.lineTo(...linePoint(Math.max(state.arrival - 1, 0), rows[state.arrival], cols[state.arrival]));
  pen.lineTo(...linePoint(state.arrival, rows[state.arrival], cols[state.arrival]));
  pen.lineTo(x, y);
  pen.stroke();
  pen.drawImage(above, 0, 0, view.width, view.height);
  Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: 3, shadowColor: INK, shadowBlur: 6 });
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  if (state.busy === undefined) return;
  // A ring fills up while a fight or a refill lasts.
  Object.assign(pen, { strokeStyle: state.doing.startsWith("Fight") ? GOAL : STATION, lineWidth: 4, shadowBlur: 0 });
  pen.beginPath();
  pen.arc(x, y, 1.7 * radius + 4, -Math.PI / 2, (2 * state.busy - 0.5) * Math.PI);
  pen.stroke();
}

function describeCell({ offsetX, offsetY }) {
  const [row, col] = [Math.floor((offsetY - view.y) / view.side), Math.floor((offsetX - view.x) / view.side)];
  const hover = element("hover");
  hover.hidden = !(row >= 0 && row < map.rows && col >= 0 && col < map.cols);
  if (hover.hidden) return;
  const code = map.cells[row * map.cols + col];
  const what = ["wall", "within the radius"][code] ?? `cost ${map.rounded ? "about " : ""}${short(map.costs[code - 2])}`;
  hover.textContent = `${cellName(row, col)}: ${what}`;
}

function watchPointers(redraw) {
  const down = new Map();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, [event.offsetX, event.offsetY]);
    describeCell(event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => down.delete(event.pointerId);
  canvas.onpointerleave = (event) => (element("hover").hidden ||= event.pointerType === "mouse");
  canvas.onpointermove = (event) => {
    const [before, now] = [down.get(event.pointerId), [event.offsetX, event.offsetY]];
    if (!before) return describeCell(event);
    const other = [...down.values()].find((point) => point !== before);
    const gap = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    if (other) zoom(gap(now) / gap(before), ...other);
    else Object.assign(view, { x: view.x + now[0] - before[0], y: view.y + now[1] - before[1] });
    down.set(event.pointerId, now);
    redraw();
  };
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.offsetX, event.offsetY);
    redraw();
  }, { passive: false });
}

