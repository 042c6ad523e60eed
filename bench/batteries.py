"""Budgets as users have them: long legs between a few stations, on real and rolling ground.

They are timed through Python, against the same planner with no budget.
"""

from __future__ import annotations

import math
import multiprocessing
import os
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from numpy.typing import NDArray
from scipy import ndimage

import ignatius
from workloads import Query

Floats = NDArray[np.float64]
# What is timed for a start and a goal, and what makes it ready for each turn.
Job = Callable[[Any, Any], object]
JobMaker = Callable[[], Job]

STATIONS = 12
PAIRS = 8
LEAST_APART = 800
TURNS = 3


@dataclass(frozen=True, eq=False)
class Battery:
    costs: Floats
    # The keywords of a planner, less the budget's.
    moves: dict[str, Any]
    budget: dict[str, Any]
    pairs: list[Query]

    def planner(self, **changes: Any) -> ignatius.Planner:
        return ignatius.Planner(self.costs, **self.moves, **self.budget | changes)

    def unbudgeted(self) -> ignatius.Planner:
        return ignatius.Planner(self.costs, **self.moves)

    def with_budget(self, **changes: Any) -> Battery:
        return replace(self, budget=self.budget | changes)

    def router(self, gap: float = 0) -> Job:
        """With a new planner, so that it has seen none of the pairs."""
        return partial(self.planner().route, gap=gap)

    def fielder(self) -> Job:
        return field_of(self.planner())

    def editor(self) -> Job:
        """Walls in 25 by 40 cells near each start."""
        planner, block = self.unbudgeted(), np.argwhere(np.ones((25, 40)))
        planner.route(*self.pairs[0])
        # A planner's first edit copies the grid.
        planner.set_cell((0, 0), cost=0)
        last = np.subtract(self.costs.shape, (25, 40))
        return lambda start, _: planner.set_cells(np.minimum(start, last) + block, cost=0)

    def route_afresh(self, start: Any, goal: Any) -> object:
        return self.planner().route(start, goal)


class Batteries:
    def __init__(self, seed: int) -> None:
        self.seed = seed

    def rolling(self, purpose: int, side: int = 1024) -> Floats:
        noise = np.random.default_rng([self.seed, purpose]).standard_normal((side, side))
        heights = ndimage.gaussian_filter(noise, 12)
        return np.exp(0.8 * heights / heights.std())

    def hills(self) -> Battery:
        return self._with_pairs(self.rolling(1), {}, capacity=460, drain="distance")

    def opposed(self) -> Battery:
        return self._with_pairs(self.rolling(1), {}, capacity=460, drain_map=self.rolling(2))

    def robot(self, inflated: bool = False) -> Battery:
        warehouse = ignatius.load(Path(os.environ["IGNATIUS_CORPUS"], "ros", "warehouse.yaml"))
        costs = np.nan_to_num(warehouse.grid.costs, posinf=0)
        if inflated:
            clearance = ndimage.distance_transform_edt(costs > 0) * warehouse.cell_size
            costs = costs * (1 + 4 * np.exp(-3 * (clearance - 0.3)))
        moves = {"cell_size": warehouse.cell_size, "radius": 0.3}
        return self._with_pairs(costs, moves, capacity=27, drain="distance")

    def e_bike(self) -> Battery:
        with rasterio.open(Path(os.environ["IGNATIUS_CORPUS"], "geotiff", "srtm.tif")) as raster:
            heights = ndimage.zoom(raster.read(1).astype(float), 2.5, order=1)
        slope = np.hypot(*np.gradient(heights, 33))
        costs, drains = 1 + 4 * np.minimum(slope, 1), 1 + 19 * np.minimum(slope, 0.5)
        return self._with_pairs(costs, {}, capacity=1700, drain_map=drains)

    def scattered(self, share: float, **budget: Any) -> Battery:
        """Hills with stations on a share of the cells."""
        costs = self.rolling(1)
        stations = np.random.default_rng([self.seed, 4]).random(costs.shape) < share
        return self._with_pairs(costs, {}, stations=stations, **budget)

    def _with_pairs(self, costs: Floats, moves: dict[str, Any], **budget: Any) -> Battery:
        """Adds stations if there are none, and far pairs that have a route with a refill."""
        rng = np.random.default_rng([self.seed, 3])
        battery = Battery(costs, {"moves": 8} | moves, budget, [])
        free = battery.unbudgeted()
        cells: NDArray[np.intp] = np.empty((0, 2), np.intp)
        while len(cells) < costs.size // 4:
            # A start in a wall gives an empty field, and another try.
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                cells = np.argwhere(np.isfinite(free.field(rng.integers(costs.shape))))
        while True:
            battery = replace(battery, budget={"stations": rng.choice(cells, STATIONS)} | budget)
            planner, pairs = battery.planner(), []
            for start, goal in rng.choice(cells, (200, 2)).tolist():
                if math.dist(start, goal) >= LEAST_APART:
                    # So wide a gap takes the first route found.
                    route = planner.route(start, goal, gap=1e6)
                    if route and route.refills is not None and len(route.refills):
                        pairs.append((tuple(start), tuple(goal)))
                if len(pairs) == PAIRS:
                    return replace(battery, pairs=pairs)


def race(
    pairs: list[Query], *makers: JobMaker, clock: Callable[[], float] = time.process_time
) -> list[float]:
    """Each job's milliseconds for a pair, in its best turn. Turns alternate."""

    def turn(job: Job) -> float:
        began = clock()
        for pair in pairs:
            job(*pair)
        return 1e3 * (clock() - began) / len(pairs)

    rounds = [[turn(make()) for make in makers] for _ in range(TURNS)]
    return [min(turns) for turns in zip(*rounds, strict=True)]


def set_up_body() -> Job:
    """Reads the warehouse with its keep-out mask, and makes a planner."""
    folder = Path(os.environ["IGNATIUS_CORPUS"], "ros")

    def job(*_: Any) -> object:
        loaded = ignatius.load(folder / "warehouse.yaml", keepout=folder / "warehouse_keepout.yaml")
        return ignatius.Planner(loaded, radius=0.3, inflation_radius=1)

    return job


def field_of(planner: ignatius.Planner) -> Job:
    return lambda start, _: planner.field(start)


def mean_cost(planner: ignatius.Planner, pairs: list[Query]) -> float:
    return float(planner.route_costs(*zip(*pairs, strict=True)).mean())


def nearest_when_short(battery: Battery, share: float) -> Job:
    """`nearest`, with a share of the least capacity that each pair needs."""
    empty, planners = battery.planner(capacity=0), {}
    for pair in battery.pairs:
        why = empty.explain(*pair)
        assert why and why.min_capacity
        planners[pair] = battery.planner(capacity=share * why.min_capacity)
    return lambda start, goal: planners[start, goal].nearest(start, goal)


def peak_bytes_a_cell(battery: Battery) -> float:
    """What a new process grows by to make the planner and answer all the pairs. Linux only."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(_growth, [battery]) / battery.costs.size


def _growth(battery: Battery) -> int:
    def status(key: str) -> int:
        lines = Path("/proc/self/status").read_text().splitlines()
        return 1024 * next(int(line.split()[1]) for line in lines if line.startswith(key))

    # This resets the high-water mark.
    Path("/proc/self/clear_refs").write_text("5")
    before, planner = status("VmRSS"), battery.planner()
    for pair in battery.pairs:
        planner.route(*pair)
    return status("VmHWM") - before
