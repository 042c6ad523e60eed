from __future__ import annotations

import json
import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _places
from ._convert import Features
from ._crossing import Found, Reason
from ._grid import counted
from ._query import Asked
from ._source import writing

if TYPE_CHECKING:
    from ._planner import Planner


class Route:
    """A cheapest route, or one within the gap. Its arrays are its own. Only a planner makes one.

    Attributes:
        cost: The total of its steps, its stops and its refills.
        lower_bound: With a gap above 0 or a deadline, a cost that no route is below; else None.
        path: Every cell as (row, col), in an array of shape (n, 2).
        elapsed: The cost so far on arrival at each cell, before any stop or refill there.
        clock: The same in time, where costs also state preferences: inflation, turn costs or ROS
            occupancy. Otherwise None, since `elapsed` is that.
        left: The budget on arrival at each cell, likewise; None without a budget.
        refills: The indices into `path` at which the budget refills; None without a budget.
        refilled: The amount that each of `refills` adds; None without a budget.
        vias: For each via, in the order given, its index in `path`.
        links: The indices into `path` of the cells that it reaches by a link.
        floors: Each cell's floor, in whose own frame `path` and `points` are; None without floors.
        waypoints: If asked for, rising indices into `path`, between which one can go straight.
        points: Each cell's centre as (x, y); None unless the map has world units.
        reason: Why the route ends short of a goal. Only `Planner.nearest` sets it.
    """

    __slots__ = (
        "_goals",
        "_links",
        "_planner",
        "_reserve",
        "_snap",
        "_stops",
        "_vias",
        "clock",
        "cost",
        "elapsed",
        "floors",
        "left",
        "lower_bound",
        "path",
        "points",
        "reason",
        "refilled",
        "refills",
        "waypoints",
    )

    cost: float
    lower_bound: float | None
    path: NDArray[np.intp]
    elapsed: NDArray[np.float64]
    clock: NDArray[np.float64] | None
    left: NDArray[np.float64] | None
    refills: NDArray[np.intp] | None
    refilled: NDArray[np.float64] | None
    floors: NDArray[np.intp] | None
    waypoints: NDArray[np.intp] | None
    points: NDArray[np.float64] | None
    reason: Reason | None

    def __init__(self, found: Found, planner: Planner, asked: Asked, /):
        self.cost, self.lower_bound = found["cost"], found["lower_bound"]
        self.path, self.points, self.elapsed = found["path"], found["points"], found["elapsed"]
        self.left, self.refills, self.reason = found["left"], found["refills"], found["reason"]
        self.refilled, self._vias = found["refilled"], found["vias"]
        self.waypoints, self._links, self.floors = (
            found["waypoints"],
            found["links"],
            found["floors"],
        )
        self.clock, self._stops = found["clock"], found["stops"]
        self._planner, self._snap = planner, asked.get("snap", 0.0)
        self._reserve, goals = asked.get("reserve"), asked["goal"]
        self._goals = goals.copy() if isinstance(goals, np.ndarray) else goals

    @property
    def vias(self) -> NDArray[np.intp]:
        # Most routes have none, and are spared the making of an array.
        return np.empty(0, np.intp) if self._vias is None else self._vias

    @property
    def links(self) -> NDArray[np.intp]:
        return np.empty(0, np.intp) if self._links is None else self._links

    def _cells(self) -> NDArray[np.intp]:
        """The path, with any floors as a third column."""
        return self.path if self.floors is None else np.column_stack([self.path, self.floors])

    def draw(self, path: str | os.PathLike[str], /) -> None:
        """Writes a picture of the route on its planner's map as that is now.

        The extension picks the kind: .png, .svg, or .html for a replay. A file that the map
        was loaded from is refused.
        """
        with writing():
            self._planner._native.draw(self._picture(), os.fsdecode(path), self._planner._source)

    def write(self, path: str | os.PathLike[str], /) -> None:
        """Writes a .geojson file: the route's line, and a point for each refill and via.

        Coordinates are longitude and latitude on WGS 84 if the map has a system on the Earth, or
        else the map's own, or else [col, row]. The line is cut at a seam, and between floors.
        """
        name = os.fsdecode(path)
        if not name.lower().endswith(".geojson"):
            raise ValueError(f"a route's file must end in .geojson, and {name} does not")
        with writing():
            self._planner._native.write(self._picture(), name, self._planner._source)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """The route's LineString in the map's own coordinates, for Shapely and GeoPandas.

        >>> Planner([[1, 1]]).route((0, 0), (0, 1)).__geo_interface__["coordinates"]
        [[0, 0], [1, 0]]
        """
        features = json.loads(self._planner._native.geojson(self._picture()))["features"]
        line: dict[str, Any] = features[0]["geometry"]
        return line

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        return self._planner._native.svg(self._picture())

    def _picture(self) -> dict[str, Any]:
        grid, path = self._planner._native.grid(), [tuple(cell) for cell in self._cells().tolist()]
        goals = self._goals
        return {
            "title": self._planner._source.name or ("Partial route" if self.reason else "Route"),
            "path": path if self.floors is None else _native.cell_at(grid, None, path),
            "cost": self.cost,
            "elapsed": self.elapsed.tolist(),
            "clock": [] if self.clock is None else self.clock.tolist(),
            "left": [] if self.left is None else self.left.tolist(),
            "refills": [] if self.refills is None else self.refills.tolist(),
            "refilled": [] if self.refilled is None else self.refilled.tolist(),
            "vias": self.vias.tolist(),
            "stops": self._stops or [],
            "links": self.links.tolist(),
            "waypoints": [] if self.waypoints is None else self.waypoints.tolist(),
            "is_partial": self.reason is not None,
            "goals": _places.positions(goals, grid, self._planner._placement),
            "features": (goals.ends, goals.names) if isinstance(goals, Features) else None,
            "snap": self._snap,
            "reserve": self._reserve,
            "format": self._planner._source.format,
        }

    def __repr__(self) -> str:
        first, last = (tuple(self._cells()[end].tolist()) for end in (0, -1))
        parts = [
            f"cost {self.cost:.10g}",
            f"from {first} to {last}",
            counted(len(self.path) - 1, "step"),
        ]
        if len(self.vias):
            parts.append(counted(len(self.vias), "via"))
        if len(self.links):
            parts.append(counted(len(self.links), "link"))
        if self.refills is not None:
            parts.append(counted(len(self.refills), "refill"))
        if self.reason is not None:
            parts.append(f"partial ({self.reason})")
        return f"<Route: {', '.join(parts)}>"


@dataclass(frozen=True, kw_only=True, slots=True)
class NoRoute:
    """Why a query has no route.

    Attributes:
        reason: The first of "start_blocked", "goal_blocked", "via_blocked", "walled_off" and
            "budget" that holds. With a max cost, "max_cost" takes the place of the last two.
        min_capacity: With "budget", the least capacity that has a route when starting full, if any
            has. Where it is no more than the capacity, the initial budget is the cause.
        via_index: The via that is the cause, by its place among those given, from 0: the first that
            is closed, or else the first that no route passes together with those before it.
        too_steep: With "walled_off", whether only barred slopes stand in the way. More `moves` may
            then find a route, since they can take a slope at a gentler angle.
    """

    reason: Reason
    min_capacity: float | None
    via_index: int | None = None
    too_steep: bool = False

    def __repr__(self) -> str:
        via = "" if self.via_index is None else f", via_index={self.via_index}"
        steep = ", too_steep=True" if self.too_steep else ""
        return f"NoRoute(reason={self.reason!r}, min_capacity={self.min_capacity!r}{via}{steep})"
