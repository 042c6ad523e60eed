"""The HTML replay, in a real browser."""

import json
import re
import shlex
import subprocess

import pytest
from playwright.sync_api import expect

ROVER = ("route", "examples/rover.txt", "--moves", 8, "--capacity", 18, "--refill-time", 2.5)
FIGHT = ("route", "examples/hdu1026.txt", "--format", "hdu1026", "--case", 1)
OFFICE = shlex.split(
    "route examples/office.yaml --from 1,1 --to 21.5,10 --radius 0.25 --snap 0.5 --end-safe"
    " --station 6.2,8.5 --station 15.5,0.2 --station 23.8,7.5 --capacity 20"
)
CLINIC = shlex.split(
    "route examples/clinic_ground.txt --floor examples/clinic_upper.txt --links examples/lifts.csv"
)
CURRENT = "#itinerary [aria-selected=true]"


@pytest.fixture
def replay(new_page, command, tmp_path):
    def show(*words, **options):
        route = json.loads(command(*words, "--json", "--draw", tmp_path / "replay.html"))
        page = new_page(**options)
        page.goto((tmp_path / "replay.html").as_uri())
        expect(page.locator("#clock")).to_have_text("0")
        return page, route

    return show


def readings(page):
    shown = [
        page.inner_text("#clock"),
        page.inner_text("#left"),
        page.get_attribute("#gauge", "aria-valuenow"),
    ]
    return pytest.approx([float(text) for text in shown], abs=6e-4)


def cell_at(page, x, y):
    page.evaluate("new Promise(requestAnimationFrame)")
    page.hover("#map", position={"x": x, "y": y})
    return page.inner_text("#hover")


def middle_cell(page):
    box = page.locator("#map").bounding_box()
    return cell_at(page, box["width"] / 2, box["height"] / 2).split(":")[0]


def test_the_view_follows_the_traveller_from_floor_to_floor(replay):
    page, route = replay(*CLINIC)
    [lift] = route["links"]
    for arrival in range(lift + 1):
        assert middle_cell(page) == f"4,12 on floor {route['floors'][arrival]}"
        assert page.input_value("#floors") == f"Floor {route['floors'][arrival]}"
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert "7,21 on floor 1 · link" in page.inner_text(CURRENT)
    page.select_option("#floors", "Floor 0")
    assert middle_cell(page) == "4,12 on floor 0"


@pytest.mark.parametrize("layout", ["odd-r", "even-r", "odd-q", "even-q"])
def test_the_middle_of_a_zoomed_view_is_the_travellers_hexagon(replay, layout):
    words = ["examples/skirmish.txt", "--legend", "other=1", "--hex", layout]
    page, route = replay("route", *words)
    for row, col in route["path"][:5]:
        page.keyboard.press("0")
        page.keyboard.press("+")
        assert middle_cell(page) == f"{row},{col}"
        page.keyboard.press("ArrowRight")


def test_stepping_follows_the_route_and_stops_for_each_refill(replay):
    page, route = replay(*ROVER)
    for arrival, (row, col) in enumerate(route["path"]):
        elapsed, left = route["elapsed"][arrival], route["left"][arrival]
        assert readings(page) == [elapsed, left, left]
        assert f"{row},{col}" in page.inner_text(CURRENT).split()
        page.keyboard.press("ArrowRight")
        if arrival in route["refills"]:
            assert readings(page) == [elapsed + 2.5, 18, 18]
            page.keyboard.press("ArrowRight")
    page.click("#back")
    assert readings(page) == [route["elapsed"][-2], route["left"][-2], route["left"][-2]]


def test_a_partial_refill_takes_its_own_time_and_vias_are_numbered(replay):
    words = "route examples/detour.txt --capacity 9 --via 0,6 --via 0,1 --refill-rate 2"
    page, _ = replay(*words.split())
    page.click("#next-refill")
    assert "refill +3" in page.inner_text(CURRENT)
    page.click("#forward")
    assert readings(page) == [5.5, 8, 8]
    for _ in range(4):
        page.click("#forward")
    assert readings(page) == [9.5, 4, 4]
    assert "via 1" in page.inner_text(CURRENT)


def test_scrubbing_into_a_refill_and_playing_to_the_end(replay):
    page, route = replay(*ROVER)
    stop = route["refills"][0]
    halfway, half_full = route["elapsed"][stop] + 1.25, (route["left"][stop] + 18) / 2
    page.locator("#scrubber").fill(f"{halfway:.6f}".rstrip("0"))
    assert readings(page) == [halfway, half_full, half_full]
    assert page.inner_text("#doing").startswith("Refilling")
    page.select_option("#speed", "16")
    page.keyboard.press("Space")
    expect(page.locator("#doing")).to_contain_text("Arrived")
    assert readings(page) == [route["cost"], route["left"][-1], route["left"][-1]]


