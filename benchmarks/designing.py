"""Rating and generating levels, in Chromium."""

import json
from functools import partial
from random import Random
from statistics import median

from benchmarks.mazes import maze, tiled_maze
from benchmarks.playing import playing, record
from benchmarks.tiles import EVERY_TILE
from game.design.budget import THOROUGH
from game.design.difficulty import GRADES, assess
from game.design.features import Feature
from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import FLOOR, WALL
from game.solver import Solver, finish
from tests.support.browser.browsing import chromium

EDITS = 9
SIZES = [(13, 6, 0), (15, 10, 0), (13, 6, 1), (13, 8, 2), (15, 10, 2), (15, 10, 4)]  # and kinds
# Notes the end of each frame that leaves a rating on screen, and the level that it is for.
WATCH_RATING = """
rated_at, logged_frame = {}, app.frame
def watched_frame(seconds):
    logged_frame(seconds)
    analysis = app.scene.editing.analysis
    if analysis.difficulty:
        rated_at.setdefault(analysis.level.rows, time.perf_counter() * 1000)
app.frame = watched_frame
"""
TIME_GENERATING = """
from game.design.features import Feature
from game.design.generator import generate
from game.solver import finish
def timed(side, chests, seed, style, grade, names):
    began = time.perf_counter()
    level = finish(generate(side, side, chests, seed, style, grade, [*map(Feature, names)]))
    return json.dumps([(time.perf_counter() - began) * 1000, level.rows])
"""


def rating(scratch):
    """The editor on 30x30 at 1920x1080, from a wall's removal until the new score is there."""
    levels = {
        "braided, 8 chests": maze("braided", 30, 8, 1),
        "scatter, 12 chests": maze("scatter", 30, 12, 1),
        "scatter, 30 chests": maze("scatter", 30, 30, 1),
        "braided, 255 chests": maze("braided", 30, 255, 1),
        "braided, 8 chests, every tile": tiled_maze("braided", 30, 8, EVERY_TILE, 1, keys=2),
        "scatter, 12 chests, every tile": tiled_maze("scatter", 30, 12, EVERY_TILE, 1, keys=3),
    }
    yield "level", "median", f"slowest of {EDITS}", "longest frame"
    with chromium() as browser:
        for name, level in levels.items():
            with playing(browser, scratch, level) as player:
                waits, longest = _edit(player, level)
            yield name, f"{median(waits):.0f} ms", f"{max(waits):.0f} ms", f"{longest:.0f} ms"


def _edit(player, level):
    """The milliseconds until each edit is rated, and those of the longest frame."""
    player.press("Escape")
    player.click("Edit a copy")
    player.click("Go ahead")
    player.page.wait_for_timeout(1000)
    player.python(WATCH_RATING)
    walls = [(row, column) for row, column in level.find(WALL) if level[row, column + 1] == FLOOR]
    waits, longest = [], 0
    for wall in Random(1).sample(walls, EDITS):
        frames = record(player, partial(_remove, player, wall), wait=1)
        waits.append(player.python("rated_at[app.scene.editing.level.rows]") - frames[0][0])
        longest = max(longest, *(frame[1] for frame in frames))
    return waits, longest


def _remove(player, wall):
    """Presses on a wall, and waits for the rating. The proof of par may go on for longer."""
    player.point(*player.cell(*wall))
    level = "app.scene.editing.level"
    while player.python(f"{level}[{wall}] == {WALL!r} or {level}.rows not in rated_at"):
        player.page.wait_for_timeout(100)


def generating(scratch):
    """Each style at each grade, on the quick budget in Chromium; and how many hit their grade."""
    yield "level", "median", "slowest", "hit", "hit with the work of `generate`"
    with chromium() as browser, playing(browser, scratch, maze("open", 9, 2, 1)) as player:
        player.python(TIME_GENERATING)
        for side, chests, kinds in SIZES:
            times, hits, thorough_hits = [], 0, 0
            for seed, style, grade, names in _requests(kinds):
                request = side, chests, seed, style, grade
                milliseconds, rows = json.loads(player.python(f"timed{(*request, names)}"))
                level = finish(generate(side, *request, [*map(Feature, names)]))
                assert level.rows == tuple(rows), "the browser made another level"
                times.append(milliseconds)
                hits += _grade(level) == grade
                level = finish(generate(side, *request, [*map(Feature, names)], THOROUGH))
                thorough_hits += _grade(level) == grade
            yield (
                f"{side}x{side}, {chests} chests, {kinds} of the tiles",
                f"{median(times):.0f} ms",
                f"{max(times):.0f} ms",
                f"{hits} of {len(times)}",
                f"{thorough_hits} of {len(times)}",
            )


def _requests(kinds):
    for style in STYLES:
        for grade in GRADES:
            seed = f"{style} {grade}"
            yield seed, style, grade, Random(seed).sample([*map(str, Feature)], kinds)


def _grade(level):
    return finish(assess(Solver(level))).grade
