"""The trail behind John, and the player's best earlier run beside him."""

import cProfile
import pstats
from itertools import product
from random import Random

import pytest

from benchmarks.commands import dithering
from benchmarks.mazes import maze
from game.maze import MOVES, OPPOSITE, Level, Result, Run, heading
from game.session.modes import Standalone
from game.session.store.settings import Setting
from game.ui.drawing.board.strides import Gait, strides
from game.ui.drawing.ground.trail import Trail
from game.ui.drawing.theme import ORANGE
from tests.support.levels import FIELD, TILED
from tests.support.pixels import cell_pixels, pixels_of, play, settle
from tests.support.slow import SAMPLE, SAMPLE_BEST, SAMPLE_WORSE


def with_best(desk, moves, helped=False):
    desk.app.session.progress.finish(Result(Run.of(SAMPLE, moves), helped))
    return play(desk, Standalone(SAMPLE))


def sides_crossed(run):
    crossed, cell = set(), run.states[0].cell
    for stride in strides(run):
        if stride.gait is not Gait.TUNNEL:
            move = heading(cell, stride.state.cell)
            crossed |= {(cell, move), (stride.state.cell, OPPOSITE[move])}
        cell = stride.state.cell
    return crossed


@pytest.mark.parametrize("level", [FIELD, TILED, Level(("@11..", "..~.$"))])
def test_the_trail_is_the_runs_however_that_changes(level):
    random, trail, run = Random(1), Trail(), Run.of(level)
    cells = list(product(range(level.height), range(level.width)))
    for _ in range(150):
        run = run.first(random.randint(0, run.steps))
        for move in random.choices(list(MOVES), k=12):
            run = run.while_legal(move)
        steps = random.randint(0, run.steps)
        trail.show(run, steps)
        if random.random() < 0.7:  # or else the run changes again before a frame
            trail.advance()
            laid = {(cell, side) for cell in cells for side in trail.sides(cell)}
            assert laid == sides_crossed(run.first(steps))


def test_the_trail_follows_undo_restart_and_its_switch(desk):
    play(desk, Standalone(FIELD))
    cells = (4, 5), (4, 7)

    def trodden():
        settle(desk, 1)
        return [cell_pixels(desk, cell) != was for cell, was in zip(cells, clean, strict=True)]

    clean = [cell_pixels(desk, cell) for cell in cells]
    desk.walk("RRDD")
    desk.stroke((3, 8))
    desk.walk("DLUU")
    assert trodden() == [True, True]
    desk.press(*"zzzzz")
    assert trodden() == [True, False]
    desk.press("r")
    assert trodden() == [False, False]
    desk.press("z")
    assert trodden() == [True, False]
    desk.click("Menu", "Trail", "Close")
    assert trodden() == [False, False] and not desk.app.session.settings[Setting.TRAIL]


def test_a_step_of_the_trail_is_the_same_work_on_any_run(desk):
    def calls(level, steps):
        trail, run = Trail(), Run.of(level, dithering(level, steps))
        trail.show(run, run.steps)
        while trail.unfinished:
            trail.advance()
        undone = run.first(run.steps - 1)
        with cProfile.Profile() as profile:
            for shown in undone, run:
                trail.show(shown, shown.steps)
                assert len(trail.advance()) == 2
        return pstats.Stats(profile).total_calls

    assert calls(maze("open", 200, 4, 1), 5000) <= calls(SAMPLE, 10)


def test_my_best_is_offered_once_there_is_an_earlier_finish(desk):
    play(desk, Standalone(SAMPLE))
    desk.press("o")
    assert not desk.scene.button("best") and not desk.scene.game.shows_best
    desk.walk(SAMPLE_WORSE)
    assert not desk.scene.button("best")
    desk.press("r")
    surface = desk.app.context.canvas.surface
    assert not pixels_of(ORANGE, surface)
    desk.click("My best")
    assert f"Your best run: {len(SAMPLE_WORSE)} steps." in desk.reported.status
    assert pixels_of(ORANGE, surface)
    desk.press("o")
    assert not pixels_of(ORANGE, surface)


def test_a_new_best_takes_the_place_of_the_old_after_its_run(desk):
    game = with_best(desk, SAMPLE_WORSE).scene.game
    desk.press("o")
    desk.walk(SAMPLE_BEST)
    assert game.best.run.moves == SAMPLE_WORSE and not game.attempt.helped
    desk.press("r")
    assert game.best.run.moves == SAMPLE_BEST and game.shows_best


def test_a_best_run_that_had_help_is_help(desk):
    game = with_best(desk, SAMPLE_BEST, helped=True).scene.game
    desk.press("o")
    assert "counts as help" in desk.status and not game.attempt.helped
    desk.click("Go ahead")
    assert game.attempt.helped
    desk.press("r")
    assert not game.attempt.helped and not game.shows_best


def test_a_helped_best_is_not_shown_unasked(desk):
    game = with_best(desk, SAMPLE_WORSE).scene.game
    desk.press("o", "b")
    desk.walk(SAMPLE_BEST)
    desk.press("r")
    assert game.best.helped and not game.shows_best and not game.attempt.helped
