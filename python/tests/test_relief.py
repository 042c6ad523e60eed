"""Hills, one-way cells and degrees, against SciPy on a directed graph with PROJ's lengths."""

import itertools
import pickle

import numpy as np
import pytest
from pyproj import Geod
from scipy.sparse import dok_array
from scipy.sparse.csgraph import dijkstra

import ignatius

SHAPE = 21, 34
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
TABLE = [(-0.4, 2.0), (0.0, 1.0), (0.3, 6.0)]
FACTORS = {
    "tobler": lambda slope: 0.6 * np.exp(3.5 * abs(slope + 0.05)) * (abs(slope) <= 5),
    "none": lambda _: 1,
    "table": lambda slope: np.interp(slope, *zip(*TABLE, strict=True), left=0, right=0),
}
FRAMES = {
    "square": {"origin": (1000, 2000), "cell_size": 30},
    "oblong": {"origin": (1000, 2000), "cell_size": (45, 20)},
    "degrees": {"origin": (10, 60), "cell_size": 0.0005, "coordinates": "degrees"},
    "polar": {"origin": (-170, 69), "cell_size": (10, 1), "coordinates": "degrees"},
}


def graph_of(land, in_degrees, heights, arrows, factor):
    costs, earth = land.grid.costs, Geod(ellps="WGS84")
    graph = dok_array((costs.size, costs.size))
    for a, step in itertools.product(np.ndindex(SHAPE), itertools.product([-1, 0, 1], repeat=2)):
        b = a[0] + step[0], a[1] + step[1]
        if a == b or not (0 <= b[0] < SHAPE[0] and 0 <= b[1] < SHAPE[1]):
            continue
        is_walled = np.isinf([costs[a], costs[b], costs[a[0], b[1]], costs[b[0], a[1]]]).any()
        if is_walled or any(np.dot(step, ARROWS.get(arrows[end], (0, 0))) < 0 for end in (a, b)):
            continue
        here, there = land.point(a), land.point(b)
        length = earth.inv(*here, *there)[2] if in_degrees else np.hypot(*np.subtract(here, there))
        cost = length * (costs[a] + costs[b]) / 2 * factor((heights[b] - heights[a]) / length)
        graph[np.ravel_multi_index(a, SHAPE), np.ravel_multi_index(b, SHAPE)] = cost
    return graph.tocsr()


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("slope_cost", FACTORS)
@pytest.mark.parametrize("arrow_share", [0, 0.1])
def test_fields_routes_and_allocations(frame, slope_cost, arrow_share):
    rng = np.random.default_rng(1)
    costs = rng.uniform(1, 3, SHAPE) * (rng.random(SHAPE) > 0.1)
    heights = rng.normal(0, 4, SHAPE).cumsum(1) - 20
    arrows = np.where(rng.random(SHAPE) < arrow_share, rng.choice(list(ARROWS), SHAPE), "")
    grid = ignatius.Grid(costs, one_way={name: arrows == name for name in ARROWS})
    land = ignatius.Map.from_array(grid, **FRAMES[frame])
    rule = TABLE if slope_cost == "table" else slope_cost
    planner = pickle.loads(pickle.dumps(ignatius.Planner(land, elevation=heights, slope_cost=rule)))

    graph = graph_of(land, "coordinates" in FRAMES[frame], heights, arrows, FACTORS[slope_cost])
    cells = rng.choice(np.argwhere(costs), 4)
    ends, numbers = list(map(land.point, cells)), np.ravel_multi_index(cells.T, SHAPE)
    for field, allocation, directed in (
        (planner.field, planner.allocation, graph),
        (planner.field_to, planner.allocation_to, graph.T),
    ):
        each = dijkstra(directed, indices=numbers).reshape(-1, *SHAPE)
        least, owners = each.min(0), allocation(ends)
        assert np.isfinite(least).mean() > 0.3
        np.testing.assert_allclose(field(ends), least, rtol=1e-8)
        np.testing.assert_array_equal(owners < 0, np.isinf(least))
        np.testing.assert_allclose(np.take_along_axis(each, owners[None], 0)[0], least, rtol=1e-8)
    between = dijkstra(graph, indices=numbers)[:, numbers]
    np.testing.assert_allclose(planner.matrix(ends), between, rtol=1e-8)
    planner.prepare()
    starts, goals = zip(*itertools.product(ends, ends), strict=True)
    np.testing.assert_allclose(planner.route_costs(starts, goals), between.ravel(), rtol=1e-8)


def test_climbing_drains_and_going_down_gives_nothing_back():
    rules = {"slope_cost": "none", "capacity": 20, "drain": "distance", "climb_drain": 2}
    planner = ignatius.Planner(np.ones((1, 4)), elevation=[[0, 3, 1, 2]], **rules)
    assert planner.route((0, 0), (0, 3)).left.tolist() == [20, 13, 12, 9]
    assert planner.min_capacity((0, 3), (0, 0)) == 7


def test_an_edit_sets_and_lifts_an_arrow():
    planner = ignatius.Planner(np.ones((1, 3)))
    planner.set_cell((0, 1), one_way="left")
    assert planner.matrix([(0, 0), (0, 2)]).tolist() == [[0, np.inf], [2, 0]]
    planner.set_cells([(0, 1)], one_way="none")
    assert planner.route((0, 0), (0, 2)).cost == 2


@pytest.mark.parametrize(
    ("frame", "rules", "cause"),
    [
        ("oblong", {"diagonal": 1.5}, "diagonal is for square cells"),
        ("degrees", {"radius": 10}, "radius.*degrees"),
        ("degrees", {"inflation_radius": 10}, "inflation.*degrees"),
        ("square", {"slope_cost": "tobler"}, "needs heights"),
        ("square", {"capacity": 9, "climb_drain": 1}, "heights"),
        ("square", {"elevation": np.ones((3, 2))}, "shape"),
        ("square", {"elevation": np.ones((2, 2)), "slope_cost": [(1, 1), (0, 1)]}, "above the one"),
    ],
)
def test_refusals(frame, rules, cause):
    with pytest.raises(ValueError, match=cause):
        ignatius.Planner(ignatius.Map.from_array(np.ones((2, 2)), **FRAMES[frame]), **rules)


def test_heights_that_are_the_costs_too_are_noticed(tmp_path):
    heights = [[5, 6, 7]]
    with pytest.warns(UserWarning, match="count as its costs too"):
        ignatius.Planner(ignatius.Map.from_array(heights), elevation=heights)
    (tmp_path / "dem.csv").write_text("5,6,7")
    with pytest.raises(ValueError, match="elevation=path"):
        ignatius.Planner(ignatius.load(tmp_path / "dem.csv"), elevation=heights)


def test_a_file_in_place_of_an_array_points_to_load():
    with pytest.raises(TypeError, match="`load`"):
        ignatius.Planner(__file__)
    with pytest.raises(TypeError, match="`load`"):
        ignatius.Planner([[1]], elevation=__file__)


def test_more_directions_climb_a_slope_that_is_too_steep_for_eight():
    plane = {"elevation": np.tile([0, 0.3, 0.6], (5, 1)), "slope_cost": [(-0.15, 1), (0.15, 1)]}
    why = ignatius.Planner(np.ones((5, 3)), moves=8, **plane).explain((0, 0), (4, 2))
    assert (why.reason, why.too_steep) == ("walled_off", True)
    route = ignatius.Planner(np.ones((5, 3)), moves=16, **plane).route((0, 0), (4, 2))
    assert route.path.tolist() == [[0, 0], [2, 1], [4, 2]]
    assert "<polyline" in route._repr_svg_()
