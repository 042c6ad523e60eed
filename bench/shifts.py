"""Trips and matrices on a battery's map. Each method makes a job, with a new planner."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from batteries import Battery, Job

VIAS = 8
POINTS = 50
# Charging then takes as long as driving over plain floor.
RATE = 1.0


class Shifts:
    """Each of the battery's starts is a home, from which a shift goes out and comes back."""

    def __init__(self, battery: Battery, seed: int) -> None:
        self.battery = battery
        rng, planner = np.random.default_rng([seed, 5]), battery.planner()
        self.vias: dict[Any, Any] = {}
        for home, _ in battery.pairs:
            safe = np.argwhere(planner.reach(home) == 2)
            self.vias[home] = rng.choice(safe, VIAS)
        self.points = rng.choice(safe, POINTS)

    def _shift(self, ask: Any) -> Job:
        return lambda home, _: ask(home, home, via=self.vias[home])

    def any_order(self) -> Job:
        planner = self.battery.planner(refill_rate=RATE)
        return self._shift(partial(planner.route, any_order=True, end_safe=True))

    def given_order(self) -> Job:
        return self._shift(self.battery.planner().route)

    def unbudgeted(self) -> Job:
        return self._shift(partial(self.battery.unbudgeted().route, any_order=True))

    def least_capacity(self) -> Job:
        return self._shift(partial(self.battery.planner().min_capacity, any_order=True))

    def row(self) -> Job:
        planner = self.battery.planner()
        return lambda home, _: planner.matrix([home], self.points, threads=1)
