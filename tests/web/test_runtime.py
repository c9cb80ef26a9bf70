"""Getting the browser runtime, against a mirror on loopback."""

import shutil
from hashlib import sha256

import pytest

from game.web import runtime
from tests.support.browser.browsing import static_host


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """The real Pyodide files, under their real pins. The wheel is the one at hand, pinned anew."""
    folder = shutil.copytree(runtime.ensure(), tmp_path / "mirror")
    monkeypatch.setitem(
        runtime.SHA256, runtime.WHEEL, sha256((folder / runtime.WHEEL).read_bytes()).hexdigest()
    )
    monkeypatch.setenv("TREASURE_MAZE_CACHE", str(tmp_path / "cache"))
    with static_host(folder) as url:
        monkeypatch.setenv("TREASURE_MAZE_MIRROR", url)
        yield folder


def leftovers():
    return [path for path in runtime.cache_folder().iterdir() if path.is_dir()]


def test_the_wheel_is_pinned_as_pyodide_pins_it():
    lock = (runtime.ensure() / "pyodide-lock.json").read_text()
    assert runtime.WHEEL in lock and runtime.SHA256[runtime.WHEEL] in lock


def test_a_download_shows_progress_and_is_kept(mirror, capsys):
    folder = runtime.ensure()
    assert "100%" in capsys.readouterr().err
    assert all(
        (folder / name).read_bytes() == (mirror / name).read_bytes() for name in runtime.SHA256
    )
    shutil.rmtree(mirror)
    assert runtime.ensure() == folder and leftovers() == [folder]


def test_a_wrong_hash_is_an_error_and_leaves_nothing(mirror):
    (mirror / "python_stdlib.zip").write_bytes(b"something else")
    pytest.raises(runtime.RuntimeUnavailable, runtime.ensure).match(
        "python_stdlib.zip does not have its pinned"
    )
    assert not leftovers()


def test_a_download_that_stops_halfway_leaves_nothing(mirror, monkeypatch):
    (mirror / runtime.WHEEL).unlink()
    monkeypatch.setenv("PATH", "")
    pytest.raises(runtime.RuntimeUnavailable, runtime.ensure).match("HTTP 404")
    assert not leftovers()


def test_with_no_download_and_no_tools_one_message_names_the_ways_forward(cli, tmp_path):
    done = cli("--no-open", "--port", 0, TREASURE_MAZE_CACHE=str(tmp_path), PATH="")
    assert done.returncode == 2
    assert all(
        text in done.stderr
        for text in ("cannot be downloaded", "micromamba", "treasure-maze desktop")
    )
