"""Try one like this: a practice level lies over the review, and leads back to it."""

import pytest

from game.session.modes import Practice
from game.solver import score, solve
from tests.support.desk import Desk, start, win
from tests.support.slow import SAMPLE, SAMPLE_WORSE

MOTIF = score(SAMPLE, SAMPLE_WORSE).by_cost[0].reason.motif


def stored(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path)
    start(desk, SAMPLE)
    win(desk)
    desk.press("v")
    desk.review, desk.before = desk.scene, stored(tmp_path)
    desk.click("Try one like this")
    return desk


def reach_par(desk):
    win(desk, solve(desk.scene.game.mode.level).moves)


def test_it_says_the_idea_and_a_win_leads_back_with_nothing_stored(desk, tmp_path):
    game = desk.scene.game
    assert MOTIF.title in desk.status and MOTIF.sentence in desk.status
    reach_par(desk)
    assert "3 stars" in desk.status and not game.attempt.helped
    desk.click("Back")
    assert desk.scene is desk.review
    assert desk.before and stored(tmp_path) == desk.before


def test_another_one_takes_the_place_of_the_first(desk):
    first = desk.scene
    reach_par(desk)
    desk.click("Another one")
    assert desk.scene is not first and desk.scene.game.run.steps == 0
    assert desk.scene.game.mode == Practice(desk.scene.game.mode.level, MOTIF)
    desk.press("escape")
    assert desk.scene is desk.review


def test_a_reload_returns_to_the_level_that_was_reviewed(desk, tmp_path):
    assert Desk(tmp_path).app.router.scenes[0].game.mode.level.rows == SAMPLE.rows
