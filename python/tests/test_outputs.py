"""An output and its side files are replaced together, or not at all."""

import signal
import subprocess
import sys
import time

import numpy as np
import pyproj
import pytest

import ignatius

resource = pytest.importorskip("resource")

UTM, DEGREES = (pyproj.CRS(code).to_wkt("WKT1_ESRI") for code in (32633, 4326))
OLD = {"out.asc": "old", "out.prj": DEGREES, "out.asc.aux.xml": "<PAMDataset/>", "out.asc.ovr": ""}


def make(folder, side, files):
    header = f"ncols {side}\nnrows {side}\nxllcorner 500000\nyllcorner 0\ncellsize 1\n"
    for name, text in ({"map.asc": header + "1 " * side**2, "map.prj": UTM} | files).items():
        (folder / name).write_text(text)


def outputs(folder):
    return {it.name: it.read_text() for it in folder.iterdir() if not it.name.startswith("map")}


def field(binary, out="out.asc"):
    return [binary, "field", "map.asc", "--from", "500000,0", "--out", out]


def test_stale_side_files_go(binary, tmp_path):
    make(tmp_path, 2, OLD)
    subprocess.run(field(binary), cwd=tmp_path, check=True)
    assert outputs(tmp_path).keys() == {"out.asc", "out.prj"}
    assert outputs(tmp_path)["out.prj"] == UTM
    ignatius.Map.from_array([[1]]).write(tmp_path / "out.asc", [[1.0]])
    assert outputs(tmp_path).keys() == {"out.asc"}


def test_another_files_side_files_stay(tmp_path):
    make(tmp_path, 2, {"map.wld": "", "roads.shp": "", "roads.prj": DEGREES})
    land, values = ignatius.load(tmp_path / "map.asc"), np.ones((2, 2))
    land.write(tmp_path / "map.tif", values)
    with pytest.raises(ValueError, match=r"roads\.shp: choose another name"):
        land.write(tmp_path / "roads.asc", values)
    assert (tmp_path / "map.wld").exists() and (tmp_path / "map.prj").read_text() == UTM
    assert (tmp_path / "roads.prj").read_text() == DEGREES


# The raster is longer than the first limit, and only the .prj file is longer than the second.
@pytest.mark.parametrize("most", [20, 300])
def test_a_full_disk_leaves_the_old_files(binary, tmp_path, most):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most, most))

    make(tmp_path, 2, OLD)
    ran = subprocess.run(field(binary), cwd=tmp_path, preexec_fn=limit, capture_output=True)
    assert (ran.returncode, outputs(tmp_path)) == (2, OLD)


def test_a_side_file_that_cannot_be_replaced_leaves_the_old_files(binary, tmp_path):
    old = {name: text for name, text in OLD.items() if name != "out.prj"}
    make(tmp_path, 2, old)
    (tmp_path / "out.prj").mkdir()
    assert subprocess.run(field(binary), cwd=tmp_path, capture_output=True).returncode == 2
    (tmp_path / "out.prj").rmdir()
    assert outputs(tmp_path) == old


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("caller", ["command", "python"])
def test_a_signal_leaves_no_temporary_file(binary, tmp_path, caller, number):
    script = (
        "import ignatius, numpy as np\n"
        "ignatius.load('map.asc').write('out.asc', np.random.default_rng(1).random((1500, 1500)))"
    )
    words = field(binary) if caller == "command" else [sys.executable, "-c", script]
    # On a busy machine the write may be over before the signal comes, so it has several tries.
    for _ in range(5):
        make(tmp_path, 1500, OLD)
        process = subprocess.Popen(
            words,
            cwd=tmp_path,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        while process.poll() is None and not any(tmp_path.glob(".tmp*")):
            time.sleep(0.001)
        process.send_signal(number)
        process.wait()
        assert not any(tmp_path.glob(".tmp*"))
        if outputs(tmp_path) == OLD:
            break
    assert (process.returncode, outputs(tmp_path)) == (-number, OLD)
