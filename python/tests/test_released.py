"""Programs written against releases 1.0.0 and 1.1.0. A later one only adds to this file."""

import inspect
import json
import pickle
import subprocess

import numpy as np
import pytest

import ignatius

RULES = """
    --format --legend --case --unknown --band --coordinates --keepout --cells
    --moves --diagonal --cut-corners --step-cost --elevation --slope-cost --climb-drain
    --radius --inflation-radius --inflation-decay --inflation-weight --snap
    --capacity --initial --reserve --drain --drain-map --station --stations
    --refill-time --refill-rate --end-safe --memory-limit
"""
ENDS = "--from --from-file --to --to-file"
SHAPE = "--fewest-turns --waypoints --max-cost --gap"
FLAGS = {
    "route": f"{RULES} {ENDS} {SHAPE} --via --vias --any-order --nearest --json --out --draw",
    "batch": f"{RULES} {SHAPE} --threads --prepare --paths --verify",
    "matrix": f"{RULES} --threads --max-cost --gap",
    "field": f"{RULES} {ENDS} --max-cost --allocation --out --draw",
    "reach": f"{RULES} --from --from-file --out --draw",
    "solve": "",
    "check": "--kattis --testset --group",
    "validate": "--kattis --testset --group",
    "gen": "--seed --cases --kind",
    "stress": "--seed --rounds --time-limit --save",
    "completions": "",
}

# Before the star are the arguments that may be given by position, in order.
TRIP = "start goal * via any_order end_safe snap time_limit"
ROUTE = f"{TRIP} initial max_cost fewest_turns waypoints"
MANY = "self starts goals * threads initial end_safe snap gap max_cost time_limit"
SIGNATURES = {
    "Grid": "costs * stations drain_map elevation one_way",
    "Planner": "grid * moves diagonal cut_corners step_cost cell_size cell_height elevation"
    " slope_cost radius inflation_radius inflation_decay inflation_weight capacity reserve drain"
    " drain_map climb_drain stations refill_time refill_rate memory_limit",
    "Planner.route": f"self {ROUTE} gap",
    "Planner.nearest": f"self {ROUTE}",
    "Planner.explain": f"self {TRIP} initial max_cost",
    "Planner.min_capacity": f"self {TRIP}",
    "Planner.field": "self start * initial snap max_cost time_limit",
    "Planner.field_to": "self goal * snap max_cost time_limit",
    "Planner.allocation": "self starts * snap max_cost time_limit",
    "Planner.allocation_to": "self goals * snap max_cost time_limit",
    "Planner.reach": "self start * initial snap time_limit",
    "Planner.route_costs": MANY,
    "Planner.matrix": MANY,
    "Planner.set_cell": "self position * cost drain station one_way",
    "Planner.set_cells": "self cells * cost drain station one_way",
    "Planner.prepare": "self * threads time_limit",
    "Map.from_array": "costs * origin cell_size coordinates",
    "Map.with_costs": "self costs *",
    "Map.write": "self path values *",
    "Map.cell": "self position *",
    "Map.point": "self cell *",
    "Route.draw": "self path *",
    "Route.write": "self path *",
    "load": "path * format legend case unknown keepout band coordinates elevation cells",
    "route": f"costs {ROUTE} gap",
}


@pytest.mark.parametrize("name", FLAGS)
def test_every_flag_is_still_there(command, name):
    assert set(FLAGS[name].split()) <= set(command(name, "--help").decode().split())


@pytest.mark.parametrize("name", SIGNATURES)
def test_every_argument_is_still_there(name):
    item = ignatius
    for part in name.split("."):
        item = getattr(item, part)
    by_position, by_name = (part.split() for part in SIGNATURES[name].split("*"))
    signature = inspect.signature(item)
    given = signature.bind(*by_position, **{word: word for word in by_name}).arguments
    assert list(given.items()) == [(word, word) for word in given]


