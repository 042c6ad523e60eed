"""Checkers called just as each judge system calls them, and `stress` on source files."""

import os
import random
import re
import shutil
import subprocess

import pytest

INPUT = "2 3\n.1.\n.1.\n2 2\n.X\nX.\n"
TAKES = "It takes {} seconds to reach the target position, let me show you the way.\n"
NONE = "God please help our poor hero.\nFINISH\n"
RIGHT = TAKES.format(4) + "1s:(0,0)->(0,1)\n2s:FIGHT AT (0,1)\n3s:(0,1)->(0,2)\n4s:(0,2)->(1,2)\n"
TIED = TAKES.format(4) + "1s:(0,0)->(1,0)\n2s:(1,0)->(1,1)\n3s:FIGHT AT (1,1)\n4s:(1,1)->(1,2)\n"
RIGHT, TIED = (f"{route}FINISH\n{NONE}" for route in (RIGHT, TIED))
WRONG = ["", NONE * 2, RIGHT + "more", "score(100)\n", "x\rscore(100)", "x\u2028score(100)"]


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"there is no {missing} on PATH")


@pytest.fixture
def run(binary, tmp_path):
    (tmp_path / "in").write_text(INPUT)
    (tmp_path / "answer").write_text(RIGHT)
    environment = {**os.environ, "PATH": f"{binary.parent}{os.pathsep}{os.environ['PATH']}"}

    def run(*words, output=""):
        (tmp_path / "out").write_bytes(output.encode())
        options = {"cwd": tmp_path, "capture_output": True, "text": True}
        return subprocess.run(words, input=output, env=environment, **options)

    return run


@pytest.fixture(scope="session")
def standalone(root, tmp_path_factory):
    def build(judge):
        program = tmp_path_factory.mktemp("checker") / "checker"
        flags = ["-std=c++11", "-Wall", "-Wextra", "-Werror", f"-DJUDGE={judge}"]
        source = root / "examples/judges/hdu1026-checker.cpp"
        subprocess.run(["g++", *flags, source, "-o", program], check=True)
        return program

    return build


def hydro(run, checker, output):
    words = run(checker, "in", "out", "answer", output=output).stderr
    opening = re.match("ok |wrong answer |wrong output format ", words)
    assert not re.search(r"(^|[\n\r\u2028\u2029])\s*(score|status)\(", words[opening.end() :])
    return opening[0] == "ok "


def polygon(run, checker, output):
    words = ["in", "out", "answer", "report", "-appes", "--testset", "tests", "--group", ""]
    return {0: True, 1: False, 2: False}[run(checker, *words, output=output).returncode]


def hustoj(run, checker, output):
    return run(checker, "in", "answer", "out", output=output).returncode == 0


def qduoj(run, checker, output):
    return {0: True, 1: False}[run(checker, "in", "out", output=output).returncode]


def kattis(run, checker, output):
    return {42: True, 43: False}[run(checker, "in", "answer", "./", output=output).returncode]


def holds_to_the_verdicts(judge, run, checker):
    verdicts = [judge(run, checker, output) for output in [RIGHT, TIED, *WRONG]]
    return verdicts == [True, True] + [False] * len(WRONG)


@pytest.mark.parametrize(
    ("judge", "wrapper"),
    [
        (hydro, "testlib-checker"),
        (polygon, "testlib-checker"),
        (hustoj, "hustoj-checker"),
        (kattis, "kattis-output-validator"),
    ],
)
def test_each_judge_with_its_wrapper(root, run, judge, wrapper):
    assert holds_to_the_verdicts(judge, run, root / "examples/judges" / wrapper)


@needs("g++")
@pytest.mark.parametrize(
    ("judges", "setting"),
    [([hydro, polygon], "TESTLIB"), ([hustoj], "HUSTOJ"), ([qduoj], "QDUOJ"), ([kattis], "KATTIS")],
)
def test_each_judge_with_the_standalone_checker(run, standalone, judges, setting):
    checker = standalone(setting)
    assert all(holds_to_the_verdicts(judge, run, checker) for judge in judges)


def test_polygon_may_name_its_tests_anywhere(root, run):
    names = ["--testset", "tests", "--group", ""]
    validator = root / "examples/judges/testlib-validator"
    for text, code in (INPUT, 0), ("1 1\n.\n", 1):
        ran = run(validator, *names, "--testOverviewLogFileName", "log", output=text)
        assert ran.returncode == code
    for at in range(4):
        files = ["in", "answer", "answer"]
        assert run("ignatius", "check", "hdu1026", *files[:at], *names, *files[at:]).returncode == 0


def damaged(rng, text):
    lines = text.splitlines(keepends=True)
    at = rng.randrange(len(lines))
    line, cut = lines[at], rng.randrange(len(lines[at]))
    lines[at] = rng.choice(
        [
            "",
            line * 2,
            rng.choice(lines),
            line[:cut] + line[cut + 1 :],
            line[:cut] + rng.choice(["0", "1", "-", " ", "\n", "9" * 20]) + line[cut:],
            re.sub(r"\d+", lambda number: str(int(number[0]) + rng.choice([-1, 0, 0, 1])), line),
            line.replace("\n", " \t\r\n\n"),
        ]
    )
    return "".join(lines)


