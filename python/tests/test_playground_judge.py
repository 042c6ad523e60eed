"""The playground's Judge tab, and its Chinese."""

import re
from itertools import pairwise

from playground import give, says, set_rule, settled
from playwright.sync_api import expect

TAKES = "It takes {} seconds to reach the target position, let me show you the way.\n"


def judge(visit, problem, **options):
    page = visit(**options)
    page.click("#tab-contest")
    page.select_option("#problem", problem)
    return settled(page)


def judged(page):
    expect(settled(page).locator("#verdict")).to_have_attribute("aria-busy", "false")
    return page


def itinerary(*cells):
    steps = enumerate(pairwise(cells), 1)
    lines = [f"{second}s:({a[0]},{a[1]})->({b[0]},{b[1]})\n" for second, (a, b) in steps]
    return TAKES.format(len(lines)) + "".join(lines) + "FINISH\n"


def test_every_problem_is_answered_as_the_command_does(visit, command):
    page = judge(visit, "hdu1072")
    problems = page.locator("#problem option").all_text_contents()
    assert len(problems) == 9
    for problem in problems:
        page.select_option("#problem", problem)
        says(judged(page), "Route")
        right = command("solve", problem, "-", input=page.input_value("#input").encode()).decode()
        assert page.input_value("#right") == right
        page.fill("#output", right)
        says(judged(page), "Accepted", "#verdict")


def test_a_slow_route_is_drawn_with_the_step_that_loses_time(visit):
    page = judge(visit, "hdu1026")
    page.fill("#input", "100 100\n" + ("." * 100 + "\n") * 100)
    cells = [(0, col) for col in range(91)] + [(1, 90), (1, 89)]
    cells += [(row, 89) for row in range(2, 100)] + [(99, col) for col in range(90, 100)]
    page.fill("#output", itinerary(*cells))
    says(page, "first loses time with the step from (1,90) to (1,89)", "#verdict")
    says(page, "92s:(1,90)->(1,89)", "#verdict code")
    says(page, "Your route, as far as it is legal, takes 200. The best takes 198.")
    says(page, "the wrong step", "#key")
    top, height = page.eval_on_selector("#output", "it => [it.scrollTop, it.clientHeight]")
    assert top < 20 * 92 < top + height
    box = page.locator("#map").bounding_box()
    page.hover("#map", position={"x": box["width"] / 2, "y": box["height"] / 2})
    says(page, "1,90:", "#hover")


def test_a_right_step_is_never_boxed_and_pasted_text_stays_text(visit, root):
    page = judge(visit, "hdu1026")
    page.fill("#input", "2 2\n..\nX.\n")
    page.fill("#output", itinerary((0, 0), (1, 0), (1, 1)))
    says(page, "the wrong step", "#key")
    page.fill("#output", itinerary((0, 0), (0, 1), (1, 1)).replace("2s", "3s"))
    says(page, "numbers this second 3", "#verdict")
    expect(page.locator("#key")).not_to_contain_text("the wrong step")
    page.fill("#output", "<img src=x>")
    says(page, "<img", "#verdict")
    page.fill("#input", "2 2\n<b\n..")
    says(page, "The input cannot be read", "#verdict")
    expect(page.locator("#map")).to_be_hidden()
    page.fill("#input", (root / "examples/hdu1072.txt").read_text())
    says(page, "an input for hdu1072", "#verdict")


def test_an_input_and_an_output_are_taken_together_or_apart(visit):
    page = judge(visit, "hdu1072")
    expect(page.locator("#open-trial")).to_be_visible()
    give(page, {"1.out": "2\n", "1.in": "1\n1 3\n2 1 3\n"})
    says(page, "Accepted", "#verdict")
    give(page, {"mine.txt": "\ufeff5\r\n".encode("utf-16-le")})
    says(page, "the output says 5, but the right answer is 2", "#verdict")
    page.evaluate("""() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["1 1 7 2 1 1 1 1 1 3"], "a"));
        dataTransfer.items.add(new File(["-1"], "b"));
        dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
    }""")
    says(page, "Accepted", "#verdict")
    page.get_by_text("Use capacity 7").click()
    says(page, "Route: cost 6 ")
    expect(page.locator("#tab-draw")).to_have_attribute("aria-pressed", "true")


def test_in_chinese_all_is_chinese(visit):
    page = visit()
    page.click("#language")
    says(page, "路线")
    # What a message quotes, and the flags and the files that it names, stay as they are.
    quoted = re.compile(r"`.*?`|--format \w+|--\S+( \S+=\S+)*|\w+\.(txt|map|yaml)|Moving AI")

    def is_chinese(part):
        words = quoted.sub("", page.inner_text(part))
        return re.search("[一-龥]", words) and not re.search("[a-z]{3}", words)

    for name, text in [("a.txt", "S.\n."), ("b.txt", "S?G"), ("c.map", "type"), ("d.txt", b"\0\1")]:
        give(page, {name: text})
        says(page, name, "#notice")
        assert is_chinese("#notice"), page.inner_text("#notice")
    for name, value in ("reserve", 99), ("turn_cost", 1), ("radius", "?"):
        set_rule(page, name, value)
        settled(page)
        assert is_chinese("#refusal"), page.inner_text("#refusal")
    page.click("#tab-contest")
    for problem, text, output in [
        ("hdu1072", "1 1 3 2 1 3", "77"),
        ("hdu1072", "2 1 3 2 1 3", ""),
        ("hdu1072", "1 1 x", ""),
        ("hdu1026", "2 2\n.?\n..", ""),
        ("hdu1026", "2 2\n..\n..", itinerary((0, 0), (1, 1)).split("\n")[0]),
        ("hdu1728", "1 1 2 .. 1 1 1 9 9", ""),
    ]:
        page.select_option("#problem", problem)
        page.fill("#input", text)
        page.fill("#output", output)
        judged(page)
        assert is_chinese("#verdict"), page.inner_text("#verdict")
