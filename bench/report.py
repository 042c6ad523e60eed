"""Prints the benchmark's tables, as Markdown."""

from __future__ import annotations

import argparse
import json
import math
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import batteries as real
import features
import game
import ignatius
from contenders import BUILT, COMMAND, compete, processes
from rasters import SIDE, Land
from shifts import Shifts
from spread import docks, groups
from workloads import CITY_AND_GAME_MAPS, Workload, Workloads, published

Rows = Iterator[list[str]]
RACE = ["workload", "Ignatius, ms", "rival", "its ms", "speed-up"]
RATIO = ["workload", "ms", "against", "its ms", "times as long"]
SPREAD = ["queries", "how many", "median, fields", "90th percentile", "stopped"]
LIMIT = ["measure", "result"]


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}" if value >= 1e-3 else f"{value:.5f}"


def race(name: str, ours: float, rival: str, theirs: float) -> list[str]:
    return [name, figure(ours), rival, figure(theirs), f"{figure(theirs / ours)}x"]


def row(name: str, ours: float, against: str, theirs: float) -> list[str]:
    return [name, figure(ours), against, figure(theirs), f"{figure(ours / theirs)}x"]


def measure(name: str, value: float, unit: str) -> list[str]:
    return [name, f"{figure(value)}{unit}"]


def times(workload: Workload, *contenders: str) -> list[float]:
    return [timing.ms for timing in compete(*((name, workload) for name in contenders))]


def against(name: str, workload: Workload, rivals: list[str], us: str = "ignatius") -> list[str]:
    """Against the fastest of the rivals."""
    ours, *theirs = times(workload, us, *rivals)
    least, rival = min(zip(theirs, rivals, strict=True))
    return race(name, ours, rival, least)


def open_maps(moves: int) -> list[Workload]:
    """Empty without the public maps."""
    return [
        published(name, moves) for name in CITY_AND_GAME_MAPS if "IGNATIUS_CORPUS" in os.environ
    ]


def terrain(maps: Workloads) -> Rows:
    for side in 1024, 4096:
        rivals = ["textbook", "dijkstra3d-rs"]
        yield against(f"corner to corner, {side}²", maps.terrain(side), rivals)
    pairs = maps.random_pairs(maps.terrain(1024))
    yield against("random pairs", pairs, ["pyastar2d"])
    yield against("whole field", replace(maps.terrain(1024), field=True), ["dijkstra3d-rs"])
    for name, corners in (
        ("8 moves", replace(maps.terrain(1024), moves=8)),
        ("fractional", maps.fractional()),
    ):
        yield against(f"{name}, corner to corner", corners, ["pathfinding"])
        anywhere = replace(corners, queries=pairs.queries)
        yield against(f"{name}, random pairs", anywhere, ["pathfinding"])


def budget(maps: Workloads) -> Rows:
    yield against("corner to corner", maps.budget(1024), ["textbook"])
    yield against("corner to corner", maps.budget(1024), ["pathfinding"])
    yield against("random pairs", maps.random_pairs(maps.budget(1024)), ["textbook"])
    yield against("no station in range of the goal", maps.stranded(), ["textbook"])


def in_fields(name: str, battery: real.Battery, job: real.JobMaker) -> list[str]:
    free = battery.unbudgeted()
    field, ours = real.race(battery.pairs, lambda: real.field_of(free), job)
    return row(name, ours, "a field", field)


def batteries(maps: Workloads) -> Rows:
    made = real.Batteries(maps.seed)
    hills, opposed, public = made.hills(), made.opposed(), {}
    if "IGNATIUS_CORPUS" in os.environ:
        public = {"robot": made.robot(), "inflated": made.robot(True), "e-bike": made.e_bike()}
    for name, battery in (public | {"hills": hills}).items():
        free = battery.unbudgeted()
        plain, ours = real.race(battery.pairs, lambda free=free: free.route, battery.router)
        yield row(name, ours, "no budget", plain)
    if public:
        robot, single, bike = public.values()
        plain, first = real.race(
            bike.pairs, lambda: bike.unbudgeted().route, lambda: bike.route_afresh
        )
        yield row("e-bike, a planner's first query", first, "no budget", plain)
        wide = single.with_budget(stations=docks(single.budget["stations"], single.costs))
        narrow, ours = real.race(single.pairs, single.router, wide.router)
        yield row("inflated, docks of 3 by 3 cells", ours, "docks of one", narrow)
        yield in_fields("robot, a whole field", robot, robot.fielder)
        ample = robot.with_budget(capacity=1000)
        yield in_fields("robot, a field that the battery never binds", ample, ample.fielder)
    yield in_fields("opposed, gap 0.01", opposed, lambda: opposed.router(gap=0.01))
    short = real.nearest_when_short(hills, 0.95)
    yield in_fields("hills, `nearest` with a battery 5% short", hills, lambda: short)
    for share, capacity in (0.001, 460), (0.01, 70):
        dense = made.scattered(share, capacity=capacity, drain="distance", refill_time=10)
        name = f"hills, a refill time, stations on {share:.1%}, capacity {capacity}"
        yield in_fields(name, dense, dense.router)