@pytest.mark.parametrize(
    ("words", "code", "expected"),
    [
        (
            "route examples/detour.txt --capacity 5 --refill-time .5 --from 0,2 --initial 2 --json",
            0,
            '{"status":"found","cost":6.5,"path":[[0,2],[0,3],[1,3],[0,3],[0,4],[0,5],[0,6]],'
            '"elapsed":[0,1,2,3.5,4.5,5.5,6.5],"left":[2,1,0,4,3,2,1],"refills":[2]}',
        ),
        (
            "route examples/detour.txt --capacity 3 --json",
            1,
            '{"status":"no_route","reason":"budget","min_capacity":4}',
        ),
        (
            "route examples/detour.txt --capacity 1 --nearest --json",
            0,
            '{"status":"partial","reason":"budget","cost":1,"path":[[0,0],[0,1]]}',
        ),
        (
            "route examples/office.yaml --from 1,1 --to 1.05,1 --json",
            0,
            '{"status":"found","cost":0.05,"points":[[1.025,1.025],[1.075,1.025]]}',
        ),
        (
            "route examples/detour.txt --capacity 5 --refill-rate 2 --via 0,2 --gap 0.01 --json",
            0,
            '{"cost":9.5,"refills":[4],"refilled":[3],"vias":[2]}',
        ),
        (
            "route examples/detour.txt --via 1,0 --json",
            1,
            '{"status":"no_route","reason":"via_blocked","via_index":0}',
        ),
        ("route examples/detour.txt --fewest-turns --waypoints --json", 0, '{"waypoints":[0,6]}'),
        ("route examples/detour.txt --max-cost 3 --json", 1, '{"reason":"max_cost"}'),
        ("field examples/detour.txt --from 0,0 --from 0,5 --allocation", 0, "0,0,0,1,1,1,1"),
        ("batch examples/yard.map examples/yard.map.scen --verify", 0, '{"status":"found"}'),
        ("field examples/detour.txt --max-cost 4", 0, "0,1,2,3,4,inf,inf"),
        ("reach examples/detour.txt --capacity 4 --end-safe", 0, "2,2,2,2,2,1,1"),
        ("solve hdu1072 examples/hdu1072.txt", 0, "8"),
        ("check hdu1072 examples/hdu1072.txt examples/detour.txt", 2, ""),
        ("route missing.txt", 2, ""),
    ],
)
def test_scripts_read_the_same_first_line(binary, root, words, code, expected):
    ran = subprocess.run([binary, *words.split()], cwd=root, capture_output=True, text=True)
    line = ran.stdout.partition("\n")[0]
    assert ran.returncode == code
    if expected.startswith("{"):
        assert json.loads(expected).items() <= json.loads(line).items()
    else:
        assert line == expected


def test_a_python_program(root, tmp_path):
    grid = ignatius.Grid([[1] * 7, [0, 0, 0, 1, 0, 0, 0]], stations=[(1, 3)])
    assert (grid.shape, grid.stations, grid.costs[1, 0]) == ((2, 7), [(1, 3)], np.inf)
    planner = pickle.loads(pickle.dumps(ignatius.Planner(grid, capacity=5)))
    route = planner.route((0, 0), (0, 6))
    assert isinstance(route, ignatius.Route)
    assert (route.cost, route.path.shape, route.points, route.reason) == (8, (9, 2), None, None)
    assert (route.elapsed[-1], route.left[-1], route.refills.tolist()) == (8, 1, [4])
    route.draw(tmp_path / "route.svg")
    why = planner.explain((0, 0), (0, 6), initial=3)
    assert why == ignatius.NoRoute(reason="budget", min_capacity=4)
    assert planner.nearest((0, 0), (1, 0)).reason == "goal_blocked"
    assert (planner.field((0, 0)).dtype, planner.reach((0, 0)).dtype) == (np.float64, np.uint8)
    assert planner.prepare() is None and planner.set_cell((0, 5), cost=0) is None
    assert planner.route_costs([(0, 0)] * 2, [(0, 2), (0, 6)]).tolist() == [2, np.inf]
    with pytest.raises(IndexError):
        planner.route((0, 0), (9, 9))

    office = ignatius.load(root / "examples/office.yaml")
    assert isinstance(office, ignatius.Map) and office.rules["moves"] == 8
    assert (office.starts, office.goals, office.origin, office.cell_size) == ([], [], (0, 0), 0.05)
    assert office.point(office.cell((1, 1))) == (1.025, 1.025)
    assert ignatius.route(office.grid, (259, 20), (259, 21)).cost == 1


def test_a_python_program_with_trips_and_rasters(root, tmp_path):
    planner = ignatius.Planner(np.ones((1, 7)), capacity=4, stations=[(0, 3)], refill_rate=2)
    route = planner.route((0, 0), (0, 6), via=[(0, 2)], waypoints=True, gap=0.01)
    assert (route.cost, route.refilled.tolist(), route.vias.tolist()) == (7, [2], [2])
    assert route.waypoints.tolist() == [0, 2, 3, 6] and route.lower_bound <= 7
    assert planner.min_capacity((0, 0), (0, 6)) == 3
    assert planner.matrix([(0, 0), (0, 2)]).tolist() == [[0, 2], [2, 0]]
    assert planner.set_cells([(0, 2)], cost=0) is None and planner.grid.costs[0, 2] == np.inf
    assert planner.explain((0, 0), (0, 1), via=[(0, 2)]).via_index == 0
    with pytest.raises(TimeoutError):
        planner.route((0, 0), (0, 1), time_limit=0)

    valley = ignatius.load(root / "examples/valley.tif", elevation=root / "examples/valley.tif")
    assert (valley.coordinates, valley.cell_size, valley.cell_height) == ("planar", 30, 30)
    walker, ends = ignatius.Planner(valley), [(600400, 5201300), (604500, 5203300)]
    assert np.unique(walker.allocation(ends)).tolist() == [-1, 0, 1]
    valley.write(tmp_path / "seconds.tif", walker.field(ends[0]))
    walker.route(*ends).write(tmp_path / "walk.geojson")
    assert json.loads((tmp_path / "walk.geojson").read_text())["type"] == "FeatureCollection"
    made = ignatius.Map.from_array([[1, 1]], origin=(500, 0), cell_size=10).with_costs([[2, 4]])
    assert ignatius.Planner(made).route((505, 5), (515, 5)).cost == 30
