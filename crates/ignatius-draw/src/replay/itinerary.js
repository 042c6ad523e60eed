// The route as a list. Only the rows in sight exist, so a route of any length stays smooth.

import { append, clamp, element, short, t } from "./page.js";

/** The height of a row of one line, and what each further line adds. */
const [ROW_HEIGHT, LINE_HEIGHT] = [28, 18];
const MOST_LINES = 4;
/** Browsers limit an element's height. A longer list scrolls by more than a row for each row's height. */
const TALLEST = 8e6;

export class Itinerary {
  #list = element("itinerary");
  #rows = element("itinerary-rows");
  /** @type {import("./timeline.js").Timeline | null} */
  #route = null;
  #current = 0;
  /** All rows are as high as the fullest that has been in sight. */
  #height = ROW_HEIGHT;

  /** @param {(arrival: number) => void} pick */
  constructor(pick) {
    const list = this.#list;
    list.onscroll = () => this.#fill();
    new ResizeObserver(() => this.#fill()).observe(list);
    list.onclick = ({ target }) => {
      const row = target instanceof Element ? target.closest("[data-arrival]") : null;
      if (!(row instanceof HTMLElement)) return;
      // As the row is current before the clock moves, the list stays where it is.
      this.#current = Number(row.dataset.arrival);
      pick(this.#current);
      this.#fill();
    };
    list.onkeydown = (event) => {
      const page = Math.max(1, Math.floor(list.clientHeight / this.#height) - 1);
      const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[event.key];
      if (!by || !this.#route) return;
      event.preventDefault();
      pick(clamp(this.#current + by, 0, this.#route.last));
    };
  }

  /** @param {import("./timeline.js").Timeline} route */
  show(route) {
    this.#route = route;
    const { measure, costUnit, budgetUnit } = route.ground;
    const unit = (/** @type {string} */ unit) => (unit ? ` (${unit})` : "");
    const heads = [t(measure) + unit(costUnit), t("Place"), route.hasBudget ? t("Left") + unit(budgetUnit) : ""];
    element("itinerary-heads").replaceChildren();
    for (const head of heads) append(element("itinerary-heads"), "span", head);
    // Room for the whole part of the greatest number, and for any decimals.
    const room = (/** @type {Float64Array} */ values, /** @type {string} */ head) => {
      const whole = short(Math.round(values.reduce((most, value) => Math.max(most, value), 0)));
      return `${Math.max(whole.length + (values.every(Number.isInteger) ? 0 : 4), ...head.split(" ").map((word) => word.length)) + 1}ch`;
    };
    const columns = `${room(route.elapsed, heads[0])} minmax(0, 1fr) ${room(route.left, heads[2])}`;
    element("steps").style.setProperty("--columns", columns);
    this.#height = ROW_HEIGHT;
    this.#fill();
  }

  /** @param {number} arrival */
  mark(arrival) {
    if (arrival === this.#current) return;
    this.#current = arrival;
    const { scrollTop, clientHeight } = this.#list;
    const top = arrival * this.#height - scrollTop * this.#stretch();
    if (top < 0 || top + this.#height > clientHeight) {
      this.#list.scrollTop = (arrival * this.#height - clientHeight / 3) / this.#stretch();
    }
    this.#fill();
  }

  #stretch() {
    const [whole, seen] = [((this.#route?.last ?? 0) + 1) * this.#height, this.#list.clientHeight];
    return whole > TALLEST ? (whole - seen) / (TALLEST - seen) : 1;
  }

  #fill() {
    const [route, { scrollTop, clientHeight }] = [this.#route, this.#list];
    if (!route) return;
    this.#rows.style.height = `${Math.min((route.last + 1) * this.#height, TALLEST)}px`;
    this.#rows.style.setProperty("--height", `${this.#height}px`);
    const above = scrollTop * this.#stretch();
    const first = Math.floor(above / this.#height);
    const count = clamp(route.last + 1 - first, 0, Math.ceil(clientHeight / this.#height) + 1);
    // Rows are reused, so that a click or a touch never loses the one that it began on.
    while (this.#rows.children.length > count) this.#rows.lastChild?.remove();
    while (this.#rows.children.length < count) {
      const row = append(this.#rows, "div");
      for (let column = 0; column < 3; column++) append(row, "span");
    }
    this.#list.removeAttribute("aria-activedescendant");
    this.#rows.querySelectorAll("div").forEach((row, number) => {
      const arrival = first + number;
      const stop = route.stops.get(arrival);
      const what = [route.place(arrival), ...route.events(arrival)].join(" · ");
      const texts = [short(route.elapsed[arrival]), what, route.hasBudget ? short(route.left[arrival]) : ""];
      texts.forEach((text, column) => {
        if (row.children[column].textContent !== text) row.children[column].textContent = text;
      });
      const isCurrent = arrival === this.#current;
      Object.assign(row, { id: `arrival-${arrival}`, role: "option", className: route.refillsAt(arrival) ? "refill" : stop ? "via" : "", ariaSelected: `${isCurrent}` });
      row.dataset.arrival = `${arrival}`;
      row.style.top = `${arrival * this.#height - above + scrollTop}px`;
      if (isCurrent) this.#list.setAttribute("aria-activedescendant", row.id);
    });
    const isCut = [...this.#rows.children].some((row) => row.scrollHeight > row.clientHeight);
    if (isCut && this.#height < ROW_HEIGHT + (MOST_LINES - 1) * LINE_HEIGHT) {
      const scale = 1 + LINE_HEIGHT / this.#height;
      this.#height += LINE_HEIGHT;
      this.#rows.style.height = `${Math.min((route.last + 1) * this.#height, TALLEST)}px`;
      this.#list.scrollTop = scrollTop * scale;
      this.#fill();
    }
  }
}
