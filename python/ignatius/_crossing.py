"""What comes back from the native module."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._convert import Cell, Placement

if TYPE_CHECKING:
    from . import _native

Reason: TypeAlias = Literal[
    "start_blocked", "goal_blocked", "via_blocked", "walled_off", "budget", "max_cost"
]


class Found(TypedDict):
    cost: float
    lower_bound: float | None
    path: NDArray[np.intp]
    elapsed: NDArray[np.float64]
    clock: NDArray[np.float64] | None
    left: NDArray[np.float64] | None
    refills: NDArray[np.intp] | None
    refilled: NDArray[np.float64] | None
    vias: NDArray[np.intp] | None
    stops: list[list[float]] | None
    links: NDArray[np.intp] | None
    floors: NDArray[np.intp] | None
    waypoints: NDArray[np.intp] | None
    points: NDArray[np.float64] | None
    reason: Reason | None


class Why(TypedDict):
    reason: Reason
    min_capacity: float | None
    via_index: int | None


class Loaded(TypedDict):
    grid: _native.Grid
    starts: list[Cell]
    goals: list[Cell]
    rules: dict[str, Any]
    placement: Placement | None
    georef: str
    format: str
    warnings: list[str]
    files: list[Path]
