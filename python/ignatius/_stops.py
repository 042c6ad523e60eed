"""What each via takes in time and in drain."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np

from . import _convert, _places, _shapes

Amounts = list[float | None]


def of_vias(keywords: Mapping[str, Any], count: int, has_budget: bool) -> dict[str, Amounts]:
    """`via_time` and `via_drain`, where a keyword or a column of the vias says them."""
    stops, rows = {}, _rows(keywords.get("via"))
    for name, column, usual in ("via_time", "time", 0.0), ("via_drain", "drain", None):
        given = _places.values(name, keywords.get(name), count, "vias")
        amounts = [usual] * count if given is None else _convert.floats(name, given).tolist()
        # As in the command, one value for all fills a column's gaps, and drains need a budget.
        is_read = np.ndim(keywords.get(name, 0)) == 0 and (has_budget or column == "time")
        own = _column(rows, column) if is_read else {}
        if own or given is not None:
            stops[name] = [own.get(via, amount) for via, amount in enumerate(amounts)]
    return stops


def _rows(vias: Any) -> list[Mapping[Any, Any]]:
    """A data frame's rows, or the properties of features."""
    if hasattr(vias, "columns"):
        return [dict(zip(vias.columns, row, strict=True)) for row in np.asarray(vias, object)]
    if _shapes.are_shapes(vias):
        return [feature["properties"] for feature in _shapes.features("via", vias)]
    return []


def _column(rows: list[Mapping[Any, Any]], wanted: str) -> dict[int, float]:
    """By their numbers, the values of those vias that have one. A title may end in `(unit)`."""
    found = {}
    for via, row in enumerate(rows):
        for title, value in row.items():
            if str(title).split("(")[0].strip().lower() != wanted or value is None:
                continue
            if not isinstance(value, Real):
                raise ValueError(f"the {wanted} of via {via} must be a number, not {value!r}")
            if not math.isnan(value):
                found[via] = float(value)
    return found
