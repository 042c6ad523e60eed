"""Shapes in and shapes out, against rasterio, Shapely and GeoPandas."""

import json
import pickle
import subprocess

import geopandas
import numpy as np
import pandas
import pyproj
import pytest
import rasterio
import rasterio.features
import shapely
from rasterio.transform import Affine
from scipy import ndimage

import ignatius

SHAPE = (40, 50)
# A system, and a transform in it. The third and the fourth lie across the antimeridian.
PLACES = {
    "utm": ("EPSG:32632", Affine(30, 0, 600_000, 0, -20, 5_200_000)),
    "old datum": ("EPSG:27700", Affine(50, 0, 400_000, 0, -50, 300_000)),
    "degrees": ("EPSG:4326", Affine(0.05, 0, 178.7, 0, -0.05, -16)),
    "fiji": ("EPSG:32760", Affine(1000, 0, 800_000, 0, -1000, 8_150_000)),
    "pole": ("EPSG:3031", Affine(1000, 0, -25_100, 0, -1000, 20_100)),
    "world": ("EPSG:4326", Affine(7.2, 0, 0, 0, -4, 80)),
}


def raster(path, values, place="utm", **profile):
    crs, transform = PLACES[place]
    with rasterio.open(
        path, "w", "GTiff", *values.shape[::-1], 1, crs, transform, values.dtype, **profile
    ) as file:
        file.write(values, 1)
    return path


def in_cells(geometry, place="utm"):
    """From columns and rows to the place's own coordinates."""
    return shapely.affinity.affine_transform(geometry, PLACES[place][1].to_shapely())


def blob(rng):
    """It has holes, several parts, or a part off the map."""
    discs = shapely.buffer(shapely.points(rng.uniform(-3, 45, (6, 2))), rng.uniform(3, 12, 6))
    return shapely.union_all(discs) - shapely.union_all(shapely.buffer(discs[:3], -2.5))


def burnt(land, shapes):
    return np.isinf(land.burn(shapes, "wall").grid.costs)


@pytest.fixture
def land(tmp_path):
    return ignatius.load(raster(tmp_path / "land.tif", np.ones(SHAPE)))


@pytest.fixture
def run(binary, tmp_path):
    def run(words, code=0):
        ran = subprocess.run([binary, *words.split()], cwd=tmp_path, capture_output=True, text=True)
        assert ran.returncode == code, ran.stderr
        return ran.stdout + ran.stderr

    return run


@pytest.mark.parametrize("place", ["utm", "old datum", "degrees", "fiji"])
def test_polygons_have_the_cells_that_rasterio_gives(tmp_path, place):
    path, rng = raster(tmp_path / "land.tif", np.ones(SHAPE), place), np.random.default_rng(1)
    (crs, transform), land = PLACES[place], ignatius.load(path)
    for _ in range(8):
        own = geopandas.GeoSeries([in_cells(blob(rng), place)], crs=crs)
        expected = rasterio.features.rasterize(own, SHAPE, transform=transform) > 0
        assert (burnt(land, own[0]) == expected).all()
        (tmp_path / "own.geojson").unlink(missing_ok=True)
        own.to_file(tmp_path / "own.geojson")
        assert (burnt(land, tmp_path / "own.geojson") == expected).all()
        if place != "degrees":
            # The two libraries' shifts of an old datum differ by a metre or so.
            slips = 6 if place == "old datum" else 0
            (tmp_path / "lonlat.geojson").write_text(own.to_crs(4326).to_json())
            for shapes in own.to_crs(3832), tmp_path / "lonlat.geojson":
                assert (burnt(land, shapes) != expected).sum() <= slips


def test_a_line_has_the_cells_that_it_touches_joined_by_their_sides(land):
    rng, (rows, cols) = np.random.default_rng(2), np.indices(SHAPE)
    boxes = shapely.box(cols, rows, cols + 1, rows + 1)
    for round_to in [None, 0, 1] * 10:
        corners = rng.uniform(-5, 45, (4, 2))
        line = shapely.LineString(corners if round_to is None else corners.round() + round_to / 2)
        cells = burnt(land, in_cells(line))
        assert (cells == shapely.intersects(boxes, line)).all()
    assert ndimage.label(burnt(land, in_cells(shapely.LineString([(1, 1), (30, 37)]))))[1] == 1
    speck = shapely.box(3.6, 4.6, 4.2, 4.9)
    assert np.argwhere(burnt(land, in_cells(speck))).tolist() == [[4, 3], [4, 4]]


def test_both_halves_of_a_shape_cut_at_the_antimeridian_count(tmp_path):
    land = ignatius.load(raster(tmp_path / "land.tif", np.ones(SHAPE), "degrees"))
    halves = shapely.box(179.5, -17, 180, -16.5) | shapely.box(-180, -17, -179.5, -16.5)
    assert np.flatnonzero(burnt(land, halves)[15]).tolist() == list(range(16, 36))


