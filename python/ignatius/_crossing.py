"""What crosses to the native module and back."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._convert import Cell, Placement, Places

if TYPE_CHECKING:
    from . import _native

Reason: TypeAlias = Literal[
    "start_blocked", "goal_blocked", "via_blocked", "walled_off", "budget", "max_cost"
]


@dataclass(slots=True)
class More:
    """What few queries have, so that the others are spared its conversion."""

    within: float
    avoid: Places
    reserve: float | None
    snap_start: float | None
    via_times: list[float] | None
    via_drains: list[float] | None
    threads: int


@dataclass(slots=True)
class Asked:
    starts: Places
    goals: Places
    initial: float | None
    end_safe: bool
    snap: float
    max_cost: float | None
    gap: float
    time_limit: float | None
    vias: Places
    any_order: bool
    spent: float
    fewest_turns: bool = False
    waypoints: bool = False
    deadline: float | None = None
    more: More | None = None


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
