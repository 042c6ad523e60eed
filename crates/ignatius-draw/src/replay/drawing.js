// Draws the ground, the route and the marks, as a camera sees them.

import { ARROW_SIGNS, FIRST_VALUE } from "./ground.js";
import { clamp, short } from "./page.js";

/**
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {import("./timeline.js").Timeline} Timeline
 * @typedef {CanvasRenderingContext2D} Pen
 * @typedef {number[][]} Side A cell, and the way from it to a neighbour outside its place.
 * @typedef {{corners?: number[][], fill: string, stroke?: string, label?: string, ink?: string}} Look
 */

export const [INK, GOAL, STATION, LINK] = ["#1c2330", "#c44e00", "#007a5a", "#5b4fc4"];
const DIAMOND = [[0, -1.2], [1.2, 0], [0, 1.2], [-1.2, 0]];
const SQUARE = [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]];
const HEXAGON = [[-1.1, 0], [-0.55, -0.95], [0.55, -0.95], [1.1, 0], [0.55, 0.95], [-0.55, 0.95]];
/** With more stops in sight, their labels would hide the map. */
const MOST_LABELS = 40;
/** The same for the lines of links. */
const MOST_LINES = 60;

/** @type {Record<string, Look>} */
export const LOOKS = {
  station: { corners: DIAMOND, fill: "white", stroke: STATION, label: "+", ink: STATION },
  refill: { corners: DIAMOND, fill: STATION, label: "+" },
  via: { corners: HEXAGON, fill: "#8a3f7d" },
  goal: { corners: SQUARE, fill: GOAL, label: "G" },
  start: { fill: INK, label: "S" },
};

/** @param {Pen} pen @param {number[]} centre @param {number[][]} corners */
export function trace(pen, [x, y], corners) {
  pen.beginPath();
  corners.forEach(([dx, dy]) => pen.lineTo(x + dx, y + dy));
  pen.closePath();
}

/** @param {Pen} pen @param {Camera} camera @param {Side[]} sides @param {string} colour */
export function drawOutline(pen, camera, sides, colour) {
  const half = camera.side / 2;
  pen.save();
  pen.beginPath();
  for (const [[row, col], [down, across]] of sides) {
    const [x, y] = camera.point(row, col);
    pen.moveTo(x + half * (across - down), y + half * (down - across));
    pen.lineTo(x + half * (across + down), y + half * (down + across));
  }
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2, lineCap: "round" }).stroke();
  pen.restore();
}

/** Lines between the cells, and numbers in them, where there is room.
 * @param {Pen} pen @param {Camera} camera
 * @param {import("./ground.js").Ground} ground @param {import("./ground.js").Shading | null} shading */
export function drawCells(pen, camera, ground, shading) {
  const { side, outline, hex } = camera;
  if (side < 14) return;
  const layer = shading?.kind === "field" ? shading : ground;
  Object.assign(pen, { strokeStyle: `${INK}14`, font: `${Math.max(9, side / 5)}px sans-serif`, textAlign: hex ? "center" : "start" });
  for (const [row, col] of camera.cellsInSight()) {
    const [[x, y], code] = [camera.point(row, col), layer.cells[row * ground.cols + col]];
    trace(pen, [x, y], outline);
    pen.stroke();
    const value = layer.values[code - FIRST_VALUE];
    if (side < 22 || code < FIRST_VALUE || layer.rounded || (layer === ground && value === 1)) continue;
    pen.fillStyle = layer.colours[code][1] < 140 ? "white" : `${INK}c0`;
    pen.fillText(short(layer === ground && ground.fights ? value - 1 : value), hex ? x : x - side / 2 + 3, y + side / 2 - 4, side - 6);
  }
}

/** A ring at each end of a link, and a dashed line where both are on the floor.
 * @param {Pen} pen @param {Camera} camera @param {import("./ground.js").Ground} ground */
