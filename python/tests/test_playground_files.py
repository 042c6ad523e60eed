"""What the playground opens and keeps: files, links and recent drawings."""

import json
import re

import pyproj
import pytest
from playground import (
    CORRIDOR,
    assert_taken_away_alike,
    corridor,
    cost,
    drag,
    example,
    give,
    link_of,
    read_as,
    says,
    set_rule,
    settled,
    unfold,
)
from playwright.sync_api import expect

import ignatius

# Users keep links, so these must open in every later release.
FORMAT_1 = (
    "#1.eJxdketugzAMhV8F5TeqCJd226tUVWWBYdFCgpLQq_rusw1s037h88WOTw5P5WBE9ZGpL5ySyjMV_DWSrqhsveX"
    "yjUoLdwwsShK9DyMkHkp4kyEfzGAcETdbSzomCInbj8ciz4rTidjgwS5I59leUPz0V74m-DmhLJ8tcs9Tjf4ilaqZd"
    "wYG78AS0Lta16Wumn1ZHarivdHsdE7n1ge3eFQOLxiU-MCJDqKYRZcwYMe8RWvP0Tz45TwfoDMzjxY85GBayxYmaE2"
    "6k2xIGmeSERfrOwNGDBdcu7sAEoKSjXLcG1qUzLi1oOvOEXqWPcWBOZsFuib9IcPP_hFum33e-JKI3JJinWeaQuQ0C"
    "_4efnW5a_4R6ag2vQG9gVJ-0usbjEyVTw"
)
FORMAT_2 = (
    "#2.eJxFUNFqwzAM_Bc9ixKXdLD8SjFBy5zWzLGKrTQNIf8-2Qvdi7izpLuTN4g0OeiATvISQEi8ZOgMwsBBwQUh0OqSw"
    "hZh5DSR6LS4OszJ33yELs4hIOQ1i5veTCiJrl2vDTbWItyYwsHbwp-eClUUfPwpcIMxsQrUDQThCs-2hMlq25w0zneif"
    "0uOrl9ohU7S7HYd5HHMTg7dfOdFwyaexZXT5uC0s8HEzwLAfOjr3b3ekQM_XP_nBVG1tT3QgwYvavGpJPjpqz8SmGbXI"
    "_RrPCs7F_1Y77ugsai1qbVIK2grNag3WLv_AoS-dmc"
)
# And so must what release 1.1.0 kept in the browser: a tab's sheet, after the one before it.
KEPT_BY_1_1 = """async () => {
    const rules = {
        moves: "4", cut_corners: "never", step_cost: "entered", drain: "cost", capacity: 3,
        diagonal: Math.SQRT2, cell_size: 1, cell_height: null, south_latitude: null, radius: 0,
        reserve: 0, refill_time: 0.5, refill_rate: null, snap: 0, initial: null, end_safe: false,
        nearest: false, gap: 0, max_cost: null, any_order: false, fewest_turns: false,
        waypoints: false, inflation_radius: 0, inflation_decay: 3, inflation_weight: 2,
    };
    const head = { rows: 1, cols: 4, layers: 2, format: "text", origin: null, starts: [[0, 0]],
        goals: [[0, 3]], vias: [], rules, show: "route" };
    const sheet = (name, cost) =>
        ({ head: { ...head, name }, cells: Float64Array.of(1, 1, cost, 1, 0, 1, 0, 0) });
    const opening = indexedDB.open("ignatius-playground", 1);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("kept", "readwrite");
    const store = transaction.objectStore("kept");
    store.clear();
    store.put([sheet("before", 1), sheet("last", 2)], ["sheets", 1.7e12, "another tab"]);
    store.put(["hdu1242", "1 2\\nra\\n", "1"], ["contest", 1.7e12, "another tab"]);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
}"""


def files(root, *names):
    return {name: (root / "examples" / name).read_bytes() for name in names}


def place(page, start, goal):
    give(page, {"from.csv": f"x,y\n{start}", "to.csv": f"x,y\n{goal}"})
    read_as(page, {"from.csv": "starts", "to.csv": "goals"})
    settled(page)


def test_a_ros_map_with_its_mask_and_docks_has_the_commands_answer(
    visit, root, command, binary, tmp_path
):
    page = visit()
    names = "office.yaml", "office.png", "office_keepout.yaml", "office_keepout.pgm", "docks.csv"
    give(page, files(root, *names))
    expect(page.locator("#roles select")).to_have_count(3)
    read_as(page, {})
    place(page, "1,1", "21.5,10")
    for name, value in ("radius", 0.25), ("snap", 0.5), ("capacity", 20):
        set_rule(page, name, value)
    words = (
        "route examples/office.yaml --keepout examples/office_keepout.yaml --from 1,1 --to 21.5,10"
    )
    words += " --stations examples/docks.csv --radius 0.25 --snap 0.5 --capacity 20 --json"
    route = json.loads(command(*words.split()))
    assert route["refills"] and route["cost"] == cost(page)
    says(page, "keep-out", "#key")
    assert_taken_away_alike(page, binary, tmp_path)


def test_a_ros_map_and_its_mask_may_come_file_by_file(visit, root):
    page = visit()
    give(page, files(root, "office.yaml"))
    says(page, "office.png", "#notice")
    give(page, files(root, "office.png"))
    says(page, "office.yaml", "#name")
    says(page, "Place a start and a goal")
    give(page, files(root, "office_keepout.yaml", "office_keepout.pgm"))
    read_as(page, {"office_keepout.yaml": "keepout"})
    says(page, "keep-out", "#key")


