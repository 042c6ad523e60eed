from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _links, _native, _places
from ._convert import Cell, Placement
from ._links import Link, Links

Arrow: TypeAlias = Literal["up", "down", "left", "right"]


class Grid:
    """A rectangle of cells, each a wall or open at some cost. It copies what it is given.

    Args:
        costs: What each cell costs to enter: any 2-D array of real numbers or bools. Zero or
            less, inf, nan, False and masked cells are walls.
        stations: Where a budget refills: (row, col) pairs, or a bool mask of the grid's shape.
        drain_map: What each cell drains for each unit of a step's length. A masked cell drains
            as the planner's `drain` says.
        elevation: Each cell's height, in the unit of length. Nan and masked cells are walls.
        one_way: The cells of each arrow, as `{"right": cells}`: pairs, or a bool mask. No step
            into or out of such a cell has a part against its arrow. "up" is towards row 0.
        links: Steps between any two cells: each a `Link`, or (a, b, cost).

    >>> grid = Grid([[1, 2.5], [0, 1]], stations=[(1, 1)])
    >>> grid
    <Grid: 2 x 2, 1 station>
    >>> grid.costs.tolist()
    [[1.0, 2.5], [inf, 1.0]]
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        costs: ArrayLike,
        *,
        stations: ArrayLike | None = None,
        drain_map: ArrayLike | None = None,
        elevation: ArrayLike | None = None,
        one_way: Mapping[Arrow, ArrayLike] | None = None,
        links: Links | None = None,
    ) -> None:
        array = _convert.layer("costs", costs)
        if isinstance(array, np.ma.MaskedArray):
            array = array.filled(0)
        if array.dtype.kind in "bu" and array.itemsize == 1:
            grid = _native.Grid.from_u8(np.ascontiguousarray(array, np.uint8))
        else:
            grid = _native.Grid.from_floats(_convert.floats("costs", array))
        grid = with_layers(grid, None, stations, drain_map, elevation, links)
        self._native = grid if one_way is None else _with_arrows(grid, one_way)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._only_floor("shape").shape()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of the costs, with inf for walls."""
        return self._only_floor("costs").costs()

    @property
    def stations(self) -> list[Cell]:
        """The stations, row by row."""
        return self._named(self._native.stations())

    @property
    def links(self) -> list[Link]:
        """The links, with their ends as cells."""
        found = self._native.links()
        ends = self._named([end for link in found for end in link[:2]])
        return [
            Link(a, b, cost, drain=drain, one_way=one_way)
            for a, b, (*_, cost, drain, one_way) in zip(ends[::2], ends[1::2], found, strict=True)
        ]

    @property
    def floors(self) -> list[Grid]:
        """A grid for each floor of a `Map.stack`, without the links. Any other grid has none."""
        return [_built(_layers(self._native, *floor)) for floor in self._native.floors()]

    def _only_floor(self, what: str) -> _native.Grid:
        if self._native.floors():
            raise ValueError(f"this grid has floors, each with its own {what}: see grid.floors")
        return self._native

    def _named(self, cells: list[Cell]) -> list[Any]:
        return _native.positions_of(self._native, None, cells) if self._native.floors() else cells

    def __repr__(self) -> str:
        counts = {"station": len(self._native.stations()), "link": len(self._native.links())}
        more = "".join(f", {counted(count, noun)}" for noun, count in counts.items() if count)
        return f"<Grid: {extent(self._native)}{more}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._native.floors():
            return _stacked, (self.floors, self.links)
        return _built, (_layers(self._native, 0, *self.shape), self.links)


