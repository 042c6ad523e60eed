"""Prints the benchmark's tables, as Markdown."""

from __future__ import annotations

import argparse
import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from statistics import geometric_mean

import numpy as np

from contenders import BUILT, COMMAND, process, timing
from workloads import CITY_AND_GAME_MAPS, Workload, Workloads, published

Rows = Iterator[list[str]]
RACE = ["workload", "Ignatius, ms", "rival", "its ms", "speed-up", "goal"]
LIMIT = ["measure", "result", "goal"]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1e-3 else f"{value:.5f}"


def race(name: str, ours: float, rival: str, theirs: float, goal: float | None) -> list[str]:
    aim = "" if goal is None else f"{goal}x" + ("" if theirs / ours >= goal else ", **missed**")
    return [name, figure(ours), rival, figure(theirs), f"{figure(theirs / ours)}x", aim]


def against(
    name: str,
    workloads: list[Workload],
    rivals: list[str],
    goal: float | None,
    us: str = "ignatius",
) -> list[str]:
    """The geometric mean over the workloads, against the fastest of the rivals."""

    def mean(contender: str) -> float:
        return geometric_mean(timing(contender, workload).ms for workload in workloads)

    rival = min(rivals, key=mean)
    return race(name, mean(us), rival, mean(rival), goal)


def at_most(name: str, value: float, unit: str, goal: float) -> list[str]:
    return [
        name,
        f"{figure(value)}{unit}",
        f"at most {goal}{unit}" + ("" if value <= goal else ", **missed**"),
    ]


def open_maps(moves: int) -> list[Workload]:
    """Empty without the public maps."""
    return [
        published(name, moves) for name in CITY_AND_GAME_MAPS if "IGNATIUS_CORPUS" in os.environ
    ]


def terrain(maps: Workloads) -> Rows:
    for side in 1024, 4096:
        yield against(
            f"corner to corner, {side}²", [maps.terrain(side)], ["textbook", "dijkstra3d-rs"], 4
        )
    pairs = maps.random_pairs(maps.terrain(1024))
    yield against("random pairs", [pairs], ["pyastar2d"], 7)
    yield against("whole field", [replace(maps.terrain(1024), field=True)], ["dijkstra3d-rs"], 4)
    for name, workload in (
        ("8 moves", replace(maps.terrain(1024), moves=8)),
        ("fractional", maps.fractional()),
    ):
        yield against(f"{name}, corner to corner", [workload], ["pathfinding"], 3)
        yield against(
            f"{name}, random pairs", [replace(workload, queries=pairs.queries)], ["pathfinding"], 3
        )


def budget(maps: Workloads) -> Rows:
    yield against("corner to corner", [maps.budget(1024)], ["textbook"], 8)
    yield against("corner to corner", [maps.budget(1024)], ["pathfinding"], 130)
    yield against("random pairs", [maps.random_pairs(maps.budget(1024))], ["textbook"], None)
    yield against("no station in range of the goal", [maps.stranded()], ["textbook"], 1)


def uniform(_: Workloads) -> Rows:
    for moves, rival, goal in (8, "pathfinding", 65), (4, "pyastar2d", 15):
        for name, workload in zip(CITY_AND_GAME_MAPS, open_maps(moves), strict=False):
            yield against(f"{name}, {moves} moves", [workload], [rival], None)
        if open_maps(moves):
            yield against(f"geometric mean, {moves} moves", open_maps(moves), [rival], goal)


def unfriendly(maps: Workloads) -> Rows:
    for name, workload in maps.unfriendly().items():
        yield against(
            name, [workload], ["textbook" if workload.moves == 4 else "pathfinding"], None
        )


def judge(maps: Workloads) -> Rows:
    for problem, name, goal in (
        ("hdu1026", "1,000 cases of 100x100", 3),
        ("hdu1072", "200,000 cases", 1.5),
    ):
        text = maps.judge_input(problem)
        ours, theirs = (
            process([COMMAND, "solve", problem], text),
            process([BUILT / "textbook", problem], text),
        )
        answers = [
            re.findall(r"^(?:It.*|God.*|-?\d+)$", run.output, re.M) for run in (ours, theirs)
        ]
        if answers[0] != answers[1]:
            sys.exit(f"the answers to {problem} differ")
        yield race(f"{problem}, {name}", ours.cpu_ms, "textbook", theirs.cpu_ms, goal)


