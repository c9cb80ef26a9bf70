"""Records docs/play.gif from real play in Chromium: `python -m scripts.animation`."""

from pathlib import Path

from PIL import Image

from game.maze import Run
from game.maze.pack_file.source import PackSource
from game.solver import Solver, finish
from tests.support.browser.browsing import ARROWS, Player, chromium, served

ROOT = Path(__file__).parents[1]
FRAME = 0.06
TITLE = "Revolving Door"
OPEN_LEVEL = f"""
from game.session.modes import PackLevel
[entry] = [entry for entry in app.session.pack.entries if entry.level.title == {TITLE!r}]
app.router.play(PackLevel.of(entry))
"""
# Game time passes only when the script lets it, so the pace does not depend on the machine.
HOLD_TIME = """
plain_frame, owed = app.frame, 0
def frame(_):
    global owed
    seconds, owed = owed, 0
    plain_frame(seconds)
app.frame = frame
"""


def nearest_first(level):
    """The moves of a player who always takes the nearest chest."""
    run, solver = Run.of(level), Solver(level)
    while not run.complete:
        paths = [finish(solver.path(run.state, chest)) for chest in sorted(run.state.chests)]
        run = run.then(min(filter(None, paths), key=len))
    return run.moves


def record(player, level):
    """Each picture, and how many milliseconds it stays."""

    def film(frames, last=FRAME):
        for count in range(frames, 0, -1):
            player.python(f"owed = {FRAME}")
            yield player.picture(), 1000 * (last if count == 1 else FRAME)

    def film_while_john_moves():
        yield from film(2)
        while player.python("app.scene.john.walking"):
            yield from film(1)

    player.python(OPEN_LEVEL)
    player.sees(level.title)
    player.page.wait_for_timeout(1000)  # until the board is painted
    player.python(HOLD_TIME)
    yield from film(1, last=1)
    moves = nearest_first(level)
    for move in moves:
        player.press(ARROWS[move])
        yield from film_while_john_moves()
    yield from film(28, last=2.2)
    player.press("v")
    yield from film(1, last=2.2)
    player.press("y")
    for _ in "shorter", "own":  # the two ways, each under its tab
        yield from film(2, last=3)
        player.press("v")
    player.press("b")
    yield from film(2, last=1)
    player.press("Space")
    yield from film(len(moves) * 4, last=2)


if __name__ == "__main__":
    with served() as url, chromium() as browser:
        player = Player(browser.new_context(viewport={"width": 880, "height": 560}), url)
        [level] = [level for _, level in PackSource().read().entries if level.title == TITLE]
        pictures, times = zip(*record(player, level), strict=True)
    sampler = Image.new("RGB", (880, 560 * 8))
    for index in range(8):
        sampler.paste(pictures[index * (len(pictures) - 1) // 7], (0, 560 * index))
    palette = sampler.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures
    )
    first.save(ROOT / "docs/play.gif", save_all=True, append_images=rest, duration=times, loop=0)