def test_a_raster_is_asked_whether_it_holds_heights(visit, root, command):
    page = visit()
    give(page, files(root, "valley.tif"))
    expect(page.locator("#roles select")).to_have_value("")
    read_as(page, {"valley.tif": "relief"})
    place(page, "600400,5201300", "604000,5203000")
    words = "route examples/valley.tif --elevation examples/valley.tif --json"
    route = json.loads(
        command(*words.split(), "--from", "600400,5201300", "--to", "604000,5203000")
    )
    assert route["cost"] == cost(page)


def test_options_of_reading_are_used_and_never_cost_the_drawing(visit):
    page = visit()
    unfold(page)
    page.fill("[name=legend]", "~=5")
    give(page, {"swamp.txt": CORRIDOR.replace(".\n", "~\n", 2).replace(".G", "~G")})
    says(page, "cost 13 ")
    page.fill("[name=legend]", "~=3")
    page.press("[name=legend]", "Enter")
    says(page, "cost 11 ")
    drag(page, "floor", (2, 6))
    says(page, "cost 9 ")
    page.fill("[name=legend]", "~=2")
    page.press("[name=legend]", "Enter")
    expect(page.locator("#read-files")).to_be_visible()
    says(settled(page), "cost 9 ")
    page.click("#read-files")
    says(page, "cost 10 ")
    expect(page.locator("#drawings li")).to_have_count(3)


@pytest.mark.parametrize(
    ("crs", "corner", "side"),
    [("EPSG:3857", 8e6, 100), ("+proj=longlat +R=3396190", 20, 0.5), (None, -3, 0.05)],
)
def test_a_raster_is_measured_and_saved_as_it_is_meant(visit, binary, tmp_path, crs, corner, side):
    header = f"ncols 3\nnrows 1\nxllcorner {corner}\nyllcorner {corner}\ncellsize {side}\n"
    system = pyproj.CRS(crs).to_wkt("WKT1_GDAL") if crs else ""
    (tmp_path / "a.asc").write_text(f"{header}7 1 8\n{system}")
    options = {"legend": ["7=start", "8=goal"]} | ({} if crs else {"coordinates": "planar"})
    page = visit()
    unfold(page)
    page.fill("[name=legend]", " ".join(options["legend"]))
    give(page, {"a.asc": (tmp_path / "a.asc").read_text()})
    read_as(page, {"a.asc": "map"})
    if not crs:
        says(page, "could be degrees", "#files-fault")
        page.select_option("[name=coordinates]", "planar")
    says(page, "steps 2")
    expected = ignatius.route(ignatius.load(tmp_path / "a.asc", **options)).cost
    assert expected == cost(page) and expected == cost(visit(link_of(page)))
    assert_taken_away_alike(page, binary, tmp_path)


def test_bad_input_never_costs_the_drawing(visit, address):
    page = visit()
    give(page, {"<b>mine.txt": CORRIDOR})
    says(page, "cost 9 ")
    link = link_of(page)
    for name, text, cause in [
        ("ragged.txt", "S..\n.\n..G\n", "ragged.txt:2:2"),
        ("a.zip", "PK", "archive is damaged"),
        ("drawing.json", "{}", "drawing is damaged"),
    ]:
        give(page, {name: text})
        says(page, cause, "#notice")
    for bad, cause in (link[:-9], "damaged"), ("#3.abc", "newer playground"):
        page.evaluate("hash => location.hash = hash", bad)
        says(page, cause, "#notice")
    settled(page).reload()
    says(page, "cost 9 ")
    assert page.inner_text("#name") == "<b>mine.txt"


def test_every_drawing_outlasts_examples_links_and_a_reload(visit):
    page = corridor(visit())
    drag(page, "terrain", (0, 4), (2, 4))
    says(page, "cost 13 ")
    example(example(page, "contest"), "blank")
    page.evaluate("hash => location.hash = hash", FORMAT_1)
    says(page, "cost 8.5 ")
    set_rule(page, "refill_time", 10)
    says(page, "cost 18")
    expect(page.locator("#drawings li")).to_have_count(2)
    settled(page).reload()
    says(page, "cost 18")
    unfold(page)
    page.get_by_text("corridor.txt · 3 × 8").click()  # noqa: RUF001
    says(page, "cost 13 ")
    page.locator("[aria-label='Remove this drawing']").first.click()
    expect(page.locator("#drawings li")).to_have_count(1)


def test_a_second_tab_edits_a_copy(new_page, address):
    page = new_page()
    page.goto(address)
    corridor(settled(page))
    expect(page.locator("#drawings li")).to_have_count(1)
    with page.context.expect_page() as opening:
        page.evaluate("open(location.href, '_blank', 'noopener')")
    says(opening.value, "cost 9 ")
    opening.value.select_option("[name=moves]", "8")
    expect(opening.value.locator("#drawings li")).to_have_count(2)
    page.reload()
    says(page, "cost 9 ")


def test_what_release_1_1_kept_opens(visit):
    page = visit()
    page.evaluate(KEPT_BY_1_1)
    page.reload()
    says(page, "cost 4.5 · steps 3 · refills 1")
    unfold(page)
    page.get_by_text(re.compile("^before")).click()
    says(page, "cost 3 ")
    page.click("#tab-contest")
    says(page, "Accepted", "#verdict")


def test_links_of_each_format_open_with_a_full_stop_after_them(visit):
    assert visit(FORMAT_1 + ").").inner_text("#outcome") == "Route: cost 8.5 · steps 7 · refills 1"
    assert visit(FORMAT_2 + ".").inner_text("#outcome") == "Route: cost 2.5 · steps 3 · refills 0"
    page = example(visit(), "robot")
    assert visit(link_of(page)).inner_text("#outcome") == page.inner_text("#outcome")