def prepared(maps: Workloads) -> Rows:
    for name, workloads, rival, goal in [
        ("terrain, random pairs", [maps.random_pairs(maps.terrain(1024))], "pyastar2d", 40),
        ("budget, random pairs", [maps.random_pairs(maps.budget(1024))], "textbook", 100),
        ("8 moves, geometric mean", open_maps(8), "pathfinding", 160),
        ("ends that no walk connects", [maps.apart()], "ignatius", None),
    ]:
        if not workloads:
            continue
        runs = [
            (timing("ignatius", workload), timing("prepared", workload)) for workload in workloads
        ]
        pays = [
            math.ceil(after.prepare_ms / (before.ms - after.ms))
            if after.ms < before.ms
            else math.inf
            for before, after in runs
        ]
        yield [*against(name, workloads, [rival], goal, "prepared"), " / ".join(map(figure, pays))]


def python(maps: Workloads) -> Rows:
    for side in 32, 256, 1024:
        yield against(
            f"one call, {side}², random pairs",
            [maps.random_pairs(maps.terrain(side))],
            ["pyastar2d"],
            1,
            "one call",
        )


def limits(maps: Workloads) -> Rows:
    symbols = np.array(list("#.234567899"))[maps.terrain(4096).costs.astype(int)]
    text = "".join("".join(row) + "\n" for row in symbols.tolist())
    run = process([COMMAND, "route", "-", "--from", "0,0", "--to", "4095,4095"], text)
    yield at_most(
        "peak memory of `route`, 4096² text map", run.peak_bytes / 4096**2, " bytes a cell", 8
    )
    growth = timing("ignatius", maps.terrain(3238)).ms / timing("ignatius", maps.terrain(1024)).ms
    yield at_most("time for ten times the cells, terrain", growth, "x", 15)
    for name, empty in ("terrain", False), ("empty", True):
        small, large = (timing("ignatius", maps.ten_steps(side, empty)).ms for side in (64, 4096))
        yield at_most(f"a 10-step query on 4096² against 64², {name}", large / small, "x", 3)
    short = maps.ten_steps(64, False)
    overhead = 1e3 * (timing("package", short).ms - timing("ignatius", short).ms)
    yield at_most("what Python adds to a query", overhead, " µs", 5)
    for name, workload in (
        ("terrain", maps.terrain(1024)),
        ("budget", maps.budget(1024)),
        ("terrain with 8 moves", replace(maps.terrain(1024), moves=8)),
    ):
        index = timing("prepared", workload)
        yield at_most(f"preparing 1024², {name}: CPU", index.prepare_ms / 1e3, " s", 5)
        yield at_most(
            f"preparing 1024², {name}: memory", index.index_bytes / 1024**2, " bytes a cell", 100
        )


def threads(maps: Workloads) -> Rows:
    pairs = maps.random_pairs(maps.terrain(1024))
    np.savetxt(BUILT / "terrain.csv", pairs.costs, fmt="%d", delimiter=",")
    queries = "".join(f"{a},{b},{c},{d}\n" for (a, b), (c, d) in pairs.queries) * 40
    one, two = (
        process([COMMAND, "batch", BUILT / "terrain.csv", "-", "--threads", count], queries)
        for count in "12"
    )
    if one.output != two.output:
        sys.exit("the output depends on the threads")
    yield race("`batch` on two threads, wall time", two.wall_ms, "one thread", one.wall_ms, 1.7)


TABLES: dict[Callable[[Workloads], Rows], list[str]] = {
    terrain: RACE,
    budget: RACE,
    uniform: RACE,
    unfriendly: RACE,
    judge: RACE,
    prepared: [*RACE, "pays from, queries"],
    python: RACE,
    threads: RACE,
    limits: LIMIT,
}


def main() -> None:
    names = [table.__name__ for table in TABLES]
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "--only", nargs="+", choices=names, default=names, help="the tables to print"
    )
    parser.add_argument("--seed", type=int, default=1, help="the seed of the generated maps")
    options = parser.parse_args()
    if "IGNATIUS_CORPUS" not in os.environ:
        print("IGNATIUS_CORPUS is not set, so the Moving AI rows are skipped.", file=sys.stderr)
    maps = Workloads(options.seed)
    for table, heading in TABLES.items():
        if table.__name__ in options.only:
            print(f"### {table.__name__.capitalize()}\n")
            print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
            for row in table(maps):
                print(f"| {' | '.join(row)} |", flush=True)
            print()


if __name__ == "__main__":
    main()
