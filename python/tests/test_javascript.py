"""The packed npm file, installed outside the checkout: in Node, a page, a worker and Vite."""

import json
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import ignatius

ROUTE = """import { Planner } from "%s";
const planner = new Planner({ rows: 1, cols: 3, costs: [1, 2, 3] });
const cost = planner.route([0, 0], [0, 2], { timeLimit: 60 }).cost;
"""
PAGE = '<p id="page"></p><p id="worker"></p><script type="module" src="main.js"></script>'
MAIN = """document.querySelector("#page").textContent = cost;
const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
worker.onmessage = (event) => (document.querySelector("#worker").textContent = event.data);
"""


@pytest.fixture(scope="module")
def desk(root, tmp_path_factory, has_wasm):
    if not shutil.which("npm"):
        pytest.skip("there is no npm on PATH")
    packed = Path(subprocess.check_output([root / "js/build"], text=True).rsplit(":", 1)[0])
    assert packed.stat().st_size <= 800_000
    desk = tmp_path_factory.mktemp("npm")
    (desk / "package.json").write_text('{"type": "module"}')
    # Vite 7 and later need a later Node than the package does.
    tools = "vite@6", "typescript@5.9.3"
    subprocess.run(["npm", "install", "--silent", packed, *tools], cwd=desk, check=True)
    return desk


def node(desk, *words, **options):
    return subprocess.check_output(["node", *words], cwd=desk, text=True, **options)


def test_in_node(root, desk):
    shutil.copy(root / "js/test.js", desk)
    assert re.search(r"pass [1-9]", node(desk, "--expose-gc", "test.js"))


def test_the_page_of_the_docs_runs_and_has_the_right_types(root, desk):
    blocks = re.findall(r"```js\n(.*?)```", (root / "docs/javascript.md").read_text(), re.S)
    (desk / "docs.js").write_text("".join(blocks))
    assert node(desk, "docs.js").splitlines() == re.findall(r"log\(.*; // (.*)", "".join(blocks))
    wrong = ROUTE.replace("timeLimit", "time_limit").replace(
        "const cost", "// @ts-expect-error\nconst cost"
    )
    (desk / "wrong.ts").write_text(wrong.replace(".cost;", "?.cost;") % "ignatius")
    shutil.copy(root / "examples/crowd.mjs", desk)
    options = "--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext"
    node(desk, "node_modules/.bin/tsc", *options.split(), "docs.js", "wrong.ts", "crowd.mjs")


def test_the_crowd_moves_as_in_python(root, desk):
    shutil.copy(root / "examples/crowd.mjs", desk)
    in_python = subprocess.check_output([sys.executable, root / "examples/crowd.py"], text=True)
    assert node(desk, "crowd.mjs") == in_python
    assert in_python in (root / "docs/crowds.md").read_text()


def test_routes_are_those_of_python(desk):
    rng, cases, expected = np.random.default_rng(1), [], []
    worlds = [
        {},
        {"moves": 8, "cut_corners": "always", "step_cost": "mean"},
        {"moves": 16, "turn_cost": 2},
        {"hex": "odd-r"},
        {"size": 2, "wrap": "none"},
        {"moves": 8, "south_latitude": 40, "cell_size": 0.5},
        {"capacity": 30, "drain": "distance", "refill_time": 2, "stations": [(9, 9), (20, 30)]},
        {"slope_cost": [(-1, 2), (0, 1), (1, 4)], "elevation": rng.random((40, 50))},
    ]
    for rules in worlds:
        for most in 2, 6:
            costs = rng.integers(1, most, (40, 50)) * (rng.random((40, 50)) > 0.08)
            planner, queries = ignatius.Planner(costs, **rules), []
            for start, goal, *avoid in rng.integers(0, 40, (8, 30, 2)).tolist():
                options = {"avoid": avoid, "within": int(rng.integers(3))}
                route = planner.route(start, goal, **options)
                expected.append(route and route.path.ravel().tolist())
                queries.append([start, goal, options])
            named = {re.sub("_(.)", lambda it: it[1].upper(), name): rules[name] for name in rules}
            cases.append([{"rows": 40, "cols": 50, "costs": costs}, named, queries])
    script = """import { Planner } from "ignatius";
    import { readFileSync } from "node:fs";
    const paths = JSON.parse(readFileSync(0)).flatMap(([grid, rules, queries]) =>
      queries.map((query) => new Planner(grid, rules).route(...query))
        .map((route) => route && [...route.path]));
    console.log(JSON.stringify(paths));"""
    given = json.dumps(cases, default=lambda array: array.ravel().tolist())
    assert json.loads(node(desk, "--input-type=module", "-e", script, input=given)) == expected
    assert sum(map(bool, expected)) > 80


def write_page(desk, module):
    (desk / "index.html").write_text(PAGE)
    (desk / "main.js").write_text(ROUTE % module + MAIN)
    (desk / "worker.js").write_text(ROUTE % module + "postMessage(cost);")


def shows_both_costs(browser, address):
    with browser.new_page() as page:
        page.goto(address)
        expect(page.locator("p")).to_have_text(["5", "5"])


def serve_and_show(browser, folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            shows_both_costs(browser, f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()


def test_in_a_page_and_a_worker_with_no_bundler(desk, browser):
    write_page(desk, "./node_modules/ignatius/index.js")
    serve_and_show(browser, desk)


def test_as_vite_builds_it(desk, browser):
    write_page(desk, "ignatius")
    node(desk, "node_modules/.bin/vite", "build")
    serve_and_show(browser, desk / "dist")


def test_as_vite_serves_it(desk, browser):
    write_page(desk, "ignatius")
    script = """import { createServer } from "vite";
    const vite = await createServer({ logLevel: "error", server: { host: "127.0.0.1" } });
    console.log((await vite.listen()).resolvedUrls.local[0]);"""
    words = ["node", "--input-type=module", "-e", script]
    with subprocess.Popen(words, cwd=desk, stdout=subprocess.PIPE, text=True) as vite:
        try:
            shows_both_costs(browser, vite.stdout.readline().strip())
        finally:
            vite.kill()
