"""The C library, as CMake installs and finds it, under valgrind."""

import os
import shutil
import subprocess

import pytest

import ignatius

WARNINGS = "-Wall -Wextra -Werror -Wno-missing-field-initializers"


def run(*words, **options):
    return subprocess.check_output(list(map(str, words)), text=True, **options)


@pytest.fixture(scope="module")
def desk(root, tmp_path_factory):
    """A folder with the library installed under prefix/."""
    if not all(map(shutil.which, ["cmake", "g++", "valgrind"])):
        pytest.skip("it needs cmake, g++ and valgrind on PATH")
    desk = tmp_path_factory.mktemp("c")
    target = root / os.environ.get("CARGO_TARGET_DIR", "target") / "c"
    choices = "-DIGNATIUS_PROFILE=unoptimised", f"-DIGNATIUS_TARGET_DIR={target}"
    run("cmake", "-S", root / "crates/ignatius-c", "-B", desk / "library", *choices)
    # Valgrind lacks some of the instructions that a build for this very machine may use.
    run("cmake", "--build", desk / "library", env={**os.environ, "RUSTFLAGS": ""})
    run("cmake", "--install", desk / "library", "--prefix", desk / "prefix")
    return desk


def checked(program):
    leaks = "--leak-check=full", "--errors-for-leak-kinds=definite,indirect"
    return run("valgrind", "--quiet", "--error-exitcode=9", *leaks, program)


def test_the_examples_give_what_python_gives(root, desk):
    shutil.copytree(root / "crates/ignatius-c/examples", desk / "examples")
    flags = [f"-DCMAKE_{language}_FLAGS={WARNINGS}" for language in ("C", "CXX")]
    run(
        "cmake",
        "-S",
        "examples",
        "-B",
        "built",
        f"-DCMAKE_PREFIX_PATH={desk}/prefix",
        *flags,
        cwd=desk,
    )
    run("cmake", "--build", desk / "built")

    costs = [[1] * 7, [0, 0, 0, 1, 0, 0, 0]]
    detour = ignatius.route(costs, (0, 0), (0, 6), capacity=5, stations=[(1, 3)])
    path = " ".join(f"{row},{col}" for row, col in detour.path)
    assert checked(desk / "built/detour") == f"cost 8: {path}\n"

    hall = ignatius.Planner([[1] * 100] * 60, moves=8, cell_size=0.05, radius=0.2, speed=0.5)
    before = hall.route((30, 5), (30, 95), waypoints=True)
    hall.set_cells([(row, 50) for row in range(20, 41)], cost=0)
    after = hall.route((30, 5), (30, 95), waypoints=True)
    lines = [f"{it.cost:.1f} s, {len(it.waypoints)} waypoints" for it in (before, after)]
    assert checked(desk / "built/robot").splitlines() == lines


def test_every_call_with_good_and_bad_arguments(root, desk):
    source, library = root / "crates/ignatius-c/tests/calls.c", "prefix/lib/libignatius_c.a"
    words = "cc", "-std=c99", *WARNINGS.split(), "-Iprefix/include", source, library
    run(*words, "-lm", "-o", "calls", cwd=desk)
    assert checked(desk / "calls") == ""
