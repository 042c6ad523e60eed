"""One route in one call."""

from __future__ import annotations

from typing import Any

from numpy.typing import ArrayLike

from ._grid import Grid
from ._map import Map
from ._places import Where
from ._planner import Planner
from ._results import Route


def route(
    costs: Grid | Map | ArrayLike,
    start: Where | None = None,
    goal: Where | None = None,
    *,
    via: Where | None = None,
    via_time: ArrayLike | None = None,
    via_drain: ArrayLike | None = None,
    any_order: bool = False,
    fewest_turns: bool = False,
    waypoints: bool = False,
    initial: float | None = None,
    end_safe: bool = False,
    within: float = 0.0,
    avoid: Where | None = None,
    snap: float = 0.0,
    snap_start: float | None = None,
    gap: float = 0.0,
    deadline: float | None = None,
    max_cost: float | None = None,
    time_limit: float | None = None,
    **rules: Any,
) -> Route | None:
    """Makes a `Planner` with the keywords in `rules`, and asks it for one route.

    >>> route(np.ones((3, 3)), (0, 0), (2, 2), moves=8, diagonal=1.5)
    <Route: cost 3, from (0, 0) to (2, 2), 2 steps>
    """
    planner = Planner(costs, **rules)
    return planner.route(
        start,
        goal,
        via=via,
        via_time=via_time,
        via_drain=via_drain,
        any_order=any_order,
        fewest_turns=fewest_turns,
        waypoints=waypoints,
        initial=initial,
        end_safe=end_safe,
        within=within,
        avoid=avoid,
        snap=snap,
        snap_start=snap_start,
        gap=gap,
        deadline=deadline,
        max_cost=max_cost,
        time_limit=time_limit,
    )
