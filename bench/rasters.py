"""Fields on an analyst's rasters, and the graphs that SciPy needs for the same answers."""

from __future__ import annotations

import itertools
import math
from collections import Counter
from typing import Any, Literal

import numpy as np
from pyproj import Geod
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import ignatius
from batteries import Batteries, Floats, Job

SIDE = 1024
METRES = 30
DEGREES = 1 / 3600

Moves = Literal[8, 16, 32]
# The square of the longest step, in cells.
LONGEST = {8: 2, 16: 5, 32: 13}


class Land:
    """Rolling costs on cells of 30 m or of one second of arc, perhaps with heights."""

    def __init__(
        self, seed: int, *, hills: bool = False, degrees: bool = False, moves: Moves = 8
    ) -> None:
        made = Batteries(seed)
        self.costs, self.degrees, self.moves = made.rolling(1), degrees, moves
        self.heights = 80 * np.log(made.rolling(2)) if hills else None
        self.map = ignatius.Map.from_array(
            self.costs,
            origin=(10, 45),
            cell_size=DEGREES if degrees else METRES,
            coordinates="degrees" if degrees else "planar",
        )
        self.planner = ignatius.Planner(self.map, elevation=self.heights, moves=moves)

    def fielder(self) -> Job:
        return lambda start, _: self.planner.field(self.map.point(start))

    def router(self, turn_cost: float = 0, max_turn: float | None = None) -> Job:
        """The turn cost is in the lengths of cells."""
        turns: dict[str, Any] = {"turn_cost": turn_cost * METRES, "max_turn": max_turn}
        planner = ignatius.Planner(self.map, elevation=self.heights, moves=self.moves, **turns)
        return lambda start, goal: planner.route(self.map.point(start), self.map.point(goal))

    def allocator(self, cells: Any) -> Job:
        starts = [self.map.point(cell) for cell in cells]
        return lambda *_: self.planner.allocation(starts)

    def scipy_fielder(self) -> Job:
        """The graph is ready, and gives the planner's field."""
        graph = self._graph()
        theirs = dijkstra(graph, indices=0).reshape(SIDE, SIDE)
        np.testing.assert_allclose(self.fielder()((0, 0), None), theirs, rtol=1e-8)
        return lambda start, _: dijkstra(graph, indices=start[0] * SIDE + start[1])

    def _graph(self) -> csr_array:
        rows, cols = np.indices((SIDE, SIDE))
        parts = []
        for down, across in itertools.product(range(-3, 4), repeat=2):
            inside = np.isin(rows + down, range(SIDE)) & np.isin(cols + across, range(SIDE))
            if math.gcd(down, across) == 1 and down**2 + across**2 <= LONGEST[self.moves]:
                here = rows[inside], cols[inside]
                there = here[0] + down, here[1] + across
                lengths = self._lengths(down, across)[here[0]]
                weights = lengths * sum(
                    share * self.costs[here[0] + row, here[1] + col]
                    for (row, col), share in shares(down, across).items()
                )
                if self.heights is not None:
                    slopes = (self.heights[there] - self.heights[here]) / lengths
                    weights *= 0.6 * np.exp(3.5 * abs(slopes + 0.05))
                parts.append((weights, here[0] * SIDE + here[1], there[0] * SIDE + there[1]))
        weights, starts, ends = map(np.concatenate, zip(*parts, strict=True))
        return csr_array((weights, (starts.astype(np.int32), ends.astype(np.int32))))

    def _lengths(self, down: int, across: int) -> Floats:
        """Of that step from each row."""
        if not self.degrees:
            return np.full(SIDE, METRES * np.hypot(down, across))
        latitudes, zeros = 45 + DEGREES * (SIDE - 0.5 - np.arange(SIDE)), np.zeros(SIDE)
        ends = zeros + across * DEGREES, latitudes - down * DEGREES
        return Geod(ellps="WGS84").inv(zeros, latitudes, *ends)[2]


def shares(down: int, across: int) -> dict[tuple[int, int], float]:
    """The share of a step's line in each cell. It leaves a cell only at a twelfth of its length."""
    middles = (np.arange(12) + 0.5) / 12
    cells = Counter((round(down * part), round(across * part)) for part in middles)
    return {cell: count / 12 for cell, count in cells.items()}
