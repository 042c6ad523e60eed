"""The playground, in a real browser. Its answers are held to the command's."""

import json
import re
import shlex
import subprocess
import sys

import numpy as np
import pyproj
import pytest
from playwright.sync_api import expect

import ignatius

# Users keep links, so this one must open in every later release.
FORMAT_1 = (
    "#1.eJxdketugzAMhV8F5TeqCJd226tUVWWBYdFCgpLQq_rusw1s037h88WOTw5P5WBE9ZGpL5ySyjMV_DWSrqhsveX"
    "yjUoLdwwsShK9DyMkHkp4kyEfzGAcETdbSzomCInbj8ciz4rTidjgwS5I59leUPz0V74m-DmhLJ8tcs9Tjf4ilaqZd"
    "wYG78AS0Lta16Wumn1ZHarivdHsdE7n1ge3eFQOLxiU-MCJDqKYRZcwYMe8RWvP0Tz45TwfoDMzjxY85GBayxYmaE2"
    "6k2xIGmeSERfrOwNGDBdcu7sAEoKSjXLcG1qUzLi1oOvOEXqWPcWBOZsFuib9IcPP_hFum33e-JKI3JJinWeaQuQ0C"
    "_4efnW5a_4R6ag2vQG9gVJ-0usbjEyVTw"
)
CORRIDOR = "S.......\n........\n.......G\n"


@pytest.fixture(scope="module")
def address(root, binary, has_wasm):
    subprocess.run([root / "web/build"], check=True)
    built = binary.parents[1] / "playground.html"
    assert built.stat().st_size <= 3_300_000
    return built.as_uri()


@pytest.fixture
def visit(new_page, address):
    def open_page(link="", **options):
        page = new_page(**options)
        page.goto(address + link)
        expect(page.locator("#outcome")).to_have_attribute("aria-busy", "false", timeout=30_000)
        return page

    return open_page


def says(page, words, part="#outcome"):
    expect(page.locator(part)).to_contain_text(words, timeout=20_000)


def give(page, name, text):
    page.set_input_files(
        "#picker", {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def corridor(page):
    give(page, "corridor.txt", CORRIDOR)
    expect(page.locator("#key span")).to_have_count(3)
    expect(page.locator("#outcome")).to_have_attribute("aria-busy", "false")


def point(page, row, col, shape=(3, 8)):
    """Where a cell is, while the whole map is in sight."""
    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map").bounding_box()
    side = min((box["height"] - 16) / shape[0], (box["width"] - 16) / shape[1], 96)
    return (
        box["x"] + box["width"] / 2 + (col + 0.5 - shape[1] / 2) * side,
        box["y"] + box["height"] / 2 + (row + 0.5 - shape[0] / 2) * side,
    )


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end), steps=4)
    page.mouse.up()


def set_rule(page, name, value):
    field = page.locator(f"#rules [name={name}]")
    page.eval_on_selector("#more-rules", "details => details.open = true")
    field.fill(str(value))
    field.press("Enter")


def copied(page, button):
    page.eval_on_selector("#copied", "area => area.value = ''")
    page.click(button)
    expect(page.locator("#copied")).not_to_have_value("")
    return page.input_value("#copied")


def assert_taken_away_alike(page, binary, folder):
    with page.expect_download() as saving:
        page.click("#save")
    saving.value.save_as(folder / saving.value.suggested_filename)
    words = shlex.split(copied(page, "#copy-command"))[1:]
    route = json.loads(subprocess.check_output([binary, *words, "--json"], cwd=folder))
    program = copied(page, "#copy-python").replace("print(answer)", "print(answer.cost)")
    in_python = float(subprocess.check_output([sys.executable, "-c", program], cwd=folder))
    shown = float(page.get_attribute("#scrubber", "max"))
    assert [route["cost"], in_python] == pytest.approx([shown, shown], rel=1e-12)


