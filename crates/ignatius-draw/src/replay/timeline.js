// A route on its own clock: what is happening at time t?

import { cellName } from "./ground.js";
import { clamp, inflate, short, t } from "./page.js";

/**
 * @typedef {object} Moment
 * @property {number} arrival The last arrival so far.
 * @property {number} nearest The arrival whose cell the traveller is in.
 * @property {number} row
 * @property {number} col
 * @property {number} left
 * @property {string} doing
 * @property {{share: number, isFight: boolean}} [busy] How far a fight, a stop or a refill has got.
 *
 * @typedef {object} Stop An arrival at a via, or for a refill, or both.
 * @property {number} arrival
 * @property {number[]} vias Their numbers as given, from 1.
 * @property {number | null} amount What its refill adds.
 */

/** In place of a step's direction, where it takes a link or crosses a seam. */
const JUMP = 24;
/** Added to a step that a refill comes before. */
const REFILL = 64;

/** @param {{values: number[] | null, bytes: string}} series */
async function inflateSeries({ values, bytes }) {
  const raw = await inflate(bytes);
  return values ? Float64Array.from(raw, (code) => values[code]) : new Float64Array(raw.buffer);
}

export class Timeline {
  /** @param {any} route @param {import("./ground.js").Ground} ground */
  static async unpack(route, ground) {
    const parts = await Promise.all([inflate(route.steps), inflateSeries(route.times), inflateSeries(route.drains), inflateSeries(route.levels)]);
    return new Timeline(route, ground, ...parts);
  }

  /**
   * @param {any} route
   * @param {import("./ground.js").Ground} ground
   * @param {Uint8Array} steps Each is a place in the 7 by 7 cells round the one that it leaves, perhaps plus `REFILL`.
   * @param {Float64Array} times
   * @param {Float64Array} drains
   * @param {Float64Array} levels What the budget holds after each refill.
   */
  constructor(route, ground, steps, times, drains, levels) {
    this.ground = ground;
    this.steps = steps;
    this.last = steps.length;
    this.hasBudget = route.capacity !== null;
    /** @type {number} */ this.capacity = route.capacity ?? 0;
    /** @type {number} */ this.reserve = route.reserve;
    /** The amounts that the shades span. @type {number[]} */ this.span = route.span ?? [0, 0];
    /** @type {boolean} */ this.endsInRefill = route.endsInRefill;
    /** The time and the drain of the stops at each arrival that has any. @type {Map<number, number[]>} */
    this.pauses = new Map();
    for (const [via, [time, drain]] of route.stops.entries()) {
      const before = this.pauses.get(route.vias[via]) ?? [0, 0];
      this.pauses.set(route.vias[via], [before[0] + time, before[1] + drain]);
    }
    /** @type {number} */ this.refillTime = route.refillTime;
    /** @type {number | null} */ this.refillRate = route.refillRate;
    /** The arrival at each via. @type {number[]} */ this.vias = route.vias;
    /** The arrivals by a link. @type {Set<number>} */ this.links = new Set(route.links);
    /** @type {number[]} */ this.waypoints = route.waypoints;
    /** @type {number} */ this.cost = route.cost;
    /** @type {boolean} */ this.stopsShort = route.stopsShort;
    /** @type {string[]} */ this.shades = route.shades;
    this.rows = new Int32Array(this.last + 1);
    this.cols = new Int32Array(this.last + 1);
    this.elapsed = new Float64Array(this.last + 1);
    this.left = new Float64Array(this.last + 1);
    /** What the budget holds on leaving each arrival that has a refill. @type {Map<number, number>} */
    this.levels = new Map();

    const { rows, cols, elapsed, left } = this;
    [rows[0], cols[0], left[0]] = [route.start[0], route.start[1], route.initial];
    const landings = route.jumps.values();
    const refill = (/** @type {number} */ i) => {
      if (this.refillsAt(i)) this.levels.set(i, this.refillRate ? levels[this.levels.size] : this.capacity);
    };
    let drained = 0;
    steps.forEach((step, i) => {
      rows[i + 1] = rows[i] + Math.floor((step % REFILL) / 7) - 3;
      cols[i + 1] = cols[i] + ((step % REFILL) % 7) - 3;
      if (this.jumpsAt(i)) [rows[i + 1], cols[i + 1]] = landings.next().value;
      elapsed[i + 1] = Math.min(elapsed[i] + times[i], route.arrival);
      refill(i);
      const remains = Math.min(this.leftOnLeaving(i) - drains[i], this.capacity);
      drained = (this.refillsAt(i) ? 0 : drained) + Math.abs(drains[i]);
      // The drains are rounded, so a budget that ran out exactly may seem a little over or under.
      const limit = [this.reserve, 0].find((limit) => Math.abs(remains - limit) < 1e-8 * drained && remains % 1);
      left[i + 1] = limit ?? remains;
    });
    refill(this.last);
    elapsed[this.last] = route.arrival;
    /** The arrivals that have a refill. */
    this.refills = [...this.levels.keys()];
    /** The numbers of the vias at each arrival that has any. */
    const numbers = Map.groupBy(this.vias.keys(), (via) => this.vias[via]);
    const arrivals = [...new Set([...this.refills, ...this.vias])].sort((a, b) => a - b);
    /** By their arrivals, in order. @type {Map<number, Stop>} */
    this.stops = new Map();
    for (const arrival of arrivals) {
      const vias = numbers.get(arrival)?.map((via) => via + 1) ?? [];
      this.stops.set(arrival, { arrival, vias, amount: this.refillsAt(arrival) ? this.refilled(arrival) : null });
    }
    const places = () => new Set(Array.from(rows, (row, i) => row * ground.cols + cols[i]));
    this.crossesItself = this.stops.size > 0 && places().size <= this.last;
  }

