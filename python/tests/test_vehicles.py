"""Speeds, powers, stops, regained charge and starts below the reserve."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import ndimage

import ignatius

AISLE = np.ones((1, 9))


def test_stops_take_one_value_or_one_for_each():
    robot = ignatius.Planner(AISLE, speed=0.5, power=360, capacity=9)
    trip = {"start": (0, 0), "goal": (0, 8), "via": [(0, 2), (0, 6)]}
    route = robot.route(**trip, via_time=[30, 0])
    assert (route.cost, route.left[-1], route.clock) == (46, pytest.approx(4.4), None)
    assert robot.min_capacity(**trip, via_time=10, via_drain=[1, 2]) == pytest.approx(4.6)
    assert robot.explain(**trip, via_time=40).reason == "budget"
    with pytest.raises(ValueError, match="one for each of the 2 vias"):
        robot.route(**trip, via_time=[30])


def test_vias_bring_their_own_times_and_drains_as_in_the_command(command, tmp_path):
    aisle, picks = tmp_path / "aisle.txt", tmp_path / "picks.csv"
    aisle.write_text("S.......G")
    picks.write_text("Name,row,col,Time (s),drain\nA,0,2,30,\nB,0,4,,2\nC,0,6,5,1\n")
    table = pd.read_csv(picks)
    for rules, usual in ({"capacity": 99}, {}), ({"capacity": 99}, {"via_time": 7}), ({}, {}):
        flags = [f"--{name.replace('_', '-')}={it}" for name, it in (rules | usual).items()]
        told = json.loads(command("route", aisle, "--vias", picks, "--json", *flags))
        route = ignatius.Planner(ignatius.load(aisle), **rules).route(via=table, **usual)
        assert route.cost == told["cost"] == 43 + usual.get("via_time", 0)
        assert not rules or route.left[-1] == told["left"][-1] == 58

    robot, ends = ignatius.Planner(AISLE), ((0, 0), (0, 8))
    assert robot.route(*ends, via=table, via_time=[1, 1, 1]).cost == 11
    with pytest.raises(ValueError, match="the time of via 0 must be a number, not 'noon'"):
        robot.route(*ends, via=table.assign(time="noon"))
    with pytest.raises(ValueError, match="row 3 of via has no position"):
        robot.route(*ends, via=table.reindex(range(4)))


def test_shapes_as_vias_bring_their_own_times(root):
    office = ignatius.Planner(ignatius.load(root / "examples/office.yaml"))
    point = {"type": "Point", "coordinates": [2, 1]}
    pick = {"type": "Feature", "geometry": point, "properties": {"Time": 30}}
    costs = [office.route((1, 1), (3, 1), via=[via]).cost for via in (point, pick)]
    assert costs == pytest.approx([2, 32])


def test_a_query_has_its_own_reserve_and_may_start_below_it():
    robot = ignatius.Planner(AISLE, capacity=9, stations=[(0, 4)])
    assert robot.route((0, 2), (0, 1), initial=2).cost == 1
    home = robot.route((0, 2), (0, 1), initial=2, reserve=3)
    assert home.left.tolist() == [2, 1, 0, 8, 7, 6]
    assert robot.field((0, 2), initial=2, reserve=3)[0, :5].tolist() == [6, 5, 0, 3, 2]
    assert "<svg" in robot.route((0, 2), (0, 4), initial=2, reserve=3)._repr_svg_()


def test_only_the_start_is_snapped():
    planner = ignatius.Planner([[0, 1, 1, 0]])
    assert planner.route((0, 0), (0, 2), snap_start=1).cost == 1
    assert planner.explain((0, 0), (0, 3), snap_start=1).reason == "goal_blocked"


def test_clipping_keeps_each_value_with_its_cell():
    planner = ignatius.Planner(np.ones((1, 3)))
    planner.set_cells([(0, -1), (0, 1), (5, 5), (0, 2)], cost=[7, 2, 7, 3], clip=True)
    for scan in [(9, 9)], [], np.empty((0, 2)), [(np.inf, 0), (np.nan, -np.inf)]:
        planner.set_cells(scan, cost=0, clip=True)
    assert planner.grid.costs.tolist() == [[1, 2, 3]]
    with pytest.raises(ValueError, match="NaN"):
        planner.set_cells([(0, np.nan)], cost=0, clip=True)


def test_speeds_and_roads_survive_a_pickle(tmp_path):
    (tmp_path / "road.txt").write_text("S==.G")
    (tmp_path / "heights.csv").write_text("0,1,2,2,2")
    legend = {"=": "speed:36km/h,level"}
    land = ignatius.load(tmp_path / "road.txt", legend=legend, elevation=tmp_path / "heights.csv")
    car = ignatius.Planner(land, speed=2)
    for planner in car, pickle.loads(pickle.dumps(car)):
        assert np.diff(planner.route().elapsed)[1:] == pytest.approx([0.1, 0.5, 0.5])


def test_a_max_slope_closes_what_sobels_filter_finds_steep(tmp_path):
    heights = ndimage.gaussian_filter(np.random.default_rng(1).normal(0, 200, (30, 40)), 2)
    land = ignatius.Map.from_array(np.ones((30, 40)), origin=(500, 500), cell_size=(30, 20))
    land.write(tmp_path / "heights.tif", heights)
    hills = ignatius.load(
        tmp_path / "heights.tif", elevation=tmp_path / "heights.tif", max_slope=0.4
    )
    slopes = np.hypot(ndimage.sobel(heights, 0) / 160, ndimage.sobel(heights, 1) / 240)
    inner = np.s_[1:-1, 1:-1]
    assert 0.2 < (slopes > 0.4).mean() < 0.8
    assert (np.isinf(hills.grid.costs) == (slopes > 0.4))[inner].all()


def test_nav2s_speed_mask_slows_the_depot(corpus):
    trip = (2, 8), (26, 8)
    depot = ignatius.load(corpus / "ros/depot.yaml")
    limited = ignatius.load(corpus / "ros/depot.yaml", speed_mask=corpus / "ros/depot_speed.yaml")
    free, slowed = (ignatius.Planner(it, speed=1).route(*trip) for it in (depot, limited))
    again = pickle.loads(pickle.dumps(ignatius.Planner(limited, speed=1))).route(*trip)
    assert free.cost < slowed.cost == again.cost


def test_many_vias_get_an_order_with_a_true_bound():
    rng = np.random.default_rng(2)
    planner, vias = (
        ignatius.Planner(rng.uniform(1, 3, (60, 60)), capacity=1e6),
        rng.integers(60, size=(40, 2)),
    )
    route = planner.route((0, 0), (0, 0), via=vias, any_order=True, deadline=0)
    assert (route.path[route.vias] == vias).all()
    in_order = planner.route((0, 0), (0, 0), via=vias[np.argsort(route.vias)])
    assert route.lower_bound <= in_order.cost <= route.cost * (1 + 1e-9)
    with pytest.raises(ValueError, match="deadline"):
        planner.min_capacity((0, 0), (0, 0), via=vias, any_order=True)
