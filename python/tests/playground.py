"""Driving the playground as a user does."""

import base64
import io
import json
import shlex
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

CORRIDOR = "S.......\n........\n.......G\n"


def settled(page):
    """Waits for every change so far, and for its answer."""
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#outcome")).to_have_attribute("aria-busy", "false")
    return page


def says(page, words, part="#outcome"):
    expect(page.locator(part)).to_contain_text(words)


def give(page, files):
    contents = {name: it if isinstance(it, bytes) else it.encode() for name, it in files.items()}
    chosen = [{"name": name, "mimeType": "", "buffer": it} for name, it in contents.items()]
    page.set_input_files("#picker", chosen)


def read_as(page, roles):
    for name, role in roles.items():
        page.select_option(f'#roles [name="{name}"]', role)
    page.click("#read-files")


def corridor(page):
    give(page, {"corridor.txt": CORRIDOR})
    says(page, "corridor.txt", "#name")
    return settled(page)


def example(page, name):
    page.click(f"[data-example={name}]")
    return settled(page)


def point(page, row, col, shape=(3, 8)):
    """Where a cell is, while the whole map is in sight."""
    page.locator("#map").scroll_into_view_if_needed()
    box = page.locator("#map").bounding_box()
    side = min((box["height"] - 16) / shape[0], (box["width"] - 16) / shape[1], 96)
    return (
        box["x"] + box["width"] / 2 + (col + 0.5 - shape[1] / 2) * side,
        box["y"] + box["height"] / 2 + (row + 0.5 - shape[0] / 2) * side,
    )


def drag(page, tool, start, end=None):
    if tool:
        page.check(f"#tools [value={tool}]")
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *(end or start)), steps=4)
    page.mouse.up()


def unfold(page):
    page.eval_on_selector_all("details", "all => all.forEach(it => it.open = true)")


def set_rule(page, name, value):
    unfold(page)
    page.fill(f"#rules [name={name}]", str(value))
    page.press(f"#rules [name={name}]", "Enter")


def copied(page, button):
    page.eval_on_selector("#copied", "area => area.value = ''")
    page.click(button)
    expect(page.locator("#copied")).not_to_have_value("")
    return page.input_value("#copied")


def link_of(page):
    return "#" + copied(page, "#copy-link").split("#")[1]


def saved(page):
    """The bytes of the download, which Firefox would not hand to Playwright."""
    page.evaluate("""() => {
        window.saving = new Promise((resolve) => {
            const make = URL.createObjectURL;
            URL.createObjectURL = (blob) => (resolve(blob), URL.createObjectURL = make, make(blob));
        });
    }""")
    page.click("#save")
    as_address = """async () => {
        const [reader, blob] = [new FileReader(), await saving];
        reader.readAsDataURL(blob);
        await new Promise((resolve) => (reader.onload = resolve));
        return reader.result;
    }"""
    return base64.b64decode(page.evaluate(as_address).split(",")[1])


def cost(page):
    return pytest.approx(float(settled(page).get_attribute("#scrubber", "max")), rel=1e-12)


def assert_taken_away_alike(page, binary, folder):
    """The command, the Python, and the drawing that it saves all give its answer."""
    shown, outcome, archive = cost(page), page.inner_text("#outcome"), saved(page)
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    command = copied(page, "#copy-command")
    printed = subprocess.check_output([binary, *shlex.split(command)[1:], "--json"], cwd=folder)
    assert json.loads(printed)["cost"] == shown
    program = copied(page, "#copy-python").replace("print(answer)", "print(answer.cost)")
    assert float(subprocess.check_output([sys.executable, "-c", program], cwd=folder)) == shown
    example(page, "blank" if "steps 47" in outcome else "game")
    give(page, {"saved.zip": archive})
    says(page, outcome)
    assert copied(page, "#copy-command") == command
