"""Queries under a budget, drawn at random. The other tables show chosen cases.

A rule that touches the budget is one more field of `Case`, and a line in `Ground.job`.
"""

from __future__ import annotations

import math
import os
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import ignatius
from batteries import Batteries, Floats

CASES = 150
# A query is stopped after the time of so many fields on hills of 1024².
PATIENCE = 160
DOCKS = 12

Cells = NDArray[np.intp]
Job = Callable[..., object]


def axis(*values: object) -> Any:
    return field(metadata={"values": values})


@dataclass(frozen=True)
class Case:
    ground: str = axis("small hills", "hills", "patches", "warehouse")
    question: str = axis("route", "nearest", "explain", "min_capacity", "field", "reach", "matrix")
    # Only some questions take these.
    vias: int = axis(0, 0, 3, 8, 12)
    end_safe: bool = axis(False, True)
    drain: str = axis("cost", "distance", "map", "climbs", "descents")
    refill: str = axis("free", "time", "rate")
    stations: int | str = axis(0, 3, 12, 100, 2000, "docks", "regions")
    # From just enough for the trip to several times that.
    slack: float = axis(1.1, 1.6, 4.0)
    links: int = axis(0, 0, 24, 1000)
    stops: bool = axis(False, True)

    @classmethod
    def draw(cls, rng: random.Random) -> Case:
        values = {it.name: rng.choice(it.metadata["values"]) for it in fields(cls)}
        # Routes are asked for most.
        if rng.random() < 0.4:
            values["question"] = "route"
        is_trip = values["question"] in ("route", "explain", "min_capacity")
        values["vias"] *= is_trip
        values["end_safe"] &= (is_trip or values["question"] == "matrix") and values[
            "stations"
        ] != 0
        values["stops"] &= values["vias"] > 0
        if values["drain"] == "descents" and (
            values["question"] != "route" or values["refill"] == "rate"
        ):
            values["drain"] = "climbs"
        return cls(**values)

    @property
    def is_any_order(self) -> bool:
        return self.vias > 3 and self.drain != "descents"

    @property
    def is_hard(self) -> bool:
        """Whether it has many goals, each an NP-hard problem in which the budget may bind."""
        return self.question in ("field", "matrix") and self.drain != "cost" and self.slack < 4


class Ground:
    def __init__(self, made: Batteries, costs: Floats) -> None:
        self.made, self.costs = made, costs
        self.plain = ignatius.Planner(costs, moves=8)
        self.surfaces: dict[int, Floats] = {}
        rooms = ndimage.label(costs > 0)[0]
        largest = np.bincount(rooms.flat)[1:].argmax() + 1
        # Each draw would copy an array that is not contiguous.
        self.cells: Cells = np.ascontiguousarray(np.argwhere(rooms == largest))

    @cached_property
    def field_seconds(self) -> float:
        return min(seconds(partial(self.plain.field, self.cells[0])) for _ in range(9))

    def surface(self, purpose: int) -> Floats:
        """Rolling, with a deviation of 1."""
        if purpose not in self.surfaces:
            rows, cols = self.costs.shape
            rolling = self.made.rolling(purpose, max(rows, cols))
            self.surfaces[purpose] = np.log(rolling[:rows, :cols]) / 0.8
        return self.surfaces[purpose]

    def drain(self, kind: str) -> dict[str, Any]:
        if kind == "map":
            return {"drain_map": np.exp(self.surface(5) / 2)}
        if kind == "descents":
            return {**self.drain("climbs"), "descent_gain": 8}
        if kind == "climbs":
            hills = {"elevation": self.surface(6), "slope_cost": "none"}
            return {"drain": "distance", "climb_drain": 12, **hills}
        return {"drain": kind}

    def stations(self, kind: int | str, rng: np.random.Generator) -> Cells:
        if isinstance(kind, int):
            return rng.choice(self.cells, kind)
        if kind == "docks":
            return docks(rng.choice(self.cells, DOCKS), self.costs)
        return self.cells[self.surface(7)[tuple(self.cells.T)] > 1.6]

    def links(self, count: int, rng: np.random.Generator) -> list[ignatius.Link]:
        """Between any two cells, each for the cost of up to 50 steps."""
        costs = 50 * np.median(self.costs[self.costs > 0]) * rng.random(count)
        return [ignatius.Link(*rng.choice(self.cells, 2), cost) for cost in costs]

    def job(self, case: Case, rng: np.random.Generator) -> Job:
        start, *points = rng.choice(self.cells, 20)
        goal = max(points[-4:], key=lambda point: math.dist(start, point))
        trip: dict[str, Any] = {"via": points[: case.vias], "any_order": case.is_any_order}
        safe = {"end_safe": True} if case.end_safe else {}
        links = self.links(case.links, rng.spawn(1)[0])
        plain = ignatius.Planner(self.costs, moves=8, links=links)
        rules = {"moves": 8, "links": links, **self.drain(case.drain)}
        direct = plain.route(start, goal)
        drained = ignatius.Planner(self.costs, capacity=1, **rules).min_capacity(start, goal)
        assert direct and drained
        rules["stations"] = self.stations(case.stations, rng)
        if case.refill == "time":
            rules["refill_time"] = direct.cost / 40
        if case.refill == "rate":
            rules["refill_rate"] = 4 * drained / direct.cost
        tour = plain.route(start, goal, **trip)
        assert tour
        in_order = [points[via] for via in np.argsort(tour.vias)]
        stops = {"via_time": direct.cost / 20, "via_drain": drained / 20} if case.stops else {}
        unlimited = ignatius.Planner(self.costs, capacity=1, **rules)
        least = unlimited.min_capacity(start, goal, via=in_order, **stops, **safe)
        assert least
        # These two are asked when there is no route.
        is_short = case.question in ("nearest", "explain")
        capacity = least / case.slack if is_short else least * case.slack
        ask = getattr(ignatius.Planner(self.costs, capacity=capacity, **rules), case.question)
        if case.question in ("field", "reach"):
            return partial(ask, start)
        if case.question == "matrix":
            return partial(ask, points[:6], threads=1, **safe)
        return partial(ask, start, goal, **(trip if case.vias else {}), **stops, **safe)