def test_a_burn_comes_before_classes_are_checked_and_a_later_one_wins(tmp_path):
    path = raster(tmp_path / "cover.tif", np.array([[10, 80, 0, 10]], np.uint8))
    for name, last in ("lake", 2.5), ("bridge", 1.5):
        line = in_cells(shapely.LineString([(1.5, 0.5), (last, 0.5)]))
        geopandas.GeoSeries([line, None], crs=32632).to_file(tmp_path / f"{name}.geojson")
    lake, bridge = tmp_path / "lake.geojson", tmp_path / "bridge.geojson"
    burns = {lake: "wall", bridge: "speed:36km/h,station"}
    grid = ignatius.load(path, legend={10: 2}, burn=burns).grid
    assert (grid.costs.tolist(), grid.stations) == ([[2, 0.1, np.inf, 2]], [(0, 1)])
    with pytest.raises(ValueError, match="no meaning for 0;"):
        ignatius.load(path, legend={10: 2}, burn={lake: "station", bridge: 3})
    own = ignatius.load(path, legend={0: 1e-3}, burn=[f"{bridge}=goal"], keepout=[line])
    assert (own.grid.costs.tolist(), len(own.goals)) == ([[10, np.inf, 1e-3, 10]], 1)


@pytest.mark.parametrize("place", PLACES)
def test_bands_are_valid_and_hold_exactly_their_cells(tmp_path, place):
    land = ignatius.load(raster(tmp_path / "land.tif", np.ones(SHAPE), place))
    rng, (crs, transform) = np.random.default_rng(3), PLACES[place]
    centres = rasterio.transform.xy(transform, *np.indices(SHAPE).reshape(2, -1))
    lon, lat = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*centres)
    for blur in 0, 1, 3:
        values = ndimage.gaussian_filter(rng.random(SHAPE), blur)
        values[rng.random(SHAPE) < 0.03] = np.inf
        limits = [-1, *np.quantile(values, [0.2, 0.5, 0.8], method="lower"), 9]
        land.write(tmp_path / "bands.geojson", values, bands=limits)
        features = json.loads((tmp_path / "bands.geojson").read_text())["features"]
        assert [it["properties"]["max_cost"] for it in features] == limits
        for limit, feature in zip(limits[1:], features[1:], strict=True):
            area = shapely.geometry.shape(feature["geometry"])
            assert area.is_valid, shapely.is_valid_reason(area)
            assert all(part.exterior.is_ccw for part in area.geoms)
            assert area.bounds[0] >= -180 and area.bounds[2] <= 180
            inside = shapely.intersects_xy(area, (lon + 180) % 360 - 180, lat)
            assert (inside == (values <= limit).ravel()).all()


def habitats(tmp_path):
    boxes = [shapely.box(*it) for it in [(1, 1, 6, 5), (30, 20, 44, 30), (3, 30, 9, 38)]]
    names = ["Wald <b>&", "森林\x1b[2J", "007", "nowhere"]
    frame = geopandas.GeoDataFrame(
        {"name": names}, geometry=[*map(in_cells, boxes), None], crs=32632
    )
    frame.to_crs(4326).to_file(tmp_path / "habitats.geojson")
    labels = rasterio.features.rasterize(zip(boxes, [3, 7, 20], strict=True), SHAPE, dtype="int16")
    raster(tmp_path / "labels.tif", labels)
    costs = np.random.default_rng(4).uniform(1, 9, SHAPE)
    costs[22:24, 35:37] = -1
    return ignatius.load(raster(tmp_path / "land.tif", costs)), frame, labels


@pytest.mark.filterwarnings("ignore:passing over")
@pytest.mark.parametrize("budget", [{}, {"capacity": 1250, "drain": "distance"}])
def test_a_matrix_goes_from_any_cell_of_one_place_to_any_of_another(tmp_path, run, budget):
    land, frame, labels = habitats(tmp_path)
    planner, masks = ignatius.Planner(land, **budget), [labels == it for it in (3, 7, 20)]
    expected = [[planner.route(start, goal).cost for goal in masks] for start in masks]
    with pytest.warns(UserWarning, match="feature 3 .`nowhere`., which has no geometry"):
        costs = planner.matrix(frame.to_crs(3857))
    assert costs[:3, :3] == pytest.approx(np.array(expected)) and np.isinf(costs[3]).all()
    flags = " ".join(f"--{name} {value}" for name, value in budget.items())
    run(f"matrix land.tif labels.tif --out costs.csv {flags}")
    assert np.loadtxt(tmp_path / "costs.csv", delimiter=",") == pytest.approx(np.array(expected))
    assert "`nowhere`" in run(f"matrix land.tif habitats.geojson --out routes.geojson {flags}")
    routes = geopandas.read_file(tmp_path / "routes.geojson").to_crs(32632)
    assert list(zip(routes["from"], routes["to"], strict=True)) == [
        (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1),
    ]  # fmt: skip
    assert list(routes["to_name"]) == list(frame["name"][routes["to"]])
    assert list(routes["cost"]) == pytest.approx(costs[routes["from"], routes["to"]])
    assert list(routes["length"]) == pytest.approx(list(routes.length), rel=1e-6)


