from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _places
from ._convert import Cell, Placement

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
    ) -> None:
        array = _convert.layer("costs", costs)
        if isinstance(array, np.ma.MaskedArray):
            array = array.filled(0)
        if array.dtype.kind in "bu" and array.itemsize == 1:
            grid = _native.Grid.from_u8(np.ascontiguousarray(array, np.uint8))
        else:
            grid = _native.Grid.from_floats(_convert.floats("costs", array))
        grid = with_layers(grid, None, stations, drain_map, elevation)
        self._native = grid if one_way is None else _with_arrows(grid, one_way)

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns."""
        return self._native.shape()

    @property
    def costs(self) -> NDArray[np.float64]:
        """A copy of the costs, with inf for walls."""
        return self._native.costs()

    @property
    def stations(self) -> list[Cell]:
        """The stations, row by row."""
        return self._native.stations()

    def __repr__(self) -> str:
        stations = f", {counted(len(self.stations), 'station')}" if self.stations else ""
        return f"<Grid: {self.shape[0]} x {self.shape[1]}{stations}>"

    def __reduce__(self) -> tuple[Any, ...]:
        costs, zones = np.nan_to_num(self.costs, posinf=0), self._native.keepout()
        if zones is not None:
            # Only an open cell becomes a keep-out zone. Its cost is one that the grid has anyway.
            costs[zones > 0] = costs.max() or 1
        narrow = costs.clip(max=255).astype(np.uint8)
        drains = np.ma.masked_invalid(self._native.drains())
        layers: dict[str, Any] = {
            "stations": self.stations,
            "drain_map": drains if np.ma.count(drains) else None,
            "elevation": self._native.elevation() if self._native.has_elevation() else None,
            "one_way": {way: self._native.arrows(way) for way in get_args(Arrow)},
        }
        packed = narrow if np.array_equal(narrow, costs) else costs
        state = None if zones is None else zones > 0, self._native.station_offsets()
        return partial(Grid, **layers), (packed,), state

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        keepout, offsets = state
        self._native = self._native.with_station_offsets(offsets)
        if keepout is not None:
            self._native = self._native.with_keepout(keepout)


def wrap(native: _native.Grid) -> Grid:
    grid = Grid.__new__(Grid)
    grid._native = native
    return grid


def with_layers(
    grid: _native.Grid,
    placement: Placement | None,
    stations: ArrayLike | None,
    drain_map: ArrayLike | None,
    elevation: ArrayLike | None,
) -> _native.Grid:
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
