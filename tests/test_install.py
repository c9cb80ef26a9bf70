"""Installed outside the checkout, with an empty cache and no download to be had."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.web.runtime import BUILD_TOOLS
from tests.browsing import served
from tests.slow import SAMPLE_BEST

ROOT = Path(__file__).parents[1]
can_build = all(map(shutil.which, BUILD_TOOLS)) or "CI" in os.environ
pytestmark = [
    pytest.mark.browser,
    pytest.mark.install,
    pytest.mark.skipif(not can_build, reason="no build tools"),
]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_builds_its_runtime_and_plays(source, tmp_path, visit):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path)

    requirement = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)  # by way of the sdist
        requirement = next(tmp_path.glob("*.whl"))
    run(sys.executable, "-m", "venv", "venv")
    run(tmp_path / "venv/bin/pip", "install", "--quiet", requirement)
    environment = os.environ | {"TREASURE_MAZE_CACHE": str(tmp_path / "cache")}
    command = [tmp_path / "venv/bin/treasure-maze"]
    with (
        (tmp_path / "log").open("w") as log,
        served(command=command, cwd=tmp_path, env=environment, stderr=log) as url,
    ):
        player = visit(url)
        player.walk(SAMPLE_BEST)
        player.sees("Solved", "3 stars")
        assert player.python("len(app.session.pack.entries)") >= 48
    assert "Building the browser runtime from source" in (tmp_path / "log").read_text()
