"""The maps and queries of the benchmark, all made from one seed."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import ignatius

Query = tuple[tuple[int, int], tuple[int, int]]
CITY_AND_GAME_MAPS = ["brc202d", "Berlin_0_1024", "maze512-8-0", "random512-20-0"]


@dataclass(frozen=True, eq=False)
class Workload:
    costs: NDArray[np.float64]
    queries: list[Query]
    moves: int = 4
    # With a reserve of 1; 0 is no budget.
    capacity: int = 0
    stations: NDArray[np.bool_] | None = None
    field: bool = False
    # Many more of the same kind. An index is timed on these, each once, since its part for a few
    # repeated ones would stay in the cache.
    unasked: tuple[Query, ...] = ()

    def write(self, path: Path) -> None:
        header = [*self.costs.shape, self.moves, self.capacity, self.field]
        stations = np.zeros_like(self.costs) if self.stations is None else self.stations
        parts = [header, self.costs, stations, self.queries]
        np.concatenate([np.ravel(part) for part in parts]).astype("<f8").tofile(path)

    def planner(self) -> ignatius.Planner:
        rules: dict[str, Any] = {"moves": self.moves}
        if self.capacity:
            rules |= {"capacity": self.capacity, "reserve": 1, "stations": self.stations}
        return ignatius.Planner(self.costs, **rules)

    def has_route(self) -> bool:
        return self.planner().route(*self.queries[0]) is not None


def corners(side: int) -> list[Query]:
    return [((0, 0), (side - 1, side - 1))]


class Workloads:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.terrain = cache(self._terrain)
        self.budget = cache(self._budget)

    def rng(self, *purpose: int) -> np.random.Generator:
        return np.random.default_rng([self.seed, *purpose])

    def _terrain(self, side: int) -> Workload:
        """A fifth walls; three in ten of the rest cost 2 to 10. The corners connect."""
        rng = self.rng(1, side)
        while True:
            slow = rng.random((side, side)) < 0.3
            costs = np.where(slow, rng.integers(2, 11, (side, side)), 1.0) * (
                rng.random((side, side)) >= 0.2
            )
            if (workload := Workload(costs, corners(side))).has_route():
                return workload

    def _budget(self, side: int) -> Workload:
        """A fifth walls, 1 open cell in 800 a station, and a route that the budget makes longer."""
        rng = self.rng(2, side)
        while True:
            costs = (rng.random((side, side)) >= 0.2).astype(float)
            stations = (rng.random((side, side)) < 1 / 800) & (costs > 0)
            workload = Workload(costs, corners(side), capacity=70, stations=stations)
            route = workload.planner().route(*workload.queries[0])
            free = route and ignatius.route(costs, *workload.queries[0])
            if route and free and route.cost > free.cost:
                return workload

    def random_pairs(self, workload: Workload, count: int = 50, unasked: int = 0) -> Workload:
        """Pairs that have a route."""
        rng, planner = self.rng(3), workload.planner()
        queries: list[Query] = []
        while len(queries) < count + unasked:
            a, b, c, d = rng.integers(0, len(workload.costs), 4).tolist()
            if planner.route((a, b), (c, d)):
                queries.append(((a, b), (c, d)))
        return replace(workload, queries=queries[:count], unasked=tuple(queries[count:]))

    def fractional(self) -> Workload:
        terrain = self.terrain(1024)
        return replace(
            terrain, costs=terrain.costs * self.rng(4).uniform(1, 1.5, terrain.costs.shape)
        )

    def stranded(self) -> Workload:
        """No station is in range of the goal."""
        budget = self.budget(1024)
        return replace(
            budget, stations=np.logical_and(budget.stations, np.indices((1024, 1024)).min(0) < 950)
        )

    def ten_steps(self, side: int, empty: bool) -> Workload:
        """The same 1,000 queries in the same middle of a map, whatever its size."""
        patch = np.ones((64, 64)) if empty else self.terrain(64).costs
        costs = np.ones((side, side)) if empty else self.terrain(side).costs.copy()
        first, planner, rng = side // 2 - 32, ignatius.Planner(patch), self.rng(5)
        costs[first : first + 64, first : first + 64] = patch
        queries: list[Query] = []
        while len(queries) < 1000:
            row, col, down = *rng.integers(20, 34, 2).tolist(), int(rng.integers(11))
            if planner.route((row, col), (row + down, col + 10 - down)):
                queries.append(
                    ((first + row, first + col), (first + row + down, first + col + 10 - down))
                )
        return Workload(costs, queries)

    def apart(self) -> Workload:
        """A wall down the middle parts every pair."""
        costs = self.terrain(1024).costs.copy()
        costs[:, 512] = 0
        return Workload(costs, corners(1024) * 20)

    def meadow(self) -> Workload:
        """Flat and open but for two swamps, so that a beeline is nearly right."""
        costs = np.ones((1024, 1024))
        costs[400:500, 100:200], costs[600:700, 500:800] = 5, 3
        return Workload(costs, [], moves=8)

    def unfriendly(self) -> dict[str, Workload]:
        rng, terrain, budget = self.rng(6), self.terrain(1024), self.budget(1024)
        row, col = np.indices((1024, 1024))
        ring = np.minimum(np.minimum(row, col), 1023 - np.maximum(row, col))
        # Each open ring is cut just short of its first cell, and leads on into the next.
        turn = (row == ring + 1) & (col == ring)
        spiral = Workload(((ring % 2 == 0) != turn).astype(float), [((0, 0), (510, 510))])
        empty = Workload(np.ones((1024, 1024)), [((0, 0), (1023, 700))])
        wide = np.round(10 ** rng.uniform(0, 6, (1024, 1024))) * (terrain.costs > 0)
        return {
            "spiral": spiral,
            "spiral, 8 moves": replace(spiral, moves=8),
            "spiral, costs 1 to 3": replace(
                spiral, costs=spiral.costs * rng.integers(1, 4, row.shape)
            ),
            "empty": empty,
            "empty, 8 moves": replace(empty, moves=8),
            "costs from 1 to 255": replace(terrain, costs=rng.integers(1, 256, row.shape) * 1.0),
            "costs from 1 to a million": replace(terrain, costs=wide),
            "stations everywhere": replace(budget, stations=budget.costs > 0),
            "capacity 1,000": replace(budget, capacity=1000),
            "capacity a billion": replace(budget, capacity=10**9),
        }

    def judge_input(self, problem: str) -> str:
        rng = self.rng(7)
        if problem == "hdu1026":
            odds = [0.2, 0.56, *[0.24 / 9] * 9]
            mazes = rng.choice(list("X.123456789"), (1000, 100, 100), p=odds)
            mazes[:, 0, 0] = mazes[:, -1, -1] = "."
            return "".join(
                "100 100\n" + "".join("".join(row) + "\n" for row in maze.tolist())
                for maze in mazes
            )
        lines = ["200000"]
        for rows, cols in rng.integers(2, 9, (200_000, 2)).tolist():
            cells = rng.choice(["0", "1", "4"], rows * cols, p=[0.25, 0.65, 0.1])
            cells[rng.choice(rows * cols, 2, replace=False)] = "2", "3"
            lines += [f"{rows} {cols}", *map(" ".join, cells.reshape(rows, cols).tolist())]
        return "\n".join(lines) + "\n"


@cache
def published(name: str, moves: int) -> Workload:
    """100 evenly spaced queries of a Moving AI map. The others are unasked, in no order."""
    path = Path(os.environ["IGNATIUS_CORPUS"], "movingai", f"{name}.map")
    rows = [line.split() for line in Path(f"{path}.scen").read_text().splitlines()[1:] if line]
    ends = (map(int, row[4:8]) for row in rows)
    queries = [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in ends]
    picked = [number * len(rows) // 100 for number in range(100)]
    others = np.random.default_rng(0).permutation(np.delete(np.arange(len(rows)), picked))
    costs = np.nan_to_num(ignatius.load(path).grid.costs, posinf=0)
    unasked = tuple(queries[number] for number in others)
    return Workload(costs, [queries[number] for number in picked], moves, unasked=unasked)