@pytest.mark.parametrize(
    ("name", "steps"), [("game", 47), ("robot", 817), ("contest", 20), ("blank", 63)]
)
def test_each_example_is_taken_away_with_its_answer(visit, binary, tmp_path, name, steps):
    page = visit()
    page.click(f"[data-example={name}]")
    says(page, f"steps {steps}")
    assert_taken_away_alike(page, binary, tmp_path)


def test_painting_dragging_and_undoing(visit, binary, tmp_path):
    page = visit()
    corridor(page)
    drag(page, (0, 4), (2, 4))
    says(page, "No route: walls cut the goal off")
    says(page, "can be reached", "#key")
    page.check("[value=terrain]")
    page.fill("#terrain", "2.5")
    drag(page, (1, 4), (1, 4))
    says(page, "cost 10.5 ")
    drag(page, (2, 7), (1, 6))
    says(page, "cost 8.5 ")
    set_rule(page, "capacity", 5)
    says(page, "It needs a capacity of 8.5.")
    page.check("[value=station]")
    drag(page, (1, 3), (1, 3))
    says(page, "refills 1")
    assert_taken_away_alike(page, binary, tmp_path)
    page.click("#undo")
    page.click("#advice")
    says(page, "cost 8.5 · steps 7 · refills 0")
    for _ in range(3):
        page.keyboard.press("Control+z")
    says(page, "cost 10.5 ")
    page.keyboard.press("Control+y")
    says(page, "cost 8.5 ")


def test_a_trip_with_vias_and_a_rate(visit, binary, tmp_path):
    page = visit()
    corridor(page)
    page.check("[value=vias]")
    for cell in (0, 6), (2, 1):
        drag(page, cell, cell)
    says(page, "cost 19 ")
    says(page, "via", "#key")
    page.check("[name=any_order]")
    says(page, "cost 13 ")
    set_rule(page, "capacity", 8)
    says(page, "the budget does not last for via 2")
    page.check("[value=station]")
    drag(page, (1, 3), (1, 3))
    set_rule(page, "refill_rate", 2)
    says(page, "cost 15.5 ")
    page.click("#next-refill")
    says(page, "refill +5", "#itinerary")
    assert_taken_away_alike(page, binary, tmp_path)
    says(visit("#" + copied(page, "#copy-link").split("#")[1]), "cost 15.5 ")
    page.click("#drop-via")
    says(page, "steps 11")


def test_keep_out_zones_inflation_and_waypoints(visit, binary, tmp_path):
    page = visit()
    corridor(page)
    page.check("[value=keepout]")
    drag(page, (0, 4), (1, 4))
    says(page, "keep-out", "#key")
    set_rule(page, "inflation_radius", 1)
    says(page, "cost 9.1 ")
    for name in "fewest_turns", "waypoints":
        page.check(f"[name={name}]")
        expect(page.locator("#outcome")).to_have_attribute("aria-busy", "false")
    says(page, "waypoints", "#key")
    assert_taken_away_alike(page, binary, tmp_path)
    says(visit("#" + copied(page, "#copy-link").split("#")[1]), "keep-out", "#key")


def test_fields_and_reach(visit):
    page = visit()
    corridor(page)
    page.select_option("[name=show]", "field")
    says(page, "least cost 0 to 9", "#key")
    page.select_option("[name=show]", "reach")
    says(page, "Reach needs a budget")
    set_rule(page, "capacity", 3)
    says(page, "not reached", "#key")


@pytest.mark.parametrize("size", [(390, 844), (844, 340)])
def test_a_finger_paints_and_drags_on_a_phone(visit, swipe, size):
    page = visit(viewport={"width": size[0], "height": size[1]}, has_touch=True, is_mobile=True)
    corridor(page)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    swipe(page, point(page, 0, 4), point(page, 2, 4))
    says(page, "No route")
    swipe(page, point(page, 2, 7), point(page, 2, 3))
    says(page, "cost 5 ")


