"""How long "Try one like this" takes, and how varied its levels are."""

from functools import partial
from statistics import median
from time import process_time

from benchmarks.mazes import maze
from benchmarks.playing import playing, record, span
from game.design.practice import practice_level
from game.solver import Motif, finish
from tests.support.browser.browsing import chromium

SEEDS, TRIES_IN_CHROMIUM = 50, 5
# The call counts as a frame, since it imports the code and begins the search.
TRY_ONE = """
began = time.perf_counter()
from game.solver import Motif
from game.ui.scenes.play.practice import try_one_like
try_one_like(app.context, Motif("{motif}"))
log.append([began * 1000, (time.perf_counter() - began) * 1000, False, True])
"""


def levels(scratch):
    """The CPU time to make a practice level, over 50 seeds for each motif."""
    yield "motif", "median", "slowest", "different levels"
    for motif in Motif:
        times, made = [], set()
        for seed in range(SEEDS):
            began = process_time()
            made.add(finish(practice_level(motif, str(seed))))
            times.append(1000 * (process_time() - began))
        yield motif.title, f"{median(times):.0f} ms", f"{max(times):.0f} ms", str(len(made))


def waits(scratch):
    """In Chromium, from asking for a practice level until it is drawn with its par."""
    times = []
    with chromium() as browser, playing(browser, scratch, maze("braided", 9, 3, 1)) as player:
        for motif in [*Motif] * TRIES_IN_CHROMIUM:
            frames = record(player, partial(player.python, TRY_ONE.format(motif=motif)))
            player.sees(motif.title, "Par ")
            times.append(span(frames))
            record(player, partial(player.press, "Escape"))
    yield "levels", "median", "slowest", "the first, which also loads the code"
    yield str(len(times)), *(f"{ms:.0f} ms" for ms in (median(times), max(times), times[0]))
