// The tools, by pointer or by keyboard.

import { clamp, element, find, t } from "../crates/ignatius-draw/src/replay/page.js";
import { ARROWS } from "../crates/ignatius-draw/src/replay/view.js";
import { bearing, headInUse } from "./rules.js";
import { amended } from "./sheet.js";
import { edited } from "./store.js";
import { between, STROKES } from "./strokes.js";
import { numberIn } from "./typing.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {import("./sheet.js").Cell} Cell
 */

/** How near a press must be to an end, in pixels: with a tool in hand, and with none. */
const [NEAR, NEAR_ENOUGH] = [13, 28];

export class Editor {
  #form = find("tools", HTMLFormElement);
  #tools = /** @type {HTMLInputElement[]} */ ([...this.#form.querySelectorAll("[name=tool]")]);
  #store;
  #view;
  /** What is in sight, or null on another tab. @type {import("./sheet.js").Head | null} */
  #head = null;
  /** The first end of a link that is made by two taps. @type {Cell | null} */
  #anchor = null;

  /** @param {import("./store.js").Store} store @param {import("../crates/ignatius-draw/src/replay/view.js").View} view */
  constructor(store, view) {
    this.#store = store;
    this.#view = view;
    view.grab = (point) => this.#grabEnd(point) ?? this.#use(view.camera.cell(point));
    view.canvas.addEventListener("keydown", (event) => this.#press(event), { capture: true });
    view.canvas.onblur = () => {
      view.cursor = null;
      view.redraw();
    };
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = () => {
      this.#anchor = null;
      this.#explain();
    };
    store.subscribe(({ sheet, tab }, before) => {
      this.#head = tab === "draw" ? sheet.head : null;
      if (sheet.id !== before?.sheet.id) this.#anchor = null;
      const { tools } = bearing(sheet.head);
      for (const tool of this.#tools) tool.closest("label")?.toggleAttribute("hidden", !tools[tool.value]);
      if (!tools[this.#tool]) this.#tools[0].checked = true;
      this.#explain();
    });
  }

  get #tool() {
    return this.#tools.find((tool) => tool.checked)?.value ?? "move";
  }

  /** Shows the tool's own fields, and says how it is used. */
  #explain() {
    const tool = this.#tool;
    for (const label of this.#form.querySelectorAll("[data-tools]")) label.toggleAttribute("hidden", !label.getAttribute("data-tools")?.includes(tool));
    /** @type {Record<string, string>} */
    const hints = {
      move: this.#head?.show === "route" ? t("Drag S or G, or pick a tool and draw.") : t("Drag S, or pick a tool and draw."),
      floor: t("Drag to clear all but the heights."),
      arrow: t("Drag along the way, or tap to turn an arrow."),
      link: this.#anchor ? t("Now tap the link's other end.") : t("Drag from one end of the link to the other."),
      hill: t("Drag to raise the ground. A negative rise digs."),
    };
    element("hint").textContent = hints[tool] ?? (["station", "starts", "goals", "vias"].includes(tool) ? t("Tap a cell to place one.") : t("Drag on the map to paint."));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [view, head, way] = [this.#view, this.#head, ARROWS[event.key]];
    if (!head || !(way || (view.cursor && [" ", "Enter"].includes(event.key)))) return;
    event.preventDefault();
    const [from, steps] = [view.cursor ?? head.starts[0] ?? [0, 0], view.cursor && way ? (event.shiftKey ? 10 : 1) : 0];
    view.cursor = within(head, [from[0] + steps * (way?.[0] ?? 0), from[1] + steps * (way?.[1] ?? 0)]);
    view.camera.keepInSight(...view.cursor);
    view.redraw();
    if (!way) this.#use(view.cursor)?.end();
  }

  /** An end or a via is dragged whatever the tool is, unless that joins cells. @param {number[]} point */
  #grabEnd([x, y]) {
    if (!this.#head || this.#tool === "link") return null;
    const [{ camera }, head] = [this.#view, headInUse(this.#head)];
    const gap = (/** @type {Cell} */ cell) => Math.hypot(camera.point(...cell)[0] - x, camera.point(...cell)[1] - y);
    const kinds = /** @type {const} */ (["goals", "starts", "vias"]);
    const ends = kinds.flatMap((kind) => head[kind].map((cell, number) => ({ kind, number, gap: gap(cell) })));
    const reach = Math.max(0.5 * camera.side, this.#tool === "move" ? NEAR_ENOUGH : NEAR);
    const [nearest] = ends.filter((end) => end.gap <= reach).sort((a, b) => a.gap - b.gap);
    if (!nearest) return null;
    const { kind, number } = nearest;
    return this.#drag([], (sheet, path) => (path.length ? amended(sheet, { [kind]: sheet.head[kind].with(number, within(sheet.head, path[path.length - 1])) }) : sheet));
  }

  /** @param {Cell} cell */
  #use(cell) {
    const tool = this.#tool;
    if (!this.#head || tool === "move" || !this.#view.camera.holds(cell)) return null;
    let sizes;
    try {
      sizes = sizesOf(tool);
    } catch (error) {
      this.#store.dispatch(() => Promise.reject(error));
      return null;
    }
    const isPainted = !["link", "starts", "goals", "vias"].includes(tool);
    const drag = this.#drag(this.#anchor ? [this.#anchor, cell] : [cell], (sheet, path) =>
      STROKES[tool](sheet, { ...sizes, path: isPainted ? path : path.map((it) => within(sheet.head, it)) }),
    );
    const end = () => {
      const isTap = drag.path.length === 1;
      this.#anchor = tool === "link" && isTap ? cell : null;
      drag.end();
      if (tool === "station") this.#store.dispatch(({ sheet }) => (sheet.head.rules.capacity === null ? { notice: { words: t("Stations need a budget: give a capacity.") } } : {}));
    };
    return { ...drag, end };
  }

  /** A drag shows as it goes, and is one step to undo. It applies to the sheet as each change before it leaves that.
   * @param {Cell[]} path @param {(sheet: Sheet, path: Cell[]) => Sheet} change */
  #drag(path, change) {
    const store = this.#store;
    /** @type {{base: Sheet, length: number, result: Sheet} | null} */
    let last = null;
    const applied = (/** @type {Sheet} */ base) => {
      if (last?.base !== base || last.length !== path.length) last = { base, length: path.length, result: change(base, path) };
      return last.result;
    };
    const preview = () => store.dispatch(({ sheet }) => ({ draft: applied(sheet), isStopped: false }));
    preview();
    return {
      path,
      move(/** @type {Cell} */ cell) {
        const more = path.length ? between(path[path.length - 1], cell) : [cell];
        path.push(...more);
        if (more.length) preview();
      },
      end: () => store.dispatch((state) => edited(state, applied(state.sheet))),
      cancel: () => store.set({ draft: null }),
    };
  }
}

/** @param {import("./sheet.js").Head} head @param {Cell} cell @returns {Cell} */
const within = ({ rows, cols }, [row, col]) => [clamp(row, 0, rows - 1), clamp(col, 0, cols - 1)];

/** The brush, and the cost or the rise that a tool lays down. @param {string} tool */
function sizesOf(tool) {
  const read = (/** @type {string} */ id) => {
    const field = find(id, HTMLInputElement);
    return field.closest("[hidden]") ? 1 : (numberIn(field) ?? +field.defaultValue);
  };
  const [brush, amount] = [read("brush"), read({ link: "fare", hill: "rise" }[tool] ?? "terrain")];
  if (!Number.isInteger(brush) || brush < 1 || brush > 99) throw new Error(t("The brush must be a whole number from 1 to 99."));
  if (tool === "terrain" && amount <= 0) throw new Error(t("Terrain must cost more than 0."));
  return { brush, amount };
}
