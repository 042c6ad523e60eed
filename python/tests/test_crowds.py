"""Goals with a range, avoided cells, routes to many goals, and flows."""

import numpy as np
import pytest
from shapely import box

import ignatius

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "avoid",
    [(0, 1), [(0, 1)], {(0, 0), (0, 1)}, np.array([[0, 1]]), np.arange(6).reshape(2, 3) == 1],
)
def test_avoided_cells_in_each_form(avoid):
    planner = ignatius.Planner(np.ones((2, 3)))
    assert planner.route((0, 0), (0, 2), avoid=avoid).cost == 4
    assert planner.field((0, 0), avoid=avoid)[0].tolist() == [0, np.inf, 4]
    assert planner.route((0, 0), (0, 2)).cost == 2


def test_each_unit_avoids_the_others_and_not_itself():
    planner, units = ignatius.Planner(np.ones((2, 4))), [(0, 0), (0, 1)]
    assert planner.matrix(units, [(0, 3)], avoid=units).tolist() == [[5], [2]]
    assert planner.route_costs(units, [(0, 3)] * 2, avoid=units).tolist() == [5, 2]
    assert planner.explain((0, 0), (0, 1), avoid=units).reason == "goal_blocked"
    assert planner.route((0, 0), (0, 1), avoid=units, snap=1).path.tolist() == [[0, 0]]
    assert planner.matrix(units, avoid=units, snap=1).diagonal().tolist() == [0, 0]
    assert planner.route_costs(units, units, avoid=units, snap=1).tolist() == [0, 0]
    with pytest.raises(IndexError, match="outside"):
        planner.route((0, 0), (0, 3), avoid=[(2, 0)])


def test_a_closed_goal_has_a_range_and_gets_no_warning():
    planner = ignatius.Planner([[1, 1, 1, 0, 0, 1]])
    assert planner.route((0, 0), [(0, 4), (0, 5)], within=2).cost == 2
    assert planner.field_to((0, 3), within=1)[0, 0] == 2
    assert planner.route((0, 0), box(2.6, -0.4, 5.4, 0.4), within=1).cost == 2
    with pytest.raises(ValueError, match="within must be"):
        planner.route((0, 0), (0, 1), within=-1)


def test_routes_to_a_units_whole_range(tmp_path):
    costs = np.random.default_rng(1).integers(0, 4, (15, 15))
    costs[7, 7] = 1
    planner = ignatius.Planner(costs, moves=8)
    field = planner.field((7, 7), max_cost=6)
    routes = planner.routes((7, 7), np.ones((15, 15), bool), max_cost=6)
    found = [np.inf if route is None else route.cost for route in routes]
    assert found == pytest.approx(field.ravel().tolist())
    next(filter(None, routes)).draw(tmp_path / "one.svg")
    assert planner.routes((7, 7), []) == []


def test_a_flow_goes_from_floor_to_floor():
    house = ignatius.Map.stack(
        [
            ignatius.Map.from_array(np.ones(shape), origin=(0, 0), cell_size=1)
            for shape in [(1, 2), (2, 1)]
        ]
    )
    planner = ignatius.Planner(house, links=[((1.5, 0.5, 0), (0.5, 1.5, 1), 0)])
    ground, upper = planner.flow((0.5, 0.5, 1))
    assert ground.tolist() == [[[0, 1, 0], [0, 0, 1]]]
    assert upper.tolist() == [[[1, 0, 1]], [[-1, -1, -1]]]


@pytest.mark.parametrize("rules", [{"capacity": 9}, {"turn_cost": 1}, {"max_turn": 90}])
def test_a_flow_is_refused_where_the_cell_alone_does_not_decide(rules):
    with pytest.raises(ValueError, match="lift the"):
        ignatius.Planner([[1, 1]], **rules).flow((0, 1))


def test_cost_at_is_the_grids_own():
    planner = ignatius.Planner([[2, 3, 0]], radius=1)
    assert [planner.cost_at((0, col)) for col in range(3)] == [2, 3, np.inf]
    with pytest.raises(IndexError):
        planner.cost_at((0, 3))
