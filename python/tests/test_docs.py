"""The examples in the docs and the docstrings run, and print what they say."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import ignatius

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def pages_with(language):
    return [
        pytest.param(page, id=page.name) for page in PAGES if f"```{language}" in page.read_text()
    ]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, binary, desk):
    if re.search(r"^\$ .*\.cpp", page.read_text(), re.M) and not shutil.which("g++"):
        pytest.skip("there is no g++ on PATH")
    environment = {**os.environ, "PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"}
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S):
        for line, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:[^$\n].*\n|\n)*)", block, re.M):
            ran = subprocess.run(
                line,
                shell=True,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            # Three dots stand for any text, or alone on a line for any lines.
            pattern = (
                re.escape(expected).replace("\\.\\.\\.\\\n", "(?s:.*)").replace("\\.\\.\\.", ".*")
            )
            assert re.fullmatch(pattern, re.sub(r" +\n", "\n", ran.stdout)), (
                f"$ {line}\n{ran.stdout}"
            )


@pytest.mark.parametrize("page", pages_with("pycon"))
@pytest.mark.filterwarnings("ignore:snap= moves", "ignore:passing over")
def test_python_sessions(page, desk):
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(), re.S))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)
    )
    assert results.attempted and not results.failed


@pytest.mark.parametrize("name", ["", "Grid", "Map", "Planner", "Route", "load", "route"])
def test_docstrings(name):
    item = getattr(ignatius, name, ignatius)
    names = {"np": np} | {name: getattr(ignatius, name) for name in ignatius.__all__}
    tests = doctest.DocTestFinder(recurse=bool(name)).find(
        item, "ignatius", module=False, globs=names
    )
    results = [doctest.DocTestRunner().run(test) for test in tests]
    assert sum(result.attempted for result in results) and not any(
        result.failed for result in results
    )


@pytest.mark.parametrize(
    "page", [*PAGES, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings], path
