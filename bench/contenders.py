"""Times each planner on a workload, and checks that all agree on every cost."""

from __future__ import annotations

import json
import math
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import dijkstra3d_rs
import numpy as np
import pyastar2d

import ignatius
from workloads import Workload

BUILT = Path(__file__).parent / "target"
COMMAND = BUILT.parent.parent / "target" / "release" / "ignatius"


@dataclass
class Timing:
    # CPU milliseconds a query, in the best pass.
    ms: float
    costs: list[float | None]
    prepare_ms: float = 0.0
    index_bytes: int = 0


@cache
def timing(contender: str, workload: Workload) -> Timing:
    if contender in PYTHON_CONTENDERS:
        result = _best_pass(workload, *PYTHON_CONTENDERS[contender](workload))
    else:
        file = BUILT / "workload.bin"
        workload.write(file)
        worker = (
            [BUILT / "textbook"]
            if contender == "textbook"
            else [BUILT / "release/worker", contender]
        )
        result = Timing(**json.loads(subprocess.check_output([*worker, file])))
    if contender != "ignatius":
        for theirs, ours in zip(result.costs, timing("ignatius", workload).costs, strict=True):
            if not math.isclose(theirs or -1, ours or -1, rel_tol=2e-9):
                sys.exit(f"{contender} gives {theirs} where ignatius gives {ours}")
    return result


# A timed search, and an untimed way from its result to a cost.
Contender = tuple[Callable[[Any, Any], Any], Callable[[Any, Any], float | None]]


def _best_pass(
    workload: Workload, search: Callable[..., Any], cost: Callable[..., float | None]
) -> Timing:
    began, passes = time.process_time(), list[float]()
    while len(passes) < 2 or time.process_time() - began < 2:
        start = time.process_time()
        # Results are dropped at once, as they are in the other workers.
        for query in workload.queries:
            search(*query)
        passes.append(time.process_time() - start)
    costs = [cost(search(start, goal), goal) for start, goal in workload.queries]
    return Timing(1e3 * min(passes) / len(costs), costs)


def _path_cost(workload: Workload) -> Callable[[Any, Any], float | None]:
    return lambda path, _: (
        None if path is None else float(workload.costs[path[1:, 0], path[1:, 1]].sum())
    )


def _pyastar2d(workload: Workload) -> Contender:
    weights = np.where(workload.costs > 0, workload.costs, np.inf).astype(np.float32)
    return lambda start, goal: pyastar2d.astar_path(weights, start, goal), _path_cost(workload)


def _dijkstra3d(workload: Workload) -> Contender:
    # It has no walls, and wants three dimensions.
    volume = np.where(workload.costs > 0, workload.costs, 255).astype(np.uint8)[:, :, None]
    if workload.field:
        return (
            lambda start, _: dijkstra3d_rs.distance_field(volume, (*start, 0), connectivity=6),
            lambda field, goal: float(field[(*goal, 0)]),
        )
    finder = dijkstra3d_rs.PathFinder(volume, connectivity=6)
    return lambda start, goal: np.asarray(finder.path((*start, 0), (*goal, 0))), _path_cost(
        workload
    )


def _package(workload: Workload) -> Contender:
    return workload.planner().route, lambda route, _: route and route.cost


def _one_call(workload: Workload) -> Contender:
    return lambda *ends: ignatius.route(
        workload.costs, *ends
    ), lambda route, _: route and route.cost


PYTHON_CONTENDERS = {
    "pyastar2d": _pyastar2d,
    "dijkstra3d-rs": _dijkstra3d,
    "package": _package,
    "one call": _one_call,
}

# A fresh, small parent, since a child's peak memory begins as its parent's.
_METER = """
import json, os, subprocess, sys, time
with open(sys.argv[1]) as stdin, open(sys.argv[2], "w") as stdout:
    began = time.perf_counter()
    child = subprocess.Popen(sys.argv[3:], stdin=stdin, stdout=stdout, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(child.pid, 0)
print(json.dumps([used.ru_utime + used.ru_stime, time.perf_counter() - began, used.ru_maxrss]))
sys.exit(status != 0)
"""


@dataclass
class Process:
    cpu_ms: float
    wall_ms: float
    peak_bytes: int
    output: str


def process(command: list[str | Path], stdin: str = "") -> Process:
    """The best of five runs of a whole command, file in, text out."""
    source, output = BUILT / "input.txt", BUILT / "output.txt"
    source.write_text(stdin)
    meter = [sys.executable, "-S", "-c", _METER, source, output, *command]
    cpu, wall, peak = np.min([json.loads(subprocess.check_output(meter)) for _ in range(5)], axis=0)
    return Process(1e3 * cpu, 1e3 * wall, 1024 * peak, output.read_text())
