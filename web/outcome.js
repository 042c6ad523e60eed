// An answer in words, and what would mend it.

import { short, t } from "../crates/ignatius-draw/src/replay/page.js";
import { bearing } from "./rules.js";

/** What a sheet needs before it asks anything. @param {import("./sheet.js").Head} head */
export function lack({ show, starts, goals, rules }) {
  if (!starts.length || (show === "route" && !goals.length)) return t("Place a start and a goal.");
  return show === "reach" && rules.capacity === null ? t("Reach needs a budget: give a capacity.") : "";
}

/** @param {{reason: string, via?: number | null}} reply */
function obstacle({ reason, via }) {
  if (reason === "too_steep") return t("every way is too steep");
  if (typeof via === "number") {
    if (reason === "via_blocked") return t("via {0} is on a wall, or too near one", via + 1);
    return reason === "budget" ? t("the budget does not last for via {0}", via + 1) : t("walls cut via {0} off", via + 1);
  }
  if (reason === "start_blocked") return t("the start is on a wall, or too near one");
  if (reason === "goal_blocked") return t("the goal is on a wall, or too near one");
  if (reason === "walled_off") return t("walls cut the goal off");
  return reason === "max_cost" ? t("no goal is within the max cost") : t("the budget runs out on the way");
}

/** A short number that is still enough. @param {number} least */
const enough = (least) => [least, least + 0.0005, least * 1.005].map((value) => +short(value)).find((value) => value >= least * (1 - 1e-12)) ?? least;

/** @param {any} reply @param {import("../crates/ignatius-draw/src/replay/timeline.js").Timeline | null} route @param {Pick<import("./sheet.js").Head, "show" | "rules">} head */
export function sentence(reply, route, { show, rules }) {
  if (show === "field" && !reply.reason) return t("The least cost from the start to each cell.");
  if (show === "reach" && !reply.reason) return t("Where the budget reaches, and where it still gets back to a station.");
  if (route) {
    const parts = [t("cost {0}", short(route.cost)), t("steps {0}", route.last)];
    if (route.hasBudget) parts.push(t("refills {0}", route.refills.length));
    if (typeof reply.lower_bound === "number") parts.push(t("lower bound {0}", short(reply.lower_bound)));
    const summary = parts.join(" · ");
    return reply.reason ? t("Partial route, since {0}: {1}", obstacle(reply), summary) : t("Route: {0}", summary);
  }
  if (!reply.reason) return t("No route.");
  const words = t("No route: {0}.", obstacle(reply));
  if (reply.reason !== "budget") return words;
  if (reply.min_capacity === null) return `${words} ${t("No capacity would do, since no station can be reached from the goal.")}`;
  return `${words} ${reply.min_capacity > rules.capacity ? t("It needs a capacity of {0}.", enough(reply.min_capacity)) : t("Starting full would do.")}`;
}

/** The change of rules that gets past what is in the way, if there is one.
 * @param {any} reply @param {import("./sheet.js").Head} head @returns {{words: string, rules: Record<string, unknown>} | null} */
export function remedy({ reason, min_capacity: least, snap }, head) {
  const { rules } = head;
  if (!reason) return null;
  if (snap) return { words: t("Snap to open cells"), rules: { snap: enough(snap) } };
  if (reason === "max_cost") return { words: t("Drop the max cost"), rules: { max_cost: null } };
  if (reason === "too_steep") return { words: t("Ignore slopes"), rules: { slope_cost: "none" } };
  if (reason === "budget") {
    if (least === null) return { words: t("Drop the way on to a station"), rules: { end_safe: false } };
    if (least <= rules.capacity) return { words: t("Start full"), rules: { initial: null } };
    return { words: t("Use capacity {0}", enough(least)), rules: { capacity: enough(least), initial: null } };
  }
  return bearing(head).rules.nearest && !rules.nearest ? { words: t("Get as near as one can"), rules: { nearest: true } } : null;
}
