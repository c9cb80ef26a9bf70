"""Endless on screen: the purse, and the end of a series."""

import pytest

from game.session.endless_state import FIRST_PURSE, PRICE_OF_HELP
from tests.support.memory import THERE_AND_BACK, TWO_OVER

pytestmark = pytest.mark.usefixtures("small_mazes")


def test_the_screens_show_the_purse_and_the_end_of_a_series(desk):
    desk.press("p")
    desk.click("Levels", "Endless")
    assert f"Purse {FIRST_PURSE}." in desk.status and "On pace" not in desk.status
    desk.walk(TWO_OVER)
    desk.wait(3)
    assert "Score 2 (+2), best 2. Purse 13 (2 spent)." in desk.status
    desk.click("Next maze")
    desk.walk(THERE_AND_BACK * 9)
    desk.wait(3)
    assert desk.status == "A new best score. The purse ran out on maze 2. Score 2. Best 2."
    desk.press("return")
    assert desk.status.startswith("Endless 1.") and "Score 0, best 2." in desk.status


def test_a_series_is_given_up_only_after_a_question(desk):
    desk.click("Levels", "Endless")
    desk.press("h")
    desk.click("Menu", "This run", "New run", "Cancel", "Play on")
    assert f"Purse {FIRST_PURSE - PRICE_OF_HELP}." in desk.status
    desk.click("Menu", "This run", "New run", "Start again")
    assert f"Purse {FIRST_PURSE}." in desk.status
