"""Anything with a `__geo_interface__`, as the GeoJSON that the native module reads."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeAlias


class Shape(Protocol):
    @property
    def __geo_interface__(self) -> Mapping[str, Any]: ...


Shapes: TypeAlias = Shape | Mapping[str, Any] | list[Any]
# GeoJSON, and the text of any coordinate system.
Text: TypeAlias = tuple[str, str | None]


def are_shapes(value: object) -> bool:
    if isinstance(value, list | tuple):
        value = next((item for item in value if item is not None), None)
    # To ask a data frame for the attribute would build it.
    has_interface = hasattr(type(value), "__geo_interface__")
    has_interface |= "__geo_interface__" in getattr(value, "__dict__", ())
    return has_interface or (isinstance(value, Mapping) and "type" in value)


def as_text(name: str, value: Any) -> Text:
    systems = {_system(item) for item in _items(value) if item is not None}
    if len(systems) > 1:
        raise ValueError(f"{name} has shapes in several coordinate systems: convert them to one")
    named = [{**it, "properties": _name_in(it["properties"])} for it in features(name, value)]
    try:
        collection = {"type": "FeatureCollection", "features": named}
        text = json.dumps(collection, allow_nan=False, default=lambda array: array.tolist())
    except (ValueError, AttributeError) as error:
        raise ValueError(f"{name} has coordinates that are not finite numbers") from error
    return text, next(iter(systems), None)


def features(name: str, value: object) -> list[dict[str, Any]]:
    return [feature for item in _items(value) for feature in _features(name, item)]


def _items(value: object) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else [value]


def _name_in(properties: Mapping[Any, Any]) -> dict[str, str]:
    """The other properties need not be JSON."""
    names = [it for key, it in properties.items() if str(key).lower() == "name" and it is not None]
    return {"name": str(names[-1])} if names else {}


def _system(shape: object) -> str | None:
    crs: Any = getattr(shape, "crs", None)
    if isinstance(shape, Mapping) and isinstance(member := shape.get("crs"), Mapping):
        crs = member.get("properties", {}).get("name")
    if not crs:
        return None
    if hasattr(crs, "to_wkt"):
        code = crs.to_epsg()
        return f"EPSG:{code}" if code else str(crs.to_wkt(version="WKT1_GDAL") or crs.to_wkt())
    return f"EPSG:{crs}" if isinstance(crs, int) else str(crs)


def _features(name: str, shape: object) -> list[dict[str, Any]]:
    given: Any = getattr(shape, "__geo_interface__", shape)
    if given is None:
        return [{"type": "Feature", "geometry": None, "properties": {}}]
    if not (isinstance(given, Mapping) and "type" in given):
        raise TypeError(
            f"{name} must be shapes with a __geo_interface__, not {type(shape).__name__}"
        )
    if given["type"] == "FeatureCollection":
        return [feature for item in given["features"] for feature in _features(name, item)]
    if given["type"] != "Feature":
        return [{"type": "Feature", "geometry": given, "properties": {}}]
    geometry, properties = given.get("geometry"), given.get("properties") or {}
    return [{"type": "Feature", "geometry": geometry, "properties": properties}]
