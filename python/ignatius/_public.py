"""The names that the package exports."""

from ._grid import Grid
from ._links import Link
from ._map import Map, load
from ._planner import Planner
from ._results import NoRoute, Route
from ._route import route

__all__ = ["Grid", "Link", "Map", "NoRoute", "Planner", "Route", "load", "route"]

# Reprs, help and pickles then name the package, and not the private modules.
for _name in __all__:
    globals()[_name].__module__ = "ignatius"