def docks(middles: Cells, costs: Floats) -> Cells:
    """The open cells of 3 by 3 round each."""
    cells = (middles[:, None] + np.argwhere(np.ones((3, 3))) - 1).reshape(-1, 2)
    cells = np.clip(cells, 0, np.subtract(costs.shape, 1))
    return cells[costs[tuple(cells.T)] > 0]


def seconds(job: Job) -> float:
    """Of CPU time. Infinite at the time limit or the memory limit."""
    began = time.process_time()
    try:
        job()
    except TimeoutError:
        return math.inf
    except ValueError as error:
        if "memory_limit" not in str(error):
            raise
        return math.inf
    return time.process_time() - began


def grounds(made: Batteries) -> dict[str, Ground]:
    patches = np.digitize(made.rolling(8, 512), [1.5, 2.5, 4.0])
    costs = {
        "small hills": made.rolling(1, 256),
        "hills": made.rolling(1),
        "patches": np.array([1.0, 2.0, 5.0, 0.0])[patches],
    }
    if "IGNATIUS_CORPUS" in os.environ:
        costs["warehouse"] = made.robot(inflated=True).costs[::2, ::2]
    return {name: Ground(made, values) for name, values in costs.items()}


def groups(seed: int) -> Iterator[tuple[str, list[float]]]:
    """Each group's times, in fields on the same map."""
    maps = grounds(Batteries(seed))
    limit = PATIENCE * maps["hills"].field_seconds
    routes = ("route", "nearest")
    modes: dict[str, tuple[Callable[[Case], bool], dict[str, float]]] = {
        "exact, but for the hard ones": (lambda case: not case.is_hard, {}),
        "exact, the hard ones": (lambda case: case.is_hard, {}),
        "gap 0.01, routes, trips and `nearest`": (lambda it: it.question in routes, {"gap": 0.01}),
        "gap 0.01, matrices": (lambda case: case.question == "matrix", {"gap": 0.01}),
        "deadline 0": (lambda it: it.question in (*routes, "field", "matrix"), {"deadline": 0}),
    }
    times: dict[str, list[float]] = {name: [] for name in modes}
    for number in range(CASES):
        case = Case.draw(random.Random(f"{seed}/{number}"))
        if ground := maps.get(case.ground):
            job = ground.job(case, np.random.default_rng([seed, number]))
            for name, (takes, keywords) in modes.items():
                if takes(case):
                    took = seconds(partial(job, time_limit=limit, **keywords))
                    times[name].append(took / ground.field_seconds)
    yield from times.items()
