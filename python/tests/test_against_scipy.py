"""SciPy's Dijkstra as an outside solver, on graphs built straight from the rules."""

import functools
import itertools
import math

import numpy as np
import pytest
import shapely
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


@functools.cache
def shares(down, across):
    """The share of a step's line in each cell that it meets, by offset; 0 if it only touches."""
    line = shapely.LineString([(0, 0), (down, across)])
    squares = {
        (row, col): shapely.box(row - 0.5, col - 0.5, row + 0.5, col + 0.5)
        for row, col in itertools.product(range(-3, 4), repeat=2)
    }
    met = (cell for cell, square in squares.items() if square.intersects(line))
    return {cell: squares[cell].intersection(line).length / line.length for cell in met}


def steps(costs, moves=4, cut_corners="never", step_cost="entered"):
    """The matrix of step costs; 0 where there is no step."""
    graph = np.zeros(costs.shape * 2)
    for a, b in itertools.product(zip(*np.nonzero(costs), strict=True), repeat=2):
        down, across = int(b[0] - a[0]), int(b[1] - a[1])
        if math.gcd(down, across) != 1 or down**2 + across**2 > {4: 1, 8: 2, 16: 5, 32: 13}[moves]:
            continue
        met = {(a[0] + row, a[1] + col): it for (row, col), it in shares(down, across).items()}
        walls = [share for cell, share in met.items() if costs[cell] == 0]
        if any(walls) or len(walls) > ["never", "one-side", "always"].index(cut_corners):
            continue
        if step_cost == "entered":
            met[b] += met.pop(a)
        graph[a + b] = math.dist(a, b) * sum(share * costs[cell] for cell, share in met.items())
    return graph.reshape(costs.size, costs.size)


MOVES = st.fixed_dictionaries(
    {
        "moves": st.sampled_from([4, 8, 16, 32]),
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


@given(
    grids([1, 1, 1, 2.5, 0]),
    MOVES,
    st.sampled_from([0, 0.5, 20]),
    st.sampled_from([None, 30, 45, 90]),
    st.data(),
)
def test_turns_against_a_graph_of_steps(costs, rules, turn_cost, max_turn, data):
    start = data.draw(cells(costs.shape))
    costs[start] = 1
    plain = steps(costs, **rules)
    leaves, enters = np.nonzero(plain)
    down, across = np.subtract(*(np.unravel_index(it, costs.shape) for it in (enters, leaves)))
    ways = down + 1j * across
    angles = abs(np.angle(ways / ways[:, None], deg=True))
    follows = (enters[:, None] == leaves) & (angles <= (max_turn or 180) + 1e-9)
    # The last node stands for the start.
    graph = np.zeros((len(ways) + 1,) * 2)
    graph[:-1, :-1] = follows * (plain[leaves, enters] + turn_cost * angles / 90)
    graph[-1, :-1] = (leaves == np.ravel_multi_index(start, costs.shape)) * plain[leaves, enters]
    least = np.full(costs.shape, np.inf)
    np.minimum.at(least.ravel(), enters, dijkstra(graph, indices=len(ways))[:-1])
    least[start] = 0

    planner = ignatius.Planner(costs, turn_cost=turn_cost, max_turn=max_turn, **rules)
    np.testing.assert_allclose(planner.field(start), least)
    goals = list(np.ndindex(costs.shape))
    np.testing.assert_allclose(planner.route_costs([start] * len(goals), goals), least.ravel())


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