def _layers(grid: _native.Grid, top: int, rows: int, cols: int) -> dict[str, Any]:
    """All that some rows of a grid hold, but for links."""
    window = slice(top, top + rows), slice(cols)

    def within(cells: list[Cell]) -> list[Cell]:
        return [(row - top, col) for row, col in cells if top <= row < top + rows]

    costs, zones = np.nan_to_num(grid.costs()[window], posinf=0), grid.keepout()
    if zones is not None:
        # Only an open cell becomes a keep-out zone. Its cost is one that the grid has anyway.
        costs[zones[window] > 0] = costs.max() or 1
    narrow = costs.clip(max=255).astype(np.uint8)
    drains, timings = np.ma.masked_invalid(grid.drains()[window]), grid.timings()
    return {
        "costs": narrow if np.array_equal(narrow, costs) else costs,
        "stations": within(grid.stations()),
        "drain_map": drains if np.ma.count(drains) else None,
        "elevation": grid.elevation()[window] if grid.has_elevation() else None,
        "one_way": {way: within(grid.arrows(way)) for way in get_args(Arrow)},
        "keepout": None if zones is None else zones[window] > 0,
        "timings": None if timings is None else timings[window].astype(np.uint16),
        "are_preferences": grid.costs_are_preferences(),
        "offsets": [(at, by) for cell, by in grid.station_offsets() for at in within([cell])],
    }


def _built(layers: dict[str, Any], links: Links | None = None) -> Grid:
    layers = dict(layers)
    keepout, offsets = layers.pop("keepout"), layers.pop("offsets")
    timings, are_preferences = layers.pop("timings"), layers.pop("are_preferences")
    grid = Grid(**layers, links=links)._native.with_station_offsets(offsets)
    if timings is not None:
        grid = grid.with_timings(timings)
    if are_preferences:
        grid = grid.with_costs_as_preferences()
    return wrap(grid if keepout is None else grid.with_keepout(keepout))


def _stacked(floors: list[Grid], links: Links) -> Grid:
    grid = _native.Grid.stack([floor._native for floor in floors])
    return wrap(with_layers(grid, None, None, None, None, links))


def extent(grid: _native.Grid) -> str:
    floors = grid.floors()
    return counted(len(floors), "floor") if floors else "{} x {}".format(*grid.shape())


def wrap(native: _native.Grid) -> Grid:
    grid = Grid.__new__(Grid)
    grid._native = native
    return grid


def with_layers(
    grid: _native.Grid,
    placement: Placement | None,
    stations: _places.Where | None,
    drain_map: ArrayLike | None,
    elevation: ArrayLike | None,
    links: Links | None,
) -> _native.Grid:
    if (drain_map is not None or elevation is not None) and grid.floors():
        name = "elevation" if drain_map is None else "drain_map"
        raise ValueError(f"{name} fits one floor alone: give each floor's Grid its own")
    if links is not None:
        grid = grid.with_links(placement, _links.given(links, grid, placement))
    if stations is not None:
        grid = grid.with_stations(placement, _places.marks("stations", stations, grid, placement))
    if elevation is not None:
        heights = _convert.fitting("elevation", elevation, grid.shape())
        grid = grid.with_elevation(_convert.with_gaps("elevation", heights))
    if drain_map is None:
        return grid
    drains = _convert.fitting("drain_map", drain_map, grid.shape())
    if not np.ma.is_masked(drains):
        return grid.with_drain_map(_convert.floats("drain_map", drains))
    given = ~np.ma.getmaskarray(drains)
    cells = _native.cell_at(grid, None, np.ascontiguousarray(given))
    return grid.with_drains(cells, _convert.floats("drain_map", drains[given]).tolist())


def _with_arrows(grid: _native.Grid, one_way: Mapping[Arrow, ArrayLike]) -> _native.Grid:
    if not isinstance(one_way, Mapping):
        raise TypeError('one_way must give the cells of each arrow, as in {"right": cells}')
    taken: set[Cell] = set()
    for way, given in one_way.items():
        cells = _native.cell_at(grid, None, _places.marks("one_way", given, grid, None))
        if twice := taken.intersection(cells):
            raise ValueError(f"one_way gives cell {min(twice)} two arrows: keep one")
        taken.update(cells)
        grid = grid.with_arrows(cells, str(way))
    return grid


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