def test_each_second_is_what_solve_prints(replay, command):
    page, _ = replay(*FIGHT)
    printed = command("solve", "hdu1026", "examples/hdu1026.txt").decode()
    seconds = re.findall(r"^\d+s:(FIGHT AT )?.*\((\d+,\d+)\)$", printed, re.MULTILINE)
    assert len(seconds) == 8
    for fight, cell in seconds:
        page.click("#forward")
        assert page.inner_text("#doing") == f"{'Fighting at' if fight else 'At'} {cell}"
        assert cell in page.inner_text(CURRENT).split()


def test_the_key_and_the_labels_use_the_words_of_the_map(replay):
    page, _ = replay(*FIGHT, viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert cell_at(page, 130, 90) == "0,1: monster 9"
    assert page.locator("#key span").all_text_contents() == [
        "Sstart", "Ggoal", "route", "monster 1 to 9", "wall",
    ]  # fmt: skip
    page, _ = replay(*OFFICE)
    assert page.locator("#key span").all_text_contents() == [
        "Sstart", "Ggoal", "refill", "budget left 0 to 20 m", "wall", "within the radius",
    ]  # fmt: skip
    heads = page.locator("#itinerary-heads span").all_text_contents()
    assert heads == ["Distance (m)", "Place", "Left (m)"]


def test_the_itinerary_holds_the_whole_route(replay):
    page, route = replay(*OFFICE)
    for refill in route["refills"]:
        page.click("#next-refill")
        expect(page.locator(f"#arrival-{refill}.refill[aria-selected=true]")).to_be_in_viewport()
    page.locator("#itinerary").scroll_into_view_if_needed()
    page.eval_on_selector("#itinerary", "list => list.scrollTop = list.scrollHeight")
    row = page.locator(f"#arrival-{len(route['path']) - 2}")
    row.dblclick()
    expect(row).to_have_attribute("aria-selected", "true")


def test_a_finger_scrubs_along_the_chart_and_scrolls_across_it(replay, swipe):
    page, route = replay(*OFFICE, viewport={"width": 390, "height": 844}, has_touch=True)
    page.locator("#chart").scroll_into_view_if_needed()
    box, scrolled = page.locator("#chart").bounding_box(), page.evaluate("scrollY")
    y = box["y"] + 50
    swipe(page, (100, y), (300, y + 10))
    clock = page.inner_text("#clock")
    assert 0.7 < float(clock) / route["cost"] < 0.85
    swipe(page, (100, y), (104, y - 200))
    page.wait_for_function(f"scrollY > {scrolled}")
    assert page.inner_text("#clock") == clock


@pytest.mark.parametrize("size", [(844, 340), (740, 360)])
def test_a_phone_on_its_side_has_room_for_the_map_and_the_list(replay, size):
    page, _ = replay(*OFFICE, viewport={"width": size[0], "height": size[1]})
    stage, controls = (page.locator(part).bounding_box() for part in ("#map", "#controls"))
    assert stage["height"] > 220
    assert stage["y"] + stage["height"] <= controls["y"]
    assert page.locator("#itinerary").bounding_box()["height"] > 130


def test_the_reason_for_no_route_is_ordinary_text(binary, root, new_page, tmp_path):
    words = [binary, *OFFICE[:-1], "8", "--draw", tmp_path / "none.html"]
    assert subprocess.run(words, cwd=root, capture_output=True, check=False).returncode == 1
    page = new_page(viewport={"width": 390, "height": 844})
    page.goto((tmp_path / "none.html").as_uri())
    expect(page.locator("#caption")).to_contain_text("capacity")
    expect(page.locator("#caption")).to_have_css("font-size", "15px")
    expect(page.locator("#key")).to_contain_text("can be reached")


def test_the_place_is_kept(replay):
    page, _ = replay(*OFFICE)
    for key in "n++++++":
        page.keyboard.press(key)
    place = middle_cell(page)
    assert place in page.inner_text("#doing")
    page.set_viewport_size({"width": 390, "height": 844})
    assert middle_cell(page) == place
    page.focus("#map")
    for _ in range(150):
        page.keyboard.press("ArrowLeft")
    assert cell_at(page, 345, 150).startswith("0.")


def test_each_control_has_its_own_keys(replay):
    page, route = replay(*ROVER)
    for arrival, (control, key) in enumerate(
        [("#scrubber", "ArrowUp"), ("#itinerary", "ArrowDown"), ("#forward", "Space")], 1
    ):
        page.press(control, key)
        assert float(page.inner_text("#clock")) == pytest.approx(
            route["elapsed"][arrival], abs=6e-4
        )
    assert page.inner_text("#play") == "Play"


def test_figures_have_enough_digits_and_room(replay, tmp_path):
    header = "ncols 3\nnrows 1\nxllcorner 10\nyllcorner 50\ncellsize 0.0003\n"
    (tmp_path / "fine.asc").write_text(header + "4115226303.4 " * 3 + 'LOCAL_CS["plane"]')
    page, _ = replay(
        "route", tmp_path / "fine.asc", "--from", "10.0001,50.0001", "--to", "10.0008,50.0001"
    )
    rows = page.locator("#itinerary-rows span").all_text_contents()
    assert len(set(rows[1::3])) == 3
    assert rows[3] == "1234567.891"
    overflows = "spans => spans.filter(span => span.scrollWidth > span.clientWidth).length"
    assert page.eval_on_selector_all("#itinerary-rows span", overflows) == 0


def test_a_nearest_route_says_that_it_stopped_short(replay, tmp_path):
    (tmp_path / "shut.txt").write_text("S..#G\n")
    page, _ = replay("route", tmp_path / "shut.txt", "--nearest")
    page.keyboard.press("End")
    assert page.inner_text("#doing") == "Stopped short of the goal, at 0,2"


def test_stepping_follows_long_steps(replay):
    page, route = replay("route", "examples/rover.txt", "--moves", 32, "--capacity", 18)
    assert route["refills"]
    for (row, col), elapsed in zip(route["path"], route["elapsed"], strict=True):
        assert f"{row},{col}" in page.inner_text(CURRENT).split()
        assert float(page.inner_text("#clock")) == pytest.approx(elapsed, abs=6e-4)
        page.keyboard.press("ArrowRight")


def test_a_vehicles_replay_counts_seconds_and_watt_hours_through_a_last_stop(replay):
    sheet = "--speed 0.5 --power 360 --capacity 9 --via 0,6 --via-time 30"
    page, _ = replay("route", "examples/detour.txt", *sheet.split())
    page.keyboard.press("End")
    assert readings(page) == [42, 4.8, 4.8]
    assert "Wh" in page.inner_text("body")


def test_a_very_wide_map_has_its_true_cells_up_close(replay, tmp_path):
    # Sampling 9000 columns to 4096 would move or drop the walls.
    (tmp_path / "wide.txt").write_text("." * 8000 + "#.#." * 250 + "\n" + "." * 9000)
    page, _ = replay("route", tmp_path / "wide.txt", "--from", "1,8500", "--to", "1,8501")
    for _ in range(16):
        page.keyboard.press("+")
    box = page.locator("#map").bounding_box()
    # From a copy, since Chromium warns of a canvas that is read often.
    is_dark = """([x, y]) => {
        const copy = new OffscreenCanvas(1, 1).getContext('2d');
        copy.drawImage(map, -Math.floor(x), -Math.floor(y));
        return copy.getImageData(0, 0, 1, 1).data[0] < 128;
    }"""
    seen = {}
    for x in range(20, int(box["width"]), 37):
        label = cell_at(page, x, box["height"] / 2 - 60)
        page.evaluate("new Promise(requestAnimationFrame)")
        left, right = (page.evaluate(is_dark, [x + it, box["height"] / 2 - 60]) for it in (-2, 2))
        if left == right:
            seen[label] = left
    assert len(seen) > 6 and all(dark == label.endswith("wall") for label, dark in seen.items())


def test_the_stops_are_listed_in_order_with_amounts_and_times(replay, tmp_path):
    (tmp_path / "row.txt").write_text("S.++....G\n")
    words = "--capacity 5 --initial 2 --refill-time 2 --via 0,7 --via 0,1 --any-order"
    page, route = replay("route", tmp_path / "row.txt", *words.split())
    assert route["refills"] == [2, 3]
    assert page.locator("#stops span").all_text_contents() == [
        "0,1 · via 2", "1", "0,2 · refill +5", "2 to 4",
        "0,3 · refill +1", "5 to 7", "0,7 · via 1", "11",
    ]  # fmt: skip
    page.click("#stops li:nth-child(3) button")
    assert "refill +1" in page.inner_text(CURRENT)


def test_zooming_out_keeps_the_middle(replay):
    page, _ = replay(*OFFICE)
    for key in "n++++++":
        page.keyboard.press(key)
    page.focus("#map")
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    place = middle_cell(page)
    page.keyboard.press("-")
    assert middle_cell(page) == place


def test_a_phone_on_its_side_has_whole_words(replay, tmp_path):
    sideways = {"viewport": {"width": 740, "height": 360}}
    page, _ = replay(*OFFICE, **sideways)
    page.click("#next-refill")
    is_cut = "it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1"
    parts = "#itinerary-rows div, #itinerary-heads, #doing, #stops button"
    assert page.eval_on_selector_all(parts, f"all => all.filter({is_cut}).length") == 0
    (tmp_path / "shut.txt").write_text("S..#G\n")
    page, _ = replay("route", tmp_path / "shut.txt", "--nearest", **sideways)
    expect(page.locator("#caption")).to_be_visible()
