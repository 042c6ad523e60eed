// The map on its canvas, which people pan, zoom and point at.

import { Backdrop } from "./backdrop.js";
import { Camera } from "./camera.js";
import { drawArrows, drawBest, drawBox, drawCells, drawLabels, drawLinks, drawMarks, drawOutline, drawSteps, drawStops, drawTraveller, drawWaypoints, LOOKS } from "./drawing.js";
import { describe, floorOf } from "./ground.js";
import { showKey } from "./key.js";
import { cleared, element, find, penOf, t } from "./page.js";

/**
 * @typedef {import("./ground.js").Cell} Cell
 * @typedef {object} Scene
 * @property {import("./ground.js").Ground} ground
 * @property {import("./ground.js").Shading | null} shading
 * @property {import("./timeline.js").Timeline | null} route
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {number[]} vias In the order given.
 * @property {import("./drawing.js").Side[][]} [outlines] Those of the starts, and of the goals.
 * @property {Cell[] | null} [fault] A step that somebody's output got wrong.
 * @property {Cell[] | null} [best] The best route, where `route` is somebody's own.
 * @property {[Cell, string][]} [labels]
 *
 * @typedef {{move: (cell: Cell) => void, end: () => void, cancel: () => void}} Drag
 */

/** @type {Record<string, Cell>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** In pixels. */
const READABLE_SIDE = 14;

export class View {
  canvas = find("map", HTMLCanvasElement);
  camera = new Camera();
  /** @type {Scene | null} */
  scene = null;
  /** With none, the whole route is drawn, and no traveller. @type {import("./timeline.js").Moment | null} */
  moment = null;
  /** The cell that the keyboard is on, in an editor. @type {Cell | null} */
  cursor = null;
  /** An editor may take a drag, which otherwise pans. @type {(point: number[]) => Drag | null} */
  grab = () => null;

  /** @type {number[] | null} */
  #pointer = null;
  #floors = find("floors", HTMLSelectElement);
  #backdrop = new Backdrop();
  // While the camera stands still, a frame only adds the newest steps to what is already drawn.
  #below = document.createElement("canvas");
  #above = document.createElement("canvas");
  #drawn = { camera: "", steps: 0 };
  #isDue = false;

  constructor() {
    this.#watchPointers();
    this.canvas.onkeydown = (event) => {
      const way = ARROWS[event.key];
      if (!way || this.cursor) return;
      event.preventDefault();
      this.camera.pan(-40 * way[1], -40 * way[0]);
      this.redraw();
    };
    this.#floors.onchange = () => this.#showFloor(this.#floors.selectedIndex);
    element("zoom-in").onclick = () => this.zoom(1.5);
    element("zoom-out").onclick = () => this.zoom(1 / 1.5);
    element("zoom-fit").onclick = () => this.fit();
    new ResizeObserver(() => {
      const place = this.#focus();
      this.camera.resize(this.canvas.clientWidth, this.canvas.clientHeight);
      if (place) this.camera.keepInSight(...place);
      this.#pointer = null;
      this.redraw();
    }).observe(this.canvas);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { floors, hasFloors, hex } = scene.ground;
    this.scene = scene;
    this.#floors.hidden = !hasFloors;
    this.#floors.replaceChildren(...floors.map((_, number) => new Option(t("Floor {0}", number))));
    this.camera.hex = hex;
    this.camera.isFitted ||= floors[0].rows !== this.camera.rows || floors[0].cols !== this.camera.cols;
    this.#drawn.camera = "";
    this.#showFloor(floorOf(scene.ground, Math.floor((scene.starts[0] ?? scene.goals[0] ?? 0) / scene.ground.cols)));
    showKey(scene);
  }

  /** Keeps a place in sight, on whichever floor it is. @param {number} row @param {number} col */
  follow(row, col) {
    if (this.scene && !this.camera.holds([row, col])) this.#showFloor(floorOf(this.scene.ground, row));
    this.camera.keepInSight(row, col);
    this.redraw();
  }

