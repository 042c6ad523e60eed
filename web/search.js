// Keeps the answer in step with the drawing. Of several sheets that wait, only the newest is worked on.

import { unpackShading } from "../crates/ignatius-draw/src/replay/ground.js";
import { element, t } from "../crates/ignatius-draw/src/replay/page.js";
import { Timeline } from "../crates/ignatius-draw/src/replay/timeline.js";
import { groundOf } from "./clerk.js";
import { Engine, Stopped } from "./engine.js";
import { lack, remedy, sentence } from "./outcome.js";
import { headInUse } from "./rules.js";
import { withRules } from "./sheet.js";

/** After so many milliseconds a search counts as slow, and after so many a newer sheet replaces it. */
const [SLOW, STALE] = [250, 1500];

/** @typedef {import("./sheet.js").Sheet} Sheet */

export class Search {
  #engine = new Engine();
  #store;
  #display;
  /** Null on another tab. @type {Sheet | null} */
  #wanted = null;
  #isDue = false;
  #isStopped = false;
  /** When the work in hand began, or 0. */
  #began = 0;

  /** @param {import("./store.js").Store} store @param {import("./screen.js").Display} display */
  constructor(store, display) {
    this.#store = store;
    this.#display = display;
    element("stop").onclick = () => store.set({ isStopped: true });
    store.subscribe(({ sheet, draft, tab, language, isStopped }, before) => {
      const wanted = tab === "draw" ? (draft ?? sheet) : null;
      const isResumed = this.#isStopped && !isStopped;
      this.#isStopped = isStopped;
      if (wanted !== this.#wanted || language !== before?.language || isResumed) this.#want(wanted);
      if (isStopped || !wanted) this.#engine.stop();
    });
  }

  /** @param {Sheet | null} sheet */
  #want(sheet) {
    const { view } = this.#display;
    // The ends follow the hand at once, whatever the engine is doing.
    if (sheet && view.scene && sheet.cells === this.#wanted?.cells) view.show({ ...view.scene, ...endsOf(sheet) });
    [this.#wanted, this.#isDue] = [sheet, true];
    const began = this.#began;
    if (!began) this.#work();
    else setTimeout(() => this.#began === began && this.#engine.stop(), began + STALE - performance.now());
  }

  async #work() {
    element("outcome").ariaBusy = "true";
    while (this.#isDue && this.#wanted) {
      [this.#isDue, this.#began] = [false, performance.now()];
      await this.#answer(this.#wanted);
    }
    this.#began = 0;
    element("outcome").ariaBusy = "false";
  }

  /** @param {Sheet} sheet */
  async #answer(sheet) {
    const { head } = sheet;
    const ground = await groundOf(sheet).catch(() => null);
    /** @type {(words: string, offer?: import("./screen.js").Offer | null, found?: object) => void} */
    const present = (words, offer, found) => {
      const newest = this.#wanted?.cells === sheet.cells ? this.#wanted : sheet;
      if (this.#wanted) this.#display.present(ground && { ground, shading: null, route: null, ...endsOf(newest), ...found }, words, offer);
    };
    if (lack(head)) return present(lack(head));
    const slow = setTimeout(() => {
      present(t("Searching…"));
      element("stop").hidden = false;
    }, SLOW);
    try {
      if (this.#isStopped || !this.#wanted) throw new Stopped();
      const reply = await this.#engine.ask("answer", {}, sheet);
      const route = ground && reply.answer.route && (await Timeline.unpack(reply.answer.route, ground));
      const [shading, cure] = [await unpackShading(reply.answer.shading), remedy(reply, head)];
      const offer = cure && { words: cure.words, take: () => this.#store.edit((now) => withRules(now, cure.rules)) };
      present(sentence(reply, route, head), offer, { route, shading });
    } catch (error) {
      const again = { words: t("Search again"), take: () => this.#store.set({ isStopped: false }) };
      if (!(error instanceof Stopped)) present(/** @type {Error} */ (error).message);
      else if (this.#isStopped) present(t("Stopped. A gap or a max cost makes a search quicker."), again);
    }
    clearTimeout(slow);
    element("stop").hidden = true;
  }
}

/** @param {Sheet} sheet */
function endsOf({ head }) {
  const { starts, goals, vias } = headInUse(head);
  const places = (/** @type {number[][]} */ cells) => cells.map(([row, col]) => row * head.cols + col);
  return { starts: places(starts), goals: places(goals), vias: places(vias) };
}
