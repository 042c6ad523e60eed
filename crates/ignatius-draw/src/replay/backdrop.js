// The colours of the cells. A large map has them for a patch round what is in sight, so that each cell is true up close.

import { trace } from "./drawing.js";
import { MOST_PIXELS, paintGround } from "./ground.js";
import { clamp, penOf } from "./page.js";

/** Smaller hexagons look like any other cell. */
const LEAST_HEXAGON = 6;

export class Backdrop {
  #pixels = document.createElement("canvas");
  /** @type {{ground: import("./ground.js").Ground, shading: import("./ground.js").Shading | null, patch: import("./ground.js").Patch, image: ImageData} | null} */
  #painted = null;

  /** @param {CanvasRenderingContext2D} pen @param {import("./camera.js").Camera} camera @param {import("./view.js").Scene} scene */
  draw(pen, camera, { ground, shading }) {
    const [[top, left], [bottom, right]] = [camera.cell([0, 0]), camera.cell([camera.width, camera.height])];
    const old = this.#painted?.ground === ground && this.#painted.shading === shading ? this.#painted : null;
    const [firstRow, rows] = stretch(top, bottom, ground.rows, old && [old.patch.top, old.patch.rows]);
    const [firstCol, cols] = stretch(left, right, ground.cols, old && [old.patch.left, old.patch.cols]);
    const patch = { top: firstRow, left: firstCol, rows, cols };
    let painted = old;
    if (!painted || JSON.stringify(painted.patch) !== JSON.stringify(patch)) {
      const image = paintGround(ground, shading, patch);
      penOf(Object.assign(this.#pixels, { width: image.width, height: image.height })).putImageData(image, 0, 0);
      painted = this.#painted = { ground, shading, patch, image };
    }
    if (camera.hex && camera.side >= LEAST_HEXAGON) drawHexagons(pen, camera, patch, painted.image);
    else this.#drawSquares(pen, camera, patch);
  }

  /** Only the part in sight is scaled, since a browser loses precision on a picture of millions of pixels across.
   * @param {CanvasRenderingContext2D} pen @param {import("./camera.js").Camera} camera @param {import("./ground.js").Patch} patch */
  #drawSquares(pen, camera, patch) {
    const [width, height] = camera.extent.map((cells) => Math.max(cells * camera.side, 2));
    const [across, down] = [width / camera.cols, height / camera.rows];
    const [left, right] = [-camera.x, camera.width - camera.x].map((x, end) => clamp(Math.floor(x / across) + end, 0, camera.cols));
    const [top, bottom] = [-camera.y, camera.height - camera.y].map((y, end) => clamp(Math.floor(y / down) + end, 0, camera.rows));
    const [perCol, perRow] = [this.#pixels.width / patch.cols, this.#pixels.height / patch.rows];
    pen.imageSmoothingEnabled = camera.side * devicePixelRatio < 1;
    pen.drawImage(
      this.#pixels,
      (left - patch.left) * perCol, (camera.top + top - patch.top) * perRow, (right - left) * perCol, (bottom - top) * perRow,
      camera.x + left * across, camera.y + top * down, (right - left) * across, (bottom - top) * down,
    );
  }
}

/** Where a patch begins along one axis, and its length: the whole axis if that fits or most is in sight, and else
 * a stretch round what is, which stays until that leaves it.
 * @param {number} first @param {number} last @param {number} length @param {number[] | null} old */
function stretch(first, last, length, old) {
  const [from, to] = [clamp(first - 2, 0, length), clamp(last + 2, 0, length)];
  if (length <= MOST_PIXELS || to - from > MOST_PIXELS) return [0, length];
  if (old && old[1] <= MOST_PIXELS && old[0] <= from && to <= old[0] + old[1]) return old;
  const size = Math.min(3 * (to - from) + 256, MOST_PIXELS);
  return [clamp((from + to - size) >> 1, 0, length - size), size];
}

/** @param {CanvasRenderingContext2D} pen @param {import("./camera.js").Camera} camera @param {import("./ground.js").Patch} patch @param {ImageData} image */
function drawHexagons(pen, camera, { top, left }, image) {
  const { outline } = camera;
  for (const [row, col] of camera.cellsInSight()) {
    const byte = 4 * ((row - top) * image.width + col - left);
    pen.fillStyle = `rgb(${image.data.subarray(byte, byte + 3)})`;
    trace(pen, camera.point(row, col), outline);
    pen.fill();
  }
}