def spread(maps: Workloads) -> Rows:
    for name, fields in groups(maps.seed):
        ranks = np.percentile(fields, [50, 90], method="inverted_cdf")
        median, tail = (figure(rank) if math.isfinite(rank) else "stopped" for rank in ranks)
        yield [name, str(len(fields)), median, tail, f"{np.isinf(fields).mean():.1%}"]


def trips(maps: Workloads) -> Rows:
    if "IGNATIUS_CORPUS" not in os.environ:
        return
    made = real.Batteries(maps.seed)
    for name, battery in ("robot", made.robot()), ("inflated", made.robot(inflated=True)):
        shifts = Shifts(battery, maps.seed)
        for workload, job in (
            ("8 vias in any order, with a rate, ending safe", shifts.any_order),
            ("8 vias in the order given", shifts.given_order),
            ("8 vias in any order, with no budget", shifts.unbudgeted),
            ("the least capacity for 8 vias in any order", shifts.least_capacity),
            ("a row of a 50 by 50 matrix", shifts.row),
        ):
            yield in_fields(f"{name}, {workload}", battery, job)


def shapes(maps: Workloads) -> Rows:
    if "IGNATIUS_CORPUS" not in os.environ:
        return
    made = real.Batteries(maps.seed)
    robot = made.robot()
    for name, battery in ("robot", robot), ("inflated", made.robot(inflated=True)):
        straight = partial(battery.unbudgeted().route, fewest_turns=True)
        name = f"{name} with no budget, fewest turns"
        yield in_fields(name, battery, lambda job=straight: job)
    usual, lined = real.race(
        robot.pairs, robot.router, lambda: partial(robot.router(), waypoints=True)
    )
    yield row("robot, waypoints", lined, "without", usual)
    yield in_fields("the radius, a keep-out mask and inflation", robot, real.set_up_body)
    yield in_fields("`set_cells` on 1,000 cells, with a radius", robot, robot.editor)


def rasters(maps: Workloads) -> Rows:
    cells = maps.rng(8).integers(SIDE, size=(100, 2)).tolist()
    starts, flat = [(cell, cell) for cell in cells[:4]], Land(maps.seed)
    for name, job in (
        ("a field with heights", Land(maps.seed, hills=True).fielder),
        ("a field in degrees", Land(maps.seed, degrees=True).fielder),
        ("a field with 16 moves", Land(maps.seed, moves=16).fielder),
        ("a field with 32 moves", Land(maps.seed, moves=32).fielder),
        ("an allocation from 100 starts", partial(flat.allocator, cells)),
    ):
        ours, plain = real.race(starts, job, flat.fielder)
        yield row(name, ours, "a plain field", plain)
    pairs = list(zip(cells[:32:2], cells[1:32:2], strict=True))
    for name, job in (
        *((f"a turn cost of {cost}", partial(flat.router, cost)) for cost in (1, 100)),
        ("turns of at most 45°", partial(flat.router, max_turn=45)),
    ):
        ours, plain = real.race(pairs, job, flat.router)
        yield row(f"random pairs, {name}", ours, "without", plain)


def walking(maps: Workloads) -> Rows:
    starts = [(cell, cell) for cell in maps.rng(8).integers(SIDE, size=(4, 2)).tolist()]
    for name, land in (
        ("8 moves", Land(maps.seed, hills=True)),
        ("8 moves, in degrees", Land(maps.seed, hills=True, degrees=True)),
        ("16 moves", Land(maps.seed, hills=True, moves=16)),
        ("32 moves", Land(maps.seed, hills=True, moves=32)),
    ):
        ready = land.scipy_fielder()
        ours, scipy = real.race(starts, land.fielder, lambda job=ready: job)
        yield race(f"a field with heights, {name}", ours, "SciPy", scipy)


