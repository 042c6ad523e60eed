"""GDAL, through rasterio, writes what we read and reads what we write."""

import json
import struct
import subprocess
import sys

import numpy as np
import pytest
import rasterio
import rasterio.warp
import shapely
from rasterio.enums import Resampling
from rasterio.transform import Affine

import ignatius

SHAPE = 37, 53
PLACE = Affine(30, 0, 500_000, 0, -20, 4_100_000)
OWN = {0: "wall", "other": "own"}
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 32}


def values_of(dtype, bands=1):
    values = np.random.default_rng(1).uniform(1, 120, (bands, *SHAPE))
    # Runs, for the compressors to find.
    values[:, 5:9] = 7
    wide = np.dtype(dtype).itemsize > 1
    return (values * (250 if wide else 1)).astype(dtype)


def save(path, values, then=lambda raster: None, **options):
    options = {"crs": "EPSG:32612", "transform": PLACE} | options
    count, height, width = values.shape
    with rasterio.open(
        path, "w", "GTiff", width, height, count, dtype=values.dtype, **options
    ) as out:
        out.write(values)
        then(out)
    return path


def assert_read_as_gdal_does(path, band=1):
    ours = ignatius.load(path, band=band, legend=OWN)
    with rasterio.open(path) as theirs:
        values = theirs.read(band, masked=True).astype(float).filled(np.nan)
        np.testing.assert_array_equal(ours.grid.costs, np.where(values > 0, values, np.inf))
        assert ours.origin == pytest.approx(theirs.bounds[:2], rel=1e-14)
        assert (ours.cell_size, ours.cell_height) == pytest.approx(theirs.res, rel=1e-9)


@pytest.mark.parametrize("layout", [{"blockysize": 5}, TILES], ids=["strips", "tiles"])
@pytest.mark.parametrize("order", ["little", "big"])
@pytest.mark.parametrize("compress", ["none", "lzw", "deflate", "packbits", "zstd"])
def test_every_coding(tmp_path, layout, order, compress):
    for dtype in "u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", "f4", "f8":
        predictors = [1] if compress in ("none", "packbits") else [1, 2, 3][: 2 + (dtype[0] == "f")]
        for predictor in predictors:
            options = {"compress": compress, "predictor": predictor, "endianness": order}
            assert_read_as_gdal_does(
                save(tmp_path / "a.tif", values_of(dtype), **layout, **options)
            )


@pytest.mark.parametrize("interleave", ["pixel", "band"])
@pytest.mark.parametrize(("dtype", "predictor"), [("u1", 1), ("i2", 2), ("f4", 3)])
def test_every_band(tmp_path, interleave, dtype, predictor):
    options = {"interleave": interleave, "compress": "lzw", "predictor": predictor, **TILES}
    path = save(tmp_path / "a.tif", values_of(dtype, 3), **options)
    for band in 1, 2, 3:
        assert_read_as_gdal_does(path, band)
    with pytest.raises(ValueError, match="from 1 to 3"):
        ignatius.load(path, band=4)


@pytest.mark.parametrize(
    ("dtype", "options", "then"),
    [
        ("f4", {"bigtiff": "yes"}, None),
        ("i2", {"bigtiff": "yes", "endianness": "big", **TILES}, None),
        ("u1", {"nodata": 7}, None),
        ("f4", {"nodata": 7.0}, None),
        ("f8", {"nodata": np.nan}, None),
        ("u1", {"nbits": 7}, None),
        ("u1", {"photometric": "miniswhite"}, None),
        ("u1", {}, lambda out: out.write_colormap(1, {7: (255, 0, 0), 8: (0, 0, 255)})),
        ("f4", {}, lambda out: out.update_tags(AREA_OR_POINT="Point")),
        ("f4", TILES, lambda out: out.build_overviews([2, 4], Resampling.average)),
        ("u1", {}, lambda out: out.write_mask(values_of("u1")[0] > 30)),
    ],
)
def test_what_else_gdal_writes(tmp_path, dtype, options, then):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        path = save(tmp_path / "a.tif", values_of(dtype), then or (lambda _: None), **options)
    assert_read_as_gdal_does(path)


def test_a_sparse_file(tmp_path):
    values = values_of("i2")
    values[:, :32, :32] = 999
    assert_read_as_gdal_does(save(tmp_path / "a.tif", values, nodata=999, sparse_ok=True, **TILES))


@pytest.mark.parametrize("name", ["dem", "nlcd", "srtm"])
def test_real_files(corpus, tmp_path, name):
    path = corpus / f"geotiff/{name}.tif"
    assert_read_as_gdal_does(path)
    land = ignatius.load(path, legend=OWN)
    land.write(tmp_path / "out.tif", land.grid.costs)
    with rasterio.open(path) as before, rasterio.open(tmp_path / "out.tif") as after:
        assert (after.crs, after.transform) == (before.crs, before.transform)


