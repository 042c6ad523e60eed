from __future__ import annotations

import copy
import dataclasses
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from . import _convert, _native, _places, _rules, _shapes
from ._convert import Cell
from ._crossing import Loaded
from ._grid import Grid, extent, wrap
from ._shapes import Shapes
from ._source import Source, writing

_Path: TypeAlias = str | os.PathLike[str]
_Problem: TypeAlias = Literal[
    "hdu1072", "hdu1026", "p2802", "hdu1242", "poj2312", "hdu2102", "hdu1728", "uva11624"
]
_Format: TypeAlias = (
    Literal["text", "csv", "movingai", "tiled", "ros", "esri", "geotiff", "image"] | _Problem
)
_Coordinates: TypeAlias = Literal["planar", "degrees"]


class Map:
    """A grid with all else that its file says. `load`, `from_array` or `stack` makes one.

    Positions on a ROS map or a georeferenced raster are (x, y) in the map's own units, which in
    degrees is (lon, lat). On others they are (row, col). With floors, a third number is the
    floor, and 0 if it is left out. A map never changes.
    """

    __slots__ = ("_ends", "_grid", "_placement", "_rules", "_source")

    def __init__(self, path: str, loaded: Loaded, /) -> None:
        for note in loaded["warnings"]:
            warnings.warn(note, stacklevel=3)
        name = os.path.basename(path).encode(errors="replace").decode()
        files = (os.path.abspath(file) for file in (path, *map(str, loaded["files"])) if file)
        self._source = Source(name, loaded["format"], tuple(files), loaded["georef"])
        self._grid = wrap(loaded["grid"])
        self._rules, self._placement = loaded["rules"], loaded["placement"]
        self._ends = {
            "start": _native.positions_of(loaded["grid"], self._placement, loaded["starts"]),
            "goal": _native.positions_of(loaded["grid"], self._placement, loaded["goals"]),
        }

    @staticmethod
    def from_array(
        costs: Grid | ArrayLike,
        *,
        origin: ArrayLike = (0.0, 0.0),
        cell_size: ArrayLike = 1.0,
        coordinates: _Coordinates | None = None,
    ) -> Map:
        """A raster that is already in memory, with an ESRI map's rules: 8 moves, and mean costs.

        Args:
            costs: As for `Grid`, or a grid. Row 0 is furthest north.
            origin: The (x, y) of the lower left corner, which is rasterio's `bounds[:2]`.
            cell_size: A cell's side, or its (width, height), which is rasterio's `res`.
            coordinates: With "degrees", lengths are metres on WGS 84. Default: "planar".

        >>> Map.from_array([[1, 2]], origin=(500, 900), cell_size=(30, 20)).point((0, 1))
        (545.0, 910.0)
        """
        sides = _convert.numeric("cell_size", cell_size)
        placed = _native.place(
            _as_grid(costs)._native,
            _convert.position("origin", origin),
            _convert.position("cell_size", sides if sides.ndim else np.repeat(sides, 2)),
            coordinates,
        )
        return Map("", placed)

    @staticmethod
    def stack(floors: Iterable[Map | Grid | ArrayLike], /) -> Map:
        """One map with these as its floors, numbered from 0. Their cells must be of one size.

        Only links join floors. Each brings its own layers, starts and goals, and the first its
        rules. A field on it is a list with an array for each floor, and so is a mask.

        >>> house = Map.stack([np.ones((2, 2)), np.ones((1, 3))])
        >>> stairs = Planner(house, links=[((0, 1, 0), (0, 0, 1), 5)])
        >>> stairs.route((0, 0), (0, 2, 1)).floors.tolist()
        [0, 0, 1, 1, 1]
        >>> stairs.field((0, 0))[1].tolist()
        [[6.0, 7.0, 8.0]]
        """
        if isinstance(floors, Map | Grid):
            raise TypeError("floors must be a list of maps, grids or arrays")
        given = [it if isinstance(it, Map) else _as_grid(it) for it in floors]
        stack = Map("", _native.stack([_as_floor(floor) for floor in given]))
        if sources := [floor._source for floor in given if isinstance(floor, Map)]:
            files = tuple(file for source in sources for file in source.files)
            stack._source = dataclasses.replace(sources[0], files=files, georef="null")
        return stack

    def with_costs(self, costs: Grid | ArrayLike, /) -> Map:
        """The same map with other costs. Keep-out zones and cells with no height stay walls.

        >>> cover = Map.from_array([[1, 2]], cell_size=30)
        >>> cover.with_costs([[5, 0]]).grid.costs.tolist()
        [[5.0, inf]]
        """
        self._refuse_floors("with_costs")
        other, changed = _as_grid(costs), copy.copy(self)
        if other.shape != self.grid.shape:
            raise ValueError(f"costs has shape {other.shape}, but the map has {self.grid.shape}")
        changed._grid = wrap(self.grid._native.with_costs_of(other._native))
        return changed

    def burn(self, shapes: Shapes | _Path, meaning: str | float, /) -> Map:
        """The same map, where the cells of some shapes have a meaning of a legend.

        The shapes are a GeoJSON file, or anything with a `__geo_interface__`, or a list of such.
        Those that have a `crs` are converted from it, and others are in the map's coordinates. A
        line has every cell that it touches, and a polygon those whose centres are inside.

        >>> river = {"type": "LineString", "coordinates": [(1.5, 0), (1.5, 1)]}
        >>> Map.from_array([[1, 2, 3]], origin=(0, 0)).burn(river, "wall").grid.costs.tolist()
        [[1.0, inf, 3.0]]
        """
        return self._with_shapes(shapes, str(meaning))

    def _with_shapes(self, shapes: Shapes | _Path, meaning: str | None) -> Map:
        """With no meaning, they are a keep-out zone."""
        changed, given = copy.copy(self), _as_shapes(shapes)
        grid, ends, notes = _native.burn(
            self.grid._native, self._placement, self._rules, given, meaning
        )
        for note in notes:
            warnings.warn(note, stacklevel=3)
        changed._grid = wrap(grid)
        changed._ends = {
            kind: [*own, *_native.positions_of(grid, self._placement, more)]
            for (kind, own), more in zip(self._ends.items(), ends, strict=True)
        }
        if isinstance(given, str):
            files = (*self._source.files, os.path.abspath(given))
            changed._source = dataclasses.replace(self._source, files=files)
        return changed

    def write(
        self,
        path: _Path,
        values: ArrayLike,
        /,
        *,
        bands: ArrayLike | None = None,
        float32: bool = False,
    ) -> None:
        """Writes a value for each cell as a raster that lies on the map: .tif, .asc or .csv.

        In a .tif or an .asc, inf, nan and masked cells become the no-data value, -9999. An array
        of int32 is taken for an allocation, and has the no-data value -1. A .csv has no such
        value, and keeps inf. A file that the map was loaded from is refused. The old file and its
        side files are replaced together, or not at all. `float32` makes a .tif single precision.

        With `bands`, it writes a .geojson file instead. That has a feature for each of those rising
        limits, whose polygons hold the cells with values within it.
        """
        self._refuse_floors("write")
        array = _convert.fitting("values", values, self.grid.shape)
        if (bands is not None) != os.fsdecode(path).lower().endswith(".geojson"):
            raise ValueError(
                "bands and a file that ends in .geojson go together: give both, or neither"
            )
        if bands is not None:
            limits = _convert.numeric("bands", bands).ravel().tolist()
            costs = _convert.with_gaps("values", array)
            with writing():
                _native.write_bands(
                    os.fsdecode(path), self.grid._native, costs, limits, self._source
                )
            return
        is_single = _convert.switch("float32", float32)
        if is_single or np.ma.is_masked(array) or array.dtype not in (np.int32, np.uint8, np.bool_):
            array = _convert.with_gaps("values", array)
        plain = np.require(array, np.uint8 if array.dtype == bool else None, ["A", "E"])
        with writing():
            loss = _native.write_raster(os.fsdecode(path), plain, is_single, self._source)
        if loss:
            warnings.warn(loss, stacklevel=2)

    @property
    def grid(self) -> Grid:
        """The cells, with all their layers. A planner made from it works in cells."""
        return self._grid

    @property
    def starts(self) -> list[tuple[float, float]]:
        """The starts that the file marks, as positions."""
        return list(self._ends["start"])

    @property
    def goals(self) -> list[tuple[float, float]]:
        """The goals that the file marks, as positions."""
        return list(self._ends["goal"])

    @property
    def rules(self) -> Mapping[str, Any]:
        """The rules that a planner made from the map begins with, as keywords for `Planner`."""
        rules = self._rules | {"slope_cost": None}
        for name in "south_latitude", "geodesy":
            if rules[name] == _rules.DEFAULT[name]:
                del rules[name]
        return rules

    @property
    def origin(self) -> tuple[float, float] | None:
        """The (x, y) of the lower left corner, or None if the map has no world units."""
        return self._placement and (self._placement[0][0][0], self._placement[0][0][1])

    @property
    def coordinates(self) -> _Coordinates:
        """With "degrees", positions are (lon, lat) and lengths are metres."""
        return "degrees" if self._placement and self._placement[2] else "planar"

    @property
    def cell_size(self) -> float:
        """The width of a cell, in the map's units."""
        return float(self._rules["cell_size"])

    @property
    def cell_height(self) -> float:
        """The height of a cell, in the map's units."""
        return float(self._rules["cell_height"] or self.cell_size)

    def cell(self, position: ArrayLike, /) -> Cell:
        """The (row, col) at a position, and with floors its floor."""
        place = _places.one("position", position, self.grid._native, self._placement)
        cells = _native.cell_at(self.grid._native, self._placement, [place])
        cell: Cell = _native.positions_of(self.grid._native, None, cells)[0]
        return cell

    def point(self, cell: ArrayLike, /) -> tuple[float, float]:
        """The position of a cell's centre: the inverse of `cell`."""
        grid = self.grid._native
        cells = _native.cell_at(grid, None, [_places.one("cell", cell, grid, None)])
        point: tuple[float, float] = _native.positions_of(grid, self._placement, cells)[0]
        return point

    def _refuse_floors(self, call: str) -> None:
        if self.grid._native.floors():
            raise ValueError(f"{call} is for one floor: call it on that floor's own map")

    def __repr__(self) -> str:
        name = f" {self._source.name!r}" if self._source.name else ""
        height = f" x {self.cell_height:g}" if self._rules["cell_height"] else ""
        unit = " degrees" if self.coordinates == "degrees" else ""
        world = f", cells of {self.cell_size:g}{height}{unit} from {self.origin}"
        return f"<Map{name}: {extent(self.grid._native)}{world if self.origin else ''}>"