def files(maps: Workloads) -> Rows:
    with tempfile.TemporaryDirectory(dir=BUILT) as folder:
        for rows in windows, whole_commands, with_shapes:
            yield from rows(maps, Path(folder))


def field_command(source: Path, cell: int, *more: str | Path) -> list[str | Path]:
    start = "{},{}".format(*features.point(cell, cell))
    return [COMMAND, "field", source, "--from", start, "--out", source.with_name("out.tif"), *more]


def windows(maps: Workloads, folder: Path) -> Rows:
    features.write_costs(maps.seed, folder / "large.tif", 20_000, tiled=True)
    features.write_costs(maps.seed, folder / "small.tif", 1000, tiled=True)
    window = "{},{},{},{}".format(*features.point(10_999, 10_000), *features.point(10_000, 10_999))
    ours, alone = processes(
        field_command(folder / "large.tif", 10_500, "--window", window),
        field_command(folder / "small.tif", 500),
        stdin="",
    )
    name = "`field` in a window of 1000² from a GeoTIFF of 20,000²"
    yield row(name, ours.cpu_ms, "a file of that window", alone.cpu_ms)


def whole_commands(maps: Workloads, folder: Path) -> Rows:
    source, side = folder / "huge.tif", 8000
    features.write_costs(maps.seed, source, side)
    [run] = processes(field_command(source, side // 2), stdin="")
    planner, middle = ignatius.Planner(ignatius.load(source)), features.point(side // 2, side // 2)
    [search] = real.race(
        [(middle, middle)], lambda: real.field_of(planner), clock=time.perf_counter
    )
    name = f"`field` from one {side}² GeoTIFF to another"
    yield row(f"{name}, on the clock", run.wall_ms, "the field alone", search)


def with_shapes(maps: Workloads, folder: Path) -> Rows:
    source, roads, habitats = (
        folder / it for it in ("costs.tif", "roads.geojson", "habitats.geojson")
    )
    features.write_costs(maps.seed, source, 4096)
    features.write_roads(maps.rng(9), roads, 4096, 100_000)
    features.write_habitats(maps.rng(9), habitats, 4096, 20)
    land, middle = ignatius.load(source), features.point(2048, 2048)
    planner = ignatius.Planner(land)
    costs = planner.field(middle)
    limits = np.quantile(costs[::9, ::9], [0.1, 0.3, 0.5, 0.7, 0.9])
    field, burn, bands = real.race(
        [(middle, middle)],
        lambda: real.field_of(planner),
        lambda: lambda *_: land.burn(roads, "speed:50km/h,level"),
        lambda: lambda *_: land.write(folder / "bands.geojson", costs, bands=limits),
    )
    yield row("burning 100,000 road segments into 4096²", burn, "a field", field)
    yield row("five bands of that field", bands, "a field", field)
    [run] = processes(
        [COMMAND, "matrix", source, habitats, "--out", folder / "out.geojson"], stdin=""
    )
    yield row("`matrix` of 20 polygons there, with its routes", run.cpu_ms, "a field", field)


def games(maps: Workloads) -> Rows:
    level = game.Game(maps.seed)
    for name, ours, against, theirs in chain(
        level.cliffs(), level.prepared(), level.worlds(), level.crowds()
    ):
        ms, usual = game.race(ours, theirs)
        yield row(name, ms, against, usual)


def javascript(_: Workloads) -> Rows:
    if "IGNATIUS_CORPUS" not in os.environ:
        return
    workload, root = published("brc202d", 4), Path(__file__).parents[1]
    packed = subprocess.check_output([root / "js/build"], text=True).rsplit(":", 1)[0]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(root / "bench/rivals.mjs", folder)
        rivals = "pathfinding@0.4.18", "l1-path-finder@1.0.0", "ndarray@1.0.19"
        subprocess.run(["npm", "install", "--silent", packed, *rivals], cwd=folder, check=True)
        given = json.dumps([workload.costs.tolist(), workload.queries, workload.unasked])
        ms = json.loads(
            subprocess.check_output(["node", "rivals.mjs"], cwd=folder, input=given, text=True)
        )
    yield race("brc202d, 4 moves", ms["ignatius"], "PathFinding.js", ms["pathfinding"])
    yield race("the same, prepared", ms["prepared"], "l1-path-finder", ms["l1"])


def uniform(_: Workloads) -> Rows:
    for moves, rival in (8, "pathfinding"), (4, "pyastar2d"):
        results = [times(workload, "ignatius", rival) for workload in open_maps(moves)]
        for name, (ours, theirs) in zip(CITY_AND_GAME_MAPS, results, strict=False):
            yield race(f"{name}, {moves} moves", ours, rival, theirs)
        if results:
            ours, theirs = map(geometric_mean, zip(*results, strict=True))
            yield race(f"geometric mean, {moves} moves", ours, rival, theirs)


def unfriendly(maps: Workloads) -> Rows:
    for name, workload in maps.unfriendly().items():
        yield against(name, workload, ["textbook" if workload.moves == 4 else "pathfinding"])


def judge(maps: Workloads) -> Rows:
    for problem, name in (
        ("hdu1026", "1,000 cases of 100x100"),
        ("hdu1072", "200,000 cases"),
    ):
        commands: list[list[str | Path]] = [[COMMAND, "solve"], [BUILT / "textbook"]]
        ours, theirs = processes(
            *([*command, problem] for command in commands), stdin=maps.judge_input(problem)
        )
        answers = [
            re.findall(r"^(?:It.*|God.*|-?\d+)$", run.output, re.M) for run in (ours, theirs)
        ]
        if answers[0] != answers[1]:
            sys.exit(f"the answers to {problem} differ")
        yield race(f"{problem}, {name}", ours.cpu_ms, "textbook", theirs.cpu_ms)
    for problem, kind, cases, name in (
        ("hdu2102", "largest", 20_000, "10x10"),
        ("hdu1728", "largest", 1000, "100x100"),
        ("hdu1429", "all-keys", 20, "20x20 with ten keys"),
        ("uva11624", "largest", 20, "1000x1000"),
    ):
        words = ["gen", problem, "--kind", kind, "--cases", str(cases), "--seed", str(maps.seed)]
        ours, theirs = processes(
            [COMMAND, "solve", problem],
            [BUILT / "searches", problem],
            stdin=subprocess.check_output([COMMAND, *words], text=True),
        )
        if ours.output != theirs.output:
            sys.exit(f"the answers to {problem} differ")
        yield race(f"{problem}, {cases:,} cases of {name}", ours.cpu_ms, "textbook", theirs.cpu_ms)


def prepared(maps: Workloads) -> Rows:
    fresh = partial(maps.random_pairs, unasked=3000)
    pairs = fresh(maps.terrain(1024))
    for name, workloads, rival in [
        ("terrain, random pairs", [pairs], "pyastar2d"),
        ("budget, random pairs", [fresh(maps.budget(1024))], "textbook"),
        ("uniform, 8 moves, geometric mean", open_maps(8), "pathfinding"),
        ("terrain, 8 moves, random pairs", [replace(pairs, moves=8)], "ignatius"),
        ("open ground, 8 moves, random pairs", [fresh(maps.meadow())], "ignatius"),
        ("ends that no walk connects", [maps.apart()], "ignatius"),
    ]:
        if not workloads:
            continue
        contenders = dict.fromkeys(["prepared", "ignatius", rival])
        runs = [compete(*((each, workload) for each in contenders)) for workload in workloads]
        ours, theirs = (geometric_mean(run[place].ms for run in runs) for place in (0, -1))
        pays = (
            figure(math.ceil(after.prepare_ms / (before.ms - after.ms)))
            if after.ms < before.ms
            else "never"
            for after, before, *_ in runs
        )
        yield [
            *race(name, ours, rival.replace("ignatius", "unprepared"), theirs),
            " / ".join(pays),
        ]


def python(maps: Workloads) -> Rows:
    for side in 32, 256, 1024:
        pairs = maps.random_pairs(maps.terrain(side))
        yield against(f"one call, {side}², random pairs", pairs, ["pyastar2d"], "one call")


def from_corner(question: Callable[..., object], threads: int) -> game.Work:
    return game.Work(partial(question, threads=threads), [[(0, 0)]])


def limits(maps: Workloads) -> Rows:
    def growth(small: Workload, large: Workload) -> float:
        before, after = compete(("ignatius", small), ("ignatius", large))
        return after.ms / before.ms

    symbols = np.array(list("#.234567899"))[maps.terrain(4096).costs.astype(int)]
    text = "".join("".join(row) + "\n" for row in symbols.tolist())
    [run] = processes([COMMAND, "route", "-", "--from", "0,0", "--to", "4095,4095"], stdin=text)
    yield measure(
        "peak memory of `route`, 4096² text map", run.peak_bytes / 4096**2, " bytes a cell"
    )
    source = BUILT / "huge.tif"
    features.write_costs(maps.seed, source, 8000)
    [run] = processes(field_command(source, 4000), stdin="")
    name = "peak memory of `field`, from one 8000² GeoTIFF to another"
    yield measure(name, run.peak_bytes / 8000**2, " bytes a cell")
    peak = real.peak_bytes_a_cell(real.Batteries(maps.seed).hills())
    yield measure("peak memory of a route on the hills' battery", peak, " bytes a cell")
    for moves in 4, 8:
        small, large = (replace(maps.terrain(side), moves=moves).planner() for side in (1024, 6144))
        cached, fresh = game.race(*(from_corner(planner.field, 1) for planner in (small, large)))
        name = f"time for a cell of a field, 6144² against 1024², {moves} moves"
        yield measure(name, fresh / (36 * cached), "x")
    for name, empty in ("terrain", False), ("empty", True):
        ratio = growth(maps.ten_steps(64, empty), maps.ten_steps(4096, empty))
        yield measure(f"a 10-step query on 4096² against 64², {name}", ratio, "x")
    rust, package = times(maps.ten_steps(64, False), "ignatius", "package")
    yield measure("what Python adds to a query", 1e3 * (package - rust), " µs")
    for name, workload in (
        ("terrain", maps.terrain(1024)),
        ("budget", maps.budget(1024)),
        ("terrain with 8 moves", replace(maps.terrain(1024), moves=8)),
    ):
        [index] = compete(("prepared", workload))
        yield measure(f"preparing 1024², {name}: CPU", index.prepare_ms / 1e3, " s")
        yield measure(
            f"preparing 1024², {name}: memory", index.index_bytes / 1024**2, " bytes a cell"
        )


def threads(maps: Workloads) -> Rows:
    pairs = maps.random_pairs(maps.terrain(1024))
    np.savetxt(BUILT / "terrain.csv", pairs.costs, fmt="%d", delimiter=",")
    queries = "".join(f"{a},{b},{c},{d}\n" for (a, b), (c, d) in pairs.queries) * 40
    batch: list[str | Path] = [COMMAND, "batch", BUILT / "terrain.csv", "-", "--threads"]
    one, two = processes([*batch, "1"], [*batch, "2"], stdin=queries)
    if one.output != two.output:
        sys.exit("the output depends on the threads")
    yield race("`batch`", two.wall_ms, "one thread", one.wall_ms)
    large = maps.terrain(6144)
    four, eight = large.planner(), replace(large, moves=8).planner()
    stations = maps.rng(8).integers(6144, size=(200, 2))
    battery = ignatius.Planner(large.costs, moves=8, capacity=1200, stations=stations)
    for name, question in (
        ("a field of 6144², 4 moves", four.field),
        ("a field of 6144², 8 moves", eight.field),
        ("an allocation there", eight.allocation),
        ("`reach` there, with 200 stations", battery.reach),
    ):
        alone, shared = game.race(*(from_corner(question, threads) for threads in (1, 2)), turns=3)
        yield race(name, shared, "one thread", alone)


TABLES: dict[Callable[[Workloads], Rows], list[str]] = {
    terrain: RACE,
    budget: RACE,
    batteries: RATIO,
    spread: SPREAD,
    trips: RATIO,
    shapes: RATIO,
    walking: RACE,
    rasters: RATIO,
    files: RATIO,
    games: RATIO,
    uniform: RACE,
    unfriendly: RACE,
    judge: RACE,
    prepared: [*RACE, "pays from, queries"],
    python: RACE,
    javascript: RACE,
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
        print(
            "IGNATIUS_CORPUS is not set, so the rows on public maps are skipped.", file=sys.stderr
        )
    maps = Workloads(options.seed)
    for table, heading in TABLES.items():
        if table.__name__ in options.only:
            print(f"### {table.__name__.capitalize().replace('Javas', 'JavaS')}\n")
            print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
            for row in table(maps):
                print(f"| {' | '.join(row)} |", flush=True)
            print()


if __name__ == "__main__":
    main()
