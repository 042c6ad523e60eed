// Which part of the map is on the canvas.

import { clamp } from "./page.js";

/** The distance between two lines of hexagons, and from one's centre to its corners, where neighbours are 1 apart. */
const [HEX_PITCH, HEX_RADIUS] = [Math.sqrt(3) / 2, 1 / Math.sqrt(3)];

export class Camera {
  /** The map's top left corner on the canvas, and a cell's side. */
  x = 0;
  y = 0;
  side = 1;
  width = 0;
  height = 0;
  /** The floor that it shows: its first row in the grid, and its rows and columns. */
  top = 0;
  rows = 1;
  cols = 1;
  /** @type {import("./ground.js").Ground["hex"]} */
  hex = null;
  /** Until it is zoomed or moved, it shows the whole map at any size. */
  isFitted = true;

  /** The floor's width and height, in cells. */
  get extent() {
    const lines = (/** @type {number} */ count) => (count - 1) * HEX_PITCH + 2 * HEX_RADIUS;
    if (!this.hex) return [this.cols, this.rows];
    return this.hex.endsWith("r") ? [this.cols + 0.5, lines(this.rows)] : [lines(this.cols), this.rows + 0.5];
  }

  get fittedSide() {
    const [across, down] = this.extent;
    return Math.max(Math.min((this.width - 16) / across, (this.height - 16) / down, 96), 1e-9);
  }

  /** A cell's corners on the canvas, from its centre. */
  get outline() {
    const [count, radius, first] = this.hex ? [6, HEX_RADIUS, this.hex.endsWith("r") ? 0.5 : 0] : [4, Math.SQRT1_2, 0.5];
    const angles = Array.from({ length: count }, (_, corner) => (2 * Math.PI * (first + corner)) / count);
    return angles.map((angle) => [Math.cos(angle), Math.sin(angle)].map((part) => part * radius * this.side));
  }

  fit() {
    this.side = this.fittedSide;
    const [across, down] = this.extent;
    [this.x, this.y] = [(this.width - across * this.side) / 2, (this.height - down * this.side) / 2];
    this.isFitted = true;
  }

  /** Keeps what was in the middle there. @param {number} width @param {number} height */
  resize(width, height) {
    const [across, down] = [(width - this.width) / 2, (height - this.height) / 2];
    Object.assign(this, { width, height });
    if (this.isFitted) this.fit();
    else this.pan(across, down);
  }

  /** Some of the map always stays in sight. @param {number} across @param {number} down */
  pan(across, down) {
    const within = (/** @type {number} */ edge, /** @type {number} */ extent, /** @type {number} */ room) => {
      const kept = Math.min(extent, room / 3);
      return clamp(edge, kept - extent, room - kept);
    };
    this.x = within(this.x + across, this.extent[0] * this.side, this.width);
    this.y = within(this.y + down, this.extent[1] * this.side, this.height);
    this.isFitted = false;
  }

  /** @param {number} factor @param {number[]} about A point of the canvas that stays. */
  zoom(factor, [x, y]) {
    const change = clamp(this.side * factor, this.fittedSide / 2, 160) / this.side;
    this.side *= change;
    this.pan((x - this.x) * (1 - change), (y - this.y) * (1 - change));
  }

  /** @param {number} row @param {number} col */
  centre(row, col) {
    const [x, y] = this.point(row, col);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  /** @param {number} row @param {number} col */
  keepInSight(row, col) {
    if (!this.isFitted && !this.sees(this.point(row, col), -12)) this.centre(row, col);
  }

  /** A cell's centre on the canvas, or a point between two. On another floor it is NaN, which a canvas passes over.
   * @param {number} row @param {number} col @returns {[number, number]} */
  point(row, col) {
    return row < this.top || row > this.top + this.rows - 1 ? [NaN, NaN] : this.#place(row - this.top, col);
  }

  /** The same for a cell that may lie off the floor. @param {number} row @param {number} col */
  anyPoint(row, col) {
    return this.#place(row - this.top, col);
  }

  /** @param {number} row On the floor. @param {number} col @returns {[number, number]} */
  #place(row, col) {
    let [x, y] = [col + 0.5, row + 0.5];
    const shift = (/** @type {number} */ line) => Math.abs(Math.abs((line + (this.hex?.startsWith("odd") ? 1 : 0)) % 2) - 1) / 2;
    if (this.hex?.endsWith("r")) [x, y] = [x + shift(row), row * HEX_PITCH + HEX_RADIUS];
    else if (this.hex) [x, y] = [col * HEX_PITCH + HEX_RADIUS, y + shift(col)];
    return [this.x + x * this.side, this.y + y * this.side];
  }

  /** It may lie outside the floor. @param {number[]} point @returns {[number, number]} */
  cell([x, y]) {
    const [down, across] = ["r", "q"].map((kind) => this.side * (this.hex?.endsWith(kind) ? HEX_PITCH : 1));
    const [row, col] = [Math.floor((y - this.y) / down), Math.floor((x - this.x) / across)];
    if (!this.hex) return [this.top + row, col];
    const gap = (/** @type {number[]} */ [row, col]) => Math.hypot(this.#place(row, col)[0] - x, this.#place(row, col)[1] - y);
    const [nearest] = [[row, col], [row - 1, col], [row, col - 1], [row - 1, col - 1]].sort((a, b) => gap(a) - gap(b));
    return [this.top + nearest[0], nearest[1]];
  }

  /** The floor's cells that may be on the canvas. @returns {Generator<[number, number]>} */
  *cellsInSight() {
    const [[top, first], [bottom, last]] = [this.cell([0, 0]), this.cell([this.width, this.height])];
    for (let row = Math.max(top - 1, this.top); row <= Math.min(bottom + 1, this.top + this.rows - 1); row++) {
      for (let col = Math.max(first - 1, 0); col <= Math.min(last + 1, this.cols - 1); col++) yield [row, col];
    }
  }

  /** @param {number[]} cell */
  holds([row, col]) {
    return row >= this.top && row < this.top + this.rows && col >= 0 && col < this.cols;
  }

  /** @param {number[]} point */
  sees([x, y], margin = this.side + 20) {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}
