"""The calendar of daily mazes."""

from datetime import date

import pytest

from game.session.modes import Daily
from game.session.play.game import Game
from game.solver import solve
from game.ui.host import Held, Released
from tests.support.desk import Desk
from tests.support.slow import SAMPLE, SAMPLE_WORSE

pytestmark = pytest.mark.usefixtures("set_clock")


def test_the_calendar_shows_results_and_plays_a_past_day(tmp_path, set_clock):
    desk = Desk(tmp_path)
    set_clock(19)
    Game(desk.app.session, Daily(SAMPLE, date(2027, 1, 19))).walk(SAMPLE_WORSE)
    set_clock(20)
    desk.click("Levels", "Calendar", "Monday 18 January")
    desk.walk(best := solve(desk.scene.game.run.level).moves)
    desk.press("return")
    assert "joins no streak" in desk.status
    desk.click("Calendar")
    assert desk.status == "Calendar. January 2027: 2 days solved. Streak 1, longest 1."
    days = [desk.scene.button(f"day 2027-01-{day}").action for day in range(17, 22)]
    assert [(day.value, day.enabled) for day in days] == [
        ("", True),
        (f"3 stars, best {len(best)}, played late", True),
        ("2 stars, best 14", True),
        ("today", True),
        ("", False),
    ]


def test_the_calendar_works_by_gamepad_and_by_swipe_and_stores_nothing(tmp_path):
    desk = Desk(tmp_path, size=(390, 844))
    desk.click("Levels")
    stored = desk.app.session.records.keys()
    desk.click("Calendar")
    for start, end, month in (300, 100, "January"), (100, 300, "December"), (300, 100, "January"):
        desk.drag((start, 450), (200, 450), (end, 450))
        assert month in desk.status
    assert desk.app.session.records.keys() == stored
    for key in "down", "up", "left", "enter":
        desk.app.controls.handle(Held("pad", key))
        desk.app.controls.handle(Released("pad"))
    desk.wait()
    assert desk.status.startswith("Daily 2027-01-12.")
