"""The solver's targets for levels with gates, ice, currents and tunnels."""

import json
from functools import partial
from random import Random

from benchmarks.commands import timed
from benchmarks.mazes import tiled_maze, vault
from benchmarks.playing import REVIEW, playing, record, span, take_every_hint
from game.maze import MOVE_NAMES, Run, exits, format_level
from game.solver import Solver, finish
from tests.support.browser.browsing import COMMAND, chromium, pressing

EVERY_TILE = "gates ice currents tunnels"
IN_PLAY = [("open", "no tiles", 0), ("open", "gates", 8), ("scatter", EVERY_TILE, 3)]  # and keys
HOARDS = [
    ("braided", 31, 30, EVERY_TILE),
    ("braided", 41, 120, "ice"),
    ("braided", 41, 255, "tunnels"),
    ("scatter", 61, 255, EVERY_TILE),
]
HINTS = 6
MAZES = 3  # of each sort, at the command line
PAR_MS, HINT_MS, FRAME_MS = 200, 50, 50
LARGE_MS, VAULT_MS = 10_000, 1000
# Notes the end of each frame that leaves par proven.
WATCH_PAR = """
proven_at, logged_frame = [], app.frame
def watched_frame(seconds):
    logged_frame(seconds)
    par = app.scene.game.coach.par
    if par and par.proven:
        proven_at.append(time.perf_counter() * 1000)
app.frame = watched_frame
"""


def tiles(scratch):
    """Levels with tiles, in Chromium at 1920x1080 and as whole `solve` processes; the slowest."""
    yield "level", "what", "time", "target"
    with chromium() as browser:
        for kind, which, keys in IN_PLAY:
            level = tiled_maze(kind, 30, 12, which, seed=1, keys=keys)
            name = f"{kind} 30x30, 12 chests, {'every tile' if which == EVERY_TILE else which}"
            with playing(browser, scratch, level) as player:
                par, hint, frame = _in_play(player, level)
            yield _row(name, "par", par, PAR_MS)
            yield _row(name, "hint", hint, HINT_MS)
            yield _row(name, "longest frame", frame, FRAME_MS)
    for kind in "open", "braided":
        levels = [tiled_maze(kind, 100, 16, EVERY_TILE, seed) for seed in range(MAZES)]
        name = f"{kind} 100x100, 16 chests, every tile"
        yield _row(name, "`solve`", _slowest_solve(scratch, levels), LARGE_MS)
    vaults = [vault(Random(seed)) for seed in range(MAZES)]
    yield _row("vault 81x81, 26 keys", "`solve`", _slowest_solve(scratch, vaults), VAULT_MS)


def _in_play(player, level):
    """Milliseconds until par is proven, for the slowest hint, and for the longest frame."""
    player.press("h", "r")  # a visit's first sound opens the audio device
    player.page.wait_for_timeout(500)
    player.python(WATCH_PAR)
    opening = record(player, lambda: player.python("app.router.start(); proven_at.clear()"))
    par = player.python("proven_at[0]") - opening[0][0]
    take_every_hint(player)
    solver, run, random, hints = Solver(level), Run.of(level), Random(1), []
    for _ in range(HINTS):
        steps = exits(level, run.state)
        move = random.choice([move for move in steps if solver.left(steps[move].state)])
        run = run.then(move)
        keys = pressing(MOVE_NAMES[move], "h")
        hints.append(record(player, lambda keys=keys: player.python(keys)))
    longest = max(frame[1] for frames in [opening, *hints] for frame in frames)
    return par, max(map(span, hints)), longest


def _slowest_solve(scratch, levels):
    slowest = 0
    for level in levels:
        (scratch / "level.maze").write_text(format_level(level))
        seconds, output = timed([*COMMAND, "solve", "--json", scratch / "level.maze"])
        assert json.loads(output)["proven"]
        slowest = max(slowest, seconds)
    return slowest * 1000


def _row(level, what, milliseconds, target):
    return level, what, f"{milliseconds:,.0f} ms", f"{target:,} ms"


def hoards_in_play(scratch):
    """Many chests with tiles, in Chromium at 1920x1080, with the par meter on: the first 6 s after
    a level opens, a hint after a step, and the review of a run of 30 steps."""
    yield "level", "a first route", "hint", "review", "longest frame"
    with chromium() as browser:
        for kind, size, chests, which in HOARDS:
            level = tiled_maze(kind, size, chests, which, seed=2)
            solver, run = Solver(level), Run.of(level)
            moves = finish(solver.moves(run.state, finish(solver.plan(run.state, 0)), limit=30))
            with playing(browser, scratch, level) as player:
                player.press("h", "r", "p")
                player.page.wait_for_timeout(500)
                player.python(WATCH_PAR.replace("par and par.proven", "par"))
                start = "app.router.start(); proven_at.clear()"
                opening = record(player, partial(player.python, start), wait=6000)
                first = player.python("proven_at[0]") - opening[0][0]
                player.python("app.scene.jobs.drop('par')")
                keys = pressing(MOVE_NAMES[moves[0]], "c")  # the same search as a hint's
                hint = record(player, partial(player.python, keys))
                job = f"app.scene.jobs.start('review', go_over(app.scene.game, {moves!r}))"
                review = record(player, partial(player.python, REVIEW + job))
            longest = max(frame[1] for frame in [*opening, *hint, *review])
            times = first, span(hint), span(review), longest
            name = f"{kind} {size}x{size}, {chests} chests, {which}"
            yield name, *(f"{milliseconds:,.0f} ms" for milliseconds in times)
