"""Rules, as the dicts that the native module takes. The engine has their defaults and checks."""

from __future__ import annotations

import numbers
from collections.abc import Mapping
from typing import Any

from . import _convert, _native

DEFAULT = _native.Planner.default_rules()


def among(keywords: Mapping[str, object]) -> dict[str, Any]:
    """The rules that a caller gave. Only for the capacity does None mean more than "not given"."""
    given: dict[str, Any] = {}
    for name, value in keywords.items():
        if name == "capacity" and (value is None or (isinstance(value, str) and value == "none")):
            given[name] = None
        elif name in DEFAULT and value is not None and value is not ...:
            given[name] = _converted(name, value)
    return given


def _converted(name: str, value: Any) -> Any:
    default = DEFAULT[name]
    if name == "moves":
        return float(value) if isinstance(value, numbers.Real) else repr(value)
    if name == "slope_cost" and not isinstance(value, str):
        return [tuple(row) for row in _convert.position_array(name, value).tolist()]
    if isinstance(default, str) or name in ("hex", "wrap"):
        return str(value)
    if isinstance(default, int):
        return _convert.whole(name, value, 1, 2**31 - 1)
    return value if isinstance(default, dict) else _convert.number(name, value)
