// The budget along the route. Dragging across it moves the clock.

import { INK } from "./drawing.js";
import { cleared, find, short, t } from "./page.js";

export class Chart {
  #canvas = find("chart", HTMLCanvasElement);
  /** @type {{route: import("./timeline.js").Timeline, size: string, path: Path2D} | null} */
  #curve = null;
  #margin = 0;

  /** @param {(share: number) => void} scrub @param {() => void} resized */
  constructor(scrub, resized) {
    const canvas = this.#canvas;
    const follow = (/** @type {PointerEvent} */ event) => scrub((event.offsetX - this.#margin) / (canvas.clientWidth - this.#margin - 2));
    /** @type {{x: number, y: number, isScrub: boolean} | null} */
    let press = null;
    canvas.onpointerdown = (event) => {
      // A finger may be about to scroll the page, so it only counts once it goes sideways or lifts.
      press = { x: event.clientX, y: event.clientY, isScrub: event.pointerType !== "touch" };
      canvas.setPointerCapture(event.pointerId);
      if (press.isScrub) follow(event);
    };
    canvas.onpointermove = (event) => {
      if (!press) return;
      press.isScrub ||= Math.abs(event.clientX - press.x) > Math.max(6, Math.abs(event.clientY - press.y));
      if (press.isScrub) follow(event);
    };
    canvas.onpointerup = (event) => {
      if (press && (press.isScrub || Math.abs(event.clientY - press.y) < 6)) follow(event);
      press = null;
    };
    canvas.onpointercancel = () => (press = null);
    new ResizeObserver(resized).observe(canvas);
  }

  /** @param {import("./timeline.js").Timeline} route @param {number} time */
  draw(route, time) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (!width) return;
    const { measure, costUnit, budgetUnit } = route.ground;
    const [pen, full] = [cleared(this.#canvas), `${short(route.capacity)} ${budgetUnit}`.trim()];
    pen.font = "12px sans-serif";
    const margin = (this.#margin = pen.measureText(full).width + 6);
    const x = (/** @type {number} */ time) => margin + (width - margin - 2) * (time / (route.cost || 1));
    const y = (/** @type {number} */ amount) => height - 16 - (height - 20) * (amount / (route.capacity || 1));
    if (this.#curve?.route !== route || this.#curve.size !== `${width} ${height}`) {
      this.#curve = { route, size: `${width} ${height}`, path: new Path2D() };
      for (let arrival = 0; arrival <= route.last; arrival += Math.ceil((route.last + 1) / 4000)) {
        this.#curve.path.lineTo(x(route.elapsed[arrival]), y(route.left[arrival]));
        this.#curve.path.lineTo(x(route.departure(arrival)), y(route.leftOnLeaving(arrival)));
      }
    }
    Object.assign(pen, { fillStyle: "#f3f4f6" }).fillRect(margin, 0, width, y(0));
    Object.assign(pen, { fillStyle: "#f6dcc8" }).fillRect(margin, y(route.reserve), width, y(0) - y(route.reserve));
    Object.assign(pen, { strokeStyle: "#0072b2", lineWidth: 2, lineJoin: "round" }).stroke(this.#curve.path);
    Object.assign(pen, { fillStyle: INK }).fillRect(x(time) - 1, 0, 2, y(0));
    Object.assign(pen, { fillStyle: "#5d6675", textAlign: "right" });
    pen.fillText(full, margin - 5, 11);
    pen.fillText("0", margin - 5, y(0) + 3);
    pen.fillText(`${short(route.cost)} ${costUnit}`.trim(), width, height - 2);
    Object.assign(pen, { textAlign: "left" }).fillText(`${t(measure)} →`, margin, height - 2);
  }
}
