// Which rules and tools bear on a sheet. Only those are offered, given to the engine and copied.

/** @typedef {import("./sheet.js").Head} Head */

/** The settings of a query, with their defaults. The engine has those of the other rules. */
export const QUERY = { snap: 0, initial: null, max_cost: null, gap: 0, any_order: false, end_safe: false, fewest_turns: false, waypoints: false, nearest: false };

/** Whether each rule and each tool does anything. @param {Head} head @returns {Record<string, Record<string, boolean>>} */
export function bearing({ rules, show, vias, origin, layers }) {
  const [isRoute, hasBudget, hasHeights] = [show === "route", rules.capacity !== null, layers === 4];
  const hasSquares = rules.hex === null || origin !== null;
  const isFlat = hasSquares && rules.south_latitude === null;
  const hasRefills = hasBudget && show !== "reach";
  const hasInflation = isFlat && rules.inflation_radius > 0;
  const canStraighten = isRoute && hasSquares && !(rules.turn_cost > 0);
  return {
    rules: {
      capacity: true, step_cost: true, snap: true,
      hex: origin === null, moves: hasSquares, turn_cost: hasSquares,
      cut_corners: hasSquares && rules.moves !== "4", diagonal: isFlat && rules.moves === "8" && rules.cell_height === null,
      radius: isFlat, inflation_radius: isFlat, inflation_decay: hasInflation, inflation_weight: hasInflation,
      slope_cost: hasHeights, climb_drain: hasHeights && hasBudget,
      drain: hasBudget, initial: hasBudget, reserve: hasBudget, refill_time: hasRefills, refill_rate: hasRefills,
      max_cost: show !== "reach", gap: isRoute, any_order: isRoute && vias.length > 0, end_safe: isRoute && hasBudget,
      fewest_turns: canStraighten, waypoints: canStraighten, nearest: isRoute && !vias.length && !(hasBudget && rules.end_safe),
    },
    tools: {
      move: true, wall: true, keepout: true, floor: true, terrain: true, station: true, link: true, starts: true,
      arrow: hasSquares && ["4", "8"].includes(rules.moves), hill: hasSquares, goals: isRoute, vias: isRoute,
    },
  };
}

/** The name and the value of each rule in force. @param {Head} head @returns {[string, any][]} */
export function inForce(head) {
  return Object.entries(bearing(head).rules).flatMap(([name, bears]) => (bears ? [[name, head.rules[name]]] : []));
}

/** Only a route has goals and vias. @param {Head} head @returns {Head} */
export const headInUse = (head) => (head.show === "route" ? head : { ...head, goals: [], vias: [] });