  /** @param {number} arrival */
  refillsAt(arrival) {
    return arrival === this.last ? this.endsInRefill : this.steps[arrival] >= REFILL;
  }

  /** Whether the step from an arrival takes a link or crosses a seam. @param {number} arrival */
  jumpsAt(arrival) {
    return this.steps[arrival] % REFILL === JUMP;
  }

  /** What a refill adds, or a stop takes. @param {number} arrival */
  refilled(arrival) {
    return this.leftOnLeaving(arrival) - this.left[arrival];
  }

  /** What happens at an arrival, in words. @param {number} arrival */
  events(arrival) {
    const { vias = [], amount = null } = this.stops.get(arrival) ?? {};
    const fight = this.fight(arrival);
    const link = this.links.has(arrival) ? [t("link")] : [];
    return [...link, ...vias.map((via) => t("via {0}", via)), ...(fight ? [t("fight {0}", short(fight))] : []), ...(amount === null ? [] : [`${t("refill")} +${short(amount)}`])];
  }

  /** @param {number} arrival */
  departure(arrival) {
    if (arrival === this.last) return this.cost;
    const stopped = this.elapsed[arrival] + (this.pauses.get(arrival)?.[0] ?? 0);
    if (!this.refillsAt(arrival)) return stopped;
    return stopped + this.refillTime + (this.refillRate ? this.refilled(arrival) / this.refillRate : 0);
  }

  /** @param {number} arrival */
  leftOnLeaving(arrival) {
    return this.levels.get(arrival) ?? this.left[arrival] - (this.pauses.get(arrival)?.[1] ?? 0);
  }

  /** How long the fight lasts that ends in an arrival. @param {number} arrival */
  fight(arrival) {
    return this.ground.fights && arrival > 0 ? this.elapsed[arrival] - this.departure(arrival - 1) - 1 : 0;
  }

  /** @param {number} arrival */
  place(arrival) {
    return cellName(this.ground, this.rows[arrival], this.cols[arrival]);
  }

  /** @param {number} amount */
  shadeOf(amount) {
    const [low, high] = this.span;
    return high > low ? Math.round((this.shades.length - 1) * clamp((amount - low) / (high - low), 0, 1)) : 0;
  }

  /** The last arrival at or before a time. @param {number} time */
  arrivalAt(time) {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.elapsed[middle] <= time) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The next or the previous arrival, end of a stop or a refill or, where there are fights, second.
   * @param {number} time @param {number} sign */
  beside(time, sign) {
    if (this.ground.fights) return sign > 0 ? Math.floor(time) + 1 : Math.ceil(time) - 1;
    const arrival = this.arrivalAt(time);
    const near = [arrival - 1, arrival, arrival + 1].filter((i) => i >= 0 && i <= this.last);
    const times = near.flatMap((i) => [this.elapsed[i], this.departure(i)]);
    return (sign > 0 ? times.find((other) => other > time) : times.findLast((other) => other < time)) ?? time;
  }

  /** @param {number} time @returns {Moment} */
  at(time) {
    const { rows, cols, elapsed, left } = this;
    const arrival = this.arrivalAt(time);
    const [here, next, leaves] = [this.place(arrival), arrival + 1, this.departure(arrival)];
    const still = { arrival, nearest: arrival, row: rows[arrival], col: cols[arrival], left: left[arrival] };
    if (time === elapsed[arrival]) {
      const busy = this.fight(arrival) > 0 ? { share: 1, isFight: true } : undefined;
      if (arrival === this.last && this.stopsShort) return { ...still, doing: t("Stopped short of the goal, at {0}", here) };
      if (busy) return { ...still, busy, doing: t("Fighting at {0}", here) };
      if (arrival === this.last) return { ...still, doing: t("Arrived at {0}", here) };
      return { ...still, doing: this.refillsAt(arrival) ? t("At {0}, about to refill", here) : t("At {0}", here) };
    }
    if (time <= leaves) {
      const share = (time - elapsed[arrival]) / (leaves - elapsed[arrival]);
      const refilling = time < leaves ? t("Refilling at {0}", here) : t("Refilled at {0}", here);
      const doing = this.refillsAt(arrival) ? refilling : t("Stopping at {0}", here);
      return { ...still, left: still.left + share * this.refilled(arrival), busy: { share, isFight: false }, doing };
    }
    const [spent, full, there] = [time - leaves, this.leftOnLeaving(arrival), this.place(next)];
    const share = spent / (elapsed[next] - leaves);
    const moved = this.ground.fights ? Math.min(spent, 1) : share;
    const along = this.jumpsAt(arrival) ? Math.round(moved) : moved;
    const moving = {
      arrival,
      nearest: moved < 0.5 ? arrival : next,
      row: still.row + along * (rows[next] - still.row),
      col: still.col + along * (cols[next] - still.col),
      left: full + share * (left[next] - full),
    };
    if (moved < 1) return { ...moving, doing: this.links.has(next) ? t("Taking a link to {0}", there) : t("Going to {0}", there) };
    if (spent === 1) return { ...moving, doing: t("At {0}", there) };
    return { ...moving, busy: { share: (spent - 1) / this.fight(next), isFight: true }, doing: t("Fighting at {0}", there) };
  }
}
