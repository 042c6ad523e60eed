"""Masks, many edits at once, inflation, keep-out zones, turns and waypoints."""

import math
import pickle
import re

import numpy as np
import pytest
from scipy import ndimage

import ignatius


def test_ends_may_be_masks_in_cells_and_in_world_units(root):
    planner, mask = ignatius.Planner(np.ones((3, 4))), np.zeros((3, 4), bool)
    mask[2, 1:] = True
    assert planner.route((0, 0), mask).path[-1].tolist() == [2, 1]
    assert planner.field(mask)[0].tolist() == [3, 2, 2, 2]
    office = ignatius.load(root / "examples/office.yaml")
    mask = np.zeros(office.grid.shape, bool)
    mask[office.cell((10, 5))] = True
    assert ignatius.Planner(office).route(mask, (10, 5)).cost == 0


def test_many_edits_are_made_whole_or_not_at_all():
    planner = ignatius.Planner(np.ones((2, 3)), capacity=9)
    planner.set_cells([(0, 1), (1, 2)], cost=[2.5, 0], station=[True, False], drain=0)
    before = [[1, 2.5, 1], [1, 1, math.inf]]
    assert (planner.grid.costs.tolist(), planner.grid.stations) == (before, [(0, 1)])
    assert planner.route((0, 0), (0, 1)).left[-1] == 9
    for cells, values, error, words in [
        ([(0, 0), (0, 2), (1, 0)], {"cost": [3, 3]}, ValueError, "one for each of the 3 cells"),
        ([(0, 0), (5, 5)], {"cost": 3}, IndexError, "5,5 is outside"),
        ([(0, 0), (0, 2)], {"cost": 3, "drain": [1, -1]}, ValueError, "a drain must be"),
        (np.ones((3, 2), bool), {"cost": 3}, ValueError, r"shape \(3, 2\), but the grid"),
    ]:
        with pytest.raises(error, match=words):
            planner.set_cells(cells, **values)
        assert planner.grid.costs.tolist() == before
    planner.set_cells([], cost=4)


def test_inflation_agrees_with_scipys_distances_after_edits():
    rng = np.random.default_rng(1)
    costs = rng.uniform(1, 2, (70, 90)) * (rng.random((70, 90)) > 0.01)
    body = {"moves": 8, "cell_size": 0.05, "radius": 0.11}
    planner = ignatius.Planner(costs, **body, inflation_radius=0.52, inflation_weight=4)
    edited = rng.random(costs.shape) < 0.004
    planner.set_cells(edited, cost=0)
    costs[edited] = 0
    gap = 0.05 * ndimage.distance_transform_edt(costs > 0)
    inflated = costs * np.where(gap <= 0.52, 1 + 4 * np.exp(-3 * (gap - 0.11)), 1)
    start = np.unravel_index(gap.argmax(), gap.shape)
    expected = ignatius.Planner(inflated, **body).field(start)
    np.testing.assert_allclose(pickle.loads(pickle.dumps(planner)).field(start), expected, 1e-12)
    np.testing.assert_allclose(planner.field(start), expected, 1e-12)
    with pytest.raises(ValueError, match="inflation decay must be"):
        ignatius.Planner(costs, inflation_decay=-1)


@pytest.mark.parametrize("name", ["depot", "warehouse"])
@pytest.mark.filterwarnings("ignore:grey 205")
def test_nav2s_own_masks(corpus, name):
    path, mask = corpus / f"ros/{name}.yaml", corpus / f"ros/{name}_keepout.yaml"
    walls = np.isinf(ignatius.load(path).grid.costs)
    zones = np.isinf(ignatius.load(mask, unknown="free").grid.costs)
    assert (zones & ~walls).any()
    assert np.array_equal(np.isinf(ignatius.load(path, keepout=mask).grid.costs), walls | zones)


def test_zones_and_waypoints_are_drawn_after_a_pickle(root):
    masks = [root / "examples/office_keepout.yaml"]
    office = pickle.loads(pickle.dumps(ignatius.load(root / "examples/office.yaml", keepout=masks)))
    assert ignatius.route(office, (13, 4.5), (18, 4.8)) is None
    route = ignatius.route(office, (13, 4.5), (21, 4.5), fewest_turns=True, waypoints=True)
    assert 3 <= len(route.waypoints) <= 6
    assert {"keep-out", "waypoints"} <= set(re.findall(r">([\w-]+)<", route._repr_svg_()))
    assert ignatius.route(office, (13, 4.5), (21, 4.5)).waypoints is None
    with pytest.raises(TypeError, match="via="):
        ignatius.route(office, (13, 4.5), (21, 4.5), waypoints=[(14, 4)])
    with pytest.raises(ValueError, match=r"fewest turns.*gap"):
        ignatius.route(office, (13, 4.5), (21, 4.5), fewest_turns=True, gap=0.1)
