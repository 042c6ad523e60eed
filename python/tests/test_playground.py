"""Drawing in the playground, in real browsers. Its answers are held to the command's."""

import numpy as np
import pytest
from playground import (
    assert_taken_away_alike,
    copied,
    corridor,
    drag,
    example,
    give,
    link_of,
    point,
    says,
    set_rule,
    settled,
    unfold,
)
from playwright.sync_api import expect


def test_the_page_is_small(address, binary):
    assert (binary.parents[1] / "playground.html").stat().st_size <= 3_700_000


def test_each_example_is_taken_away_with_its_answer(visit, binary, tmp_path):
    page = visit()
    for name, words in [
        ("game", "steps 47"),
        ("robot", "steps 817"),
        ("contest", "steps 20"),
        ("blank", "steps 63"),
        ("arrows", "--legend s1=1,one-way:left"),
        ("links", "--links"),
        ("hexagons", "--hex odd-r"),
        ("straighter", "--moves 16"),
        ("turns", "--turn-cost 4"),
        ("heights", "--elevation"),
    ]:
        assert words in example(page, name).inner_text("#outcome") + copied(page, "#copy-command")
        assert_taken_away_alike(page, binary, tmp_path)


def test_painting_dragging_and_undoing(visit, binary, tmp_path):
    page = corridor(visit())
    drag(page, "wall", (0, 4), (2, 4))
    says(page, "No route: walls cut the goal off")
    says(page, "can be reached", "#key")
    page.check("[value=terrain]")
    page.fill("#terrain", "2,5")
    drag(page, None, (1, 4))
    says(page, "cost 10.5 ")
    drag(page, None, (2, 7), (1, 6))
    says(page, "cost 8.5 ")
    set_rule(page, "capacity", 5)
    says(page, "It needs a capacity of 8.5.")
    drag(page, "station", (1, 3))
    says(page, "refills 1")
    page.click("#undo")
    says(page, "It needs a capacity of 8.5.")
    page.click("#advice")
    says(page, "cost 8.5 · steps 7 · refills 0")
    for _ in range(3):
        page.keyboard.press("Control+z")
    says(page, "cost 10.5 ")
    page.keyboard.press("Control+y")
    says(page, "cost 8.5 ")
    assert_taken_away_alike(page, binary, tmp_path)


def test_a_missed_drag_paints_nothing(visit):
    page = corridor(visit())
    says(page, "Drag S or G", "#hint")
    drag(page, None, (0, 4), (2, 4))
    says(settled(page), "cost 9 ")
    assert "wall" not in page.inner_text("#key")


def test_what_is_typed_counts_without_enter(visit):
    page = corridor(visit())
    page.check("[value=wall]")
    page.fill("[name=capacity]", "20")
    drag(page, None, (1, 7))
    says(page, "refills 0")
    says(page, "wall", "#key")
    for capacity, button, words in (30, "command", "--capacity 30"), (40, "python", "capacity=40"):
        page.fill("[name=capacity]", str(capacity))
        # A tap on a phone leaves the focus where it is.
        page.dispatch_event(f"#copy-{button}", "click")
        assert words in settled(page).input_value("#copied")
    page.fill("[name=capacity]", "50")
    assert visit(link_of(page)).input_value("[name=capacity]") == "50"


def test_a_bad_rule_is_refused_with_its_cause_and_later_changes_count(visit):
    page = corridor(visit())
    set_rule(page, "capacity", 9)
    for name, text, cause, old in [
        ("capacity", "abc", "“abc” is not a finite number", "9"),
        ("capacity", "1,200", "two ways", "9"),
        ("reserve", "-1", "reserve must be a finite number, 0 or more", "0"),
        ("reserve", "30", "at most the capacity", "0"),
        ("initial", "10", "the initial budget must be", ""),
        ("gap", "-1", "gap must be", "0"),
        ("turn_cost", "1", "“Turn cost” cannot go with “Capacity”", "0"),
    ]:
        unfold(page)
        page.fill(f"[name={name}]", text)
        page.click("#more-rules summary")
        says(page, cause, "#notice")
        says(page, cause, "#refusal")
        expect(page.locator(f"[name={name}]")).to_have_value(old)
    page.select_option("[name=moves]", "8")
    says(page, "cost 7.828 · steps 7 · refills 0")
    expect(page.locator("#refusal")).to_be_hidden()


def test_terrain_keeps_stations_and_arrows(visit, binary, tmp_path):
    page = corridor(visit())
    set_rule(page, "capacity", 12)
    drag(page, "wall", (1, 1), (1, 7))
    drag(page, "station", (2, 3))
    drag(page, "arrow", (2, 4), (2, 5))
    drag(page, "terrain", (2, 3), (2, 4))
    says(page, "cost 17 · steps 9 · refills 1")
    says(page, "one way", "#key")
    assert_taken_away_alike(page, binary, tmp_path)
    drag(page, "arrow", (2, 2), (2, 1))
    says(page, "No route")


