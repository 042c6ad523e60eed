"""Public files that nobody here wrote."""

import warnings

import numpy as np
import pytest

import ignatius


@pytest.mark.parametrize("problem", ["1026", "1072"])
def test_the_judges_samples(command, corpus, problem):
    output = command("solve", f"hdu{problem}", corpus / f"hdu/{problem}.in")
    assert output == (corpus / f"hdu/{problem}.out").read_bytes()


def test_every_published_length(command, corpus):
    scenarios = sorted(corpus.glob("movingai/*.scen"))
    assert scenarios
    for scenario in scenarios:
        name = scenario.stem.removesuffix(".map").removesuffix("-even-1")
        batch = ("batch", scenario.with_name(f"{name}.map"), scenario, "--verify")
        assert command(*batch) == command(*batch, "--prepare")


@pytest.mark.parametrize(
    ("name", "shape", "walls", "warning"),
    [
        ("ros/testmap.yaml", (10, 10), 29, "yaw of 1"),
        ("esri/resistance_TestArea1.asc", (355, 481), 2977, None),
        ("ros/depot.yaml", (307, 604), 14841, None),
        ("ros/depot_speed.yaml", (307, 604), 3735, None),
        ("ros/warehouse.yaml", (1674, 1006), 261752, None),
        ("ros/tb3_sandbox.yaml", (384, 384), 139553, None),
        ("ros/aws_warehouse.yaml", (423, 286), 27280, None),
    ],
)
def test_every_real_map_loads(corpus, name, shape, walls, warning):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        costs = ignatius.load(corpus / name).grid.costs
    assert (costs.shape, np.isinf(costs).sum()) == (shape, walls)
    assert [warning in str(each.message) for each in caught] == [True] * (warning is not None)
