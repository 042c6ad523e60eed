"""Threads, signals, pickles and clusters."""

import copy
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from distributed import Client, LocalCluster

import ignatius

TERRAIN = np.random.default_rng(1).integers(1, 9, (400, 400))


def test_a_search_lets_other_threads_run():
    planner, ran = ignatius.Planner(TERRAIN, moves=8), []
    go = threading.Lock()
    go.acquire()
    other = threading.Thread(target=lambda: go.acquire() and ran.append(True))
    other.start()
    interval = sys.getswitchinterval()
    # The other thread now runs only if the GIL is given up willingly.
    sys.setswitchinterval(1000)
    try:
        go.release()
        for _ in range(5):
            planner.route((0, 0), (399, 399))
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_queries_see_an_edit_whole_or_not_at_all():
    planner = ignatius.Planner(np.ones((1, 500)))

    def work(number):
        if number % 4 == 0:
            planner.set_cell((0, 250), cost=1 + number % 8)
        return set(planner.route_costs([(0, 0)] * 40, [(0, 499)] * 40, threads=1))

    with ThreadPoolExecutor(4) as pool:
        assert {tuple(costs) for costs in pool.map(work, range(200))} == {(499,), (503,)}


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
def test_ctrl_c_stops_route_costs():
    planner = ignatius.Planner(TERRAIN, moves=8)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    # It repeats, since Python drops an exception that is raised within a garbage collector's hook.
    signal.setitimer(signal.ITIMER_REAL, 1, 1)
    try:
        # Left alone, this would take many minutes.
        with pytest.raises(KeyboardInterrupt):
            planner.route_costs([(0, 0)] * 20_000, [(399, 399)] * 20_000)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def test_pickles_hold_everything_but_the_index(root):
    dive = ignatius.load(
        root / "examples/dive.txt", legend={"~": 1.5, ".": "station", "^": "9,drain:0"}
    )
    planner = ignatius.Planner(pickle.loads(pickle.dumps(dive)), capacity=16, refill_time=1)
    planner.set_cell((3, 5), cost=0.25, station=True)
    size = len(pickle.dumps(planner))
    route = planner.route()
    planner.prepare()
    assert len(pickle.dumps(planner)) == size
    twin = pickle.loads(pickle.dumps(planner))
    np.testing.assert_array_equal(twin.field(), planner.field())
    for again in twin.route(), pickle.loads(pickle.dumps(route)):
        assert again._repr_svg_() == route._repr_svg_()
    copy.copy(planner).set_cell((0, 0), cost=0)
    assert planner.route().cost == route.cost


def test_queries_spread_over_a_dask_cluster():
    planner = ignatius.Planner(TERRAIN[:50, :50])
    starts, goals = np.random.default_rng(2).integers(0, 50, (2, 40, 2))
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "dashboard_address": None,
        "host": "127.0.0.1",
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        shared = client.scatter(planner, broadcast=True)
        parts = zip(np.array_split(starts, 8), np.array_split(goals, 8), strict=True)
        jobs = [
            client.submit(ignatius.Planner.route_costs, shared, *part, threads=1) for part in parts
        ]
        np.testing.assert_array_equal(
            np.concatenate(client.gather(jobs)), planner.route_costs(starts, goals)
        )