def test_links_and_hills(visit, binary, tmp_path):
    page = corridor(visit())
    drag(page, "link", (0, 0), (2, 6))
    says(page, "cost 2 ")
    drag(page, "floor", (2, 6))
    says(page, "cost 9 ")
    drag(page, "link", (0, 1))
    says(page, "other end", "#hint")
    drag(page, None, (2, 5))
    says(page, "cost 4 ")
    drag(page, "hill", (1, 2))
    expect(page.locator("[name=slope_cost]")).to_be_visible()
    assert_taken_away_alike(page, binary, tmp_path)
    assert visit(link_of(page)).inner_text("#outcome") == page.inner_text("#outcome")


def test_a_trip_with_vias_and_a_rate(visit, binary, tmp_path):
    page = corridor(visit())
    for cell in (0, 6), (2, 1):
        drag(page, "vias", cell)
    says(page, "cost 19 ")
    page.check("[name=any_order]")
    says(page, "cost 13 ")
    set_rule(page, "capacity", 8)
    says(page, "the budget does not last for via 2")
    drag(page, "station", (1, 3))
    set_rule(page, "refill_rate", 2)
    says(page, "cost 15.5 ")
    says(page, "refill +5", "#stops")
    assert_taken_away_alike(page, binary, tmp_path)
    says(visit(link_of(page)), "cost 15.5 ")
    page.click("[aria-label='Remove via 1']")
    says(page, "steps 11")
    assert "--via 2,1" in copied(page, "#copy-command")


def test_keep_out_zones_inflation_and_waypoints(visit, binary, tmp_path):
    page = corridor(visit())
    drag(page, "keepout", (0, 4), (1, 4))
    set_rule(page, "inflation_radius", 1)
    says(page, "cost 9.1 ")
    for name in "fewest_turns", "waypoints":
        page.check(f"[name={name}]")
    says(page, "waypoints", "#key")
    assert_taken_away_alike(page, binary, tmp_path)
    says(visit(link_of(page)), "keep-out", "#key")


def test_fields_and_reach_offer_only_their_own_tools(visit):
    page = corridor(visit())
    page.check("[value=goals]")
    page.select_option("[name=show]", "field")
    says(page, "least cost 0 to 9", "#key")
    expect(page.locator("#tools [value=vias]")).to_be_hidden()
    expect(page.locator("#tools [value=move]")).to_be_checked()
    page.select_option("[name=show]", "reach")
    says(page, "Reach needs a budget")
    set_rule(page, "capacity", 3)
    says(page, "not reached", "#key")


def test_no_route_offers_its_remedy(visit):
    page = corridor(visit())
    set_rule(page, "capacity", 9)
    for name, value, offer in ("initial", 2, "Start full"), ("max_cost", 3, "Drop the max cost"):
        set_rule(page, name, value)
        page.get_by_text(offer).click()
        says(page, "Route: cost 9 ")
    drag(page, "wall", (0, 4), (2, 4))
    page.get_by_text("Get as near as one can", exact=True).click()
    says(page, "Partial route")
    drag(page, "starts", (1, 4))
    page.select_option("[name=show]", "field")
    says(settled(page), "the start is on a wall")
    page.get_by_text("Snap to open cells").click()
    says(page, "The least cost")


@pytest.mark.parametrize("size", [(390, 844), (844, 340)])
def test_a_finger_paints_and_drags_on_a_phone(visit, swipe, size):
    page = visit(viewport={"width": size[0], "height": size[1]}, has_touch=True, is_mobile=True)
    for part in "#hint", "#map":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    corridor(page)
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]
    page.check("[value=wall]")
    swipe(page, point(page, 0, 4), point(page, 2, 4))
    says(page, "No route")
    swipe(page, point(page, 2, 7), point(page, 2, 3))
    says(page, "cost 5 ")


def test_the_keyboard_alone_draws(visit):
    page = corridor(visit())
    page.focus("[value=vias]")
    page.keyboard.press("ArrowLeft")
    while page.evaluate("document.activeElement.id") != "map":
        page.keyboard.press("Tab")
    for key in ["ArrowRight"] * 4 + ["Enter"]:
        page.keyboard.press(key)
    says(page, "cost 3 ")


def test_a_huge_capacity_has_the_right_figures(visit):
    page = corridor(visit())
    for capacity in "9999999999", "1e308":
        set_rule(page, "capacity", capacity)
        set_rule(page, "initial", 80.5)
        settled(page).locator("#itinerary").scroll_into_view_if_needed()
        assert page.locator("#itinerary span").all_text_contents()[2:12:3] == [
            "80.5",
            "79.5",
            "78.5",
            "77.5",
        ]
    set_rule(page, "initial", 2)
    drag(page, "station", (0, 1))
    says(page, "refill +1e+308", "#stops")


def test_stop_counts_for_a_change_that_is_still_being_checked(visit):
    page = visit()
    costs = np.random.default_rng(1).integers(1, 10, (700, 700))
    text = "S" + "\n".join("".join(map(str, row)) for row in costs)[1:-1] + "G"
    give(page, {"large.txt": text})
    says(page, "large.txt", "#name")
    page.click("#copy-link")
    says(page, "too large for a link", "#notice")
    settled(page).evaluate("""() => {
        const moves = document.querySelector("[name=moves]");
        moves.value = "8";
        moves.dispatchEvent(new Event("change", { bubbles: true }));
        document.querySelector("#stop").click();
    }""")
    says(settled(page), "Stopped")
    expect(page.locator("[name=moves]")).to_have_value("8")
    page.get_by_text("Search again").click()
    says(page, "Route")
