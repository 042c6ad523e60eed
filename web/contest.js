// The contest tools: a judge's input, its right output, and the verdict on the user's own.

import { inflatePlaces, unpackGround, unpackShading } from "../crates/ignatius-draw/src/replay/ground.js";
import { append, element, find, short, t } from "../crates/ignatius-draw/src/replay/page.js";
import { Timeline } from "../crates/ignatius-draw/src/replay/timeline.js";
import { clerk, completed, known } from "./clerk.js";
import { worded } from "./language.js";
import { remedy, sentence } from "./outcome.js";
import { withRules } from "./sheet.js";
import { opened } from "./store.js";

/** @typedef {import("./store.js").State} State */

export class Contest {
  #problem = find("problem", HTMLSelectElement);
  #input = find("input", HTMLTextAreaElement);
  #output = find("output", HTMLTextAreaElement);
  #store;
  #display;
  /** Counts the requests, so that only the last is shown. */
  #asked = 0;
  /** While the output is typed key by key, it must not scroll from under the caret. */
  #isTyping = false;
  /** That of the output, when it was last entered. */
  #length = 0;

  /** @param {import("./store.js").Store} store @param {import("./screen.js").Display} display */
  constructor(store, display) {
    this.#store = store;
    this.#display = display;
    this.#problem.append(...known.problems.map((name) => new Option(name)));
    this.#problem.onchange = () => this.#offerSample();
    this.#input.oninput = () => this.#enter();
    this.#output.oninput = () => this.#enter(Math.abs(this.#output.value.length - this.#length) === 1);
    const number = find("case", HTMLInputElement);
    number.onchange = () => {
      const shown = number.valueAsNumber - 1;
      if (number.reportValidity()) store.dispatch(({ trial }) => ({ trial: { ...trial, shown } }));
    };
    store.subscribe((state, before) => {
      if (!before) ({ problem: this.#problem.value, input: this.#input.value, output: this.#output.value } = state.trial);
      if (state.trial === before?.trial && state.tab === before.tab && state.language === before.language) return;
      this.#asked++;
      if (state.tab !== "contest") return;
      if (state.tab !== before?.tab && !state.trial.input) this.#offerSample();
      else this.#judge(state.trial);
    });
  }

  /** Only a sample gives way to another, and never what was pasted. */
  #offerSample() {
    this.#store.dispatch(async ({ trial }) => {
      const [old, sample] = await Promise.all([trial.problem, this.#problem.value].map((problem) => clerk.ask("sample", { problem })));
      if (!this.#input.value.trim() || this.#input.value === old) this.#input.value = sample;
      return { trial: this.#given() };
    });
  }

  #enter(isTyping = false) {
    this.#isTyping = isTyping;
    this.#store.set({ trial: this.#given() });
  }

  #given() {
    this.#length = this.#output.value.length;
    return { problem: this.#problem.value, input: this.#input.value, output: this.#output.value };
  }

  /** Takes an input, an output or both. What a file holds tells which it is, then where it lands, and then its name.
   * @param {File[]} files @param {EventTarget | null} target */
  take(files, target) {
    this.#store.dispatch(async () => {
      if (files.length > 2) throw new Error(t("Give one input and one output."));
      const texts = await Promise.all(files.map(textOf));
      const isOutput = (/** @type {number} */ at) => {
        // Every input begins with a size, or with a count and then a size. No output has two numbers on a line.
        if (/^\s*(\d+\s+)?\d+[ \t]+\d/.test(texts[at]) && (files.length > 1 || target !== this.#output)) return false;
        return target === this.#output || files.length > 1 || (target !== this.#input && !/\.in$/i.test(files[at].name));
      };
      const areas = files.map((_, at) => (isOutput(at) ? this.#output : this.#input));
      if (areas[0] === areas[1]) {
        const input = files.findIndex(({ name }) => /(^|[^a-z])in(put)?([^a-z]|$)/i.test(name));
        if (input < 0) throw new Error(t("Give one input and one output."));
        [areas[input], areas[1 - input]] = [this.#input, this.#output];
      }
      areas.forEach((area, at) => (area.value = texts[at]));
      this.#isTyping = false;
      return { trial: this.#given(), notice: null };
    });
  }

  /** @param {State["trial"]} trial */
  async #judge(trial) {
    const [asked, verdict, right] = [this.#asked, element("verdict"), find("right", HTMLTextAreaElement)];
    verdict.ariaBusy = "true";
    const found = await clerk.ask("judge", trial).then(withScene, (/** @type {Error} */ error) => error);
    if (asked !== this.#asked) return;
    verdict.ariaBusy = "false";
    document.body.classList.toggle("no-case", found instanceof Error);
    if (found instanceof Error) {
      const textContent = trial.input.trim() ? t("The input cannot be read: {0}", found.message) : t("Paste the judge's input.");
      Object.assign(verdict, { textContent, className: "fault" });
      right.value = element("breach").textContent = "";
      return this.#markLine(null);
    }
    const words = { accepted: t("Accepted"), wrong: t("Wrong answer"), malformed: t("Wrong format") };
    const outcome = /** @type {keyof typeof words | undefined} */ (found.verdict?.outcome);
    verdict.textContent = outcome ? t("{0}: {1}", words[outcome], worded(found.verdict.sentence)) : "";
    verdict.className = outcome === "accepted" ? "right" : "fault";
    this.#markLine(found.verdict?.line ?? null);
    right.value = found.right;
    element("breach").textContent = found.breach ? t("The judge would not give this input: {0}", worded(found.breach)) : "";
    element("cases").textContent = t("of {0}", found.cases);
    Object.assign(element("case"), { max: found.cases, value: found.case + 1 });
    this.#show(found, `${trial.problem} #${found.case + 1}`);
  }

  /** @param {any} found @param {string} name */
  #show(found, name) {
    const { scene, best } = found;
    const sheet = found.sheet && completed({ ...found.sheet, name }, found.cells);
    const edit = (rules = {}) => this.#store.dispatch((state) => opened(state, withRules(sheet, rules)));
    Object.assign(element("edit-case"), { hidden: !sheet, onclick: () => edit() });
    const cure = sheet && remedy(found, sheet.head);
    let words = sentence(found, scene.route, sheet?.head ?? { show: "route", rules: {} });
    if (found.limit) words += ` · ${t("The case's limit is {0}.", found.limit)}`;
    if (found.isYours) words = t("Your route, as far as it is legal, takes {0}.", short(scene.route.cost)) + (best ? ` ${t("The best takes {0}.", short(best.cost))}` : "");
    this.#display.present(scene, words, cure && { words: cure.words, take: () => edit(cure.rules) });
    if (scene.fault) this.#display.view.reveal(scene.fault[0]);
  }

  /** Quotes a line of the output in the verdict, and marks it where it stands. @param {number | null} line From 1. */
  #markLine(line) {
    const area = this.#output;
    area.classList.toggle("marked", line !== null);
    if (line === null) return;
    area.style.setProperty("--line-number", `${line - 1}`);
    if (!this.#isTyping) area.scrollTop = (line - 0.5) * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
    const text = area.value.split("\n", line)[line - 1];
    if (text?.trim()) append(element("verdict"), "code", text.slice(0, 200));
  }
}

/** @param {any} reply */
async function withScene(reply) {
  const { answer, fault, best } = reply;
  const [ground, shading] = [await unpackGround(reply.ground), await unpackShading(answer.shading)];
  const [starts, goals] = [await inflatePlaces(answer.starts), await inflatePlaces(answer.goals)];
  const route = answer.route && (await Timeline.unpack(answer.route, ground));
  return { ...reply, scene: { ground, shading, route, starts, goals, vias: [], labels: answer.labels, fault, best: best?.path } };
}

/** Unlike `File.text`, this heeds a byte order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    Object.assign(reader, { onload: () => resolve(`${reader.result}`), onerror: () => reject(reader.error) }).readAsText(file);
  });
}