@needs("g++")
def test_the_standalone_checker_gives_the_verdicts_of_check(root, run, standalone, tmp_path):
    checker, rng, seen = standalone("TESTLIB"), random.Random(1), set()
    for seed, kind in enumerate(["ties", "more-steps", "no-route", "monster-on-target"] * 2):
        mazes = run(
            "ignatius", *f"gen hdu1026 --kind {kind} --seed {seed} --cases 2".split()
        ).stdout
        (tmp_path / "in").write_text(mazes)
        outputs = [run("ignatius", "solve", "hdu1026", "in").stdout]
        for mistake in "none", "fewest-steps", "spares-last-monster", "no-finish":
            outputs.append(
                run("python3", root / "examples/mistakes.py", mistake, output=mazes).stdout
            )
        for output in outputs + [damaged(rng, rng.choice(outputs[:2])) for _ in range(40)]:
            ours = run("ignatius", "check", "hdu1026", "in", "out", output=output).returncode
            assert run(checker, "in", "out", output=output).returncode == ours, output
            seen.add((ours, ours == 0 and output.split() != outputs[0].split()))
    assert seen == {(0, False), (0, True), (1, False), (2, False)}


def cpp(root, old="", new=""):
    """The example's solution, mended, with one change."""
    text = (root / "examples/visited_once.cpp").read_text().replace("bool seen", "int seen")
    text = text.replace("= true", "= at.left").replace(
        "col]) continue", "col] >= at.left) continue"
    )
    assert old in text
    return text.replace(old, new, 1)


FREOPEN = 'freopen("in.txt", "r", stdin); freopen("out", "w", stdout);'


@needs("g++")
@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("main() {", f"main() {{\n#ifndef ONLINE_JUDGE\n{FREOPEN}\n#endif", 0, "Passed"),
        ("  int cases", f"{FREOPEN} int cases", 1, "calls freopen"),
        ("  }\n}", "  }\nreturn 1; }", 1, "the exit code is 1"),
        (
            "int main() {",
            "int hello() { fflush(stdout); }\nint main() { hello();",
            1,
            "no `return`",
        ),
        ('"%d\\n"', '"%d \\n"', 0, "presentation error"),
        (
            "int main() {",
            "using namespace std; char row[9]; void f() { gets(row); }\nint main() {",
            0,
            "compiles only as the old judges had it",
        ),
        ("queue.pop()", "queue.pip()", 2, "pip"),
    ],
)
def test_stress_builds_a_source_and_names_the_cause(root, run, tmp_path, old, new, code, words):
    (tmp_path / "-解.cpp").write_text(cpp(root, old, new))
    ran = run("ignatius", "stress", "hdu1072", "./-解.cpp", "--rounds", "3", output="kept")
    text = ran.stdout + ran.stderr
    assert (ran.returncode, "Likely cause" in text) == (code, code == 1) and words in text, text
    assert text.count("presentation error") <= 1 and (tmp_path / "out").read_text() == "kept"


JAVA = """package a.b; // public class Main
class Helper {}
public class Home { public static void main(String[] args) throws Exception {
  if (System.getProperty("ONLINE_JUDGE") == null) return;
  var solve = new ProcessBuilder("ignatius", "solve", "hdu1072").inheritIO().start();
  System.exit(solve.waitFor());
}}"""
PYTHON = "import os\nos.environ['ONLINE_JUDGE']\nos.system('ignatius solve hdu1072')"
C = '#include <stdlib.h>\nint main() { int new = ONLINE_JUDGE; system("ignatius solve hdu1072"); }'


@pytest.mark.parametrize(
    ("name", "text", "code", "words"),
    [
        pytest.param("a.java", JAVA, 0, "call it Main", marks=needs("javac")),
        pytest.param("a.java", "class Main { oops }", 2, "oops", marks=needs("javac")),
        pytest.param("a.c", C, 0, "Passed", marks=needs("gcc")),
        ("a.py", PYTHON, 0, "Passed"),
        ("a.py", "print(", 2, "SyntaxError"),
        ("a.py", "open('in')", 1, "opens a file"),
        ("a.exe", "", 2, "a command after --"),
    ],
)
def test_stress_on_other_languages(run, tmp_path, name, text, code, words):
    (tmp_path / name).write_text(text)
    ran = run("ignatius", "stress", "hdu1072", name, "--rounds", "2")
    assert ran.returncode == code and words in ran.stdout + ran.stderr, ran.stdout + ran.stderr
    assert sorted(os.listdir(tmp_path)) == sorted([name, "answer", "in", "out"])
    assert run("ignatius", "stress", "hdu1072", name, "--save", name).returncode == 2


@needs("g++")
def test_stress_builds_what_an_old_judge_would(run, tmp_path):
    source = """#include <iostream>
    #include <vector>
    using namespace std;
    int end, next[2];
    int main() { memset(next, end, sizeof next); return system("ignatius solve hdu1072"); }"""
    (tmp_path / "old.cpp").write_text(source)
    assert "Passed" in run("ignatius", "stress", "hdu1072", "old.cpp", "--rounds", "1").stdout