@pytest.mark.filterwarnings("ignore:passing over")
def test_an_allocation_counts_places_and_names_stay_text(tmp_path, run):
    land, frame, labels = habitats(tmp_path)
    planner = ignatius.Planner(land)
    fields = np.array([planner.field(labels == label) for label in (3, 7, 20)])
    expected = np.where(np.isfinite(fields[0]), fields.argmin(axis=0), -1)
    assert (planner.allocation(frame) == expected).all()
    run("field land.tif --from-file habitats.geojson --allocation --out own.tif --draw own.svg")
    assert (rasterio.open(tmp_path / "own.tif").read(1) == expected).all()
    picture = (tmp_path / "own.svg").read_text()
    assert "Wald &lt;b&gt;&amp;" in picture and picture.count(">S<") == 4
    shown = run("route land.tif --from 601400,5199300 --to-file habitats.geojson")
    assert "森林" in shown and "\x1b" not in shown
    route = pickle.loads(pickle.dumps(planner.route((601400, 5199300), frame)))
    assert ">007<" in route._repr_svg_()


def test_longitudes_and_latitudes_are_converted_on_a_projected_map(tmp_path, run, land):
    points = [(600_105, 5_199_910), (601_215, 5_199_310)]
    lon, lat = pyproj.Transformer.from_crs(32632, 4326, always_xy=True).transform(
        *np.transpose(points)
    )
    table = pandas.DataFrame({"name": ["a", "b"], "Latitude": lat, "Longitude": lon})
    table.to_csv(tmp_path / "points.csv", index=False)
    expected = ignatius.Planner(land).matrix(points)
    assert (ignatius.Planner(land).matrix(table) == expected).all()
    assert float(run("matrix land.tif points.csv").split(",")[1].split()[0]) == pytest.approx(
        expected[0, 1]
    )
    stops = geopandas.GeoDataFrame({"time": [5]}, geometry=shapely.points(lon, lat)[1:], crs=4326)
    stops.to_file(tmp_path / "stops.geojson")
    trip = run(
        "route land.tif --from 600105,5199910 --to 600105,5199910 --vias stops.geojson --json"
    )
    assert json.loads(trip)["cost"] == pytest.approx(2 * expected[0, 1] + 5)


def test_a_routes_line_has_its_length_and_its_climb(tmp_path):
    ramp = ignatius.Planner(
        ignatius.Map.from_array([[1, 1, 1, 1]], cell_size=10), elevation=[[0, 3, 1, 2]]
    )
    ramp.route((5, 5), (35, 5)).write(tmp_path / "route.geojson")
    line = json.loads((tmp_path / "route.geojson").read_text())["features"][0]["properties"]
    assert (line["length"], line["climb"]) == (30, 4)


@pytest.mark.parametrize("layout", [{}, {"tiled": True, "blockxsize": 16, "blockysize": 16}, "asc"])
@pytest.mark.parametrize(
    ("place", "window", "rows", "cols"),
    [
        ("utm", (600_100, 5_199_500, 600_900, 5_199_900), np.r_[5:25], np.r_[3:30]),
        ("utm", (0, 5_199_990, 600_010, 9e6), [0], [0]),
        ("degrees", (179.5, -17, -179.5, -16), np.r_[:20], np.r_[16:36]),
        ("world", (-20, -10, 20, 10), np.r_[17:23], np.r_[47:50, :3]),
        ("world", (170, -10, -170, 10), np.r_[17:23], np.r_[23:27]),
        ("world", (-180, -10, 180, 10), np.r_[17:23], np.r_[:50]),
    ],
)
def test_a_window_is_that_part_of_the_map_and_of_its_second_rasters(
    tmp_path, layout, place, window, rows, cols
):
    rng, kept = np.random.default_rng(5), np.ix_(rows, cols)
    costs, heights, mask = rng.uniform(1, 9, SHAPE), rng.random(SHAPE), rng.random(SHAPE) < 0.9
    path = raster(tmp_path / "land.tif", costs, place, **({} if layout == "asc" else layout))
    whole = ignatius.load(path)
    if layout == "asc":
        whole.write(path := tmp_path / "land.asc", costs)
    mask[rows[0], cols[-1]] = False
    whole.write(tmp_path / "mask.tif", mask)
    np.savetxt(tmp_path / "heights.csv", heights, delimiter=",")
    part = ignatius.load(
        path, window=window, keepout=tmp_path / "mask.tif", elevation=tmp_path / "heights.csv"
    )
    assert part.grid.costs == pytest.approx(np.where(mask, costs, np.inf)[kept])
    assert (part.grid._native.elevation() == heights[kept]).all()
    assert whole.cell(part.point((0, len(cols) - 1))) == (rows[0], cols[-1])


