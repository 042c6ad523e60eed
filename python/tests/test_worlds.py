"""Links, floors, hexagons, seams and large units."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import ignatius
from ignatius import Grid, Link, Map, Planner

LIFT = ((0, 2, 0), (0, 0, 1), 10)


@pytest.fixture
def house():
    return Map.stack([np.ones((2, 3)), Grid(np.ones((1, 4)), stations=[(0, 1)])])


def test_fields_over_floors_and_links_match_scipy():
    rng = np.random.default_rng(1)
    floors = [rng.integers(0, 5, shape) for shape in [(31, 40), (45, 22), (20, 20)]]
    cells = [(*cell, n) for n, costs in enumerate(floors) for cell in np.argwhere(costs).tolist()]
    numbers = {cell: number for number, cell in enumerate(cells)}
    edges = {
        (numbers[row, col, floor], numbers[to]): floors[floor][to[:2]]
        for row, col, floor in cells
        for down, across in [(0, 1), (1, 0), (0, -1), (-1, 0)]
        if (to := (row + down, col + across, floor)) in numbers
    }
    links = []
    for a, b in rng.choice(len(cells), (40, 2), replace=False).tolist():
        links.append(Link(cells[a], cells[b], rng.random() / 2, one_way=a % 2 == 0))
        edges |= dict.fromkeys([(a, b)] if a % 2 == 0 else [(a, b), (b, a)], links[-1].cost)
    graph = coo_array((list(edges.values()), np.transpose(list(edges))), (len(cells),) * 2)
    planner, start = Planner(Map.stack(floors), links=links), links[0].a
    for ask, graph_as_searched in (planner.field, graph), (planner.field_to, graph.T):
        fields = ask(start)
        assert [field.shape for field in fields] == [costs.shape for costs in floors]
        expected = dijkstra(graph_as_searched.tocsr(), indices=numbers[start])
        assert np.isfinite(expected).mean() > 0.9
        assert [fields[floor][row, col] for row, col, floor in cells] == pytest.approx(expected)


def test_positions_on_floors_come_in_every_form(house):
    planner = Planner(house, links=[LIFT])
    masks = [np.zeros((2, 3), bool), np.arange(4)[None] == 3]
    frame = pd.DataFrame({"floor": [1], "col": [3], "row": [0]})
    for goal in (0, 3, 1), [0, 3, 1], np.array([[0, 3, 1]]), {(0, 3, 1)}, masks, frame:
        route = planner.route((0, 0), goal)
        assert repr(route) == "<Route: cost 15, from (0, 0, 0) to (0, 3, 1), 6 steps, 1 link>"
        assert "floor 1" in route._repr_svg_()
    assert (route.floors.tolist(), route.links.tolist()) == ([0, 0, 0, 1, 1, 1, 1], [3])
    assert planner.matrix([(0, 0), (0, 3, 1)]).tolist() == [[0, 15], [15, 0]]
    assert route.__geo_interface__["type"] == "MultiLineString"
    planner.set_cell((0, 2, 1), cost=4)
    assert planner.grid.floors[1].costs.tolist() == [[1, 1, 4, 1]]
    assert planner.grid.stations == [(0, 1, 1)]
    assert planner.allocation([(0, 0), (0, 3, 1)])[1].tolist() == [[1, 1, 1, 1]]
    with pytest.raises(IndexError, match="floor 2 does not exist"):
        planner.route((0, 0), (0, 0, 2))
    with pytest.raises(ValueError, match="a pair of numbers"):
        Planner([[1, 1]]).route((0, 0), (0, 1, 0))


def test_each_floor_keeps_its_frame_its_layers_and_its_files(tmp_path):
    slope = Grid(np.ones((1, 2)), elevation=[[0, 1]], drain_map=[[1, 3]])
    flat = Grid(np.ones((1, 2)), elevation=[[5, 5]])
    lower = Map.from_array(slope, origin=(500, 900), cell_size=2)
    stack = Map.stack([lower, Map.from_array(flat, cell_size=2)])
    rules = {"capacity": 99, "slope_cost": "none", "climb_drain": 10}
    planner = Planner(stack, links=[Link((503, 901), (1, 1, 1), 7, drain=0.5)], **rules)
    for each in planner, pickle.loads(pickle.dumps(planner)):
        route = each.route((501, 901), (3, 1, 1))
        assert route.points.tolist() == [[501, 901], [503, 901], [1, 1], [3, 1]]
        assert (-np.diff(route.left)).tolist() == [16, 40.5, 2]
    assert (stack.cell((3, 1, 1)), stack.point((0, 1, 1))) == ((0, 1, 1), (3, 1, 1))

    (tmp_path / "a.txt").write_text("S.")
    (tmp_path / "b.svg").write_text(".G")
    files = [tmp_path / "a.txt", tmp_path / "b.svg"]
    both = Map.stack(ignatius.load(file, format="text") for file in files)
    for loaded in both, ignatius.load(files[0], floor=files[1], format="text"):
        assert (loaded.starts, loaded.goals) == ([(0, 0, 0)], [(0, 1, 1)])
        with pytest.raises(ValueError, match="destroy an input"):
            ignatius.route(loaded, links=[((0, 1), (0, 0, 1), 1)]).draw(files[1])


def test_bad_floors_are_refused(house):
    for floors, cause in [
        ([], "at least one floor"),
        ([house, [[1]]], "has floors itself"),
        ([[[1]], Map.from_array([[1]], cell_size=2)], "floor 1 has cells of 2 by 2"),
        ([[[1]], Grid([[1]], elevation=[[0]])], "either every floor has heights"),
        ([Map.from_array([[1]], coordinates="degrees")], "in degrees"),
    ]:
        with pytest.raises(ValueError, match=cause):
            Map.stack(floors)
    for rules in {"wrap": "cols"}, {"elevation": np.ones((2, 3))}:
        with pytest.raises(ValueError, match=f"{next(iter(rules))}.* floor"):
            Planner(house, **rules)


def test_links_add_up_are_replaced_and_pickle():
    grid = Grid(np.ones((1, 9)), links=[((0, 0), (0, 4), 1)])
    planner = Planner(grid, links=[Link((0, 4), (0, 8), 0, drain=2, one_way=True)])
    planner.prepare()
    assert pickle.loads(pickle.dumps(planner)).grid.links == planner.grid.links
    assert planner.matrix([(0, 0), (0, 8)]).tolist() == [[0, 1], [5, 0]]
    planner.set_links([])
    assert (planner.route((0, 0), (0, 8)).cost, len(grid.links)) == (8, 1)


@pytest.mark.parametrize(
    ("bad", "error", "cause"),
    [
        (((0, 0), (0, 9), 1), IndexError, r"links\[1\]: 0,9 is outside"),
        (((0, 0), (0, 1), -1), ValueError, r"links\[1\]: its cost must be"),
        (Link((0, 0), (0, 1), 1, drain=np.nan), ValueError, r"links\[1\]: its drain must be"),
        (((0, 0), (0, 1)), TypeError, r"links\[1\] must be a Link"),
        (((0, 0), (0, 1), 1e308), ValueError, "overflow"),
    ],
)
def test_a_failed_set_links_changes_nothing(bad, error, cause):
    planner = Planner(np.ones((1, 9)), links=[((0, 0), (0, 8), 3)])
    with pytest.raises(error, match=cause):
        planner.set_links([((0, 0), (0, 8), 1), bad])
    assert planner.route((0, 0), (0, 8)).cost == 3


def test_a_link_with_a_closed_end_warns_and_works_once_that_opens():
    with pytest.warns(match=r"1 link cannot be taken.*\(0, 2\)"):
        planner = Planner([[1, 0, 0]], links=[((0, 0), (0, 2), 1)])
    planner.set_cell((0, 2), cost=9)
    assert planner.route((0, 0), (0, 2)).cost == 1


def test_hexagons_seams_and_sizes(tmp_path):
    room = np.ones((4, 6))
    for rules, cost in ({"hex": "even-q"}, 4), ({"wrap": "both"}, 4), ({"size": 2}, 6):
        planner = pickle.loads(pickle.dumps(Planner(room, **rules)))
        route = planner.route((0, 0), (2, 4))
        assert route.cost == cost
        route.draw(tmp_path / "picture.png")
    planner.set_cell((3, 5), cost=0)
    assert planner.explain((0, 0), (2, 4)).reason == "goal_blocked"
    with pytest.raises(ValueError, match="size= cannot go with one-way cells"):
        planner.set_cell((0, 0), one_way="up")
    with pytest.raises(ValueError, match="hex= cannot go with moves="):
        Planner(room, hex="odd-r", moves=8)
    with pytest.raises(ValueError, match="hex is for maps in cells"):
        Planner(Map.from_array(room), hex="odd-r")


def test_the_whole_earth_wraps_by_default():
    earth = Map.from_array(np.ones((3, 360)), origin=(-180, -1.5), coordinates="degrees")
    assert round(ignatius.route(earth, (175.5, 0), (-174.5, 0)).cost / 1e3) == 1113
    assert round(ignatius.route(earth, (175.5, 0), (-174.5, 0), wrap="none").cost / 1e3) == 38_962
