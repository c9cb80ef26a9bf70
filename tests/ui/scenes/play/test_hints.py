"""Hint, Route and Walk on the screen."""

import pytest

from benchmarks.mazes import maze
from game.session.endless_state import FIRST_PURSE, PRICE_OF_HELP
from game.session.modes import Standalone
from game.ui.drawing.theme import BLUE
from game.ui.scenes.play.hints import UNPROVEN
from tests.support.desk import Desk, start, win
from tests.support.pixels import shows
from tests.support.slow import SAMPLE


def tools(desk):
    labels = [button.action.label for button in desk.scene.buttons]
    return [label for label in labels if label not in ("Levels", "Menu")]


@pytest.mark.parametrize("size", [(1280, 720), (390, 844)])
def test_the_button_says_what_comes_next_and_each_hint_is_drawn_and_said(size, tmp_path):
    desk = Desk(tmp_path, size=size)
    idea = desk.scene.game.mode.level.hint
    assert idea not in desk.status
    desk.click("Hint")
    board = desk.scene.board.rect.copy()
    assert f"Idea: {idea}" in desk.status and "With help" in desk.status
    for label, words, cell in (
        ("Last chest", "finish at the chest with the flag, at row 1, column 1.", (-0.4, 0)),
        ("Next chest", "take the ringed chest next, at row 1, column 3.", (0, 2)),
        ("Next step", "go down.", (1, 4)),
    ):
        assert not shows(desk, cell, BLUE)
        desk.click(label)
        assert f"Hint: {words}" in desk.status and shows(desk, cell, BLUE)
        assert desk.scene.board.rect == board


def test_the_first_level_has_few_buttons_and_every_key(desk):
    assert tools(desk) == ["Undo", "Restart", "Hint"]
    desk.press("down", "z", "y", "c")
    assert "Steps 1" in desk.status and "Next chest: 5 steps" in desk.status
    desk.press("b")
    assert tools(desk) == ["Undo", "Restart", "Hint", "Route", "Walk"]
    desk.press("r")
    win(desk)
    desk.click("Try again")
    assert tools(desk) == ["Undo", "Redo", "Restart", "My best", "Hint", "Route"]


def test_walk_comes_and_goes_with_the_route(desk):
    start(desk, SAMPLE)
    assert "Walk" not in tools(desk)
    desk.click("Route")
    assert "Walk" in tools(desk)
    desk.click("Route")
    assert "Walk" not in tools(desk)
    desk.press("g")
    assert desk.scene.button("walk").action.on


def test_endless_asks_before_it_charges_and_charges_once(desk):
    desk.click("Levels", "Endless", "Hint")
    assert f"It takes {PRICE_OF_HELP} from your purse" in desk.status
    desk.click("Cancel")
    assert f"Purse {FIRST_PURSE}." in desk.status and "Idea" not in desk.status
    desk.click("Hint", "Go ahead", "Last chest", "Route")
    assert f"Purse {FIRST_PURSE - PRICE_OF_HELP}." in desk.status and "Idea: " in desk.status


def test_a_hint_brings_its_chest_into_view(desk):
    start(desk, maze("braided", 99, 4, 1))
    board, coach = desk.scene.board, desk.scene.game.coach
    desk.press("h", "h")
    desk.wait(2)
    assert board.camera.view.collidepoint(board.centre(coach.last_chest))


def test_with_no_proof_a_hint_calls_nothing_best(desk):
    desk.app.router.play(Standalone(maze("open", 50, 200, 1)))
    game = desk.scene.game
    while game.coach.par is None:
        desk.app.frame(0)
    game.jobs.drop("par")
    desk.press("h", "h")
    assert UNPROVEN in desk.status and "best route" not in desk.status.lower()