def test_a_window_reads_only_its_own_tiles(tmp_path):
    layout = {"tiled": True, "blockxsize": 16, "blockysize": 16, "compress": "deflate"}
    path = raster(tmp_path / "land.tif", np.ones(SHAPE), **layout)
    with rasterio.open(path) as file:
        offset = int(file.get_tag_item("BLOCK_OFFSET_2_2", "TIFF", bidx=1))
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"broken")
    assert ignatius.load(path, window=(600_000, 5_199_500, 601_500, 5_200_000)).grid.shape == (
        25,
        50,
    )
    with pytest.raises(ValueError, match="damaged"):
        ignatius.load(path)


def test_a_geotiff_is_tiled_and_compressed_in_either_precision(tmp_path, run):
    land = ignatius.load(
        raster(tmp_path / "land.tif", np.random.default_rng(6).uniform(1, 9, (300, 530)))
    )
    field = ignatius.Planner(land).field((600_015, 5_199_990))
    for flag, kind in ("", np.float64), ("--float32", np.float32):
        run(f"field land.tif --from 600015,5199990 --out field.tif {flag}")
        with rasterio.open(tmp_path / "field.tif") as file:
            assert (file.block_shapes, file.profile["compress"]) == ([(256, 256)], "deflate")
            assert file.read(1).dtype == kind and np.allclose(
                file.read(1), field, rtol=1e-7, atol=0
            )
    with pytest.raises(OSError, match="too large for single precision"):
        land.write(tmp_path / "field.tif", field * 1e40, float32=True)


def test_bad_input_names_the_feature_and_the_cause(tmp_path, run, land):
    def save(name, kind, coordinates, **more):
        geometry = {"type": kind, "coordinates": coordinates}
        feature = {"type": "Feature", "properties": {"name": "Öd"}, "geometry": geometry}
        (tmp_path / name).write_text(
            json.dumps({"type": "FeatureCollection", "features": [feature], **more})
        )

    utm = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::32632"}}
    save("utm.geojson", "Point", [600_100, 5_199_900])
    save("far.geojson", "Point", [46.9, 10.3])
    save("line.geojson", "LineString", [[600_100, 5_199_900], [600_900, 5_199_900]], crs=utm)
    save("odd.geojson", "Point", [1, 2], crs={"type": "name", "properties": {"name": "mine"}})
    (tmp_path / "roads.shp").write_bytes(b"")
    ends = "--from 600015,5199990 --to 600015,5199990"
    for words, cause in [
        (
            "field land.tif --from-file utm.geojson",
            "feature 0 (`Öd`): 600100,5199900 is no longitude",
        ),
        ("field land.tif --from-file far.geojson", "lies wholly off the map"),
        (f"route land.tif {ends} --burn far.geojson=wall", "feature 0 (`Öd`)"),
        (
            f"route land.tif {ends} --vias line.geojson",
            "feature 0 (`Öd`) is a line, and a via is one point",
        ),
        ("field land.tif --from-file odd.geojson", "`mine` is not known"),
        (
            "field land.tif --from-file roads.shp",
            "ogr2ogr -t_srs EPSG:4326 roads.geojson roads.shp",
        ),
        ("field land.tif --burn roads.shp=1", "ogr2ogr"),
        ("field land.tif --burn line.geojson=fast", "cannot read the meaning `fast`"),
        ("field land.tif --from-file line.geojson --bands 5,3 --out b.geojson", "3 follows 5"),
        ("field land.tif --from-file line.geojson --out b.geojson", "add --bands"),
        (
            "field land.tif --from-file line.geojson --bands 5 --out line.geojson",
            "destroy an input",
        ),
        ("field land.tif --window 1,2,3,4", "misses the raster"),
    ]:
        assert cause in run(words, 2)


def test_a_fields_picture_has_units_and_ticks_whatever_one_outlier_costs(tmp_path, run):
    np.savetxt(
        tmp_path / "plain.csv",
        np.where(np.arange(900) == 899, 1e9, 1).reshape(30, 30),
        delimiter=",",
    )
    run("field plain.csv --from 0,0 --speed 0.05 --draw field.svg")
    picture = (tmp_path / "field.svg").read_text()
    assert (
        "least cost (min)" in picture
        and 'y="27" font-size="10" text-anchor="middle">16<' in picture
    )
