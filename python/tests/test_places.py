"""Positions in each of their forms, and places that are closed."""

import pickle
import time

import numpy as np
import pandas as pd
import pytest

import ignatius

pytestmark = pytest.mark.filterwarnings("error")

STRIP = ignatius.Map.from_array([[1, 1, 0, 1, 1]])


def test_the_result_of_where_is_refused():
    planner, mask = ignatius.Planner(np.ones((3, 3))), np.eye(3, k=1, dtype=bool)
    for call in planner.field, planner.matrix, lambda it: planner.set_cells(it, cost=2):
        with pytest.raises(ValueError, match=r"np\.where"):
            call(np.where(mask))
    assert np.array_equal(planner.field(mask), planner.field(np.argwhere(mask)))


def test_a_data_frame_is_read_by_its_titles():
    planner = ignatius.Planner(ignatius.Map.from_array(np.ones((2, 2))))
    frame = pd.DataFrame({"name": ["dock"], "y": [0.5], "x": [1.5]})
    for goal in frame, frame[["y", "x"]], frame.iloc[0], pd.DataFrame([[1.5, 0.5]]):
        assert planner.route((0.5, 0.5), goal).points[-1].tolist() == [1.5, 0.5]
    in_cells = ignatius.Planner(np.ones((2, 2)))
    assert in_cells.route((0, 0), pd.DataFrame({"col": [1], "row": [0]})).path[-1].tolist() == [
        0,
        1,
    ]
    with pytest.raises(ValueError, match="takes row,col"):
        in_cells.route((0, 0), pd.DataFrame({"x": [1], "y": [0]}))


def test_a_closed_end_is_named_unless_it_is_the_answer():
    planner, ends = ignatius.Planner(STRIP), [(0.5, 0.5), (2.25, 0.5)]
    for call in planner.field, planner.matrix, lambda it: planner.route(it, (1.5, 0.5)):
        with pytest.warns(UserWarning, match=r"passing over 1 (start|goal) .* at \(2.25, 0.5\)"):
            call(ends)
    assert planner.route(*ends) is None
    assert planner.field(ends, snap=1)[0, 1] == 0


def test_a_station_that_moves_is_named_once():
    planner = ignatius.Planner(STRIP, capacity=1, stations=[(3.8, 0.5)])
    assert planner.route((4.5, 0.5), (4.5, 0.5), snap=1).cost == 0
    planner.set_cell((3.5, 0.5), cost=0)
    for each in planner, pickle.loads(pickle.dumps(planner)):
        with pytest.warns(UserWarning, match=r"from \(3.8, 0.5\) to \(4.5, 0.5\)") as caught:
            each.reach((4.5, 0.5), snap=0.75)
        assert caught[0].filename == __file__
    planner.set_cell((0.5, 0.5), cost=2)
    planner.reach((4.5, 0.5), snap=0.75)
    with pytest.warns(UserWarning, match="passing over 1 station"):
        planner.reach((4.5, 0.5))


def test_the_time_limit_counts_the_conversion_of_arguments():
    class Slow:
        def __array__(self, dtype=None, copy=None):
            time.sleep(0.02)
            return np.zeros((1, 2))

    with pytest.raises(TimeoutError):
        ignatius.Planner([[1, 1]]).field(Slow(), time_limit=0.01)
