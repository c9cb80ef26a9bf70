"""How long a player waits for a day's maze, in Chromium."""

from datetime import date, timedelta
from functools import partial
from itertools import dropwhile
from statistics import median

from benchmarks.mazes import maze
from benchmarks.playing import playing, record, span
from game.design.difficulty import assess
from game.maze import Level
from game.solver import Solver, finish
from game.ui.scenes.select.calendar import WEEKDAYS
from tests.support.browser.browsing import chromium

FIRST_DAY, DAYS, TARGET_MS = date(2027, 1, 1), 365, 1000
SET_DATE = """
import datetime
from game.session.store import dailies
dailies.local_time = lambda: datetime.datetime.fromisoformat("{day}T12:00Z")
"""


def dailies(scratch):
    """Each day of 2027 at 1920x1080, from pressing Daily until the maze is drawn with its par."""
    waits, longest_frames, levels = {}, {}, {}
    with chromium() as browser, playing(browser, scratch, maze("braided", 9, 3, 1)) as player:
        for day in (FIRST_DAY + timedelta(number) for number in range(DAYS)):
            player.python(SET_DATE.format(day=day))
            record(player, partial(player.press, "l"))
            frames = record(player, partial(player.point, *player.button("Daily")))
            frames = list(dropwhile(lambda frame: not frame[3], frames))  # those before the release
            rows = player.python("' '.join(app.scene.game.run.level.rows)").split()
            levels[day] = Level(tuple(rows))
            player.sees(f"Daily {day}", "Par ")
            waits[day], longest_frames[day] = span(frames), max(frame[1] for frame in frames)

    scores = {day: finish(assess(Solver(level))).score for day, level in levels.items()}

    def row(name, days):
        times = [waits[day] for day in days]
        figures = median(times), max(times), max(longest_frames[day] for day in days)
        over = sum(time > TARGET_MS for time in times)
        rated = [scores[day] for day in days]
        difficulty = f"{median(rated):.0f} ({min(rated)} to {max(rated)})"
        return name, difficulty, *(f"{ms:.0f} ms" for ms in figures), f"{over} of {len(days)}"

    yield "days", "difficulty", "median", "slowest", "longest frame", "over 1 s"
    for weekday, name in enumerate(WEEKDAYS):
        yield row(f"{name}s", [day for day in waits if day.weekday() == weekday])
    yield row("all", list(waits))
    yield row("the first, which also loads the generator", [FIRST_DAY])
