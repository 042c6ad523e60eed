"""Coordinate systems, units and side files, against PROJ and GDAL."""

import json
import math
import pickle

import numpy as np
import pyproj
import pytest
import rasterio
from rasterio.transform import Affine, from_origin

import ignatius

WGS_84 = pyproj.Geod(ellps="WGS84")
# Between them they have every common method, feet, other meridians and axes, and old datums.
CODES = """
    4326 4269 4258 4283 4490 4230 4277 3857 3395 3832 32633 32756 25832 26910 27700 29902 2154 2056
    21781 28992 31370 31467 3035 3067 3006 2180 3763 5070 3310 3577 3005 3978 2263 2229 2277 6539
    2193 7855 28355 3031 3413 3976 6933 5514 3414 3375 5179 6677 31983 2039 4547 27572
"""
# Their keys alone name no datum, or one whose shift only the registry has.
BY_CODE_ONLY = {4230, 4277, 27700, 29902, 2056, 21781, 28992, 31370, 31467, 5514, 2039, 27572}


def tiff(path, values=((1, 1),), then=lambda raster: None, dtype="f8", **options):
    values = np.array(values, dtype)
    size = values.shape[::-1]
    with rasterio.open(path, "w", "GTiff", *size, 1, dtype=values.dtype, **options) as out:
        out.write(values, 1)
        then(out)
    return path


def asc(path, x, y, side, prj=None):
    path.write_text(f"ncols 2\nnrows 1\nxllcenter {x}\nyllcenter {y}\ncellsize {side}\n1 1\n")
    if prj:
        path.with_suffix(".prj").write_text(prj)
    return path


def step(path, **options):
    """The cost from the first cell to the second."""
    land = ignatius.load(path, **options)
    return ignatius.Planner(land).field(land.point((0, 0)))[0, 1]


def line(land, folder):
    ends = land.point((0, 0)), land.point((0, land.grid.shape[1] - 1))
    ignatius.route(land, *ends).write(folder / "route.geojson")
    return json.loads((folder / "route.geojson").read_text())["features"][0]["geometry"]


@pytest.mark.filterwarnings("ignore:You will likely lose")
@pytest.mark.parametrize("code", list(map(int, CODES.split())))
def test_a_route_lands_where_proj_puts_it(tmp_path, code):
    crs = pyproj.CRS(code)
    west, south, east, north = crs.area_of_use.bounds
    width = (east - west) % 360 or 360
    place = (west + width * 0.57 + 180) % 360 - 180, south + (north - south) * 0.45
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(*place)
    side = 0.001 if crs.is_geographic else 10
    placed = from_origin(x - side / 2, y + side / 2, side, side)
    files = [tiff(tmp_path / "code.tif", crs=f"EPSG:{code}", transform=placed)]
    for dialect in "WKT1_GDAL", "WKT1_ESRI", "WKT2_2019":
        files.append(asc(tmp_path / f"{dialect}.asc", x, y, side, crs.to_wkt(dialect)))
    if code not in BY_CODE_ONLY:
        files.append(tiff(tmp_path / "keys.tif", crs=crs.to_proj4(), transform=placed))
    for file in files:
        land = ignatius.load(file, coordinates=None if crs.is_geographic else "planar")
        lon, lat = line(land, tmp_path)["coordinates"][0]
        # A datum may have several published shifts, a few metres apart.
        assert WGS_84.inv(lon, lat, *place)[2] < 5, file.name
        for kind in "tif", "asc":
            land.write(tmp_path / f"out.{kind}", np.ones((1, 2)))
            with rasterio.open(tmp_path / f"out.{kind}") as written:
                system = written.crs
            # GDAL reads no version 2 from a .prj, whether it is the input's or our copy of it.
            if (file.stem, kind) == ("WKT2_2019", "asc"):
                system = (tmp_path / "out.prj").read_text()
            theirs = pyproj.Transformer.from_crs(system, 4326, always_xy=True)
            assert WGS_84.inv(*theirs.transform(x, y), *place)[2] < 5, (file.name, kind)


@pytest.mark.parametrize("crs", ["EPSG:3857", "EPSG:3395", "+proj=merc +lat_ts=40 +units=us-ft"])
@pytest.mark.parametrize("dialect", [None, "WKT1_GDAL", "WKT1_ESRI", "WKT2_2019"])
def test_mercator_is_measured_on_the_ground(tmp_path, crs, dialect):
    x, y = 1_113_050, 8_399_750
    if dialect:
        file = asc(tmp_path / "a.asc", x, y, 100, pyproj.CRS(crs).to_wkt(dialect))
    else:
        file = tiff(tmp_path / "a.tif", crs=crs, transform=from_origin(x - 50, y + 50, 100, 100))
    to_degrees = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform
    assert step(file) == pytest.approx(WGS_84.inv(*to_degrees(x, y), *to_degrees(x + 100, y))[2])
    assert step(file, coordinates="planar") == 100
    planner = pickle.loads(pickle.dumps(ignatius.Planner(ignatius.load(file))))
    assert planner.route((x, y), (x + 100, y)).cost == step(file)
    with pytest.raises(ValueError, match="radius"):
        ignatius.Planner(ignatius.load(file), radius=10)


