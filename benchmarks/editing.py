"""The editor in Chromium."""

import json
from functools import partial
from random import Random
from statistics import median

from benchmarks.mazes import tiled_maze
from benchmarks.playing import playing, record, span
from benchmarks.tiles import EVERY_TILE
from game.maze import FLOOR, WALL
from tests.support.browser.browsing import chromium

EDITS = 7
# For each thing timed: the key that opens its tab, if it has one, and when it is on screen.
WAITS = {
    "the line": (None, "inspection.summarised is analysis and analysis.findings.orders"),
    "traps and marks": (None, "inspection.settled is analysis and analysis.done"),
    "what-if": ("o", "inspection.what_if_base is analysis and is_done(inspection.what_if)"),
    "suggestions": ("g", "is_done(inspection.suggestions)"),
}
# Notes the start of the frame in which the level changes, and the end of the first that is ready.
WATCH = """
times, logged_frame, is_ready, old_level = {}, app.frame, None, None
def is_done(work):
    return work and work.done
def watched_frame(seconds):
    began = time.perf_counter() * 1000
    logged_frame(seconds)
    editing, inspection = app.scene.editing, app.scene.inspection
    if is_ready and editing.level != old_level:
        times.setdefault("changed", began)
        if is_ready(editing.analysis, inspection):
            times.setdefault("ready", time.perf_counter() * 1000)
app.frame = watched_frame
"""


def editing(scratch):
    """The editor at 1920x1080, on 15x15 with 8 chests and every tile. Waits are from a stroke."""
    yield "level", "until", "median", f"slowest of {EDITS}", "longest frame"
    with chromium() as browser:
        for kind in "braided", "scatter":
            level = tiled_maze(kind, 15, 8, EVERY_TILE, 1, keys=2)
            with playing(browser, scratch, level) as player:
                yield kind, "the editor is open", *_open(player)
                player.python(WATCH)
                for name, (key, ready) in WAITS.items():
                    yield kind, name, *_edit(player, level, key, ready)


def _open(player):
    """The longest frame includes the still ones under the menus, which import the editor."""
    player.press("h", "r")  # a visit's first sound opens the audio device
    player.python("log.clear()")
    player.press("Escape")
    player.page.wait_for_timeout(500)
    player.click("Edit a copy")
    player.page.wait_for_timeout(500)
    before = player.python("max(frame[1] for frame in log if not frame[2])")
    frames = record(player, lambda: player.click("Go ahead"))
    return f"{span(frames):.0f} ms", "", f"{max(before, *(frame[1] for frame in frames)):.0f} ms"


def _edit(player, level, key, ready):
    """Removes some walls, one at a time. The longest frame includes those of opening the tab."""
    frames = record(player, partial(player.press, key)) if key else []
    walls = [(row, column) for row, column in level.find(WALL) if level[row, column + 1] == FLOOR]
    player.python(
        f"old_level, is_ready = app.scene.editing.level, lambda analysis, inspection: {ready}"
    )
    waits = []
    for wall in Random(1).sample(walls, EDITS):
        player.python("times.clear()")
        frames += record(player, partial(player.point, *player.cell(*wall)))
        times = json.loads(player.python("json.dumps(times)"))
        waits.append(times["ready"] - times["changed"])
        frames += record(player, partial(player.press, "z"))
    longest = max(frame[1] for frame in frames)
    return f"{median(waits):.0f} ms", f"{max(waits):.0f} ms", f"{longest:.0f} ms"
