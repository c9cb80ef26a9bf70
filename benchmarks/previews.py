"""Importing in the game, in Chromium."""

from time import perf_counter

from benchmarks.mazes import maze
from benchmarks.playing import playing
from benchmarks.sources import WRITERS
from tests.support.browser.browsing import chromium

SHOWN = "/^Import of|^ours/.test(document.getElementById('status').textContent)"


def previews(scratch):
    """A 256x256 source of each kind at 1920x1080, each in a new profile: from its drop until its
    preview or level is drawn, with the fetch of the importers."""
    level = maze("braided", 256, 12, 1)
    yield "source", "time"
    with chromium() as browser:
        for name, write in WRITERS.items():
            data, _ = write(level)
            with playing(browser, scratch, maze("braided", 9, 3, 1)) as player:
                began = perf_counter()
                player.drop(name, data)
                player.page.wait_for_function(SHOWN)
                yield f"`{name}`", f"{perf_counter() - began:.1f} s"
