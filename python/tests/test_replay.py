"""The HTML replay, in a real browser."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

ROVER = ("route", "examples/rover.txt", "--moves", 8, "--capacity", 18, "--refill-time", 2.5)


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    if program is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


@pytest.fixture
def replay(browser, command, tmp_path):
    page, complaints = browser.new_page(), []
    page.on("pageerror", complaints.append)
    page.on(
        "console",
        lambda message: message.type in ("error", "warning") and complaints.append(message.text),
    )
    page.on(
        "request", lambda request: request.url.startswith("http") and complaints.append(request.url)
    )

    def show(*words):
        route = json.loads(command(*words, "--json", "--draw", tmp_path / "replay.html"))
        page.goto((tmp_path / "replay.html").as_uri())
        expect(page.locator("#clock")).to_have_text("0")
        return page, route

    yield show
    page.close()
    assert complaints == []


def readings(page):
    shown = [
        page.inner_text("#clock"),
        page.inner_text("#left"),
        page.get_attribute("#gauge", "aria-valuenow"),
    ]
    return pytest.approx([float(text) for text in shown], abs=6e-4)


def test_stepping_follows_the_route(replay):
    page, route = replay(*ROVER)
    for elapsed, left, (row, col) in zip(
        route["elapsed"], route["left"], route["path"], strict=True
    ):
        assert readings(page) == [elapsed, left, left]
        assert f" {row},{col}" in page.inner_text("#itinerary [aria-current]")
        page.keyboard.press("ArrowRight")
    page.click("#back")
    assert readings(page) == [route["elapsed"][-2], route["left"][-2], route["left"][-2]]


def test_scrubbing_into_a_refill_and_playing_to_the_end(replay):
    page, route = replay(*ROVER)
    stop = route["refills"][0]
    halfway, half_full = route["elapsed"][stop] + 1.25, (route["left"][stop] + 18) / 2
    page.locator("#scrubber").fill(f"{halfway:.6f}".rstrip("0"))
    assert readings(page) == [halfway, half_full, half_full]
    assert page.inner_text("#doing").startswith("Refilling")
    page.select_option("#speed", "16")
    page.keyboard.press("Space")
    expect(page.locator("#doing")).to_contain_text("Arrived", timeout=30_000)
    assert readings(page) == [route["cost"], route["left"][-1], route["left"][-1]]


def test_fights_hover_and_zoom_at_phone_width(replay):
    page, _ = replay("route", "examples/hdu1026.txt", "--format", "hdu1026", "--case", 1)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator("#scrubber").fill("7")
    assert page.inner_text("#doing") == "Fighting at 2,3"

    def cell_at(x, y):
        page.evaluate("new Promise(requestAnimationFrame)")
        page.hover("#map", position={"x": x, "y": y})
        return page.inner_text("#hover")

    assert cell_at(130, 110) == "0,1: cost 10"
    for key in "+++":
        page.keyboard.press(key)
    assert cell_at(130, 110) == "1,1: wall"
