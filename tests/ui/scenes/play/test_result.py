"""The result card: its histogram, title and medal, and the daily's result to copy."""

from datetime import date

import pytest

from game.design.difficulty import Difficulty
from game.session.modes import Daily
from game.ui.drawing.text import SQUARE_COLOURS, label
from tests.support.desk import Desk, win
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE

DAY = date(2026, 3, 1)


@pytest.mark.parametrize("size", [(1280, 720), (780, 300), (320, 280)])
def test_the_histogram_fills_in_after_the_review_and_moves_nothing(tmp_path, monkeypatch, size):
    def places():
        return desk.scene.card.copy(), [button.rect for button in desk.scene.buttons]

    def assess(solver):
        desk.scene.refresh()
        assert "3 stars" in desk.status
        before.append(places())
        yield
        return Difficulty((12, 14, 14, 16, None), 12, 12)

    before = []
    monkeypatch.setattr("game.design.difficulty.assess", assess)
    desk = Desk(tmp_path, size=size)
    desk.app.router.play(Daily(SAMPLE, DAY))
    win(desk, SAMPLE_BEST)
    assert before[0] == places()
    assert "Par on an expert level. 1 of 5 model players reaches par" in desk.status


def test_the_medal_is_on_the_card_and_the_level_select_but_not_on_a_repeat(desk):
    win(desk, SAMPLE_BEST)
    assert (desk.scene.title, desk.scene.body) == (
        "Par!",
        "First try, no help! No route is shorter.",
    )
    desk.click("Try again")
    win(desk, SAMPLE_BEST)
    assert desk.scene.body == "No route is shorter."
    desk.press("l")
    assert "3 stars, best 12, first try" in [button.action.value for button in desk.scene.buttons]


def test_the_first_hint_costs_the_medal_and_the_title_says_so(desk):
    desk.press("h")
    win(desk, SAMPLE_BEST)
    assert desk.scene.title == "Par, with help"
    assert "First try" not in desk.status


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (SAMPLE_BEST, "12 steps, par 12 ★★★, first try, played late\n🟩🟩"),
        (SAMPLE_WORSE, "14 steps, par 12 ★★☆, played late\n🟨🟩"),
        ("DDLLUUDUDUDDLLUU", "16 steps, par 12 ★☆☆, played late\n🟩⬛"),
    ],
)
def test_a_dailys_result_is_the_same_from_the_card_and_after_a_reload(tmp_path, moves, words):
    def copy(desk):
        desk.host.copy = lambda text: copied.append(text) or True
        desk.click("Copy result")
        desk.wait()
        desk.click("Copy")

    copied, desk = [], Desk(tmp_path)
    desk.app.router.play(Daily(SAMPLE, DAY))
    win(desk, moves)
    copy(desk)
    desk = Desk(tmp_path)
    desk.app.router.play(Daily(SAMPLE, DAY))  # as the calendar does, which starts a new run
    desk.wait()
    desk.click("Menu")
    copy(desk)
    assert copied == [f"Treasure Maze {DAY} (easy): {words}"] * 2


def test_a_result_that_cannot_be_copied_can_be_selected(desk):
    desk.host.copy = lambda text: False
    desk.app.router.play(Daily(SAMPLE, DAY))
    win(desk)
    desk.click("Copy result", "Copy")
    assert "Copying was refused" in desk.status
    assert desk.scene.box.text.endswith("🟨🟩")


def test_the_squares_are_drawn_in_their_colours_with_no_font(desk):
    image = label("".join(SQUARE_COLOURS), 20, "#ffffff", 100)
    middles = [image.get_at((10 + 20 * index, image.height // 2)) for index in range(3)]
    assert [f"#{r:02x}{g:02x}{b:02x}" for r, g, b, _ in middles] == [*SQUARE_COLOURS.values()]
