import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    # With the whole workspace's features, it is the one that `cargo test` has built.
    words = ["cargo", "build", "--locked", "--quiet", "--workspace", "--bin", "ignatius"]
    subprocess.run(words, cwd=ROOT, check=True)
    return ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "debug" / "ignatius"


@pytest.fixture(scope="session")
def command(binary):
    """Runs the command, which must succeed, and returns its output."""
    return lambda *words, **options: subprocess.check_output(
        [binary, *map(str, words)], cwd=ROOT, **options
    )


@pytest.fixture(scope="session")
def corpus():
    if "IGNATIUS_CORPUS" not in os.environ:
        pytest.skip("IGNATIUS_CORPUS does not name the folder of public test files")
    return Path(os.environ["IGNATIUS_CORPUS"]).resolve()


@pytest.fixture(scope="session")
def has_wasm():
    words = ["rustc", "--print", "target-libdir", "--target", "wasm32-unknown-unknown"]
    if not Path(subprocess.check_output(words, cwd=ROOT, text=True).strip()).is_dir():
        pytest.skip("run: rustup target add wasm32-unknown-unknown")


@pytest.fixture(scope="module")
def browser():
    programs = map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])
    program = next(filter(None, programs), None)
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def new_page(browser):
    """Opens pages that share nothing. A warning, an error or use of the network fails the test."""
    pages, complaints = [], []

    def open_page(**options):
        page = browser.new_page(**options)
        page.on("pageerror", complaints.append)
        page.on(
            "console", lambda it: it.type in ("error", "warning") and complaints.append(it.text)
        )
        page.on("request", lambda it: it.url.startswith("http") and complaints.append(it.url))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert complaints == []


@pytest.fixture
def swipe():
    """Drags a finger, which Playwright's own touchscreen cannot."""

    def drag(page, start, end):
        session = page.context.new_cdp_session(page)
        for step in range(11):
            x, y = (a + (b - a) * step / 10 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if step else "touchStart"
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    return drag