def test_the_keyboard_alone_draws(visit):
    page = visit()
    corridor(page)
    page.focus("[value=wall]")
    for key in ["ArrowRight"] * 6:
        page.keyboard.press(key)
    while page.evaluate("document.activeElement.id") != "map":
        page.keyboard.press("Tab")
    for key in ["ArrowRight"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    says(page, "cost 3 ")


def test_every_problem_is_answered_as_the_command_does(visit, command):
    page = visit()
    page.click("#tab-contest")
    problems = page.locator("#problem option").all_text_contents()
    assert len(problems) == 5
    for problem in problems:
        page.select_option("#problem", problem)
        page.fill("#input", command("gen", problem, "--kind", "random", "--cases", 1).decode())
        expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false")
        yours = page.input_value("#right")
        assert (
            yours
            == command("solve", problem, "-", input=page.input_value("#input").encode()).decode()
        )
        page.fill("#output", yours)
        says(page, "Accepted", "#verdict")


def test_a_wrong_step_is_marked_and_pasted_text_stays_text(visit, command, root):
    page = visit()
    page.click("#tab-contest")
    page.select_option("#problem", "hdu1026")
    page.fill("#input", (root / "examples/hdu1026.txt").read_text())
    right = command("solve", "hdu1026", "examples/hdu1026.txt").decode()
    page.fill("#output", right.replace("(1,0)->(2,0)", "(1,0)->(1,1)"))
    says(page, "Wrong answer", "#verdict")
    says(page, "the wrong step", "#key")
    page.fill("#output", "<img src=x>")
    says(page, "<img", "#verdict")
    page.fill("#input", "2 2\n<b\n..")
    says(page, "The input cannot be read", "#verdict")
    expect(page.locator("#map")).to_be_hidden()
    page.fill("#input", (root / "examples/hdu1072.txt").read_text())
    says(page, "an input for hdu1072", "#verdict")
    page.reload()
    says(page, "an input for hdu1072", "#verdict")


def test_a_ros_map_opens_with_its_image(visit, root):
    page = visit()
    page.set_input_files("#picker", root / "examples/office.yaml")
    says(page, "office.png", "#notice")
    page.set_input_files("#picker", root / "examples/office.png")
    says(page, "office.yaml", "#name")
    says(page, "Place a start and a goal")


@pytest.mark.parametrize(
    ("crs", "corner", "side"),
    [("EPSG:3857", 8e6, 100), ("+proj=longlat +R=3396190", 20, 0.5), (None, -3, 0.05)],
)
def test_a_raster_is_measured_and_saved_as_it_is_meant(visit, binary, tmp_path, crs, corner, side):
    header = f"ncols 3\nnrows 1\nxllcorner {corner}\nyllcorner {corner}\ncellsize {side}\n"
    system = pyproj.CRS(crs).to_wkt("WKT1_GDAL") if crs else ""
    (tmp_path / "a.asc").write_text(f"{header}7 1 8\n{system}")
    options = {"legend": "7=start 8=goal"} | ({} if crs else {"coordinates": "planar"})
    page = visit()
    page.set_input_files("#picker", tmp_path / "a.asc")
    says(page, "a.asc", "#name" if crs else "#notice")
    page.eval_on_selector("#reading-options", "details => details.open = true")
    page.fill("[name=legend]", options["legend"])
    page.select_option("[name=coordinates]", options.get("coordinates", ""))
    says(page, "steps 2")
    land = ignatius.load(tmp_path / "a.asc", **options | {"legend": options["legend"].split()})
    for each in page, visit("#" + copied(page, "#copy-link").split("#")[1]):
        shown = float(each.get_attribute("#scrubber", "max"))
        assert shown == pytest.approx(ignatius.route(land).cost, rel=1e-12)
    assert_taken_away_alike(page, binary, tmp_path)


def test_bad_input_and_a_reload_never_cost_the_drawing(visit, address):
    page = visit()
    give(page, "<b>mine.txt", CORRIDOR)
    says(page, "cost 9 ")
    link = copied(page, "#copy-link")
    give(page, "ragged.txt", "S..\n.\n..G\n")
    says(page, "ragged.txt:2:2", "#notice")
    page.goto(link[:-9])
    says(page, "damaged", "#notice")
    page.goto(address + "#2.abc")
    says(page, "newer playground", "#notice")
    set_rule(page, "capacity", 9)
    set_rule(page, "reserve", 30)
    says(page, "at most the capacity", "#notice")
    expect(page.locator("[name=reserve]")).to_have_value("0")
    with page.context.expect_page() as opening:
        page.evaluate("open(location.href, '_blank', 'noopener')")
    says(opening.value, "cost 9 ")
    opening.value.click("[data-example=blank]")
    says(opening.value, "cost 63 ")
    page.reload()
    says(page, "cost 9 ")
    assert page.inner_text("#name") == "<b>mine.txt"


def test_a_link_holds_the_map_and_the_rules(visit):
    page = visit()
    page.click("[data-example=robot]")
    says(page, "steps 817")
    set_rule(page, "capacity", 1000)
    says(page, "refills 0")
    link = copied(page, "#copy-link")
    assert visit(link[link.index("#") :]).inner_text("#outcome") == page.inner_text("#outcome")
    assert visit(FORMAT_1).inner_text("#outcome") == "Route: cost 8.5 · steps 7 · refills 1"


def test_a_large_map_has_no_link_and_its_search_can_be_stopped(visit):
    page = visit()
    costs = np.random.default_rng(1).integers(1, 10, (700, 700))
    give(page, "large.txt", "S" + "\n".join("".join(map(str, row)) for row in costs)[1:-1] + "G")
    says(page, "large.txt", "#name")
    page.click("#copy-link")
    says(page, "too large for a link", "#notice")
    page.select_option("[name=moves]", "8")
    expect(page.locator("#outcome")).to_have_attribute("aria-busy", "false")
    set_rule(page, "capacity", 9000)
    page.select_option("[name=drain]", "distance")
    page.select_option("[name=show]", "field")
    set_rule(page, "capacity", 1000)
    page.click("#stop")
    says(page, "Stopped")
    page.click("[data-example=game]")
    says(page, "steps 47")


def test_stop_counts_for_a_change_that_is_still_being_checked(visit):
    page = visit()
    says(page, "steps 47")
    page.evaluate("""() => {
        const moves = document.querySelector("[name=moves]");
        moves.value = moves.value === "4" ? "8" : "4";
        moves.dispatchEvent(new Event("change", { bubbles: true }));
        document.querySelector("#stop").click();
    }""")
    says(page, "Stopped")


def test_chinese_has_every_phrase(visit, root):
    page = visit(locale="zh-CN")
    says(page, "路线")
    page.click("#tab-contest")
    for problem, output in [
        ("hdu1072", "77"),
        ("hdu1072", "-1"),
        ("hdu1026", "God please help our poor hero."),
    ]:
        page.select_option("#problem", problem)
        page.fill("#output", output)
        expect(page.locator("#verdict")).to_have_text(re.compile("^答案错误[^a-z]+$"))
        page.fill("#output", "")
        expect(page.locator("#verdict")).to_be_empty()
    page.click("#language")
    says(page, "Route")
    scripts = [*root.glob("web/*.js"), *root.glob("crates/ignatius-draw/src/replay/*.js")]
    phrases = {
        phrase for script in scripts for phrase in re.findall(r'\bt\((".*?")', script.read_text())
    }
    chinese = (root / "web/chinese.js").read_text()
    assert len(phrases) > 40
    assert [
        phrase for phrase in phrases if phrase not in chinese and f" {phrase[1:-1]}:" not in chinese
    ] == []
