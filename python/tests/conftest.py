import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings
from playground import settled
from playwright.sync_api import expect, sync_playwright

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# In milliseconds. Only a test that fails waits so long.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)

ROOT = Path(__file__).parents[2]
# The command answers in the language of the locale.
os.environ["LANGUAGE"] = "en"


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def binary():
    # With the whole workspace's features, it is the one that `cargo test` has built.
    words = ["cargo", "build", "--locked", "--quiet", "--workspace", "--exclude", "ignatius-bind"]
    subprocess.run([*words, "--bin", "ignatius"], cwd=ROOT, check=True)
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


PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox", "firefox-esr"],
}


@pytest.fixture(scope="module", params=PROGRAMS)
def browser(request):
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if program is None:
        pytest.skip(f"there is no {request.param} on PATH")
    options = {
        "chromium": {"args": ["--disable-background-networking"]},
        # Mozilla's own build, which Playwright drives through WebDriver BiDi.
        "firefox": {"channel": "moz-firefox"},
    }[request.param]
    with sync_playwright() as playwright:
        yield getattr(playwright, request.param).launch(executable_path=program, **options)


@pytest.fixture
def new_page(browser):
    """Opens pages that share nothing. A warning, an error or use of the network fails the test."""
    pages, complaints = [], []

    def open_page(**options):
        page = browser.new_page(**options)
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda it: it.accept())
        page.on("pageerror", lambda it: complaints.append(it))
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
def swipe(browser):
    """Drags a finger, which Playwright's own touchscreen cannot."""
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium's own protocol can drag a finger")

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


@pytest.fixture(scope="session")
def address(binary, has_wasm):
    if not shutil.which("npm"):
        pytest.skip("there is no npm on PATH")
    subprocess.run([ROOT / "web/build"], check=True)
    return (binary.parents[1] / "playground.html").as_uri()


@pytest.fixture
def visit(new_page, address):
    def open_playground(link="", **options):
        page = new_page(**options)
        page.goto(address + link)
        return settled(page)

    return open_playground
