"""The Hint that goes by steps, with no screen."""

from dataclasses import replace

import pytest
from hypothesis import assume, given

from game.maze import Level, Run
from game.session.modes import Standalone
from game.session.play import ideas
from game.session.play.game import Game
from game.session.play.help import HINTS, Help
from game.solver import Solver, finish
from game.solver.review.motifs import Motif
from tests.support import slow
from tests.support.levels import BY_TITLE
from tests.support.memory import Memory, reloaded, settle
from tests.support.slow import SAMPLE, SAMPLE_BEST

NEAR, FAR = (0, 2), (0, 0)


def hint(game, times=1):
    for _ in range(times):
        game.show_help(game.next_hint)
    return on_show(game)


def on_show(game):
    coach = settle(game).coach
    step = coach.shown()
    return coach.last_chest, coach.next_chest, step and step.moves


def idea_of(*rows):
    solver = Solver(Level(rows))
    finish(solver.plan(solver.start))
    return finish(ideas.find_idea(solver))


def test_each_press_adds_one_thing_and_the_first_marks_the_run(game):
    assert hint(game) == (None, None, None)
    assert game.attempt.helped and game.coach.idea == game.mode.level.hint
    assert hint(game) == (FAR, None, None)
    assert hint(game) == (FAR, NEAR, None)
    assert hint(game) == hint(game) == (FAR, NEAR, "D")


def test_a_step_and_a_next_chest_are_used_up_and_can_be_asked_for_again(game):
    hint(game, 4)
    game.walk("D")
    assert on_show(game) == (FAR, NEAR, None) and game.next_hint is Help.STEP
    game.walk("DLLUU")
    assert on_show(game) == (FAR, None, None) and game.next_hint is Help.STEP
    game.undo()
    assert on_show(game) == (FAR, None, None) and game.next_hint is Help.CHEST
    game.walk(SAMPLE_BEST[1:])
    assert game.run.won and game.coach.help.kind is None


def test_the_last_chest_is_that_of_the_best_route_from_where_john_stands(game):
    hint(game, 2)
    game.walk("DDLLLLU")
    assert on_show(game) == (NEAR, None, None)


def test_the_route_hides_a_hint_only_while_it_shows(game):
    hint(game, 3)
    game.toggle_way(Help.ROUTE)
    assert on_show(game) == (None, None, SAMPLE_BEST)
    game.toggle_way(Help.ROUTE)
    assert on_show(game) == (FAR, NEAR, None)


def test_a_reload_keeps_the_mark_and_a_restart_drops_it_and_both_begin_at_the_idea(storage):
    game = Game(storage.tab(), Standalone(SAMPLE))
    hint(game, 3)
    game.walk("D")
    again = reloaded(storage)
    assert again.attempt.helped and again.next_hint is Help.IDEA
    game.restart()
    assert not game.attempt.helped and game.next_hint is Help.IDEA
    assert on_show(game) == (None, None, None)


def test_hints_wait_while_john_is_stuck(storage):
    game = Game(storage.tab(), Standalone(Level(("$..@>..$",))))
    assert hint(game, 3) == ((0, 7), (0, 0), None)
    game.walk("R")
    assert on_show(game) == (None, None, None) and not game.can_help
    game.get_unstuck()
    assert on_show(game) == ((0, 7), (0, 0), None)


@given(slow.tiled_levels())
def test_the_hints_agree_with_one_route_at_par(level):
    assume(len(level.chests) > 1 and (par := slow.slow_par(level)))
    game = Game(Memory().tab(), Standalone(replace(level, hint="Think.")))
    last, first, move = hint(game, len(HINTS))
    route = Run.of(level, game.coach.advice.route.moves)
    order = list(route.pickups)
    assert route.won and route.steps == par
    assert (order[-1], order[0], route.moves[0]) == (last, first, move)


def test_an_idea_is_worded_only_when_it_is_asked_for(storage):
    game = settle(Game(storage.tab(), Standalone(SAMPLE)))
    assert not game.coach.idea
    hint(game)
    assert game.coach.idea == idea_of(*SAMPLE.rows)


@pytest.mark.parametrize(
    ("title", "motif"),
    [("Three Doors", Motif.END_IN_LONGEST_DEAD_END), ("Doorstop", Motif.GATE_AS_BRAKE)],
)
def test_the_idea_is_the_lesson_of_the_commonest_trap(title, motif):
    assert idea_of(*BY_TITLE[title].rows) == motif.sentence


@pytest.mark.parametrize(
    ("row", "idea"),
    [
        ("@..$", ideas.ONE_CHEST),
        ("@.$.$", ideas.PLAN_THE_END),
        ("@~~.~$", "One best route slides on ice twice."),
        ("1@>>$#1", "One best route rides a current once and takes no tunnel."),
        ("A@a$", "One best route passes no gate."),
    ],
)
def test_with_no_trap_the_idea_is_what_the_tiles_are_for_or_else_holds_anywhere(row, idea):
    assert idea_of(row) == idea
