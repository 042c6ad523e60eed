"""What people pass, in the few forms that the native module takes."""

from __future__ import annotations

import numbers
import operator
import os
from collections.abc import Collection, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell: TypeAlias = tuple[int, int]
Pairs: TypeAlias = Sequence[Sequence[float]]


@dataclass(frozen=True, slots=True)
class Features:
    """The cells of some shapes, each of which is one place."""

    positions: NDArray[np.float64]
    # Where the positions of each end.
    ends: list[int]
    # By their numbers, their names, and what a message calls them.
    names: dict[int, str]
    titles: dict[int, str]


# A list of positions, an array of them, or a bool mask.
Positions: TypeAlias = Pairs | NDArray[np.float64] | NDArray[np.bool_]
Places: TypeAlias = Positions | Features
# Each floor's origin, a cell's width and height, whether x is a longitude, and `Source.georef`.
Placement: TypeAlias = tuple[Pairs, Sequence[float], bool, str]

_MOST_CELLS = 2**30
_PLAIN = (int, float, np.int64, np.int32, np.float64)


def numeric(name: str, values: object) -> NDArray[Any]:
    """An array of real numbers or bools; a masked array stays one."""
    if type(values) is np.ndarray and values.dtype.kind in "biuf":
        return values
    if isinstance(values, os.PathLike) or (isinstance(values, str) and os.path.isfile(values)):
        raise TypeError(f"{name} must hold real numbers, not a file's name: `load` reads map files")
    try:
        array = np.asanyarray(list(values) if isinstance(values, Set | Iterator) else values)
    except ValueError as error:
        raise ValueError(f"{name} must be rectangular: make all rows the same length") from error
    if array.dtype == object and all(isinstance(value, numbers.Real) for value in array.flat):
        return np.array([number(name, value) for value in array.flat]).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def layer(name: str, values: ArrayLike) -> NDArray[Any]:
    """One value a cell."""
    array = numeric(name, values)
    if array.ndim != 2:
        raise ValueError(f"{name} must be a 2-D array of rows, but has shape {array.shape}")
    if array.size > _MOST_CELLS:
        raise ValueError(f"{name} has shape {array.shape}, which is past the limit of 2^30 cells")
    return array


def fitting(name: str, values: ArrayLike, shape: Cell) -> NDArray[Any]:
    """One value for each cell of a grid that is already there."""
    array = layer(name, values)
    if array.shape != shape:
        raise ValueError(f"{name} has shape {array.shape}, but the grid has {shape}")
    return array


def with_gaps(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    """Floats, with nan where the array is masked."""
    converted = floats(name, np.ma.getdata(array))
    return (
        np.where(np.ma.getmask(array), np.nan, converted) if np.ma.is_masked(array) else converted
    )


def floats(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    converted = np.ascontiguousarray(array, np.float64)
    if not converted.flags.aligned:
        converted = converted.copy()
    # Only a long double can turn into a wall here, by becoming 0 or infinite.
    if array.itemsize > 8 and np.any(
        (converted == 0) & (array > 0) | (np.isinf(converted) != np.isinf(array))
    ):
        raise ValueError(f"{name} has values outside the range of a float64: scale them")
    return converted


def is_plain_position(value: object) -> TypeGuard[tuple[float, float]]:
    """The usual case, which is spared the cost of an array."""
    if type(value) is not tuple or len(value) != 2:
        return False
    first, second = value
    return type(first) in _PLAIN and type(second) in _PLAIN and abs(first) < 1e15 > abs(second)


def are_plain_positions(value: object) -> TypeGuard[Collection[tuple[float, float]]]:
    """The same for a few cells, such as those of a game's units."""
    if not (type(value) is list or type(value) is set) or len(value) > 64:
        return False
    for item in value:
        if type(item) is not tuple or len(item) != 2:
            return False
        first, second = item
        if type(first) is not int or type(second) is not int or (first | second) >> 31:
            return False
    return True


def position_array(name: str, value: object, has_floors: bool = False) -> NDArray[np.float64]:
    """One position, or any number of them, in an array of shape (n, 2), or with floors (n, 3)."""
    array = numeric(name, value)
    if array.size == 0:
        return np.empty((0, 2))
    if (
        array.dtype == bool
        or array.ndim not in (1, 2)
        or array.shape[-1] not in (2, 2 + has_floors)
    ):
        found = f"{array.dtype} of shape {array.shape}"
        wanted = (
            "two numbers and a floor, or a list of those"
            if has_floors
            else "a pair of numbers, or a list of pairs"
        )
        raise ValueError(f"{name} must be {wanted}, not {found}")
    if np.ma.is_masked(array):
        raise ValueError(f"{name} has masked positions: remove them")
    return floats(name, array).reshape(-1, array.shape[-1])


def position(name: str, value: object, has_floors: bool = False) -> Sequence[float]:
    if is_plain_position(value):
        return value
    found: Pairs = position_array(name, value, has_floors).tolist()
    if len(found) != 1:
        raise ValueError(f"{name} must be one position, not {len(found)}")
    return found[0]


def number(name: str, value: object) -> float:
    if type(value) is float:
        return value
    if not isinstance(value, int | numbers.Real | np.bool_):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    try:
        return float(value)
    except OverflowError as error:
        raise ValueError(f"{name} is too large for a float") from error


def optional_number(name: str, value: object) -> float | None:
    return None if value is None else number(name, value)


def seconds(name: str, value: object) -> float | None:
    limit = optional_number(name, value)
    if limit is not None and not limit >= 0:
        raise ValueError(f"{name} must be a number of seconds, 0 or more, not {limit}")
    return limit


def switch(name: str, value: object) -> bool:
    """Text is refused, since "no" would count as true."""
    if isinstance(value, str):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def whole(name: str, value: Any, least: int, most: int) -> int:
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not least <= count <= most:
        raise ValueError(f"{name} must be from {least} to {most}, not {count}")
    return count
