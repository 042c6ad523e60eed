"""Threads, signals, pickles and clusters."""

import contextlib
import copy
import os
import pickle
import signal
import sys
import threading
import time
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


def opposed(side=60):
    """A planner whose route from corner to corner takes minutes."""
    costs = np.random.default_rng(1).uniform(1, 9, (side, side))
    return ignatius.Planner(costs, drain_map=10 - costs, capacity=590, memory_limit=8000)


@contextlib.contextmanager
def signalled(handler):
    if not hasattr(signal, "setitimer"):
        pytest.skip("needs a timer signal")
    before = signal.signal(signal.SIGALRM, handler)
    # It repeats, since Python drops an exception that is raised within a garbage collector's hook.
    signal.setitimer(signal.ITIMER_REAL, 0.2, 0.5)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


LONG_CALLS = {
    "route": lambda planner, **limit: planner.route((0, 0), (59, 59), **limit),
    "nearest": lambda planner, **limit: planner.nearest((0, 0), (59, 59), **limit),
    "field": lambda planner, **limit: planner.field((0, 0), **limit),
    "route_costs": lambda planner, **limit: planner.route_costs([(0, 0)], [(59, 59)], **limit),
    "many": lambda planner, **limit: planner.route_costs(
        [(0, 0)] * 200_000, [(20, 20)] * 200_000, **limit
    ),
    "prepare": lambda _, **limit: ignatius.Planner(np.tile(TERRAIN, (5, 5))).prepare(**limit),
}


@pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_and_a_time_limit_stop_a_long_call(call):
    planner = opposed()
    short = planner.route((0, 0), (9, 9)).cost
    with signalled(signal.default_int_handler), pytest.raises(KeyboardInterrupt):
        call(planner)
    with pytest.raises(TimeoutError):
        call(planner, time_limit=0.05)
    assert planner.route((0, 0), (9, 9), time_limit=np.inf).cost == short


def test_every_query_takes_a_time_limit_and_routes_a_max_cost():
    free, ends = ignatius.Planner([[1, 1, 1]]), [(0, 0), (0, 2)]
    for call in [
        lambda **limit: free.explain(*ends, **limit),
        lambda **limit: free.field_to((0, 0), **limit),
        lambda **limit: opposed().reach((0, 0), **limit),
        lambda **limit: ignatius.route([[1, 1, 1]], *ends, **limit),
    ]:
        with pytest.raises(TimeoutError):
            call(time_limit=0)
        for bad in -1, np.nan:
            with pytest.raises(ValueError, match="time_limit"):
                call(time_limit=bad)
    assert free.route(*ends, max_cost=2).cost == 2 and free.route(*ends, max_cost=1.5) is None
    assert free.explain(*ends, max_cost=1.5).reason == "max_cost"
    assert free.nearest(*ends, max_cost=1.5).cost == 1
    assert free.route_costs(ends, [(0, 2)] * 2, max_cost=1).tolist() == [np.inf, 0]


@pytest.mark.parametrize("name", ["route", "route_costs"])
def test_a_signal_handler_may_edit_and_query_a_busy_planner(name):
    planner, seen = opposed(), []

    def handler(*_):
        planner.set_cell((0, 1), cost=0.5)
        seen.append(planner.route((0, 0), (0, 1)).cost)
        raise InterruptedError

    with signalled(handler), pytest.raises(InterruptedError):
        LONG_CALLS[name](planner)
    assert seen[0] == 0.5


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_child_forked_during_a_search_can_edit():
    planner = opposed()
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(LONG_CALLS["route"], planner, time_limit=1)
        time.sleep(0.2)
        if (child := os.fork()) == 0:
            signal.alarm(20)
            planner.set_cell((0, 1), cost=0.5)
            os._exit(7 if planner.route_costs([(0, 0)], [(0, 1)]) == [0.5] else 1)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
        assert isinstance(search.exception(), TimeoutError)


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


@pytest.mark.parametrize("moves", [4, 8, 16])
def test_a_large_field_is_the_same_on_any_threads(moves):
    planner = ignatius.Planner(np.tile(TERRAIN, (4, 4)), moves=moves)
    one, three = (planner.field((700, 900), threads=threads) for threads in (1, 3))
    assert np.array_equal(one, three)
    for goal in (0, 0), (1599, 1599), (223, 40), (1599, 900):
        assert one[goal] == pytest.approx(planner.route((700, 900), goal).cost, rel=1e-9)
