"""What the package takes, gives and refuses."""

import inspect
import logging
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest

import ignatius

THRESHOLDS = "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n"
COSTS = np.array([[1, 9, 1], [1, 0, 1], [1, 1, 1]])


@pytest.mark.parametrize(
    "costs",
    [
        *(
            COSTS.astype(kind)
            for kind in ["u1", "i1", ">i2", "u8", "f2", ">f4", "f8", "longdouble", object]
        ),
        COSTS.tolist(),
        np.asfortranarray(COSTS, "u1"),
        np.repeat(COSTS, 2, 1)[:, ::2],
        COSTS[::-1].astype(float)[::-1],
        np.frombuffer(b"x" + COSTS.astype(float).tobytes(), offset=1).reshape(3, 3),
        np.ma.masked_equal(np.where(COSTS, COSTS, 5), 5),
        np.where(COSTS, COSTS, np.nan),
        np.where(COSTS, COSTS, -1).astype("i1"),
    ],
)
def test_any_array_of_costs(costs):
    route = ignatius.route(costs, (0, 0), (0, 2))
    assert route.cost == 6 == COSTS[tuple(route.path.T)][1:].sum()
    assert (route.left, route.refills, route.points, route.reason) == (None,) * 4


def test_bools_masks_and_any_form_of_position():
    assert ignatius.route(COSTS > 0, (0, 0), (0, 2)).cost == 2
    for stations in [
        (2, 1),
        [(2, 1)],
        {(2, 1)},
        np.array([[2, 1]], "u1"),
        np.arange(9).reshape(3, 3) == 7,
    ]:
        assert ignatius.Grid(COSTS, stations=stations).stations == [(2, 1)]
    planner = ignatius.Planner(COSTS)
    for goal in [
        [2, 2],
        np.array([2, 2]),
        (np.int16(2), 2.0),
        [(0, 2), (2, 2)],
        ((2, 2), (0, 2)),
        iter([(2, 2)]),
    ]:
        assert planner.route((0, 0), goal).cost == 4
    assert planner.route_costs([], []).shape == (0,)


def test_nothing_is_shared_with_the_caller():
    costs = COSTS.astype(float)
    grid = ignatius.Grid(costs)
    planner, other = ignatius.Planner(grid), ignatius.Planner(grid)
    route, field = planner.route((0, 0), (0, 2)), planner.field((0, 0))
    costs[:] = grid.costs[:] = 0
    planner.set_cell((0, 1), cost=0.5)
    assert planner.route((0, 0), (0, 2)).cost == 1.5 == planner.field((0, 0))[0, 2]
    assert route.cost == field[0, 2] == other.route((0, 0), (0, 2)).cost == 6 == len(route.path) - 1


def test_edits_reach_the_radius_the_drains_and_the_stations():
    planner = ignatius.Planner(np.ones((3, 7)), radius=1, capacity=4)
    planner.prepare()
    planner.set_cell((1, 3), cost=0)
    assert planner.explain((1, 0), (1, 6)).reason == "walled_off"
    planner.set_cell((1, 3), cost=1)
    assert planner.explain((1, 0), (1, 6)) == ignatius.NoRoute(reason="budget", min_capacity=6)
    planner.set_cell((1, 3), station=True, drain=2)
    assert planner.route((1, 0), (1, 6)).left.tolist() == [4, 3, 2, 0, 3, 2, 1]


def test_a_map_brings_its_units_and_its_defaults(root, tmp_path):
    office = ignatius.load(root / "examples/office.yaml")
    assert (office.cell((1.0, 1.0)), office.point((259, 20))) == ((259, 20), (1.025, 1.025))
    planner = ignatius.Planner(office, radius=0.25, capacity=20, stations=[(6.2, 8.5)])
    with pytest.warns(UserWarning, match="moves 1 closed station"):
        route = planner.route((1.0, 1.0), (10.0, 5.0), snap=0.5, end_safe=True)
    assert route.points[route.refills].tolist() == [[6.425, 8.525]]
    with pytest.warns(UserWarning, match="snap="):
        assert planner.route((1.0, 1.0), (10.0, 5.0), end_safe=True) is None
    assert ignatius.Planner(office.grid).route((259, 20), (259, 30)).cost == 10
    assert ignatius.load(root / "examples/office.yaml", cells=True).origin is None

    case = ignatius.load(root / "examples/hdu1072.txt", format="hdu1072", case=2)
    assert ignatius.route(case) is None and ignatius.route(case, capacity=None).cost == 7
    (tmp_path / "m.csv").write_text("0,1,2\n1,1,1\n")
    with pytest.raises(ValueError, match=r"header=True.*header=False"):
        ignatius.load(tmp_path / "m.csv")
    assert ignatius.load(tmp_path / "m.csv", header=True).grid.shape == (1, 3)