@pytest.mark.parametrize(
    ("crs", "about", "length", "rise"),
    [
        ("EPSG:2263", {}, 30.48006, 3.048006),
        ("EPSG:32633", {"units": ["ft"]}, 100, 3.048),
        ("EPSG:2263", {"units": ["m"]}, 30.48006, 10),
        ("EPSG:26918+6360", {}, 100, 3.048006),
        ("EPSG:32633", {"scales": [0.5], "offsets": [-3]}, 100, 5),
    ],
)
def test_a_walk_takes_seconds_in_any_unit(tmp_path, crs, about, length, rise):
    def describe(raster):
        for name, value in about.items():
            setattr(raster, name, value)

    placed = from_origin(600_000, 200_100, 100, 100)
    file = tiff(tmp_path / "a.tif", [[0, 10]], describe, crs=crs, transform=placed)
    seconds = length * 0.6 * math.exp(3.5 * (rise / length + 0.05))
    assert step(file, elevation=file) == pytest.approx(seconds, rel=1e-6)


def test_a_projection_that_stretches_is_refused(tmp_path):
    def at(x):
        placed = from_origin(x, 5_559_000, 463, 463)
        return tiff(tmp_path / "a.tif", crs="+proj=sinu +R=6371007.181", transform=placed)

    assert step(at(0)) == 463
    with pytest.raises(ValueError, match=r"gdalwarp -t_srs EPSG:32610 .*coordinates=\"planar\""):
        step(at(-8_895_400))
    assert step(at(-8_895_400), coordinates="planar") == 463


def test_a_system_that_cannot_be_evaluated_is_planar_and_has_no_geojson(tmp_path):
    file = asc(tmp_path / "a.asc", 1e6, 1e6, 30, pyproj.CRS("ESRI:54043").to_wkt())
    assert step(file) == 30
    with pytest.raises(ValueError, match="cannot be converted"):
        line(ignatius.load(file), tmp_path)


def test_degrees_are_on_the_files_own_ellipsoid(tmp_path):
    placed = from_origin(0, 0.5, 1, 1)
    mars = tiff(tmp_path / "mars.tif", crs="+proj=longlat +R=3396190", transform=placed)
    assert step(mars) == pytest.approx(math.radians(3396190))
    assert line(ignatius.load(mars), tmp_path)["coordinates"] == [[0.5, 0], [1.5, 0]]
    esri = tiff(tmp_path / "e.tif", crs=4326, transform=placed, geotiff_keys_flavor="ESRI_PE")
    assert step(esri) == pytest.approx(math.radians(6378137))


def test_longitudes_count_modulo_360_and_lines_are_cut_at_the_antimeridian(tmp_path):
    file = tiff(tmp_path / "a.tif", crs=4326, transform=from_origin(179, 0.5, 1, 1))
    land = ignatius.load(file)
    assert land.cell((-179.5, 0)) == land.cell((180.5, 0)) == (0, 1)
    assert line(land, tmp_path)["coordinates"] == [[[179.5, 0], [180, 0]], [[-180, 0], [-179.5, 0]]]
    own = ignatius.route(land, (179.5, 0), (-179.5, 0)).__geo_interface__
    assert own["coordinates"] == [[179.5, 0], [180.5, 0]]


def test_a_second_raster_must_be_in_the_maps_system(tmp_path):
    placed = from_origin(500_000, 5_000_030, 30, 30)
    land = tiff(tmp_path / "land.tif", crs=32633, transform=placed)
    same = asc(tmp_path / "a.asc", 500_015, 5_000_015, 30, pyproj.CRS(32633).to_wkt("WKT1_ESRI"))
    other = tiff(tmp_path / "other.tif", crs=32634, transform=placed)
    for role in "elevation", "keepout":
        assert math.isfinite(step(land, **{role: same}))
        with pytest.raises(ValueError, match="another coordinate system"):
            ignatius.load(land, **{role: other})


def test_south_up_is_turned_north_up(tmp_path):
    file = tiff(tmp_path / "a.tif", [[1], [2]], crs=32633, transform=Affine(30, 0, 5e5, 0, 30, 900))
    land = ignatius.load(file)
    assert (land.grid.costs.tolist(), land.origin) == ([[2], [1]], (5e5, 900))


def hide_the_second(raster):
    raster.write_mask(np.array([[255, 0, 255]], "u1"))


@pytest.mark.parametrize(
    ("options", "side_file"),
    [
        ({"profile": "BASELINE", "nodata": 2}, "a.tif.aux.xml"),
        ({"profile": "BASELINE", "tfw": "YES"}, "a.tfw"),
        ({"then": hide_the_second}, "a.tif.msk"),
    ],
)
def test_side_files_count_as_in_gdal(tmp_path, options, side_file):
    placed = {"crs": 32633, "transform": from_origin(500_000, 900, 30, 20)}
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK="NO"):
        file = tiff(tmp_path / "a.tif", [[1, 2, 3]], dtype="u1", **placed, **options)
    assert (tmp_path / side_file).exists()
    if "tfw" in options:
        (tmp_path / "a.tif.aux.xml").unlink()
    land = ignatius.load(file)
    with rasterio.open(file) as theirs:
        values = theirs.read(1, masked=True).astype(float).filled(np.inf)
        assert land.grid.costs.tolist() == values.tolist()
        assert (land.origin, (land.cell_size, land.cell_height)) == (theirs.bounds[:2], theirs.res)
