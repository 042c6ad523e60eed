from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from types import EllipsisType
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _links, _native, _places, _query, _rules
from ._convert import Pairs, Placement, Places
from ._grid import Arrow, Grid, counted, extent, with_layers, wrap
from ._links import Links
from ._map import Map
from ._places import Where
from ._query import Asked
from ._results import NoRoute, Route
from ._source import Source

_Array = TypeVar("_Array", bound=NDArray[Any])
_Bounded = tuple[NDArray[np.float64], NDArray[np.float64]]


class Planner:
    """A grid under rules, ready for queries. Make one and reuse it, from any number of threads.

    A keyword that is left out takes the map's own value, or else the default given here.

    Args:
        grid: A `Grid`, an array of costs, or a `Map`. With a map in world units, positions are
            (x, y) and all lengths and costs are in those units.
        moves: 4 or 8 neighbours, or 16 or 32 directions, whose long steps give straighter routes.
            Default: 4.
        diagonal: The length of a diagonal step, from 1 to 2. Default: the square root of 2.
        cut_corners: How many cells beside a diagonal step may be walls. Default: "never".
        turn_cost: What a turn through a right angle costs, and other turns in proportion. None
            counts at a start, a via or a link. It does not go with a budget. Default: 0.
        max_turn: Bars a turn of more than so many degrees, likewise.
        hex: Makes the cells hexagons. With "odd-r" the odd rows lie half a cell to the right, and
            with "odd-q" the odd columns lie half a cell lower.
        wrap: The last column, or row, neighbours the first. Default: "cols" on a raster that goes
            right round the Earth, and else "none".
        size: The traveller covers so many cells each way, from its position at the top left.
        links: More links: each a `Link`, or (a, b, cost).
        step_cost: Whether a step pays for the cell it enters, or the mean of both cells.
        speed: Divides each cell's cost by so many units of length a second, on the level, so that
            costs are seconds.
        cell_size: The width of a cell, on a grid without world units. Default: 1.
        cell_height: The length of a step between rows there, if it differs from the width.
        elevation: Each cell's height, as for `Grid`.
        slope_cost: What a step's slope multiplies its cost by: "tobler", the default, which gives
            a walker's seconds; "none"; or (slope, factor) pairs, rising in slope.
        radius: Also closes every cell this near a wall. Default: 0.
        inflation_radius: Makes the open cells this near a wall dearer. A cell at distance d costs
            1 + inflation_weight * exp(-inflation_decay * (d - radius)) times as much. Default: 0.
        inflation_decay: Nav2's `cost_scaling_factor`. Default: 3.
        inflation_weight: Nav2's `cost_travel_multiplier`. Default: 2.
        capacity: What a full budget holds. None or "none" lifts a map's own. Default: no budget.
        reserve: What must be left after every step. Default: 0.
        drain: Whether a step drains its "cost", the default, or its "distance".
        drain_map: Instead, what each cell drains, as for `Grid`.
        power: Or watts: a step of t seconds drains power * t / 3600 watt-hours.
        climb_drain: What a step drains besides, for each unit that it rises. Default: 0.
        descent_gain: What it gives back for each unit that it falls, up to the capacity. It is at
            most the climb drain, and does not go with a refill rate or any order. Default: 0.
        stations: More stations: positions, or a bool mask.
        refill_time: What a refill adds to the cost. Default: 0.
        refill_rate: What a station gives for each unit of cost. A refill then takes only as much
            as is needed, and adds its amount over this rate. Default: every refill is a full one.
        charge_power: The same in watts, which is a rate of charge_power / 3600.
        memory_limit: The most MiB for one search under a budget. Default: 1024.
        south_latitude, geodesy: Where the grid lies on the Earth, and its unit, from `Map.rules`.

    A query takes those of these keywords that bear on its answer:
        via: Positions that a route must pass, in this order. It is the cheapest as a whole.
        via_time: Makes each via a stop that takes so long: one number, or one for each.
        via_drain: What each stop drains, likewise. Default: what its time would drain.
        any_order: Passes them in the cheapest order instead, if there are up to 12. With a
            deadline, up to 500 get a good order.
        fewest_turns: Of the cheapest routes, takes one with the fewest turns.
        waypoints: Gives a route the `waypoints` between which one can go in straight lines.
        within: Any open cell within this distance of a goal is a goal, even if that one is closed.
        avoid: Cells that are walls to this query alone, but not to the radius or inflation. A cell
            that the start covers is never avoided.
        initial: What the budget holds at the start. From below the reserve, a route goes first to
            a station that takes the least drain to reach. Default: the capacity.
        reserve: Takes the place of the planner's.
        end_safe: A goal counts only with enough left to go on to a station.
        snap: Moves closed ends, vias and stations to the nearest open cell within this distance.
        snap_start: The same for the starts alone.
        gap: Accepts a route that costs up to 1 + gap times a proven lower bound. Default: 0.
        deadline: After so many seconds, gives the best legal answer so far; 0 gives the first.
        lower_bounds: Makes a field or a matrix a pair: the costs, and their lower bounds.
        max_cost: What costs more is not looked for, which keeps a search small.
        time_limit: The most seconds for the whole call. Past it comes a `TimeoutError`.

    A start, a goal or a via is one position, a list of them, a data frame that names its columns,
    a bool mask of the grid's shape, or shapes: anything with a `__geo_interface__`, or a list of
    such. Each shape is one place to a matrix or an allocation. A start or a goal that is left out
    is the map's own. A closed one gets a warning, unless it is why there is no route. So does a
    closed or moved station, once, and a link with a closed end.

    With floors, a position has its floor as a third number. A mask, a field, an allocation and a
    reach are then lists, with an array for each floor.

    >>> planner = Planner(Grid(np.ones((1, 9)), stations=[(0, 4)]), capacity=4)
    >>> planner
    <Planner: 1 x 9, capacity=4.0>
    >>> planner.route((0, 0), (0, 8)).left.tolist()
    [4.0, 3.0, 2.0, 1.0, 0.0, 3.0, 2.0, 1.0, 0.0]
    """

    __slots__ = ("_ends", "_native", "_placement", "_source")

    def __init__(
        self,
        grid: Grid | Map | ArrayLike,
        *,
        moves: Literal[4, 8, 16, 32] | None = None,
        diagonal: float | None = None,
        cut_corners: Literal["never", "one-side", "always"] | None = None,
        turn_cost: float | None = None,
        max_turn: float | None = None,
        hex: Literal["odd-r", "even-r", "odd-q", "even-q"] | None = None,
        wrap: Literal["cols", "rows", "both", "none"] | None = None,
        size: int | None = None,
        links: Links | None = None,
        step_cost: Literal["entered", "mean"] | None = None,
        speed: float | None = None,
        cell_size: float | None = None,
        cell_height: float | None = None,
        elevation: ArrayLike | None = None,
        slope_cost: Literal["tobler", "none"] | Pairs | NDArray[Any] | None = None,
        radius: float | None = None,
        inflation_radius: float | None = None,
        inflation_decay: float | None = None,
        inflation_weight: float | None = None,
        capacity: float | Literal["none"] | EllipsisType | None = ...,
        reserve: float | None = None,
        drain: Literal["cost", "distance"] | None = None,
        drain_map: ArrayLike | None = None,
        power: float | None = None,
        climb_drain: float | None = None,
        descent_gain: float | None = None,
        stations: Where | None = None,
        refill_time: float | None = None,
        refill_rate: float | None = None,
        charge_power: float | None = None,
        memory_limit: int | None = None,
        south_latitude: float | None = None,
        geodesy: Mapping[str, Any] | None = None,
    ) -> None:
        given = _rules.among(locals())
        self._placement: Placement | None = None
        self._ends: dict[str, Pairs] = {"start": [], "goal": []}
        self._source = Source()
        own: dict[str, Any] = {}
        if isinstance(grid, Map):
            self._placement, self._source = grid._placement, grid._source
            self._ends = {"start": grid.starts, "goal": grid.goals}
            own, grid = grid._rules, grid.grid
        elif not isinstance(grid, Grid):
            grid = Grid(grid)

        of_the_ground = ("cell_size", "cell_height", "south_latitude", "geodesy")
        if self._placement is not None and any(
            given.get(name, own[name]) != own[name] for name in of_the_ground
        ):
            raise ValueError("this map has its own cell size: pass its grid to choose another")
        if self._placement is not None and (hex is not None or given.get("size", 1) > 1):
            name = "size" if hex is None else "hex"
            raise ValueError(
                f"{name} is for maps in cells: pass the map's grid, or load it with cells=True"
            )
        if drain is not None and drain_map is not None:
            raise ValueError("drain_map takes the place of drain: give one of the two")
        if drain_map is not None and (own | given).get("capacity") is None:
            raise ValueError("a drain needs a budget: give a capacity")
        if slope_cost is not None and elevation is None and not grid._native.has_elevation():
            raise ValueError("a slope cost needs heights: give an elevation")
        layered = with_layers(grid._native, self._placement, stations, drain_map, elevation, links)
        if elevation is not None and layered.costs_are_heights():
            cause = (
                "the map's values are its heights, and count as its costs too; for the heights "
                "alone, use load(path, elevation=path), or costs of 1"
            )
            if self._source.files:
                raise ValueError(f'{cause}, and for both, add legend="other=own" to that')
            warnings.warn(cause, stacklevel=2)
        self._native = _native.Planner(layered, self._placement, own, given)

    @property
    def grid(self) -> Grid:
        """The grid as it is now, with this planner's edits and without radius or inflation."""
        return wrap(self._native.grid())

    def route(
        self,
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
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> Route | None:
        """The cheapest route from any start to any goal, or None.

        With a `gap` above 0 it may cost up to 1 + gap times its `lower_bound`. Where the cheap
        ground is the draining ground, that can be far quicker. None stays exact.

        >>> Planner([[1, 9, 1], [1, 1, 1]]).route((0, 0), (0, 2)).path.tolist()
        [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
        >>> Planner(np.ones((1, 6))).route((0, 0), (0, 0), via=[(0, 5), (0, 2)], any_order=True)
        <Route: cost 10, from (0, 0) to (0, 0), 10 steps, 2 vias>
        >>> Planner(np.ones((1, 6)), capacity=9).route((0, 0), (0, 5), gap=0.01).lower_bound
        5.0
        """
        asked = self._ask(locals(), "start", "goal")
        found = self._native.route(asked, False)
        return None if found is None else Route(found, self, asked)

    def nearest(
        self,
        start: Where | None = None,
        goal: Where | None = None,
        *,
        via: Where | None = None,
        any_order: bool = False,
        fewest_turns: bool = False,
        waypoints: bool = False,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> Route | None:
        """The route, or else a partial one to the reachable cell nearest a goal.

        It is None only if every start is closed, or no goal's floor can be reached. It cannot end
        safe, or pass vias.

        >>> Planner([[1, 1, 0, 1]]).nearest((0, 0), (0, 3))
        <Route: cost 1, from (0, 0) to (0, 1), 1 step, partial (walled_off)>
        """
        asked = self._ask(locals(), "start", "goal")
        found = self._native.route(asked, True)
        return None if found is None else Route(found, self, asked)

    def routes(
        self,
        start: Where | None = None,
        goals: Where | None = None,
        *,
        fewest_turns: bool = False,
        waypoints: bool = False,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> list[Route | None]:
        """The route to each goal, or None. They share one search, unless the budget binds.

        >>> Planner(np.ones((1, 5))).routes((0, 1), [(0, 0), (0, 4)], max_cost=2)
        [<Route: cost 1, from (0, 1) to (0, 0), 1 step>, None]
        """
        asked = self._ask(locals(), "start", "goal")
        if not _places.count(asked["start"]):
            raise ValueError("there is no start: give at least one")
        found = self._native.routes(asked)
        # Each route is drawn with its own end as its goal.
        asked["goal"] = []
        return [None if each is None else Route(each, self, asked) for each in found]

    def explain(
        self,
        start: Where | None = None,
        goal: Where | None = None,
        *,
        via: Where | None = None,
        via_time: ArrayLike | None = None,
        via_drain: ArrayLike | None = None,
        any_order: bool = False,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> NoRoute | None:
        """Why there is no route, or None if there is one.

        >>> Planner(np.ones((1, 8)), capacity=5).explain((0, 0), (0, 7))
        NoRoute(reason='budget', min_capacity=7.0)
        """
        asked = self._ask(locals(), "start", "goal")
        why = self._native.explain(asked)
        return None if why is None else NoRoute(**why)

    def min_capacity(
        self,
        start: Where | None = None,
        goal: Where | None = None,
        *,
        via: Where | None = None,
        via_time: ArrayLike | None = None,
        via_drain: ArrayLike | None = None,
        any_order: bool = False,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        time_limit: float | None = None,
    ) -> float | None:
        """The least capacity that has a route when starting full, or None if none has.

        The planner needs a budget, for its drain and reserve, but its capacity plays no part.

        >>> planner = Planner(np.ones((1, 8)), capacity=100, stations=[(0, 3)])
        >>> planner.min_capacity((0, 0), (0, 0), via=[(0, 7)])
        8.0
        """
        asked = self._ask(locals(), "start", "goal")
        return self._native.min_capacity(asked)

    @overload
    def field(
        self,
        start: Where | None = None,
        *,
        initial: float | None = None,
        reserve: float | None = None,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        deadline: float | None = None,
        lower_bounds: Literal[False] = False,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]: ...

    @overload
    def field(
        self,
        start: Where | None = None,
        *,
        initial: float | None = None,
        reserve: float | None = None,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        deadline: float | None = None,
        lower_bounds: Literal[True],
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> _Bounded: ...

    def field(
        self,
        start: Where | None = None,
        *,
        initial: float | None = None,
        reserve: float | None = None,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        deadline: float | None = None,
        lower_bounds: bool = False,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64] | _Bounded:
        """The least cost from a start to each cell; inf with no route, or past `max_cost`.

        >>> Planner([[1, 2, 3, 4]]).field((0, 0), max_cost=5).tolist()
        [[0.0, 2.0, 5.0, inf]]
        """
        asked = self._ask(locals(), "start")
        found = _with_bounds(asked, lower_bounds, *self._native.field(asked, False))
        if isinstance(found, tuple):
            return self._by_floor(found[0]), self._by_floor(found[1])
        return self._by_floor(found)

    def field_to(
        self,
        goal: Where | None = None,
        *,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """The least cost from each cell to a goal. It needs a planner without a budget.

        >>> Planner([[1, 2, 3, 4]]).field_to((0, 3)).tolist()
        [[9.0, 7.0, 4.0, 0.0]]
        """
        asked = self._ask(locals(), "goal")
        return self._by_floor(self._native.field(asked, True)[0])

    def flow(
        self,
        goals: Where | None = None,
        *,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int32]:
        """For each cell, the (row, col) of the next one on a cheapest route to a goal.

        Both are -1 on a goal, and where there is no route. With floors, the next cell's floor is a
        third number. It needs a planner without a budget, a turn cost or a max turn.

        >>> Planner([[1, 1, 1]]).flow((0, 2)).tolist()
        [[[0, 1], [0, 2], [-1, -1]]]
        """
        asked = self._ask(locals(), "goal")
        return self._by_floor(_places.with_floors(self._native.flow(asked), self._native.grid()))

    def allocation(
        self,
        starts: Where | None = None,
        *,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int32]:
        """Which start each cell's cheapest route has: its place among those given, from 0.

        It is -1 where the field is inf. It needs a planner without a budget.

        >>> Planner([[1, 1, 9, 1, 0]]).allocation([(0, 0), (0, 3)]).tolist()
        [[0, 0, 1, 1, -1]]
        """
        asked = self._ask(locals(), "start")
        return self._by_floor(self._native.allocation(asked, False))

    def allocation_to(
        self,
        goals: Where | None = None,
        *,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        max_cost: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.int32]:
        """Like `allocation`, for the goal that each cell's cheapest route leads to."""
        asked = self._ask(locals(), "goal")
        return self._by_floor(self._native.allocation(asked, True))

    def reach(
        self,
        start: Where | None = None,
        *,
        initial: float | None = None,
        reserve: float | None = None,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        time_limit: float | None = None,
        threads: int | None = None,
    ) -> NDArray[np.uint8]:
        """For each cell, 0 if it cannot be reached, 1 if it can but no station afterwards, else 2.

        >>> Planner(np.ones((1, 6)), capacity=4, stations=[(0, 0)]).reach((0, 0)).tolist()
        [[2, 2, 2, 1, 1, 0]]
        """
        asked = self._ask(locals(), "start")
        return self._by_floor(self._native.reach(asked))

    def route_costs(
        self,
        starts: Where,
        goals: Where,
        *,
        threads: int | None = None,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.float64]:
        """The cost from each start to the goal in the same place; inf where there is no route.

        It uses all cores unless `threads` says otherwise.

        >>> Planner([[1, 1, 0, 1]]).route_costs([(0, 0), (0, 0)], [(0, 1), (0, 3)]).tolist()
        [1.0, inf]
        """
        asked = _query.asked(self._native, locals(), self._paired_places)
        counts = [
            _places.count(asked.setdefault(end, self._ends[end])) for end in ("start", "goal")
        ]
        if counts[0] != counts[1]:
            found = counted(counts[0], "start"), counted(counts[1], "goal")
            raise ValueError(f"starts and goals go in pairs, but there are {' and '.join(found)}")
        return self._native.route_costs(asked)

    @overload
    def matrix(
        self,
        starts: Where,
        goals: Where | None = None,
        *,
        threads: int | None = None,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        lower_bounds: Literal[False] = False,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.float64]: ...

    @overload
    def matrix(
        self,
        starts: Where,
        goals: Where | None = None,
        *,
        threads: int | None = None,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        lower_bounds: Literal[True],
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> _Bounded: ...

    def matrix(
        self,
        starts: Where,
        goals: Where | None = None,
        *,
        threads: int | None = None,
        initial: float | None = None,
        reserve: float | None = None,
        end_safe: bool = False,
        within: float = 0.0,
        avoid: Where | None = None,
        snap: float = 0.0,
        snap_start: float | None = None,
        gap: float = 0.0,
        deadline: float | None = None,
        lower_bounds: bool = False,
        max_cost: float | None = None,
        time_limit: float | None = None,
    ) -> NDArray[np.float64] | _Bounded:
        """A row for each start, with the cost to each goal; inf where there is no route.

        The goals are the starts, unless given. It uses all cores unless `threads` says otherwise.

        >>> Planner([[1, 2, 4]]).matrix([(0, 0), (0, 2)]).tolist()
        [[0.0, 6.0], [3.0, 0.0]]
        """
        asked = self._ask(locals(), "start", "goal")
        if goals is None:
            asked["goal"] = asked["start"]
        shape = _places.count(asked["start"]), _places.count(asked["goal"])
        if 0 in shape:
            return _with_bounds(asked, lower_bounds, np.empty(shape), None)
        costs, bounds = self._native.matrix(asked)
        return _with_bounds(asked, lower_bounds, costs.reshape(shape), bounds)

    def cost_at(self, position: ArrayLike) -> float:
        """One cell's cost, as in `grid`; inf for a wall.

        >>> Planner([[1, 5]]).cost_at((0, 1))
        5.0
        """
        return self._native.cost_at(self._position(position))

    def set_cell(
        self,
        position: ArrayLike,
        *,
        cost: float | None = None,
        drain: float | None = None,
        station: bool | None = None,
        one_way: Arrow | Literal["none"] | None = None,
    ) -> None:
        """Changes one cell, for this planner only. Queries that are running do not see it.
        A cell with no height stays a wall.

        >>> planner = Planner([[1, 1, 1]])
        >>> planner.set_cell((0, 1), cost=0)
        >>> planner.route((0, 0), (0, 2)) is None
        True
        """
        self._native.set_cell(
            self._position(position),
            _convert.optional_number("cost", cost),
            _convert.optional_number("drain", drain),
            None if station is None else _convert.switch("station", station),
            one_way,
        )

    def set_cells(
        self,
        cells: Where,
        *,
        cost: ArrayLike | None = None,
        drain: ArrayLike | None = None,
        station: ArrayLike | None = None,
        one_way: str | Sequence[str] | None = None,
        clip: bool = False,
    ) -> None:
        """Like `set_cell` for many cells, and far quicker. It makes all the edits or none.

        `cells` is positions, or a bool mask of the grid's shape, which counts row by row. Each of
        the others is one value for all, or one for each. With `clip`, positions outside the map
        or at infinity are passed over, as a sensor's may be.

        >>> planner = Planner(np.ones((2, 2)))
        >>> planner.set_cells(np.eye(2, dtype=bool), cost=[5, 0])
        >>> planner.grid.costs.tolist()
        [[5.0, 1.0], [1.0, inf]]
        """
        places = _places.ungrouped(self._places("cells", cells))
        count = _places.count(places)
        costs, drains, stations = (
            _places.values(name, given, count)
            for name, given in (("cost", cost), ("drain", drain), ("station", station))
        )
        ways = _places.words("one_way", one_way, count)
        if _convert.switch("clip", clip) and (given := np.asarray(places)).dtype != bool:
            given = _convert.position_array("cells", given, has_floors=True)
            kept = np.flatnonzero(_native.are_inside(self._native.grid(), self._placement, given))
            places, ways = given[kept], [ways[at] for at in kept] if len(ways) > 1 else ways
            costs, drains, stations = (
                None if values is None else values[kept] for values in (costs, drains, stations)
            )
        self._native.set_cells(
            places,
            None if costs is None else _convert.floats("cost", costs),
            None if drains is None else _convert.floats("drain", drains),
            None if stations is None else stations != 0,
            ways,
        )

    def set_links(self, links: Links, /) -> None:
        """Replaces all the links, for this planner only. It drops the index of `prepare`.

        >>> planner = Planner(np.ones((1, 9)))
        >>> planner.set_links([((0, 1), (0, 8), 0)])
        >>> planner.route((0, 0), (0, 7)).links.tolist()
        [2]
        """
        self._native.set_links(_links.given(links, self._native.grid(), self._placement))

    def prepare(self, *, threads: int | None = None, time_limit: float | None = None) -> None:
        """Builds an index that makes routes quicker to find, and leaves every cost as it was.

        It keeps up to about 100 bytes a cell, and a pickle leaves it out. It goes on serving after
        edits that close cells or make them dearer. It goes unused while any cell is cheaper than it
        was at this call. After a `MemoryError` the planner has the parts that fit, and answers as
        ever.

        >>> planner = Planner(np.ones((8, 8)))
        >>> planner.prepare(time_limit=60)
        >>> planner.route((0, 0), (7, 7)).cost
        14.0
        """
        self._native.prepare(self._ask(locals()))

    def _ask(self, keywords: Mapping[str, Any], *ends: str) -> Asked:
        """`ends` are those that the query has, each of which is the map's own unless given."""
        asked = _query.asked(self._native, keywords, self._places)
        for end in ends:
            asked.setdefault(end, self._ends[end])
        return asked

    def _position(self, value: object) -> Sequence[float]:
        if _convert.is_plain_position(value):
            return value
        return _places.one("position", value, self._native.grid(), self._placement)

    def _places(self, name: str, value: object, single: str | None = None) -> Places:
        if _convert.is_plain_position(value):
            return [value]
        if _convert.are_plain_positions(value):
            return list(value)
        single = "a via" if name == "via" else single
        return _places.places(name, value, self._native.grid(), self._placement, single)

    def _paired_places(self, name: str, value: object) -> Places:
        return self._places(name, value, None if name == "avoid" else "each of a pair")

    def _by_floor(self, values: _Array) -> _Array:
        """With floors it is a list. The annotations leave that out, to suit all other maps."""
        parts: _Array = _places.by_floor(values, self._native.grid())
        return parts

    def __repr__(self) -> str:
        unusual = (
            f", {name}={value!r}"
            for name, value in self._native.rules().items()
            if value != _rules.DEFAULT[name] and name != "geodesy"
        )
        return f"<Planner: {extent(self._native.grid())}{''.join(unusual)}>"

    def __getstate__(self) -> tuple[Any, ...]:
        return self.grid, self._placement, self._native.rules(), self._ends, self._source

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        grid, self._placement, rules, self._ends, self._source = state
        self._native = _native.Planner(grid._native, self._placement, rules, {})


def _with_bounds(
    asked: Asked, is_wanted: bool, costs: NDArray[np.float64], bounds: NDArray[np.float64] | None
) -> NDArray[np.float64] | _Bounded:
    if not _convert.switch("lower_bounds", is_wanted):
        return costs
    if bounds is None:
        return costs, costs / (1 + asked.get("gap", 0.0))
    return costs, bounds.reshape(costs.shape)
