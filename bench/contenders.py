"""Times each planner on a workload, and checks that all agree on every cost."""

from __future__ import annotations

import json
import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from subprocess import PIPE
from typing import Any

import dijkstra3d_rs
import numpy as np
import pyastar2d

import ignatius
from workloads import Workload

BUILT = Path(__file__).parent / "target"
COMMAND = BUILT.parent.parent / "target" / "release" / "ignatius"
TURN_SECONDS = 0.2
TURNS = 5


@dataclass
class Timing:
    # CPU milliseconds a query.
    ms: float
    costs: list[float | None]
    prepare_ms: float = 0.0
    index_bytes: int = 0


def compete(*entries: tuple[str, Workload]) -> list[Timing]:
    """Each contender's best turn. Turns alternate, so all meet the machine's same good spells."""
    players = [
        (_python_turns if name in PYTHON_CONTENDERS else _worker_turns)(name, workload)
        for name, workload in entries
    ]
    rounds = [[next(player) for player in players] for _ in range(TURNS)]
    best = [min(turns, key=lambda turn: turn.ms) for turns in zip(*rounds, strict=True)]
    for (name, workload), timing in zip(entries, best, strict=True):
        if workload is entries[0][1]:
            for theirs, ours in zip(timing.costs, best[0].costs, strict=True):
                if not math.isclose(theirs or -1, ours or -1, rel_tol=2e-9):
                    sys.exit(f"{name} gives {theirs} where {entries[0][0]} gives {ours}")
    return best


def _worker_turns(name: str, workload: Workload) -> Iterator[Timing]:
    file = BUILT / "workload.bin"
    workload.write(file)
    program = [BUILT / "textbook"] if name == "textbook" else [BUILT / "release/worker", name]
    with subprocess.Popen([*program, file], stdin=PIPE, stdout=PIPE, text=True) as worker:
        assert worker.stdin and worker.stdout
        for turn in range(TURNS):
            unasked = workload.unasked[turn::TURNS] if name == "prepared" else ()
            print(TURN_SECONDS, *np.ravel(unasked), file=worker.stdin, flush=True)
            yield Timing(**json.loads(worker.stdout.readline()))


def _python_turns(name: str, workload: Workload) -> Iterator[Timing]:
    search, cost = PYTHON_CONTENDERS[name](workload)
    costs = [cost(search(start, goal), goal) for start, goal in workload.queries]
    while True:
        began, answered = time.process_time(), 0
        while time.process_time() - began < TURN_SECONDS:
            # Results are dropped at once, as they are in the other workers.
            for query in workload.queries:
                search(*query)
            answered += len(costs)
        yield Timing(1e3 * (time.process_time() - began) / answered, costs)


# A timed search, and an untimed way from its result to a cost.
Contender = tuple[Callable[[Any, Any], Any], Callable[[Any, Any], float | None]]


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


def processes(*commands: list[str | Path], stdin: str) -> list[Process]:
    """The best of alternating runs of whole commands, file in, text out."""
    source = BUILT / "input.txt"
    source.write_text(stdin)
    outputs = [BUILT / f"output{number}.txt" for number in range(len(commands))]
    meters = [
        [sys.executable, "-S", "-c", _METER, source, output, *command]
        for output, command in zip(outputs, commands, strict=True)
    ]
    rounds = [
        [json.loads(subprocess.check_output(meter)) for meter in meters] for _ in range(TURNS)
    ]
    return [
        Process(1e3 * cpu, 1e3 * wall, 1024 * peak, output.read_text())
        for (cpu, wall, peak), output in zip(np.min(rounds, axis=0), outputs, strict=True)
    ]
