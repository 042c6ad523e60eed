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

from . import _native
from ._grid import Grid
from ._map import Map, load
from ._planner import Planner, route
from ._results import NoRoute, Route

__all__ = ["Grid", "Map", "NoRoute", "Planner", "Route", "load", "route"]
__version__ = _native.VERSION

# Reprs, help and pickles then name the package, and not the private modules.
for _name in __all__:
    globals()[_name].__module__ = __name__
