// The short list of a route's stops, in the order in which it makes them. The map numbers them the same.

import { append, element, short, t } from "./page.js";

/** More are only in the itinerary. */
const MOST_STOPS = 500;

/** @param {import("./timeline.js").Timeline} route @param {(arrival: number) => void} pick */
export function showStops(route, pick) {
  const list = element("stops");
  list.replaceChildren();
  [...route.stops.keys()].slice(0, MOST_STOPS).forEach((arrival, number) => {
    const [arrives, leaves] = [route.elapsed[arrival], route.departure(arrival)];
    const time = leaves > arrives ? t("{0} to {1}", short(arrives), short(leaves)) : short(arrives);
    const row = append(append(list, "li"), "button", "", route.refillsAt(arrival) ? "refill" : "via");
    append(row, "b", `#${number + 1}`);
    append(row, "span", [route.place(arrival), ...route.events(arrival)].join(" · "));
    append(row, "span", `${time} ${route.ground.costUnit}`.trim());
    row.onclick = () => pick(arrival);
  });
  if (route.stops.size > MOST_STOPS) append(list, "li", t("and {0} more", route.stops.size - MOST_STOPS));
}