export function drawLinks(pen, camera, { links }) {
  const radius = Math.max(0.38 * camera.side, links.length > MOST_LINES ? 2 : 6);
  Object.assign(pen, { strokeStyle: LINK, lineWidth: clamp(radius / 4, 1.2, 3) });
  for (const [from, to] of links) {
    const ends = [camera.point(...from), camera.point(...to)];
    for (const end of ends.filter((end) => camera.sees(end))) {
      pen.beginPath();
      pen.arc(...end, radius, 0, 2 * Math.PI);
      pen.stroke();
    }
    if (links.length <= MOST_LINES) drawDashes(pen, ends, 1.3);
  }
}

/** @param {Pen} pen @param {[number, number][]} ends @param {number} lineWidth */
function drawDashes(pen, ends, lineWidth) {
  pen.save();
  Object.assign(pen, { lineWidth, lineCap: "butt" }).setLineDash([2 * lineWidth + 2]);
  pen.beginPath();
  ends.forEach((end) => pen.lineTo(...end));
  pen.stroke();
  pen.restore();
}

/** Where cells are too small for an arrow each, a square of them shows its first.
 * @param {Pen} pen @param {Camera} camera @param {import("./ground.js").Ground} ground */
export function drawArrows(pen, camera, { arrows, cols }) {
  if (!arrows) return;
  const [block, shown] = [Math.ceil(12 / camera.side), new Set()];
  pen.save();
  Object.assign(pen, { fillStyle: `${INK}a0`, font: `${0.8 * block * camera.side}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  arrows.forEach((arrow, at) => {
    if (!arrow) return;
    const [row, col] = [Math.floor(at / cols), at % cols];
    const square = Math.floor(row / block) * cols + Math.floor(col / block);
    if (shown.has(square) || !camera.sees(camera.point(row, col))) return;
    shown.add(square);
    pen.fillText(ARROW_SIGNS[arrow], ...camera.point(row, col));
  });
  pen.restore();
}

/** Where the line passes a place during a step. A route that crosses itself keeps right, so both passes show.
 * @param {Camera} camera @param {Timeline} route @param {number} step @param {number} row @param {number} col
 * @returns {[number, number]} */
function linePoint(camera, route, step, row, col) {
  const { rows, cols, last, crossesItself } = route;
  const [x, y] = camera.point(row, col);
  if (!crossesItself || step >= last || route.jumpsAt(step)) return [x, y];
  const heading = (/** @type {number} */ step) => {
    const [from, to] = [step, step + 1].map((arrival) => camera.point(rows[arrival], cols[arrival]));
    return Math.atan2(to[1] - from[1], to[0] - from[0]);
  };
  // Two steps meet in a mitre, unless the route turns back.
  const other = row === rows[step] && col === cols[step] ? step - 1 : row === rows[step + 1] && col === cols[step + 1] ? step + 1 : step;
  const turn = other >= 0 && other < last && !route.jumpsAt(other) ? heading(other) - heading(step) : 0;
  const half = Math.cos(turn) < -0.1 ? 0 : Math.asin(Math.sin(turn)) / 2;
  const gap = Math.max(2.5, 0.13 * camera.side) / Math.cos(half);
  return [x - Math.sin(heading(step) + half) * gap, y + Math.cos(heading(step) + half) * gap];
}

/** @param {Pen} pen @param {Camera} camera @param {Timeline} route @param {string} strokeStyle */
function linePen(pen, { side, width, height }, route, strokeStyle) {
  const thinnest = route.last * side > 40 * (width + height) && side < 6 ? 1 : 3;
  return Object.assign(pen, { strokeStyle, lineWidth: clamp(0.2 * side, thinnest, 10), lineJoin: "round", lineCap: "round" });
}

/** The steps from `first` up to `end`, in one colour or by the budget left. Detail under a pixel is skipped.
 * @param {Pen} pen @param {Camera} camera @param {Timeline} route @param {number} first @param {number} end
 * @param {string} [colour] */
export function drawSteps(pen, camera, route, first, end, colour) {
  const { rows, cols } = route;
  const paths = route.shades.map(() => new Path2D());
  const stride = Math.max(1, Math.floor(1 / camera.side));
  let previous = /** @type {{path: Path2D, to: [number, number]} | null} */ (null);
  for (let step = first, next = first; step < end; step = next) {
    next = step + 1;
    while (next < Math.min(step + stride, end) && !route.jumpsAt(step) && !route.jumpsAt(next)) next++;
    const from = linePoint(camera, route, step, rows[step], cols[step]);
    if (route.links.has(next)) {
      linePen(pen, camera, route, colour ?? route.shades[route.shadeOf(route.left[next])]);
      drawDashes(pen, [from, camera.point(rows[next], cols[next])], pen.lineWidth / 2);
    }
    const [path, to] = [paths[route.shadeOf(route.left[next])], linePoint(camera, route, step, rows[next], cols[next])];
    if (!(camera.sees(from) || camera.sees(to)) || route.jumpsAt(step)) {
      previous = null;
      continue;
    }
    if (previous?.path !== path) path.moveTo(...(previous ? previous.to : from));
    if (route.crossesItself) path.lineTo(...from);
    path.lineTo(...to);
    previous = { path, to };
  }
  paths.forEach((path, shade) => linePen(pen, camera, route, colour ?? route.shades[shade]).stroke(path));
}

/** A thin line from dot to dot. @param {Pen} pen @param {Camera} camera @param {Timeline} route */
export function drawWaypoints(pen, camera, route) {
  const { waypoints, rows, cols } = route;
  const points = waypoints.map((arrival) => camera.point(rows[arrival], cols[arrival]));
  Object.assign(pen, { fillStyle: "white", strokeStyle: INK, lineWidth: 1.5, lineJoin: "round" }).beginPath();
  points.forEach((point, number) => (route.jumpsAt(waypoints[number] - 1) ? pen.moveTo(...point) : pen.lineTo(...point)));
  pen.stroke();
  for (const point of points.filter((point) => camera.sees(point))) {
    pen.beginPath();
    pen.arc(...point, 3, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}

/** The more marks there are, the smaller each is. Those with no label are numbered.
 * @param {Pen} pen @param {Camera} camera @param {number} cols The grid's. @param {number[]} places @param {Look} look */
export function drawMarks(pen, camera, cols, places, { corners, fill, stroke = "white", label, ink = "white" }) {
  const radius = Math.max(0.3 * camera.side, places.length > 200 ? 3 : places.length > 30 ? 6 : 9);
  for (const [number, at] of places.entries()) {
    const [x, y] = camera.point(Math.floor(at / cols), at % cols);
    if (!camera.sees([x, y])) continue;
    pen.beginPath();
    if (corners) corners.forEach(([dx, dy]) => pen.lineTo(x + dx * radius, y + dy * radius));
    else pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.closePath();
    Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: Math.max(1, radius / 7) });
    pen.fill();
    pen.stroke();
    if (radius < 6) continue;
    Object.assign(pen, { fillStyle: ink, font: `bold ${1.15 * radius}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    pen.fillText(label ?? `${number + 1}`, x, y + radius / 12, 1.4 * radius);
  }
}

/** Each stop's number and what its refill adds, below its cell, or further down if that place is taken.
 * @param {Pen} pen @param {Camera} camera @param {Timeline} route */
export function drawStops(pen, camera, route) {
  const stops = [...route.stops.values()].map(({ arrival, amount }, number) => ({
    words: `#${number + 1}${amount === null ? "" : ` +${short(amount)}`}`,
    colour: amount === null ? LOOKS.via.fill : STATION,
    point: camera.point(route.rows[arrival], route.cols[arrival]),
  }));
  const inSight = stops.filter(({ point }) => camera.sees(point, 0));
  if (inSight.length > MOST_LABELS) return;
  Object.assign(pen, { strokeStyle: "white", lineWidth: 3, lineJoin: "round", font: "bold 12px sans-serif", textAlign: "center", textBaseline: "middle" });
  /** @type {{x: number, y: number, half: number}[]} */
  const taken = [];
  for (const { words, colour, point } of inSight) {
    const [half, gap] = [pen.measureText(words).width / 2 + 3, Math.max(0.36 * camera.side, 11) + 8];
    const x = clamp(point[0], half, camera.width - half);
    // Near the lower edge, the labels go up instead.
    const way = point[1] + gap + 40 < camera.height ? 1 : -1;
    let y = point[1] + way * gap;
    while (taken.some((other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < 12.5)) y += way * 13;
    taken.push({ x, y, half });
    pen.strokeText(words, x, y);
    Object.assign(pen, { fillStyle: colour }).fillText(words, x, y);
  }
}

/** Symbols that the colours do not show, such as keys. @param {Pen} pen @param {Camera} camera @param {[import("./ground.js").Cell, string][]} labels */
export function drawLabels(pen, camera, labels) {
  if (camera.side < 9) return;
  Object.assign(pen, { fillStyle: GOAL, strokeStyle: "white", lineWidth: 3, lineJoin: "round", font: `bold ${0.55 * camera.side + 4}px sans-serif`, textAlign: "center", textBaseline: "middle" });
  for (const [cell, symbol] of labels) {
    pen.strokeText(symbol, ...camera.point(...cell));
    pen.fillText(symbol, ...camera.point(...cell));
  }
}

/** Another route, to compare. @param {Pen} pen @param {Camera} camera @param {import("./ground.js").Cell[]} path */
export function drawBest(pen, camera, path) {
  drawDashes(Object.assign(pen, { strokeStyle: STATION }), path.map((cell) => camera.point(...cell)), clamp(0.08 * camera.side, 1.5, 4));
}

/** @param {Pen} pen @param {Camera} camera @param {Timeline} route @param {import("./timeline.js").Moment} moment */
export function drawTraveller(pen, camera, route, { arrival, row, col, left, busy }) {
  const [x, y] = linePoint(camera, route, arrival, row, col);
  const [radius, colour] = [Math.max(7, 0.17 * camera.side), route.shades[route.shadeOf(left)]];
  pen.save();
  linePen(pen, camera, route, colour).beginPath();
  for (const step of route.jumpsAt(arrival) ? [] : [Math.max(arrival - 1, 0), arrival]) {
    pen.lineTo(...linePoint(camera, route, step, route.rows[arrival], route.cols[arrival]));
  }
  pen.lineTo(x, y);
  pen.stroke();
  Object.assign(pen, { fillStyle: colour, strokeStyle: "white", lineWidth: 3, shadowColor: INK, shadowBlur: 6 });
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
  if (busy) {
    // A ring fills up while a fight or a refill lasts.
    Object.assign(pen, { strokeStyle: busy.isFight ? GOAL : STATION, lineWidth: 4, shadowBlur: 0 });
    pen.beginPath();
    pen.arc(x, y, 1.7 * radius + 4, -Math.PI / 2, (2 * busy.share - 0.5) * Math.PI);
    pen.stroke();
  }
  pen.restore();
}

/** A box round the last of some cells, and a line to it from the first.
 * @param {Pen} pen @param {Camera} camera @param {import("./ground.js").Cell[]} cells @param {string} colour */
export function drawBox(pen, camera, cells, colour) {
  const [points, side] = [cells.map((cell) => camera.anyPoint(...cell)), Math.max(camera.side, 14)];
  const [x, y] = points[points.length - 1];
  for (const [strokeStyle, lineWidth] of [["white", 7], [colour, 3.5]]) {
    Object.assign(pen, { strokeStyle, lineWidth, lineCap: "round" }).beginPath();
    points.forEach((point) => pen.lineTo(...point));
    pen.rect(x - side / 2, y - side / 2, side, side);
    pen.stroke();
  }
}
