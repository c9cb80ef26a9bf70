"""The screen of a level in play."""

from dataclasses import replace
from datetime import date

import pygame
import pytest

from benchmarks.mazes import maze
from game.maze import Level, Result, Run
from game.session.modes import Daily, Standalone
from game.session.play import coach
from game.ui.drawing.theme import GOLD
from tests.support.desk import start, win
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE


def test_a_click_walks_there_and_stops_at_the_last_chest(desk):
    start(desk, Level(("@.$..",)))
    desk.stroke((0, 4))
    assert desk.scene.game.run.moves == "RR"


def test_hints_start_from_where_john_stands(desk):
    desk.walk("DDLLLL")
    desk.press(*"hhhh")
    assert "Hint: go up." in desk.status
    desk.press("c")
    assert "Next chest: 2 steps" in desk.status
    desk.press("p", "b")
    assert "Best route: 8 steps" in desk.status and "Lost 2" in desk.status
    desk.press("g")
    desk.wait(4)
    assert desk.app.session.progress.best(SAMPLE) == (Run.of(SAMPLE, SAMPLE_WORSE), True)


def test_endless_goes_on_from_where_it_was_left(desk):
    desk.click("Levels", "Endless")
    desk.press("g")
    desk.click("Go ahead")
    desk.wait(10)
    desk.click("Next maze")
    level = desk.scene.game.run.level
    desk.press("l", "1")
    desk.click("Levels", "Endless")
    assert desk.scene.game.run.level == level and level.title == "Endless 2"


def test_the_help_mark_is_drawn_in_play(desk):
    def gold_beside_the_steps():
        surface = desk.app.context.canvas.surface
        return sum(
            surface.get_at((x, y)) == pygame.Color(GOLD) for x in range(830, 960) for y in range(56)
        )

    assert gold_beside_the_steps() == 0
    desk.press("h")
    assert gold_beside_the_steps() > 20 and "With help" in desk.status


@pytest.mark.parametrize(
    "labels",
    [
        ["Review", "Show the best route", "Back", "Close", "Undo"],
        ["Close", "Menu", "Edit a copy", "Go ahead", "Levels", "1. Three Doors", "Undo", "Undo"],
    ],
)
def test_going_on_after_seeing_the_route_is_marked(desk, labels):
    win(desk)
    desk.click(*labels)
    assert "Steps 13" in desk.status and "With help" in desk.status


def test_a_dailys_result_stays_in_reach(desk):
    desk.app.router.play(Daily(SAMPLE, date.today()))
    win(desk, SAMPLE_BEST)
    desk.click("Try again", "Menu", "Copy result")
    assert desk.status.startswith("Today's result") and "12 steps" in desk.status


def test_a_long_note_is_kept_whole(desk):
    level = replace(SAMPLE, note="word " * 100)
    desk.app.router.edit(desk.app.session.drafts.of(level))
    desk.click("Level", "Note", "OK")
    assert desk.scene.session.drafts.open().level == level


def test_an_unproven_par_says_how_far_from_proven_it_is(desk, monkeypatch):
    monkeypatch.setattr(coach, "PAR_OVERDUE_SECONDS", 0)
    desk.app.router.play(Standalone(maze("open", 50, 200, 1)))
    while (par := desk.scene.game.coach.par) is None:
        desk.app.frame(0)
    assert f"Best known {par.steps}" in desk.status and f"at least {par.bound}." in desk.status


def test_a_stray_swipe_leaves_the_result_open_and_a_tap_outside_closes_it(desk):
    desk.walk(SAMPLE_WORSE)
    desk.wait(3)
    desk.drag((100, 300), (100, 400))
    assert "2 stars" in desk.status
    desk.drag((100, 300))
    assert "2 stars" not in desk.status


def test_the_wheel_keeps_the_cell_under_the_pointer(desk):
    desk.app.router.play(Standalone(Level(("@" + "." * 19, *["." * 20] * 18, "." * 19 + "$"))))
    desk.wait()
    at = desk.scene.board.centre((2, 17))
    desk.send(pygame.MOUSEMOTION, pos=at, rel=(0, 0), buttons=(0, 0, 0))
    for _ in range(6):
        desk.send(pygame.MOUSEWHEEL, precise_y=1)
        desk.wait()
        assert desk.scene.board.cell_at(at) == (2, 17)
    assert desk.scene.board.camera.zoomed


def test_a_hint_brings_john_back_into_view(desk):
    desk.app.router.play(Standalone(level := maze("braided", 99, 4, 1)))
    desk.wait()
    board = desk.scene.board
    board.camera.look_at(((level.john[0] + 50) % 99, 0))
    desk.wait()
    desk.press("h")
    desk.wait(2)
    assert board.camera.view.collidepoint(board.centre(level.john))


def test_a_held_undo_stops_at_the_start_and_redo_returns_from_an_earlier_run(desk):
    game = desk.scene.game
    win(desk)
    desk.click("Try again")
    desk.walk("DD")
    desk.key("z")
    desk.wait(1)
    assert game.run.steps == 0
    desk.press("z")
    desk.wait(0.2)
    assert game.run.won and not desk.scene.is_card
    assert "Back to an earlier run: 14 steps." in desk.reported.status
    desk.press("y", "y", "y")
    assert game.run.moves == "DD"


def test_watching_a_friend_says_first_that_it_is_help(desk):
    desk.app.router.play(Standalone(SAMPLE, Result(Run.of(SAMPLE, SAMPLE_BEST))))
    attempt = desk.scene.game.attempt
    win(desk)
    desk.click("Watch your friend's run")
    assert "counts as help" in desk.status and not attempt.continues_helped
    desk.click("Go ahead")
    assert attempt.continues_helped and not attempt.helped


def test_a_chest_that_is_lost_by_walking_on_when_stuck_is_crossed_out_too(desk):
    start(desk, Level(("$@>.>.", "###$##")))
    desk.walk("R")
    assert desk.scene.game.coach.crossed_out == [(0, 0)]
    desk.walk("R")
    assert desk.scene.game.coach.crossed_out == [(0, 0), (1, 3)]
