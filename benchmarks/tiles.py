"""The solver's targets for levels with gates, ice, currents and tunnels."""

import json
from random import Random

from benchmarks.commands import timed
from benchmarks.mazes import tiled_maze, vault
from benchmarks.playing import playing, record, span
from game.maze import MOVE_NAMES, Run, exits, format_level
from game.solver import Solver
from tests.support.browsing import COMMAND, chromium, pressing

EVERY_TILE = "gates ice currents tunnels"
IN_PLAY = [("open", "no tiles", 0), ("open", "gates", 8), ("scatter", EVERY_TILE, 3)]  # and keys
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
