// Keeps the map, the route and the readings in step with a sheet.

import { unpackGround, unpackShading } from "../crates/ignatius-draw/src/replay/ground.js";
import { element, t } from "../crates/ignatius-draw/src/replay/page.js";
import { Player } from "../crates/ignatius-draw/src/replay/player.js";
import { Timeline } from "../crates/ignatius-draw/src/replay/timeline.js";
import { View } from "../crates/ignatius-draw/src/replay/view.js";
import { Engine, Stopped } from "./engine.js";
import { lack, sentence } from "./outcome.js";

/** After so many milliseconds a search counts as slow, and after so many a newer sheet replaces it. */
const [SLOW, STALE] = [250, 1500];

/** @typedef {import("./sheet.js").Sheet} Sheet */

export class Display {
  view = new View();
  player = new Player(this.view);
  /** Hears the capacity that would do, or null. @type {(capacity: number | null) => void} */
  advise = () => {};
  stopsPressed = 0;
  #engine = new Engine();
  /** @type {{sheet: Sheet, fault: [number, number][] | null, isStopped?: boolean} | null} */
  #wanted = null;
  /** What the engine's planner was made from. @type {{cells: Float64Array, key: string, stops: number, ground: import("../crates/ignatius-draw/src/replay/ground.js").Ground} | null} */
  #loaded = null;
  /** When the work in hand began, or 0. */
  #began = 0;

  constructor() {
    element("stop").onclick = () => {
      this.stopsPressed++;
      this.stop();
    };
  }

  /** Ends the search in hand, and the one that waits. */
  stop() {
    if (this.#wanted) this.#wanted.isStopped = true;
    this.#engine.stop();
  }

  /** Only the newest of several sheets is worked on. @param {Sheet} sheet @param {[number, number][] | null} fault */
  show(sheet, fault = null) {
    const wanted = (this.#wanted = { sheet, fault });
    const { scene } = this.view;
    // The ends follow the hand at once, whatever the engine is doing.
    if (scene?.ground.rows === sheet.head.rows && scene.ground.cols === sheet.head.cols) this.view.show({ ...scene, ...endsOf(sheet) });
    if (!this.#began) this.#work();
    else setTimeout(() => this.#wanted === wanted && performance.now() - this.#began >= STALE - 20 && this.#engine.stop(), STALE);
  }

  async #work() {
    element("outcome").ariaBusy = "true";
    while (this.#wanted) {
      const [{ sheet, fault, isStopped }, { stops }] = [this.#wanted, this.#engine];
      [this.#wanted, this.#began] = [null, performance.now()];
      const bare = (/** @type {string} */ words) => this.#present(sheet, { shading: null, route: null, fault }, words);
      const slow = setTimeout(() => {
        bare(t("Searching…"));
        element("stop").hidden = false;
      }, SLOW);
      try {
        const ground = await this.#load(sheet);
        if (isStopped || this.#engine.stops !== stops) throw new Stopped();
        if (lack(sheet.head)) bare(lack(sheet.head));
        else {
          const { reply } = await this.#engine.ask({ job: "plan", sheet: sheet.head });
          const route = reply.answer.route && (await Timeline.unpack(reply.answer.route, ground));
          const shading = await unpackShading(reply.answer.shading);
          this.#present(sheet, { shading, route, fault }, sentence(reply, route, sheet.head));
          this.advise(reply.min_capacity > sheet.head.rules.capacity ? reply.min_capacity : null);
        }
      } catch (error) {
        bare(error instanceof Stopped ? t("Stopped. A gap or a max cost makes a search quicker.") : `${/** @type {Error} */ (error).message}`);
        this.#loaded = null;
      }
      clearTimeout(slow);
      element("stop").hidden = true;
    }
    this.#began = 0;
    element("outcome").ariaBusy = "false";
  }

  /** @param {Sheet} sheet */
  async #load({ head, cells }) {
    const key = JSON.stringify({ ...head, starts: null, goals: null, vias: null });
    const { stops } = this.#engine;
    if (this.#loaded?.stops !== stops) this.#loaded = null;
    if (this.#loaded?.cells !== cells || this.#loaded.key !== key) {
      const changed = this.#loaded?.cells === cells ? undefined : cells;
      this.#loaded = null;
      const { reply } = await this.#engine.ask({ job: "ground", sheet: head }, changed);
      this.#loaded = { cells, key, stops, ground: await unpackGround(reply) };
    }
    return this.#loaded.ground;
  }

  /** @param {Sheet} sheet @param {Pick<import("../crates/ignatius-draw/src/replay/view.js").Scene, "shading" | "route" | "fault">} answer @param {string} words */
  #present(sheet, answer, words) {
    element("outcome").textContent = words;
    this.advise(null);
    if (!this.#loaded) return;
    const newest = this.#wanted?.sheet.cells === sheet.cells ? this.#wanted.sheet : sheet;
    this.view.show({ ground: this.#loaded.ground, ...endsOf(newest), ...answer });
    this.player.load(answer.route);
  }
}

/** @param {Sheet} sheet */
function endsOf({ head }) {
  const places = (/** @type {number[][]} */ cells) => cells.map(([row, col]) => row * head.cols + col);
  const [goals, vias] = head.show === "route" ? [head.goals, head.vias] : [[], []];
  return { starts: places(head.starts), goals: places(goals), vias: places(vias) };
}