@pytest.mark.parametrize(
    ("dtype", "options", "cause"),
    [
        ("u1", {"compress": "jpeg"}, "JPEG"),
        ("f4", {"compress": "lerc"}, "LERC"),
        ("c8", {}, "complex"),
        ("u1", {"transform": Affine(30, 5, 0, 5, -30, 0)}, "rotated"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, dtype, options, cause):
    with pytest.raises(ValueError, match=cause):
        ignatius.load(save(tmp_path / "a.tif", values_of(dtype), **options))


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
def test_with_no_georeferencing_it_is_a_map_in_cells(tmp_path):
    land = ignatius.load(save(tmp_path / "a.tif", values_of("u1"), crs=None, transform=None))
    assert land.origin is None and land.cell((2, 3)) == (2, 3)


@pytest.mark.parametrize("compress", ["none", "lzw", "deflate", "packbits", "zstd"])
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_cut_or_damaged_file_is_an_error(tmp_path, compress):
    whole = save(tmp_path / "a.tif", values_of("i2"), compress=compress, **TILES).read_bytes()
    path, rng = tmp_path / "b.tif", np.random.default_rng(2)
    for length in range(0, len(whole), 97):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="TIFF"):
            ignatius.load(path)
    refused = 0
    for _ in range(300):
        damaged = np.frombuffer(whole, np.uint8).copy()
        damaged[rng.integers(0, 600, 3)] = rng.integers(0, 256, 3)
        damaged.tofile(path)
        try:
            ignatius.load(path)
        except ValueError:
            refused += 1
    assert refused > 50


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS to be enforced")
@pytest.mark.parametrize("compression", [1, 5, 8, 32773, 50000])
def test_a_claim_allocates_nothing(binary, tmp_path, compression):
    tags = {
        256: 30_000,
        257: 30_000,
        258: 64,
        259: compression,
        262: 1,
        273: 8,
        279: 20_000,
        339: 3,
    }
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    header = b"II*\0" + struct.pack("<IH", 8, len(tags)) + entries
    (tmp_path / "a.tif").write_bytes(header + bytes(30_000))
    words = ["sh", "-c", 'ulimit -v 200000; "$0" field a.tif --from 0,0', binary]
    ran = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 2 and "cut short or damaged" in ran.stderr, ran.stderr


@pytest.mark.parametrize(
    ("crs", "place"),
    [
        ("EPSG:32612", PLACE),
        ("EPSG:4326", Affine(0.001, 0, 10, 0, -0.001, 60)),
        ("+proj=laea +lat_0=40 +lon_0=-111 +y_0=4000000 +ellps=GRS80", PLACE),
    ],
)
@pytest.mark.parametrize("kind", ["Area", "Point"])
def test_gdal_reads_what_the_command_writes(command, tmp_path, crs, place, kind):
    values = values_of("u1")
    values[0, 20, 20] = 255
    options = {"crs": crs, "transform": place, "nodata": 255}
    path = save(
        tmp_path / "a.tif", values, lambda out: out.update_tags(AREA_OR_POINT=kind), **options
    )
    land = ignatius.load(path)
    starts = [land.point((0, 0)), land.point((30, 40))]
    ends = [f"--from={x},{y}" for x, y in starts]
    planner, budgeted = ignatius.Planner(land), ignatius.Planner(land, capacity=30_000)
    for words, expected, no_data in [
        (["field"], np.nan_to_num(planner.field(starts), posinf=-9999), -9999),
        (["field", "--allocation"], planner.allocation(starts), -1),
        (["reach", "--capacity", 30_000], budgeted.reach(starts), None),
    ]:
        for name in "out.tif", "out.asc":
            assert command(*words, path, *ends, "--out", tmp_path / name) == b""
            with (
                rasterio.Env(AAIGRID_DATATYPE="Float64"),
                rasterio.open(path) as before,
                rasterio.open(tmp_path / name) as after,
            ):
                np.testing.assert_allclose(after.read(1), expected, rtol=1e-12)
                assert after.bounds == pytest.approx(before.bounds, rel=1e-14)
                if name == "out.tif":
                    assert (after.crs, after.nodata) == (before.crs, no_data)


def test_python_writes_rasters_and_routes(command, tmp_path):
    path = save(tmp_path / "a.tif", values_of("u1"))
    land = ignatius.load(path)
    start, via, goal = map(land.point, [(0, 0), (30, 5), (3, 40)])
    field = ignatius.Planner(land).field(start, max_cost=20_000)
    land.write(tmp_path / "b.tif", field / 3600)
    with rasterio.open(tmp_path / "b.tif") as after:
        np.testing.assert_array_equal(after.read(1, masked=True).filled(np.inf), field / 3600)
        assert (after.crs.to_epsg(), after.transform) == (32612, PLACE)
    with pytest.raises(ValueError, match="would destroy"):
        land.write(path, field)

    route = ignatius.Planner(land).route(start, goal, via=[via])
    np.testing.assert_array_equal(shapely.geometry.shape(route).coords, route.points)
    route.write(tmp_path / "a.geojson")
    ends = [f"--{flag}={x},{y}" for flag, (x, y) in [("from", start), ("via", via), ("to", goal)]]
    command("route", path, *ends, "--out", tmp_path / "b.geojson")
    ours, commands = (json.loads((tmp_path / f"{name}.geojson").read_text()) for name in "ab")
    assert ours == commands
    line, point = ours["features"]
    [[lon], [lat]] = rasterio.warp.transform("EPSG:32612", "EPSG:4326", [via[0]], [via[1]])
    assert point["geometry"]["coordinates"] == pytest.approx([lon, lat], abs=1e-8)
    length = pytest.approx(np.hypot(*np.diff(route.points, axis=0).T).sum())
    expected = {"kind": "route", "status": "found", "cost": route.cost, "length": length}
    assert line["properties"] == expected
    assert point["properties"] == {"kind": "via", "via_index": 0}


def test_an_array_becomes_the_same_map(tmp_path):
    path = save(tmp_path / "a.tif", values_of("f4"))
    with rasterio.open(path) as source:
        made = ignatius.Map.from_array(
            source.read(1), origin=source.bounds[:2], cell_size=source.res
        )
    loaded = ignatius.load(path)
    assert (made.rules, made.origin) == (loaded.rules, loaded.origin)
    start = made.point((3, 4))
    doubled = loaded.with_costs(2 * made.grid.costs)
    np.testing.assert_allclose(
        ignatius.Planner(doubled).field(start), 2 * ignatius.Planner(made).field(start), rtol=1e-12
    )
