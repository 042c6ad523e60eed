"""Valid input that is too large, under real limits on the address space."""

import re
import subprocess
import sys
import textwrap

import numpy as np
import pytest

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS to be enforced")

SIDE = 2400
ENDS = f"--from 0,0 --to {SIDE - 1},{SIDE - 1}"


def run_within(mib, words, folder):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (mib << 20, mib << 20))

    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    return subprocess.run(words, cwd=folder, preexec_fn=limit, **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    rows = np.random.default_rng(1).integers(ord("1"), ord("9"), (SIDE, SIDE + 1), np.uint8)
    rows[:, -1] = ord("\n")
    (folder / "map.txt").write_bytes(rows.tobytes())
    (folder / "maze.txt").write_bytes(f"{SIDE} {SIDE}\n".encode() + rows.tobytes())
    (folder / "queries.csv").write_text("0,0,9,9\n")
    return folder


@pytest.mark.parametrize(
    "words",
    [
        f"route map.txt {ENDS} --moves 8 --radius 1 --json",
        f"route map.txt {ENDS} --moves 8 --capacity 9000 --station 1200,1200 --json",
        f"route map.txt {ENDS} --moves 8 --draw route.html --json",
        "field map.txt --from 0,0 --moves 8",
        "reach map.txt --from 0,0 --capacity 9000",
        "batch map.txt queries.csv --prepare --threads 2",
        "batch map.txt queries.csv --prepare --threads 2 --moves 8",
    ],
)
def test_the_command_says_that_memory_ran_out(binary, folder, words):
    # What it takes to start at all is the first limit that is too low.
    least = next(
        mib for mib in range(20, 400, 4) if not run_within(mib, [binary, "-V"], folder).returncode
    )
    for more in 4, 12, 20, 35, 55:
        ran = run_within(least + more, [binary, *words.split()], folder)
        assert ran.returncode == 2 and "memory" in ran.stderr, (more, ran.stderr)


def test_endless_input_is_refused(binary, folder):
    for words in "solve hdu1072", "solve hdu1026", "route", "route --format image":
        assert run_within(1024, [binary, *words.split(), "/dev/zero"], folder).returncode == 2


def test_python_raises_memory_error_and_the_planner_goes_on(tmp_path):
    script = """
        import resource, numpy as np, ignatius, pytest
        costs = np.random.default_rng(1).integers(1, 9, (3000, 3000), np.uint8)
        planner = ignatius.Planner(costs, moves=8)
        short = planner.route((0, 0), (9, 9)).cost
        in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (in_use + (40 << 20), -1))
        for call in [
            lambda: planner.field((0, 0)),
            lambda: planner.route((0, 0), (2999, 2999)),
            lambda: planner.prepare(threads=1),
            lambda: planner.set_cell((5, 5), cost=0.5, station=True),
            lambda: planner.set_cell((5, 5), cost=1, drain=1),
            lambda: planner.grid.costs,
            lambda: ignatius.Planner(planner.grid, radius=2),
        ]:
            with pytest.raises(MemoryError):
                call()
            assert planner.route((0, 0), (9, 9)).cost == short and not planner.grid.stations
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], cwd=tmp_path, check=True)


def test_python_shrinks_again_after_a_search_at_its_memory_limit(tmp_path):
    script = """
        import resource, numpy as np, ignatius, pytest
        def resident():
            return int(open("/proc/self/statm").read().split()[1]) * resource.getpagesize() >> 20
        costs = np.random.default_rng(1).uniform(1, 10, (512, 512))
        rules = dict(moves=8, capacity=2048, drain_map=11 - costs, memory_limit=64)
        planner = ignatius.Planner(costs, **rules)
        before = resident()
        with pytest.raises(ValueError, match="memory limit"):
            planner.field((0, 0))
        assert resident() - before < 20
    """
    subprocess.run([sys.executable, "-c", textwrap.dedent(script)], cwd=tmp_path, check=True)


def test_a_short_route_on_a_huge_map_needs_little_address_space(binary, tmp_path):
    (tmp_path / "map.txt").write_text(("." * 6000 + "\n") * 6000)
    words = [binary, "route", "map.txt", "--from", "0,0", "--to", "0,2", "--json"]
    assert run_within(420, words, tmp_path).returncode == 0
    refusal = run_within(420, [binary, "field", *words[2:5], "--moves", "8"], tmp_path).stderr
    assert re.search(r"memory for the search, which needs \d+ MB", refusal), refusal
