// The key: an entry for each thing that the map shows, and for nothing else.

import { closedWords, FIRST_VALUE } from "./ground.js";
import { append, element, short, t } from "./page.js";

/** @param {import("./view.js").Scene} scene */
export function showKey({ ground, shading, route, starts, goals, vias, fault, best }) {
  const key = element("key");
  key.replaceChildren();
  const mark = (/** @type {string} */ kind, /** @type {string} */ words, letter = "") => {
    const entry = append(key, "span");
    const sample = append(entry, "i", letter, kind);
    entry.append(words);
    return sample;
  };
  const swatch = (/** @type {(number[] | string)[]} */ colours, /** @type {string} */ words) => {
    const stops = colours.map((colour) => (typeof colour === "string" ? colour : `rgb(${colour})`));
    const few = stops.filter((_, at) => at % Math.ceil(stops.length / 12) === 0);
    mark(stops.length > 1 ? "scale" : "swatch", words).style.background = `linear-gradient(90deg, ${[...few, stops.at(-1)]})`;
  };
  const span = (/** @type {number[]} */ values) =>
    values.length > 1 ? t("{0} to {1}", short(values[0]), short(values[values.length - 1])) : short(values[0]);

  if (starts.length) mark("start", t("start"), "S");
  if (goals.length) mark("goal", t("goal"), "G");
  if (vias.length) mark("via", t("via"), "1");
  const used = new Set(route?.refills.map((stop) => route.rows[stop] * ground.cols + route.cols[stop]));
  if (ground.stationTint) swatch([ground.stationTint], t("station"));
  else if (ground.stations.some((station) => !used.has(station))) mark("station", t("station"));
  if (used.size) mark("station used", t("refill"));
  if (route) swatch(route.shades, route.hasBudget ? t("budget left {0}", `${span(route.span)} ${ground.budgetUnit}`.trim()) : best ? t("your route") : t("route"));
  if (best) mark("best", t("the best route"));
  if (route?.waypoints.length) mark("waypoint", t("waypoints"));
  if (ground.links.length) mark("link", t("link"));
  if (ground.arrows) mark("arrow", t("one way"), "→");
  if (shading?.kind === "allocation") swatch(shading.colours.slice(FIRST_VALUE, FIRST_VALUE + 3), t("a colour for each end"));
  if (fault) mark("fault", t("the wrong step"));

  if (shading?.kind === "reached") swatch([shading.colours[FIRST_VALUE]], t("can be reached"));
  if (shading?.kind === "field" && shading.values.length) swatch(shading.colours.slice(FIRST_VALUE), t("least cost {0}", `${span(shading.values)} ${shading.unit}`.trim()));
  if (shading?.kind === "reach" && shading.cells.includes(FIRST_VALUE + 1)) swatch([shading.colours[FIRST_VALUE + 1]], t("can go on to a station"));
  if (shading?.kind === "reach" && shading.cells.includes(FIRST_VALUE)) swatch([shading.colours[FIRST_VALUE]], t("stranded"));
  if (shading && shading.kind !== "reached") {
    if (shading.cells.includes(1)) swatch([shading.colours[1]], t("not reached"));
  } else if (ground.fights) {
    const monsters = ground.values.filter((cost) => cost > 1).map((cost) => cost - 1);
    if (monsters.length) swatch(ground.colours.slice(-monsters.length), t("monster {0}", span(monsters)));
  } else if (ground.values.length > 1) {
    swatch(ground.colours.slice(FIRST_VALUE), t("cost {0}", span(ground.values)));
  }
  closedWords(ground).forEach((words, code) => ground.cells.includes(code) && swatch([ground.colours[code]], words));
}
