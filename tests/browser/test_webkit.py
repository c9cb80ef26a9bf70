"""Safari's engine, with real clicks and keys: it copies and picks files only inside a gesture."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from game.maze import parse_level
from tests.support.browser.browsing import (
    AS_AN_IPAD,
    END_COMPOSITION,
    EXPOSE_PYTHON,
    READY_FOR_NEXT_VISIT,
)
from tests.support.paths import ROOT
from tests.support.slow import SAMPLE, SAMPLE_BEST

WINDOW = ["/usr/bin/python3", ROOT / "tests/support/browser/webkit_window.py"]
WIDTH, HEIGHT = 900, 700
PATIENCE = 60  # seconds
GESTURE_SECONDS = 1.5  # WebKit lets a gesture, and a script of the test's, count for 1 s more
ARROWS = {"U": "Up", "D": "Down", "L": "Left", "R": "Right"}
HAS_WEBKIT = shutil.which("Xvfb") and shutil.which("xdotool")
HAS_WEBKIT = HAS_WEBKIT and any(Path("/usr/lib").glob("*/girepository-1.0/WebKit2-4.1.typelib"))

pytestmark = [
    pytest.mark.browser,
    pytest.mark.slow,
    pytest.mark.skipif(not HAS_WEBKIT and "CI" not in os.environ, reason="no WebKitGTK"),
]


@contextmanager
def running(*command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, command)), **pipes, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class WebKit:
    def __init__(self, window, environment):
        self._window, self._environment = window, environment

    def ask(self, line):
        print(line, file=self._window.stdin, flush=True)
        return json.loads(self._window.stdout.readline())

    def sees(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in (
            status := self.ask("document.getElementById('status').textContent") or ""
        ):
            assert time.monotonic() < deadline, status
            time.sleep(0.1)

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not self.ask(expression):
            assert time.monotonic() < deadline, expression
            time.sleep(0.1)

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._environment, check=True)

    def click(self, label, pause=0):
        button = f"[...document.querySelectorAll('button')].find((b) => b.textContent == {label!r})"
        box = self.ask(f"{button}.getBoundingClientRect().toJSON()")
        time.sleep(pause)
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.xdotool("mousemove", round(x), round(y), "click", 1)
        time.sleep(pause)


@pytest.fixture
def webkit(campaign_url, tmp_path):
    (file := tmp_path / "picked.maze").write_text("title: Picked\n@..$")
    screen = "-screen", 0, f"{WIDTH}x{HEIGHT}x24"
    with running("Xvfb", "-displayfd", 1, "-nolisten", "tcp", *screen) as server:
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path),
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "JSC_useOMGJIT": "false",  # optimising WebAssembly costs more than it saves here
        }
        arguments = campaign_url, file, WIDTH, HEIGHT, EXPOSE_PYTHON + AS_AN_IPAD
        with running(*WINDOW, *arguments, env=environment) as window:
            yield WebKit(window, environment)


def test_it_plays_copies_opens_a_file_and_returns_in_webkit_as_an_ipad(webkit):
    webkit.sees("Par 12")
    webkit.click("Menu")
    webkit.sees("Treasure Maze")
    webkit.click("Share this level")
    webkit.sees("paste this")
    webkit.ask(END_COMPOSITION.replace("\n", " "))
    assert webkit.ask("field.hidden") is False
    webkit.click("Copy", pause=GESTURE_SECONDS)
    webkit.sees("Copied")
    assert parse_level(webkit.ask("clipboard"), "a.maze").rows == SAMPLE.rows

    webkit.xdotool("key", "Escape", *(ARROWS[move] for move in SAMPLE_BEST))
    webkit.sees("3 stars")
    webkit.click("Challenge")
    webkit.sees("Challenge a friend")
    time.sleep(GESTURE_SECONDS)
    webkit.xdotool("key", "Return", "sleep", GESTURE_SECONDS)
    assert webkit.ask("clipboard").startswith("v1.")

    webkit.xdotool("key", "l", "o")
    webkit.sees("Open a level")
    webkit.click("From a file", pause=GESTURE_SECONDS)
    webkit.sees("Picked. Steps 0")

    webkit.until(f"({READY_FOR_NEXT_VISIT})().then((is) => (window.stored = !!is)), window.stored")
    webkit.ask("location.reload()")
    webkit.until("!window.stored && document.body.dataset.state == 'playing'")
    assert webkit.ask("restored")
    webkit.xdotool("key", "KP_6")
    webkit.sees("Picked. Steps 1")
