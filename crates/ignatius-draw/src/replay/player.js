// The clock, its controls, and the readings that follow it.

import { Chart } from "./chart.js";
import { Itinerary } from "./itinerary.js";
import { clamp, element, find, short, t } from "./page.js";
import { showStops } from "./stops.js";

export class Player {
  /** @type {import("./timeline.js").Timeline | null} */
  route = null;
  time = 0;
  #view;
  #frame = 0;
  #scrubber = find("scrubber", HTMLInputElement);
  #speed = find("speed", HTMLSelectElement);
  #itinerary = new Itinerary((arrival) => this.#jump(this.route?.elapsed[arrival] ?? 0));
  #chart = new Chart((share) => this.#jump(share * (this.route?.cost ?? 0)), () => this.#drawChart());

  /** @param {import("./view.js").View} view */
  constructor(view) {
    this.#view = view;
    element("play").onclick = () => this.#toggle();
    element("back").onclick = () => this.#step(-1);
    element("forward").onclick = () => this.#step(1);
    element("next-refill").onclick = () => this.#nextRefill();
    this.#scrubber.oninput = () => this.#jump(+this.#scrubber.value);
    this.#scrubber.onkeydown = (event) => {
      const sign = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
      if (!sign) return;
      event.preventDefault();
      this.#step(sign);
    };
    addEventListener("keydown", (event) => this.#shortcut(event));
  }

  /** Shows the whole route, with no traveller until the clock is moved.
   * @param {import("./timeline.js").Timeline | null} route */
  load(route) {
    this.#pause();
    [this.route, this.time, this.#view.moment] = [route, 0, null];
    document.body.classList.toggle("no-route", !route);
    document.body.classList.toggle("is-partial", Boolean(route?.stopsShort));
    document.body.classList.toggle("no-budget", !route?.hasBudget);
    if (!route) return;
    const { measure, costUnit, budgetUnit } = route.ground;
    element("measure").textContent = this.#scrubber.ariaLabel = t(measure);
    element("total").textContent = t("of {0}", `${short(route.cost)} ${costUnit}`.trim());
    element("capacity").textContent = t("of {0}", `${short(route.capacity)} ${budgetUnit}`.trim());
    element("gauge").ariaValueMax = `${route.capacity}`;
    element("next-refill").hidden = !route.refills.length;
    this.#scrubber.max = `${route.cost}`;
    showStops(route, (arrival) => this.#jump(route.elapsed[arrival]));
    this.#itinerary.show(route);
    this.#showReadings(route);
  }

  /** @param {number} time */
  seek(time) {
    if (!this.route) return;
    this.time = clamp(time, 0, this.route.cost);
    const moment = (this.#view.moment = this.#showReadings(this.route));
    this.#view.follow(moment.row, moment.col);
  }

  /** @param {number} time */
  #jump(time) {
    this.#pause();
    this.seek(time);
  }

  /** @param {number} sign */
  #step(sign) {
    if (this.route) this.#jump(this.route.beside(this.time, sign));
  }

  #nextRefill() {
    const times = this.route?.refills.map((stop) => this.route?.elapsed[stop] ?? 0) ?? [];
    if (times.length) this.#jump(times.find((time) => time > this.time) ?? times[0]);
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    element("play").textContent = t("Play");
  }

  #toggle() {
    const { route } = this;
    if (this.#frame || !route) return this.#jump(this.time);
    // At normal speed a short route takes a few steps a second, and none lasts over half a minute.
    const perSecond = route.cost / Math.min(30, Math.max(route.last, route.ground.fights ? route.cost : 0, 1) / 2.5);
    let before = performance.now();
    const advance = () => {
      const seconds = Math.min((performance.now() - before) / 1000, 0.25);
      before = performance.now();
      this.#frame = requestAnimationFrame(advance);
      const time = this.time + seconds * perSecond * +this.#speed.value;
      if (time < route.cost) this.seek(time);
      else this.#jump(time);
    };
    if (this.time === route.cost) this.time = 0;
    element("play").textContent = t("Pause");
    advance();
  }

  /** @param {import("./timeline.js").Timeline} route */
  #showReadings(route) {
    const moment = route.at(this.time);
    const steady = (/** @type {number} */ value, /** @type {number} */ most) => short(this.#frame && most > 5 ? +value.toFixed(1) : value);
    element("clock").textContent = steady(this.time, route.cost);
    element("left").textContent = steady(moment.left, route.capacity);
    element("doing").textContent = this.#scrubber.ariaValueText = moment.doing;
    element("gauge").ariaValueNow = `${moment.left}`;
    const width = `${100 * (moment.left / (route.capacity || 1))}%`;
    Object.assign(element("level").style, { width, background: route.shades[route.shadeOf(moment.left)] });
    this.#scrubber.value = `${this.time}`;
    this.#itinerary.mark(moment.nearest);
    this.#drawChart();
    return moment;
  }

  #drawChart() {
    if (this.route?.hasBudget) this.#chart.draw(this.route, this.time);
  }

  /** A key that the control in focus has its own use for is left to it. @param {KeyboardEvent} event */
  #shortcut(event) {
    const isOn = (/** @type {string} */ kinds) => event.target instanceof Element && event.target.matches(kinds);
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isOn("textarea, select, input:not([type=range])") || (event.key === " " && isOn("button, summary"))) return;
    const faster = (/** @type {number} */ by) =>
      (this.#speed.selectedIndex = clamp(this.#speed.selectedIndex + by, 0, this.#speed.length - 1));
    /** @type {Record<string, () => void>} */
    const actions = {
      " ": () => this.#toggle(),
      k: () => this.#toggle(),
      n: () => this.#nextRefill(),
      ArrowLeft: () => this.#step(-1),
      ArrowRight: () => this.#step(1),
      Home: () => this.#jump(0),
      End: () => this.#jump(Infinity),
      "[": () => faster(-1),
      "]": () => faster(1),
      "+": () => this.#view.zoom(1.5),
      "=": () => this.#view.zoom(1.5),
      "-": () => this.#view.zoom(1 / 1.5),
      0: () => this.#view.fit(),
    };
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  }
}