def plan(**rules):
    return ignatius.Planner(COSTS, **rules)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: ignatius.Grid([1, 2]), ValueError, "2-D"),
        (lambda: ignatius.Grid([[1], [1, 2]]), ValueError, "same length"),
        (lambda: ignatius.Grid(np.ones((0, 2))), ValueError, "from 1 to"),
        (lambda: ignatius.Grid(np.broadcast_to(1.0, (10**5, 10**5))), ValueError, "limit"),
        (lambda: ignatius.Grid([["a"]]), TypeError, "real numbers"),
        (lambda: ignatius.Grid([[1j]]), TypeError, "real numbers"),
        (lambda: ignatius.route(COSTS, (0, 0), (0, 1), end_safe="no"), TypeError, "True or False"),
        (lambda: ignatius.Grid(None), TypeError, "real numbers"),
        (lambda: ignatius.Grid(COSTS, stations=[(3, 0)]), IndexError, "outside"),
        (lambda: ignatius.Grid(COSTS, stations=np.ones((2, 2), bool)), ValueError, "shape"),
        (lambda: ignatius.Grid(COSTS, drain_map=np.ones((1, 9))), ValueError, "shape"),
        (lambda: ignatius.Grid(COSTS, drain_map=-COSTS), ValueError, "0 or more"),
        (lambda: ignatius.Grid(COSTS, stations=np.where(np.eye(3)[:2])), ValueError, "np.where"),
        (lambda: ignatius.Grid(np.ones((3, 2)), stations=np.eye(3, 2)), ValueError, "mask or"),
        (lambda: plan(moves=6), ValueError, "4, 8, 16 or 32"),
        (lambda: plan(cut_corners="sometimes"), ValueError, "one-side"),
        (lambda: plan(capacity="5"), TypeError, "number"),
        (lambda: plan(capacity=10**400), ValueError, "too large"),
        (lambda: plan(radius=np.nan), ValueError, "radius"),
        (lambda: plan(reserve=1), ValueError, "capacity"),
        (lambda: plan(drain="distance"), ValueError, "capacity"),
        (lambda: plan().route((-1, 0), (0, 0)), IndexError, "outside"),
        (lambda: plan().route((0, 0), (10**30, 0)), IndexError, "outside"),
        (lambda: plan().route((0.5, 0), (0, 0)), ValueError, "whole"),
        (lambda: plan().route((0, 0, 0), (0, 0)), ValueError, "pair"),
        (lambda: plan().route((0, 0), []), ValueError, "no goal"),
        (lambda: plan().route((0, 0), (0, 0), initial=1), ValueError, "capacity"),
        (lambda: plan().reach((0, 0)), ValueError, "capacity"),
        (lambda: plan(capacity=3).field_to((0, 0)), ValueError, "what is left"),
        (lambda: plan().route_costs([(0, 0)], []), ValueError, "pairs"),
        (lambda: plan().route_costs([], [], threads=0), ValueError, "threads"),
        (lambda: plan().set_cell((0, 3), cost=1), IndexError, "outside"),
        (lambda: plan().route((0, 0), (0, 0)).draw("route.gif"), ValueError, ".png"),
        (lambda: plan().route((0, 0), (0, 0)).draw("no/such/folder.svg"), OSError, "folder.svg"),
        (lambda: ignatius.load("missing.txt"), FileNotFoundError, "missing.txt"),
        (lambda: ignatius.load(__file__), ValueError, "unknown symbol"),
        (lambda: ignatius.load(__file__, format="tiff"), ValueError, "movingai"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_route_draws_itself(tmp_path):
    route = plan(capacity=4, stations=[(2, 1)]).route((0, 0), (0, 2))
    for name, opening in ("r.png", b"\x89PNG"), ("r.svg", b"<svg"), ("r.html", b"<!doctype"):
        route.draw(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(opening)
    assert route._repr_svg_() == (tmp_path / "r.svg").read_text()
    route.path[1] = 2, 2
    with pytest.raises(ValueError, match="changed"):
        route.draw(tmp_path / "r.svg")


def test_an_edit_elsewhere_does_not_silence_the_warning_of_a_closed_station():
    planner = ignatius.Planner([[1, 1, 0]], capacity=3, stations=[(0, 2)])
    planner.set_cell((0, 0), cost=2)
    with pytest.warns(UserWarning, match="passing over 1 station"):
        planner.route((0, 0), (0, 1))


def test_a_gap_bounds_a_route_that_the_memory_limit_stops():
    costs = np.random.default_rng(1).uniform(1, 9, (60, 60))
    rules = {"drain_map": 10 - costs, "capacity": 590, "memory_limit": 8}
    planner = ignatius.Planner(costs, **rules)
    with pytest.raises(ValueError, match=r"memory_limit=.*gap="):
        planner.route((0, 0), (59, 59))
    # Each of the 118 steps costs and drains 10 in all.
    route = planner.route((0, 0), (59, 59), gap=0.01)
    assert route.lower_bound <= 590.001
    assert 589.999 <= route.cost <= 1.01 * route.lower_bound
    assert planner.route_costs([(0, 0)], [(59, 59)], gap=0.01).tolist() == [route.cost]
    assert ignatius.route(costs, (0, 0), (59, 59), gap=0.01, **rules).cost == route.cost
    assert planner.route((0, 0), (0, 1)).lower_bound is None
    first = planner.route((0, 0), (59, 59), deadline=0)
    assert first.lower_bound <= route.cost and route.lower_bound <= first.cost
    costs, bounds = planner.field((0, 0), deadline=0, lower_bounds=True)
    assert (bounds <= costs).all() and bounds[59, 59] <= route.cost and bounds[0, 1] == costs[0, 1]
    costs, bounds = planner.matrix([(0, 0)], [(59, 59)], deadline=0, lower_bounds=True)
    assert bounds[0, 0] <= route.cost and route.lower_bound <= costs[0, 0] < np.inf
    with pytest.raises(ValueError, match="gap must be"):
        planner.route((0, 0), (0, 1), gap=-1)


def test_advice_is_in_keywords_and_a_files_name_is_left_alone(tmp_path):
    path = tmp_path / "a --legend.txt"
    path.write_text("S0G")
    with pytest.raises(ValueError) as error:
        ignatius.load(path)
    assert str(error.value).endswith('say legend=["0=1", "1=wall"]')
    assert "a --legend.txt" in str(error.value)
    assert ignatius.load(path, legend=["0=1", "1=wall"]).grid.costs.tolist() == [[1, 1, 1]]


def test_a_picture_never_replaces_the_maps_own_image(tmp_path, monkeypatch):
    examples = Path(__file__).parents[2] / "examples"
    for name in "office.yaml", "office.png":
        shutil.copy(examples / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    planner = pickle.loads(pickle.dumps(ignatius.Planner(ignatius.load("office.yaml"))))
    route = planner.route((1.0, 1.0), (10.0, 5.0), snap=0.5)
    monkeypatch.chdir(tmp_path.parent)
    (tmp_path / "other.png").hardlink_to(tmp_path / "office.png")
    for name in "office.png", "other.png":
        with pytest.raises(ValueError, match="would destroy"):
            route.draw(tmp_path / name)
    assert (tmp_path / "office.png").read_bytes() == (examples / "office.png").read_bytes()


def test_every_rule_of_the_engine_is_a_keyword():
    keywords = inspect.signature(ignatius.Planner).parameters
    assert set(ignatius._native.Planner.default_rules()) <= set(keywords)


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [
        ("a.txt", "S.5.G", {}),
        ("a.txt", "1\n1 5\n2 1 4 1 3\n", {"format": "hdu1072"}),
        ("a.asc", "ncols 5\nnrows 1\nxllcorner 9\nyllcorner 50\ncellsize 1\n1 2 3 4 5", {}),
        (
            "a.asc",
            "ncols 5\nnrows 1\nxllcorner 9\nyllcorner 50\ncellsize 0.1\n1 2 3 4 5",
            {"coordinates": "degrees"},
        ),
        ("a.yaml", "image: a.pgm\nresolution: 0.5\norigin: [0, 0, 0]\n" + THRESHOLDS, {}),
    ],
)
def test_a_maps_rules_and_its_grid_make_the_same_planner(tmp_path, name, text, options):
    (tmp_path / name).write_text(text)
    (tmp_path / "a.pgm").write_text("P2 5 1 255 254 254 254 254 254")
    land = ignatius.load(tmp_path / name, **options)
    ends = (0, 0), (0, 4)
    cost = ignatius.Planner(land).route(*map(land.point, ends)).cost
    assert ignatius.Planner(land.grid, **land.rules).route(*ends).cost == cost
    assert ignatius.Planner(land, **land.rules).route(*map(land.point, ends)).cost == cost


def test_the_log_says_which_searches_ran(caplog):
    planner = ignatius.Planner(np.ones((40, 40)), moves=8, stations=[(20, 20)], capacity=45)
    with caplog.at_level(logging.DEBUG, "ignatius"):
        planner.route((0, 0), (39, 39))
        assert "search over stops" in caplog.text and "jump point search, " in caplog.text
        planner.matrix([(0, 0), (9, 9)], threads=2)
        assert caplog.text.count("a row of a matrix took") == 2
    caplog.clear()
    planner.route((0, 0), (39, 39))
    assert not caplog.text
