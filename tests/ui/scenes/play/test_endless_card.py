"""Endless on screen: the purse, and the end of a series."""

import pytest

from game.session.endless_state import FIRST_PURSE, PRICE_OF_HELP
from game.session.modes import Standalone
from game.session.modes.purse_notes import PRICES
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
    desk.click("Go ahead", "Menu", "This run", "New run", "Cancel", "Play on")
    assert f"Purse {FIRST_PURSE - PRICE_OF_HELP}." in desk.status
    desk.click("Menu", "This run", "New run", "Start again")
    assert f"Purse {FIRST_PURSE}." in desk.status


def test_edit_a_copy_says_its_price_first(desk):
    endless = desk.app.session.endless
    desk.click("Levels", "Endless", "Menu", "Edit a copy")
    assert f"It takes {PRICE_OF_HELP} from your purse of {FIRST_PURSE}." in desk.status
    desk.click("Cancel")
    assert endless.state.purse == FIRST_PURSE and not endless.state.helped
    desk.click("Edit a copy", "Go ahead")
    assert endless.state.purse == FIRST_PURSE - PRICE_OF_HELP


@pytest.mark.parametrize("key", "hcbg")
def test_a_copy_of_the_maze_shows_the_purse_and_asks_before_a_hint_empties_it(desk, key):
    desk.click("Levels", "Endless")
    desk.app.router.play(Standalone(desk.scene.game.mode.level))
    desk.walk(THERE_AND_BACK * 8)
    assert "Purse 3." in desk.status and PRICES in desk.status
    desk.press(key)
    assert "ends your Endless run" in desk.status and desk.app.session.endless.state.purse == 3
    desk.click("Go ahead")
    assert desk.app.session.endless.state.is_lost


def test_undo_asks_before_it_pays_for_an_earlier_run(desk):
    desk.click("Levels", "Endless")
    desk.press("down", "r", "right", "z", "z")
    assert f"It takes 1 from your purse of {FIRST_PURSE - 1}." in desk.status
