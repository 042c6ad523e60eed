"""A query's keywords, as the dict that the native module takes."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import numpy as np

from . import _convert, _native, _places, _stops
from ._convert import Places

Asked: TypeAlias = dict[str, Any]

_LOG = logging.getLogger("ignatius")


def asked(
    planner: _native.Planner, keywords: Mapping[str, Any], places: Callable[[str, object], Places]
) -> Asked:
    """Those that a caller gave. `places` reads the ones that say where."""
    began = time.monotonic()
    _native.set_logging(_LOG.isEnabledFor(logging.DEBUG))
    given: Asked = {}
    for name, value in keywords.items():
        if value is None:
            continue
        if convert := _CONVERTERS.get(name):
            given[name] = convert(name, value)
        elif side := _PLACES.get(name):
            given[side] = places(side, value)
    if (
        "via" in given
        or keywords.get("via_time") is not None
        or keywords.get("via_drain") is not None
    ):
        has_budget = planner.rules()["capacity"] is not None
        given |= _stops.of_vias(keywords, _places.count(given.get("via", [])), has_budget)
    if "time_limit" in given:
        # Reading shapes can take long, and the limit is for the whole call.
        given["spent"] = time.monotonic() - began
    return given


def _threads(name: str, value: object) -> int:
    return _convert.whole(name, value, 1, 1024)


def _waypoints(name: str, value: object) -> bool:
    if type(value) is not bool and isinstance(value, list | tuple | set | np.ndarray):
        raise TypeError("waypoints is True or False: give the cells to pass as via=")
    return _convert.switch(name, value)


_PLACES = {
    "start": "start",
    "starts": "start",
    "goal": "goal",
    "goals": "goal",
    "via": "via",
    "avoid": "avoid",
}
_CONVERTERS: dict[str, Callable[[str, object], object]] = {
    "initial": _convert.number,
    "reserve": _convert.number,
    "within": _convert.number,
    "snap": _convert.number,
    "snap_start": _convert.number,
    "gap": _convert.number,
    "max_cost": _convert.number,
    "deadline": _convert.seconds,
    "time_limit": _convert.seconds,
    "any_order": _convert.switch,
    "end_safe": _convert.switch,
    "fewest_turns": _convert.switch,
    "waypoints": _waypoints,
    "threads": _threads,
}
