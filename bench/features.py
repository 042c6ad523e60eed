"""An analyst's files: large rasters, and shapes to go with them."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from pyproj import Transformer
from rasterio.transform import Affine
from rasterio.windows import Window
from scipy import ndimage

from batteries import Batteries, Floats
from rasters import METRES

WEST, NORTH = 400_000, 5_200_000
SYSTEM = "EPSG:32632"
TO_DEGREES = Transformer.from_crs(SYSTEM, "EPSG:4326", always_xy=True)
PATTERN = 2000


def point(row: Any, col: Any) -> Any:
    return WEST + METRES * (col + 0.5), NORTH - METRES * (row + 0.5)


def write_costs(seed: int, path: Path, side: int, tiled: bool = False) -> None:
    """Rolling costs as 32-bit floats: whole and plain, or in compressed tiles that repeat."""
    costs = Batteries(seed).rolling(1, PATTERN).astype(np.float32)
    layout: dict[str, Any] = {"tiled": True, "compress": "deflate", "zlevel": 1} if tiled else {}
    place = {"crs": SYSTEM, "transform": Affine(METRES, 0, WEST, 0, -METRES, NORTH)}
    with rasterio.open(
        path, "w", "GTiff", side, side, 1, dtype=costs.dtype, **place, **layout
    ) as file:
        if not tiled:
            file.write(ndimage.zoom(costs, side / PATTERN, order=1), 1)
        for top in range(0, side * tiled, 1024):
            rows = np.arange(top, min(top + 1024, side)) % PATTERN
            file.write(
                costs[np.ix_(rows, np.arange(side) % PATTERN)],
                1,
                window=Window(0, top, side, len(rows)),
            )


def write_shapes(path: Path, kind: str, cells: Floats) -> None:
    """A feature for each run of (row, col), in longitude and latitude."""
    lines = np.stack(TO_DEGREES.transform(*point(cells[..., 0], cells[..., 1])), -1).round(7)
    features = [
        {
            "type": "Feature",
            "properties": {"name": str(number)},
            "geometry": {"type": kind, "coordinates": [line] if kind == "Polygon" else line},
        }
        for number, line in enumerate(lines.tolist())
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def write_roads(rng: np.random.Generator, path: Path, side: int, count: int) -> None:
    """Each is a feature of its own, about 20 cells long."""
    starts = rng.uniform(0, side, (count, 1, 2))
    write_shapes(path, "LineString", np.hstack([starts, starts + rng.normal(0, 16, starts.shape)]))


def write_habitats(rng: np.random.Generator, path: Path, side: int, count: int) -> None:
    """Round, and a twentieth of the map across."""
    angles = np.linspace(0, 2 * np.pi, 33)
    ring = side / 40 * np.column_stack([np.sin(angles), np.cos(angles)])
    write_shapes(path, "Polygon", rng.uniform(0, side, (count, 1, 2)) + ring)