def _as_grid(costs: Grid | ArrayLike) -> Grid:
    return costs if isinstance(costs, Grid) else Grid(costs)


def _as_floor(floor: Map | Grid) -> tuple[Any, ...]:
    if isinstance(floor, Grid):
        return floor._native, None, {}, [[], []]
    grid, placement = floor.grid._native, floor._placement
    ends = [_native.cell_at(grid, placement, ends) for ends in (floor.starts, floor.goals)]
    return grid, placement, floor._rules, ends


def _as_shapes(shapes: Shapes | _Path) -> str | _shapes.Text:
    if isinstance(shapes, str | os.PathLike):
        return os.fsdecode(shapes)
    return _shapes.as_text("shapes", shapes)


def _burns(given: Mapping[_Path, str | float] | Iterable[str]) -> list[tuple[str, str]]:
    if isinstance(given, Mapping):
        return [(os.fsdecode(path), str(meaning)) for path, meaning in given.items()]
    entries = [given] if isinstance(given, str) else list(given)
    if not all(isinstance(entry, str) and "=" in entry for entry in entries):
        raise TypeError(
            'burn gives files their meanings, as in {"rivers.geojson": "wall"}; '
            "`Map.burn` takes shapes"
        )
    return [(path, meaning) for path, _, meaning in (entry.rpartition("=") for entry in entries)]


