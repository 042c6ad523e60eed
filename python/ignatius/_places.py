"""Positions in all the forms that they come in, and values that go with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _native, _shapes
from ._convert import Cell, Features, Pairs, Placement, Places, Positions

Where: TypeAlias = ArrayLike | _shapes.Shapes


def places(
    name: str,
    value: object,
    grid: _native.Grid,
    placement: Placement | None,
    single: str | None = None,
) -> Places:
    """One position, any number of them, a bool mask, or shapes.

    With `single`, each shape must be one point, and that is what an error calls it.
    """
    if _shapes.are_shapes(value):
        return _features(name, value, grid, placement, single)
    if grid.floors():
        return _on_floors(name, value, grid, placement)
    given = _array(name, value, grid, placement)
    if given.dtype == bool and given.ndim == 2:
        return _mask(name, given, grid.shape())
    return _convert.position_array(name, given)


def _features(
    name: str, value: object, grid: _native.Grid, placement: Placement | None, single: str | None
) -> Features:
    return Features(*_native.read_shapes(grid, placement, _shapes.as_text(name, value), single))


def ungrouped(given: Places) -> Positions:
    """Each cell of a shape as a position of its own."""
    return given.positions if isinstance(given, Features) else given


def _on_floors(name: str, value: Any, grid: _native.Grid, placement: Placement | None) -> Places:
    """A mask is then a list with one for each floor, and a position may leave its floor out."""
    floors = grid.floors()
    if isinstance(value, Set | Iterator):
        value = list(value)
    is_list = isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 3
    if is_list and len(value) and np.ndim(value[0]) == 2:
        if len(value) != len(floors):
            raise ValueError(f"{name} needs a mask for each of the {len(floors)} floors")
        whole = np.zeros(grid.shape(), bool)
        for (top, rows, cols), mask in zip(floors, value, strict=True):
            whole[top : top + rows, :cols] = _mask(name, _convert.numeric(name, mask), (rows, cols))
        return whole
    if is_list and {np.shape(item) for item in value} == {(2,), (3,)}:
        value = [(*item, 0)[:3] for item in value]
    return _convert.position_array(name, _array(name, value, grid, placement), has_floors=True)


def marks(name: str, value: object, grid: _native.Grid, placement: Placement | None) -> Places:
    """Like `places` for a layer of a grid, whose mask may also be of numbers."""
    if _shapes.are_shapes(value):
        return _features(name, value, grid, placement, None)
    if grid.floors():
        return _on_floors(name, value, grid, placement)
    given = _array(name, value, grid, placement)
    fits = given.shape == grid.shape()
    if fits and given.dtype != bool and given.shape[1] == 2 and _is_binary(value):
        raise ValueError(f"{name} could be a mask or pairs: pass bools, or a list of pairs")
    if given.dtype == bool or (fits and given.shape[1] != 2):
        return _mask(name, given, grid.shape())
    return _convert.position_array(name, given)


def one(
    name: str, value: object, grid: _native.Grid, placement: Placement | None
) -> Sequence[float]:
    if _convert.is_plain_position(value):
        return value
    if _shapes.are_shapes(value):
        return _convert.position(name, _features(name, value, grid, placement, name).positions)
    return _convert.position(name, _array(name, value, grid, placement), bool(grid.floors()))


def count(given: Places) -> int:
    if isinstance(given, Features):
        return len(given.ends)
    is_mask = isinstance(given, np.ndarray) and given.dtype == bool
    return int(np.count_nonzero(given)) if is_mask else len(given)


def positions(given: Places, grid: _native.Grid, placement: Placement | None) -> Pairs:
    """A mask's are the centres of its cells, row by row."""
    given = ungrouped(given)
    if not isinstance(given, np.ndarray):
        return given
    if given.dtype == bool:
        return _native.positions_of(grid, placement, _native.cell_at(grid, placement, given))
    listed: Pairs = given.tolist()
    return listed


def by_floor(values: NDArray[Any], grid: _native.Grid) -> Any:
    """A value for each cell of a grid or, if that has floors, a list with an array for each."""
    parts = [values[top : top + rows, :cols].copy() for top, rows, cols in grid.floors()]
    return parts or values


def with_floors(cells: NDArray[np.int32], grid: _native.Grid) -> NDArray[np.int32]:
    """Rows and columns of a grid as those of its floors, if it has any, each with its floor."""
    tops = np.array([top for top, _, _ in grid.floors()], np.int32)
    if not len(tops):
        return cells
    rows, cols = cells[..., 0], cells[..., 1]
    floors = (np.searchsorted(tops, rows, "right") - 1).astype(np.int32)
    return np.stack([np.where(rows < 0, rows, rows - tops[floors]), cols, floors], axis=-1)


def _array(name: str, value: Any, grid: _native.Grid, placement: Placement | None) -> NDArray[Any]:
    """A data frame's columns, and a series' items, are taken by their names."""
    titles = getattr(value, "columns", None)
    if titles is None and hasattr(value, "iloc"):
        titles = value.index
    if titles is not None and any(isinstance(title, str) for title in titles):
        titles = list(titles)
        if found := _native.position_columns(grid, placement, list(map(str, titles))):
            named, are_degrees = found
            value = np.stack([value[titles[column]] for column in named], axis=-1)
            if (blank := np.argwhere(np.isnan(np.atleast_2d(_convert.numeric(name, value))))).size:
                raise ValueError(f"row {blank[0, 0]} of {name} has no position: fill it or drop it")
            if are_degrees:
                pairs = _convert.position_array(name, value).tolist()
                value = _native.from_lon_lat(grid, placement, pairs)
    array = _convert.numeric(name, value)
    is_two_arrays = isinstance(value, tuple) and len(value) == 2 and hasattr(value[0], "ndim")
    if is_two_arrays and array.ndim == 2 and array.dtype.kind == "i":
        raise ValueError(f"{name} looks like the result of np.where: pass the mask, or a list")
    return array


def _mask(name: str, given: NDArray[Any], shape: Cell) -> NDArray[np.bool_]:
    if given.shape != shape:
        raise ValueError(f"the mask for {name} has shape {given.shape}, but the grid has {shape}")
    return np.ascontiguousarray(np.ma.filled(given, 0) > 0)


def _is_binary(values: object) -> bool:
    return isinstance(values, np.ndarray) and bool(np.isin(values, (0, 1)).all())


def values(name: str, value: object, count: int, of: str = "cells") -> NDArray[Any] | None:
    """One value for each of so many places, from that many or from one for all."""
    if value is None:
        return None
    given = _convert.numeric(name, value)
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked values: fill them")
    if given.ndim > 0 and given.shape != (count,):
        raise ValueError(
            f"{name} must be one value, or one for each of the {count} {of}, "
            f"but has shape {given.shape}"
        )
    return np.broadcast_to(given, count)


def words(name: str, value: object, count: int) -> list[str]:
    """One word for each of so many cells, or one for all, or none."""
    given = [] if value is None else [str(word) for word in np.ravel(np.asarray(value, object))]
    if value is not None and not isinstance(value, str) and len(given) != count:
        raise ValueError(
            f"{name} must be one word, or one for each of the {count} cells, but has {len(given)}"
        )
    return given
