"""How soon the review of each campaign level is ready, in Chromium."""

from random import Random
from statistics import median

from benchmarks.playing import playing, record, span
from game.maze import Run
from game.maze.pack_file.source import PackSource
from game.solver import Solver, finish
from tests.support.browser.browsing import chromium

TARGET_MS = 500
MOST_MISJUDGED = 1.5  # times a chest's distance
PREPARE = """
from game.maze import Level
from game.session.modes import Standalone
from game.session.play.replay import Replay
def begin(rows):
    app.router.play(Standalone(Level(rows)))
    app.scene.game.restart()
def go_over(run):
    replay = Replay((yield from app.scene.game.review(run)), print)
    yield from replay.explain()
def finish(moves):
    app.scene.jobs.start("review", go_over(app.scene.game.run.then(moves)))
def walk(moves):
    app.scene.game.walk(moves)
    app.scene.john.jump(app.scene.game.run.state)
"""


def reviews(scratch):
    """From the last step of a careless run to its review and costliest reason, at 1920x1080."""
    yield "run", "levels", "median", "slowest", "its level", f"over {TARGET_MS} ms"
    levels = [entry.level for entry in PackSource().read().entries]
    played, whole = {}, {}
    with chromium() as browser, playing(browser, scratch, levels[0]) as player:
        player.python(PREPARE)
        for level in levels:
            moves = misjudged(level)
            for times, walked in (played, len(moves) - 1), (whole, 0):
                wait(player, f"begin({level.rows!r})")
                wait(player, f"walk({moves[:walked]!r})")
                times[level.title] = span(wait(player, f"finish({moves[walked:]!r})"))
    for name, times in ("just played", played), ("all at once, as a friend's", whole):
        slowest = max(times, key=times.get)
        over = sum(time > TARGET_MS for time in times.values())
        middle = median(times.values())
        yield (
            name,
            str(len(times)),
            f"{middle:.0f} ms",
            f"{times[slowest]:.0f} ms",
            slowest,
            str(over),
        )


def wait(player, code):
    return record(player, lambda: player.python(code))


def misjudged(level):
    """The moves of a player who takes a chest that seems nearest, unless that leaves him stuck."""
    solver, run, random = Solver(level), Run.of(level), Random(1)
    while not run.complete:
        ways = [finish(solver.path(run.state, chest)) for chest in sorted(run.state.chests)]
        ways = sorted(
            filter(None, ways), key=lambda way: len(way) * random.uniform(1, MOST_MISJUDGED)
        )
        safe = (
            way for way in ways if not level.tiles or solver.left(run.then(way).state) is not None
        )
        way = next(safe, None)
        run = run.then(way or finish(solver.moves(run.state, finish(solver.plan(run.state)), 1)))
    return run.moves