def _paths(given: _Path | Iterable[_Path] | None) -> list[str]:
    paths = [given] if isinstance(given, str | bytes | os.PathLike) else given or ()
    return [os.fsdecode(path) for path in paths]


def load(
    path: _Path,
    *,
    format: _Format | None = None,
    legend: Mapping[Any, str | float] | Iterable[str] = (),
    burn: Mapping[_Path, str | float] | Iterable[str] = (),
    window: ArrayLike | None = None,
    case: int | None = None,
    unknown: Literal["wall", "free"] | None = None,
    keepout: _Path | Iterable[_Path] | Shapes = (),
    speed_mask: _Path | None = None,
    floor: _Path | Iterable[_Path] = (),
    layer: str | None = None,
    band: int | None = None,
    coordinates: _Coordinates | None = None,
    elevation: _Path | None = None,
    max_slope: float | None = None,
    header: bool | Literal["yes", "no"] | None = None,
    cells: bool = False,
) -> Map:
    """Reads a map file. One that could mean two things is refused, with the keyword for each.

    Args:
        path: The file. Its extension picks the format.
        format: Overrides the extension.
        legend: What symbols or values mean, as `{"~": 5, "^": "9,station"}` or `["~=5"]`. A key
            may also be a range such as "1..9", "other" or "empty". "speed:5km/h" is a cost in
            seconds, and "level" makes a road, on which slopes change no cost.
        burn: What the shapes of GeoJSON files mean, as `{"rivers.geojson": "wall"}`. A later one
            wins. See `Map.burn`.
        window: Reads only the cells of a raster that overlap (west, south, east, north).
        case: The case of a contest file, from 1.
        unknown: What the unknown cells of a ROS map or a picture are. Default: walls.
        keepout: A map file, or several, whose walls become walls here too. A ROS mask on a ROS
            map is placed by its own origin and resolution. Any other must have the map's shape.
            Shapes, or a GeoJSON file, keep their cells out.
        speed_mask: Nav2's speed mask, placed likewise. Occupancy k from 1 to 99 leaves 100 - k
            percent of the speed.
        floor: The files of more floors, read with the same options, as for `Map.stack`.
        layer: The tile layer of a Tiled map, if it has several.
        band: The band of a GeoTIFF, from 1.
        coordinates: What a raster's are. With "degrees", lengths are metres on the ground. With
            "planar" they are the map's own, whatever its projection. Default: what its file says.
        elevation: A raster of heights that lines up with the map. If it is the map's own file,
            every cell with a height costs 1.
        max_slope: Closes each cell whose ground rises by more than this for each unit of length,
            in any direction, unless it is "level". It needs an elevation.
        header: Whether a CSV's first row 0,1,2,... is a header, as pandas writes one.
        cells: Use (row, col) and steps of 1 on a map in world units too.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "swamp.txt")
    ...     _ = path.write_text("S~G")
    ...     swamp = load(path, legend={"~": 5})
    >>> swamp, swamp.starts, swamp.grid.costs.tolist()
    (<Map 'swamp.txt': 1 x 3>, [(0, 0)], [[1.0, 5.0, 1.0]])
    """
    if isinstance(legend, Mapping):
        entries = [f"{symbol}={meaning}" for symbol, meaning in legend.items()]
    else:
        entries = [legend] if isinstance(legend, str) else list(legend or ())
    if not isinstance(elevation, str | bytes | os.PathLike | None):
        raise TypeError("elevation is a file here: give an array to Planner(map, elevation=)")
    if header in ("yes", "no"):
        header = header == "yes"
    bounds = None if window is None else _convert.numeric("window", window)
    if bounds is not None and bounds.shape != (4,):
        raise ValueError("window must be four numbers: west, south, east and north")
    zones: Any = keepout
    has_zones = _shapes.are_shapes(zones)
    reading = {
        "format": format,
        "legend": entries,
        "burn": _burns(burn),
        "window": None if bounds is None else bounds.tolist(),
        "case": None if case is None else _convert.whole("case", case, 1, 2**31 - 1),
        "unknown": unknown,
        "keepout": [] if has_zones else _paths(zones),
        "speed_mask": None if speed_mask is None else os.fsdecode(speed_mask),
        "floor": _paths(floor),
        "layer": layer,
        "band": None if band is None else _convert.whole("band", band, 1, 2**16 - 1),
        "coordinates": coordinates,
        "elevation": None if elevation is None else os.fsdecode(elevation),
        "max_slope": _convert.optional_number("max_slope", max_slope),
        "header": None if header is None else _convert.switch("header", header),
        "cells": _convert.switch("cells", cells),
    }
    if cells and elevation is not None:
        raise ValueError("elevation needs the map's own lengths, which cells=True lifts")
    name = os.fsdecode(path)
    loaded = Map(name, _native.load(name, reading))
    return loaded._with_shapes(zones, None) if has_zones else loaded
