"""Installed outside the checkout, with no download to be had."""

import os
import shutil
import subprocess
import sys

import pytest

from game.web import bundles, runtime
from game.web.runtime import BUILD_TOOLS
from tests.support.browser.browsing import served
from tests.support.memory import CAMPAIGN
from tests.support.paths import ROOT
from tests.support.slow import SAMPLE_BEST

can_build = all(map(shutil.which, BUILD_TOOLS)) or "CI" in os.environ
pytestmark = [
    pytest.mark.browser,
    pytest.mark.install,
    pytest.mark.skipif(not can_build, reason="no build tools"),
]


@pytest.fixture(autouse=True)
def no_python_path(monkeypatch):
    """If it named the checkout, pip and the command would use that in place of the install."""
    monkeypatch.delenv("PYTHONPATH", raising=False)


def install(requirement, folder):
    """The command, from a new environment."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", requirement], check=True)
    return [folder / "venv/bin/treasure-maze"]


def cache_without_a_runtime(folder):
    """Has only the bundles that take longest to pack. Each is named by a hash of what goes into it,
    so an install uses one only if its own files are the same. It must still compile the game."""
    built = bundles.build(runtime.ensure())
    slowest = [built[name] for name in ("python.wasm.xz", "stdlib.xz", bundles.IMPORTERS)]
    (folder / "bundles").mkdir(parents=True)
    for file in (runtime.cache_folder() / "bundles").glob("[0-9a-f]*"):
        if file.read_bytes() in slowest:
            shutil.copy(file, folder / "bundles")
    return folder


def play_a_level(player):
    player.walk(SAMPLE_BEST)
    player.sees("Solved", "3 stars")
    assert player.python("app.session.pack.to_json()") == CAMPAIGN.to_json()


def test_a_wheel_with_no_runtime_builds_one_and_plays(tmp_path, visit):
    by_way_of_the_sdist = [sys.executable, "-m", "build", "--outdir", tmp_path, ROOT]
    subprocess.run(by_way_of_the_sdist, check=True, cwd=tmp_path)
    command = install(next(tmp_path.glob("*.whl")), tmp_path)
    environment = os.environ | {
        "TREASURE_MAZE_CACHE": str(cache_without_a_runtime(tmp_path / "cache")),
        "EMCC_CFLAGS": "-O0",  # quicker; the other tests play on the runtime as users get it
    }
    with (
        (tmp_path / "log").open("w") as log,
        served(command=command, cwd=tmp_path, env=environment, stderr=log) as url,
    ):
        play_a_level(visit(url))
    assert "Building the browser runtime from source" in (tmp_path / "log").read_text()


def test_an_install_from_git_plays(tmp_path, visit):
    with served(command=install(f"git+{ROOT.as_uri()}", tmp_path), cwd=tmp_path) as url:
        play_a_level(visit(url))