  /** @param {number} number */
  #showFloor(number) {
    if (!this.scene) return;
    const { top, rows, cols } = this.scene.ground.floors[number];
    Object.assign(this.camera, { top, rows, cols });
    if (this.camera.isFitted) this.camera.fit();
    else this.camera.pan(0, 0);
    this.#floors.selectedIndex = number;
    this.redraw();
  }

  /** @param {number} factor */
  zoom(factor) {
    const { camera } = this;
    const place = this.#focus();
    camera.zoom(factor, [camera.width / 2, camera.height / 2]);
    if (place && factor > 1) camera.centre(...place);
    this.redraw();
  }

  /** Brings a cell into sight, large enough to read. @param {Cell} cell */
  reveal(cell) {
    const { camera } = this;
    if (camera.side < READABLE_SIDE) {
      camera.zoom((1.5 * READABLE_SIDE) / camera.side, camera.point(...cell));
      camera.centre(...cell);
    }
    camera.keepInSight(...cell);
    this.redraw();
  }

  fit() {
    this.camera.fit();
    this.redraw();
  }

  /** Where the keyboard's cursor or the traveller is, if that is in sight. */
  #focus() {
    /** @type {Cell | null} */
    const place = this.cursor ?? (this.moment && [this.moment.row, this.moment.col]);
    return place && this.camera.sees(this.camera.point(...place), 0) ? place : null;
  }

  redraw() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      this.#draw();
      this.#label();
    });
  }

  #draw() {
    const { camera, scene, moment } = this;
    if (!scene || !camera.width || !camera.height) return;
    const { ground, route } = scene;
    const steps = moment?.arrival ?? route?.last ?? 0;
    if (this.#drawn.camera !== JSON.stringify(camera) || this.#drawn.steps > steps) {
      const [below, above] = [this.#below, this.#above].map((canvas) => cleared(canvas, camera.width, camera.height));
      this.#backdrop.draw(below, camera, scene);
      drawCells(below, camera, ground, scene.shading);
      drawArrows(below, camera, ground);
      drawLinks(below, camera, ground);
      scene.outlines?.forEach((sides, end) => drawOutline(below, camera, sides, [LOOKS.start, LOOKS.goal][end].fill));
      if (route) drawSteps(below, camera, route, 0, route.last, "#8793aa");
      if (scene.best) drawBest(above, camera, scene.best);
      drawLabels(above, camera, scene.labels ?? []);
      if (route) drawWaypoints(above, camera, route);
      if (!ground.stationTint) drawMarks(above, camera, ground.cols, ground.stations, LOOKS.station);
      drawMarks(above, camera, ground.cols, route?.refills.map((stop) => route.rows[stop] * ground.cols + route.cols[stop]) ?? [], LOOKS.refill);
      drawMarks(above, camera, ground.cols, scene.vias, LOOKS.via);
      drawMarks(above, camera, ground.cols, scene.goals, LOOKS.goal);
      drawMarks(above, camera, ground.cols, scene.starts, LOOKS.start);
      if (route) drawStops(above, camera, route);
      this.#drawn = { camera: JSON.stringify(camera), steps: 0 };
    }
    if (route && steps > this.#drawn.steps) drawSteps(penOf(this.#below), camera, route, Math.max(this.#drawn.steps - 1, 0), steps);
    this.#drawn.steps = steps;

    const pen = cleared(this.canvas);
    for (const layer of [this.#below, this.#above]) pen.drawImage(layer, 0, 0, camera.width, camera.height);
    if (route && moment) drawTraveller(pen, camera, route, moment);
    if (scene.fault) drawBox(pen, camera, scene.fault, "#d0021b");
    if (this.cursor) drawBox(pen, camera, [this.cursor], "#0072b2");
  }

  #label() {
    const [hover, cell] = [element("hover"), this.cursor ?? (this.#pointer && this.camera.cell(this.#pointer))];
    const text = this.scene && cell && this.camera.holds(cell) ? describe(this.scene.ground, this.scene.shading, cell) : "";
    if (hover.textContent !== text) hover.textContent = text;
  }

  #watchPointers() {
    const { canvas, camera } = this;
    /** @type {Map<number, number[]>} */
    const down = new Map();
    /** @type {Drag | null} */
    let drag = null;
    canvas.onpointerdown = (event) => {
      const point = [event.offsetX, event.offsetY];
      canvas.setPointerCapture(event.pointerId);
      down.set(event.pointerId, point);
      [this.#pointer, this.cursor] = [point, null];
      // A second finger means that the first was the beginning of a pinch.
      drag?.cancel();
      drag = down.size === 1 && event.button === 0 ? this.grab(point) : null;
      this.#label();
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      down.delete(event.pointerId);
      drag?.end();
      drag = null;
    };
    canvas.onpointerleave = (event) => {
      if (event.pointerType === "mouse") this.#pointer = null;
      this.#label();
    };
    canvas.onpointermove = (event) => {
      const [before, now] = [down.get(event.pointerId), [event.offsetX, event.offsetY]];
      this.#pointer = now;
      if (!before) return this.#label();
      const other = [...down.values()].find((point) => point !== before);
      down.set(event.pointerId, now);
      if (drag) drag.move(camera.cell(now));
      else if (!other) camera.pan(now[0] - before[0], now[1] - before[1]);
      else {
        const gap = (/** @type {number[]} */ point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
        camera.zoom(gap(now) / gap(before), other.map((value, axis) => (value + before[axis]) / 2));
        camera.pan((now[0] - before[0]) / 2, (now[1] - before[1]) / 2);
      }
      this.redraw();
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.offsetX, event.offsetY]);
      this.redraw();
    };
    canvas.addEventListener("wheel", wheel, { passive: false });
  }
}
