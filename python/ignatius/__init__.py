"""Exact route planning on grids, for a traveller whose budget runs down and is refilled.

>>> import ignatius
>>> costs = [[1, 1, 1, 1, 1, 1, 1],
...          [0, 0, 0, 1, 0, 0, 0]]
>>> route = ignatius.route(costs, (0, 0), (0, 6), capacity=5, stations=[(1, 3)])
>>> route
<Route: cost 8, from (0, 0) to (0, 6), 8 steps, 1 refill>
>>> route.path[route.refills].tolist()
[[1, 3]]
"""

import typing as _typing

from . import _native

__all__ = ["Grid", "Link", "Map", "NoRoute", "Planner", "Route", "load", "route"]
__version__ = _native.VERSION

if _typing.TYPE_CHECKING:
    from ._public import Grid, Link, Map, NoRoute, Planner, Route, load, route
else:
    # The names load on first use, so that the command does not wait for NumPy.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import _public

        return globals().setdefault(name, getattr(_public, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
