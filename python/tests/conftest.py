import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    subprocess.run(
        ["cargo", "build", "--locked", "--quiet", "--workspace", "--exclude", "ignatius-py"],
        cwd=ROOT,
        check=True,
    )
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "ignatius"


@pytest.fixture(scope="session")
def command(binary):
    """Runs the command, which must succeed, and returns its output."""
    return lambda *words: subprocess.check_output([binary, *map(str, words)], cwd=ROOT)


@pytest.fixture(scope="session")
def corpus():
    if "IGNATIUS_CORPUS" not in os.environ:
        pytest.skip("IGNATIUS_CORPUS does not name the folder of public test files")
    return Path(os.environ["IGNATIUS_CORPUS"]).resolve()
