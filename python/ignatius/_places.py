"""Positions in all the forms that they come in, and values that go with them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _convert, _native
from ._convert import Cell, Placement, Places


def places(name: str, value: object, grid: _native.Grid, placement: Placement | None) -> Places:
    """One position, any number of them, or a bool mask."""
    given = _array(name, value, grid, placement)
    if given.dtype == bool and given.ndim == 2:
        return _mask(name, given, grid.shape())
    return _convert.position_array(name, given)


def marks(name: str, value: object, grid: _native.Grid, placement: Placement | None) -> Places:
    """The same for a layer of a grid, whose mask may also be of numbers."""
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
    return _convert.position(name, _array(name, value, grid, placement))


def count(given: Places) -> int:
    is_mask = isinstance(given, np.ndarray) and given.dtype == bool
    return int(np.count_nonzero(given)) if is_mask else len(given)


def positions(given: Places, placement: Placement | None) -> NDArray[np.float64]:
    """A mask's are the centres of its cells, row by row."""
    array = np.asarray(given)
    if array.dtype != bool:
        return array.astype(np.float64).reshape(-1, 2)
    rows, cols = np.nonzero(array)
    if placement is None:
        return np.column_stack([rows, cols]).astype(np.float64)
    origin, sides, _ = placement
    return np.add(origin, np.column_stack([cols + 0.5, len(array) - rows - 0.5]) * sides)


def _array(name: str, value: Any, grid: _native.Grid, placement: Placement | None) -> NDArray[Any]:
    """A data frame's columns, and a series' items, are taken by their names."""
    titles = getattr(value, "columns", None)
    if titles is None and hasattr(value, "iloc"):
        titles = value.index
    if titles is not None and any(isinstance(title, str) for title in titles):
        titles = list(titles)
        if named := _native.position_columns(grid, placement, list(map(str, titles))):
            value = np.stack([value[titles[column]] for column in named], axis=-1)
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


def values(name: str, value: object, count: int) -> NDArray[Any] | None:
    """One value for each of so many cells, from that many or from one for all."""
    if value is None:
        return None
    given = _convert.numeric(name, value)
    if np.ma.is_masked(given):
        raise ValueError(f"{name} has masked values: fill them")
    if given.ndim > 0 and given.shape != (count,):
        raise ValueError(
            f"{name} must be one value, or one for each of the {count} cells, "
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
