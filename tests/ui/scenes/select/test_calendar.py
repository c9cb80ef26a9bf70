"""The calendar of daily mazes."""

from datetime import date

import pytest

from game.session.modes import Daily
from game.session.play.game import Game
from game.solver import solve
from game.ui.host import Held, Released
from tests.support.desk import Desk, win
from tests.support.slow import SAMPLE, SAMPLE_WORSE

pytestmark = pytest.mark.usefixtures("set_clock")


def test_the_calendar_shows_results_and_plays_a_past_day(tmp_path, set_clock):
    desk = Desk(tmp_path)
    set_clock(19)
    Game(desk.app.session, Daily(SAMPLE, date(2027, 1, 19))).walk(SAMPLE_WORSE)
    set_clock(20)
    desk.click("Levels", "Daily", "Calendar", "Monday 18 January")
    desk.walk(best := solve(desk.scene.game.run.level).moves)
    desk.press("return")
    assert "joins no streak" in desk.status
    desk.click("Calendar")
    assert desk.status == "Calendar. January 2027: 2 days solved. Streak 1, longest 1."
    days = [desk.scene.button(f"day 2027-01-{day}").action for day in range(17, 22)]
    assert [(day.value, day.enabled) for day in days] == [
        ("", True),
        (f"3 stars, best {len(best)}, first try, played late", True),
        ("2 stars, best 14", True),
        ("today", True),
        ("", False),
    ]


def test_the_calendar_works_by_gamepad_and_by_swipe_and_stores_nothing(tmp_path):
    desk = Desk(tmp_path, size=(390, 844))
    desk.click("Levels")
    stored = desk.app.session.records.keys()
    desk.press("c")
    for start, end, month in (300, 100, "January"), (100, 300, "December"), (300, 100, "January"):
        desk.drag((start, 450), (200, 450), (end, 450))
        assert month in desk.status
    assert desk.app.session.records.keys() == stored
    for key in "down", "up", "left", "enter":
        desk.app.controls.handle(Held("pad", key))
        desk.app.controls.handle(Released("pad"))
    desk.wait()
    assert desk.status.startswith("Daily 2027-01-12.")


def test_open_screens_notice_midnight(desk, set_clock):
    set_clock(17)
    Game(desk.app.session, Daily(SAMPLE, date(2027, 1, 17))).walk(SAMPLE_WORSE)
    desk.click("Levels")
    assert desk.scene.button("daily").action.icon == "check"
    set_clock(18)
    desk.wait()
    assert desk.scene.button("daily").action.icon == "sun"
    set_clock(17)
    desk.press("c")
    set_clock(18)
    desk.wait()
    assert desk.scene.button("day 2027-01-18").action.enabled
    desk.click("Today")
    assert desk.status.startswith("Daily 2027-01-18.")


@pytest.mark.parametrize("reloads", [False, True])
def test_yesterdays_result_leads_to_todays_maze(desk, tmp_path, set_clock, reloads):
    set_clock(17)
    desk.app.router.play(Daily(SAMPLE, date(2027, 1, 17)))
    win(desk)
    set_clock(18)
    desk = Desk(tmp_path) if reloads else desk
    desk.wait(0.2)
    assert "Streak up to 2027-01-17" in desk.status
    desk.press("return")
    assert desk.status.startswith("Daily 2027-01-18.")
