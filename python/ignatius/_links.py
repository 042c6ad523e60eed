"""Links, and the form in which the native module takes them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from numpy.typing import ArrayLike

from . import _convert, _native, _places
from ._convert import Placement


@dataclass(frozen=True, slots=True)
class Link:
    """One step between any two open cells: stairs, a lift, a bridge or a teleporter.

    Where links are asked for, a plain `(a, b, cost)` will do too.

    Attributes:
        a, b: The positions of its ends.
        cost: All that it costs, which may be 0.
        drain: What it takes from a budget. Default: its cost where steps drain theirs, and else 0.
        one_way: Whether it leads only from `a` to `b`.

    >>> Planner([[1, 0, 1]], links=[Link((0, 0), (0, 2), 5, one_way=True)]).route((0, 0), (0, 2))
    <Route: cost 5, from (0, 0) to (0, 2), 1 step, 1 link>
    """

    a: ArrayLike
    b: ArrayLike
    cost: float
    drain: float | None = field(default=None, kw_only=True)
    one_way: bool = field(default=False, kw_only=True)


Links: TypeAlias = Iterable[Link | Sequence[Any]]
Given: TypeAlias = tuple[Sequence[float], Sequence[float], float, float | None, bool]


def given(links: Links, grid: _native.Grid, placement: Placement | None) -> list[Given]:
    if not isinstance(links, Iterable) or isinstance(links, str | Mapping):
        raise TypeError(f"links must be a list of Link or (a, b, cost), not {type(links).__name__}")
    return [_one(f"links[{number}]", link, grid, placement) for number, link in enumerate(links)]


def _one(name: str, link: object, grid: _native.Grid, placement: Placement | None) -> Given:
    if isinstance(link, tuple | list) and len(link) == 3:
        link = Link(*link)
    if not isinstance(link, Link):
        raise TypeError(f"{name} must be a Link or (a, b, cost), not {link!r:.60}")
    return (
        _places.one(f"an end of {name}", link.a, grid, placement),
        _places.one(f"an end of {name}", link.b, grid, placement),
        _convert.number(f"the cost of {name}", link.cost),
        _convert.optional_number(f"the drain of {name}", link.drain),
        _convert.switch(f"one_way of {name}", link.one_way),
    )
