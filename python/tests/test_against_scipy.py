"""SciPy's Dijkstra as an outside solver, on graphs built straight from the rules."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.sparse.csgraph import dijkstra

import ignatius

pytestmark = pytest.mark.filterwarnings("ignore:passing over")


def grids(costs):
    return arrays(
        float,
        array_shapes(min_dims=2, max_dims=2, max_side=6),
        elements=st.sampled_from(costs),
        fill=st.nothing(),
    )


def cells(shape):
    return st.tuples(st.integers(0, shape[0] - 1), st.integers(0, shape[1] - 1))


def steps(costs, moves=4, cut_corners="never", step_cost="entered"):
    """The matrix of step costs; 0 where there is no step."""
    graph = np.zeros(costs.shape * 2)
    for a, b in itertools.product(zip(*np.nonzero(costs), strict=True), repeat=2):
        length = math.dist(a, b)
        walls = int(costs[a[0], b[1]] == 0) + int(costs[b[0], a[1]] == 0)
        brushes = walls <= ["never", "one-side", "always"].index(cut_corners)
        if length == 1 or (moves == 8 and 1 < length < 2 and brushes):
            graph[a + b] = length * (
                costs[b] if step_cost == "entered" else (costs[a] + costs[b]) / 2
            )
    return graph.reshape(costs.size, costs.size)


MOVES = st.fixed_dictionaries(
    {
        "moves": st.sampled_from([4, 8]),
        "cut_corners": st.sampled_from(["never", "one-side", "always"]),
        "step_cost": st.sampled_from(["entered", "mean"]),
    }
)


@given(
    grids([1, 1, 0]) | grids([1, 2, 7, 0]) | grids([1, 0.25, 3.3, 0]),
    MOVES,
    st.booleans(),
    st.data(),
)
def test_routes_and_fields(costs, rules, prepare, data):
    start, goal = data.draw(cells(costs.shape)), data.draw(cells(costs.shape))
    least = dijkstra(steps(costs, **rules)).reshape(costs.shape * 2)
    least[costs == 0] = np.inf
    planner = ignatius.Planner(costs, **rules)
    if prepare:
        planner.prepare()
    route = planner.route(start, goal)
    assert (route.cost if route else np.inf) == pytest.approx(least[start + goal])
    assert planner.route_costs([start, goal], [goal, start]) == pytest.approx(
        [least[start + goal], least[goal + start]]
    )
    np.testing.assert_allclose(planner.field(start), least[start])
    np.testing.assert_allclose(planner.field_to(goal), least[:, :, goal[0], goal[1]])


@given(grids([1, 1, 1, 2, 0]), st.integers(1, 5), st.sampled_from([0.5, 2]), st.data())
def test_a_budget_against_a_graph_of_cells_and_budgets(costs, capacity, refill_time, data):
    start, stations = (
        data.draw(cells(costs.shape)),
        data.draw(st.lists(cells(costs.shape), max_size=5)),
    )
    costs[start] = 1
    stations = [station for station in stations if costs[station]]
    plain, levels = steps(costs), capacity + 1
    graph = np.zeros((costs.size, levels) * 2)
    for a, b in zip(*np.nonzero(plain), strict=True):
        for left in range(int(plain[a, b]), levels):
            graph[a, left, b, left - int(plain[a, b])] = plain[a, b]
    for station in stations:
        at = np.ravel_multi_index(station, costs.shape)
        graph[at, :capacity, at, capacity] = refill_time
    first = np.ravel_multi_index(start, costs.shape) * levels + capacity
    least = (
        dijkstra(graph.reshape(costs.size * levels, -1), indices=first)
        .reshape(*costs.shape, levels)
        .min(2)
    )

    planner = ignatius.Planner(costs, capacity=capacity, refill_time=refill_time, stations=stations)
    np.testing.assert_array_equal(planner.field(start), least)
    np.testing.assert_array_equal(planner.reach(start) > 0, np.isfinite(least))
    goals = list(np.ndindex(costs.shape))
    np.testing.assert_array_equal(planner.route_costs([start] * len(goals), goals), least.ravel())
