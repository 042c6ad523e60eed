"""The ordinary queries of a game's frame, each beside the one that it should cost as much as."""

from __future__ import annotations

import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

import ignatius

SIDE = 512
QUERIES = 100
TURNS = 7
# The 16 cells round a goal, two steps out.
RING = np.argwhere(np.pad(np.zeros((3, 3)), 1, constant_values=1)) - 2
# Some of those are walls.
warnings.filterwarnings("ignore", "passing over")


@dataclass
class Work:
    """A call and its arguments for each query. `before` is not timed."""

    call: Callable[..., object]
    queries: list[Any]
    before: Callable[[], object] = lambda: None

    def ms(self, turn: int) -> float:
        """With enough queries, each turn has its own."""
        total, queries = 0.0, self.queries[turn * QUERIES :][:QUERIES] or self.queries
        for query in queries:
            self.before()
            began = time.perf_counter()
            self.call(*query)
            total += time.perf_counter() - began
        return 1e3 * total / len(queries)


def race(*works: Work, turns: int = TURNS) -> list[float]:
    """Each one's best turn. Turns alternate."""
    return np.min([[work.ms(turn) for work in works] for turn in range(turns)], axis=0).tolist()


class Game:
    """Patches of 8 by 8 cells that cost 1, 2 or 5, with 2% walls and some closed rooms."""

    def __init__(self, seed: int) -> None:
        self.rng = np.random.default_rng([seed, 6])
        patches = self.rng.choice([1.0, 2.0, 5.0], (SIDE // 8, SIDE // 8))
        self.costs = np.kron(patches, np.ones((8, 8))) * (self.rng.random((SIDE, SIDE)) >= 0.02)
        self.rooms = [(row, col) for row in range(40, 480, 90) for col in range(40, 480, 90)]
        for row, col in self.rooms:
            self.costs[row - 3 : row + 4, col - 3 : col + 4] = 0
            self.costs[row - 2 : row + 3, col - 2 : col + 3] = 1
            self.costs[row, col - 8 : col - 3] = 1
        self.far, self.near = self.pairs(None), self.pairs(10)

    def planner(self) -> ignatius.Planner:
        return ignatius.Planner(self.costs, moves=8)

    def pairs(self, steps: int | None, count: int = QUERIES) -> list[Any]:
        """Pairs that have a route: so many steps apart, or else anywhere."""
        planner, pairs = self.planner(), []
        while len(pairs) < count:
            start, goal = self.rng.integers(2, SIDE - 2, (2, 2)).tolist()
            if steps:
                down = int(self.rng.integers(steps + 1))
                goal = [start[0] + down, start[1] + steps]
            if max(goal) < SIDE - 2 and planner.route(start, goal):
                pairs.append((tuple(start), tuple(goal)))
        return pairs

    def cliffs(self) -> Iterator[tuple[str, Work, str, Work]]:
        planner = self.planner()
        short, long = Work(planner.route, self.near), Work(planner.route, self.far)
        to_ring = [(start, goal + RING) for start, goal in self.far]
        yield "to the 16 cells round a goal", Work(planner.route, to_ring), "one goal", long

        shut = [((row, col - 8), (row, col)) for row, col in self.rooms]
        edited = Work(planner.route, shut, lambda: planner.set_cell((0, 0), cost=1))
        yield "to a closed room nearby, after an edit", edited, "10 steps", short
        yield "`nearest` to a closed room", Work(planner.nearest, shut), "10 steps", short

    def worlds(self) -> Iterator[tuple[str, Work, str, Work]]:
        planner, cells = self.planner(), np.argwhere(self.costs > 0)
        for count in 24, 1000:
            linked = self.planner()
            costs = self.rng.integers(0, 20, count)
            linked.set_links([(*self.rng.choice(cells, 2), cost) for cost in costs])
            works = Work(linked.route, self.far), "none", Work(planner.route, self.far)
            yield f"random pairs with {count:,} links", *works

        large = ignatius.Planner(self.costs, moves=8, size=2)
        fitting = [pair for pair in self.far if large.explain(*pair) is None]

        def after_an_edit(unit: ignatius.Planner) -> Work:
            def route(start: Any, goal: Any) -> None:
                unit.set_cell(self.rooms[0], cost=self.rng.integers(1, 3))
                unit.route(start, goal)

            return Work(route, fitting)

        yield (
            "an edit and a route for size 2",
            after_an_edit(large),
            "size 1",
            after_an_edit(planner),
        )

        starts = [pair[:1] for pair in self.far[:5]]
        wrapped = Work(ignatius.Planner(self.costs, moves=8, wrap="both").field, starts)
        yield "a field with both edges joined", wrapped, "a plain one", Work(planner.field, starts)

    def crowds(self) -> Iterator[tuple[str, Work, str, Work]]:
        def others(start: Any) -> list[Any]:
            cells = np.clip(start + self.rng.integers(-12, 13, (10, 2)), 0, SIDE - 1)
            return list(map(tuple, cells.tolist()))

        def among(start: Any, goal: Any, units: Any) -> None:
            planner.route(start, goal, avoid=units)

        planner, crowded = self.planner(), [(*pair, others(pair[0])) for pair in self.near]
        works = Work(among, crowded), "without", Work(planner.route, self.near)
        yield "10 steps, avoiding 10 cells", *works
        goals = [pair[1:] for pair in self.far[:5]]
        yield "a flow", Work(planner.flow, goals), "a field", Work(planner.field_to, goals)

    def prepared(self) -> Iterator[tuple[str, Work, str, Work]]:
        planner, ready = self.planner(), self.planner()
        ready.prepare()
        unasked = partial(self.pairs, count=TURNS * QUERIES)
        for name, queries in [
            ("10 steps", unasked(10)),
            ("150 steps", unasked(150)),
            ("random pairs", unasked(None)),
        ]:
            works = Work(ready.route, queries), "unprepared", Work(planner.route, queries)
            yield f"prepared, {name}", *works
        for each in planner, ready:
            each.set_cells([(row, col - 6) for row, col in self.rooms], cost=0)
        queries = unasked(None)
        works = Work(ready.route, queries), "unprepared", Work(planner.route, queries)
        yield "prepared, random pairs, after 25 doors close", *works
