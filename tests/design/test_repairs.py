"""Repairs make a level sound, and `shortfalls` says what is not."""

import pytest

from game.design.analysis.judgement import Judge
from game.design.budget import THOROUGH, Budget
from game.design.features import Feature
from game.design.generator import generate
from game.design.layouts import STYLES
from game.design.repairs import repaired
from game.design.seeded_random import SeededRandom
from game.design.shortfalls import NOT_JUDGED, shortfalls
from game.maze import Level
from game.solver import Solver, finish
from tests.support.slow import slow_par

TIED = Level(("$..@..$",))
DEAD_ROOM = Level(("@..$", ".###", "...#", "...#"))
DEAD_CORRIDOR = Level(("$@.........",))


def said_of(level, seconds=10):
    return finish(shortfalls(level, (), seconds))


def after_repairs(level):
    judge, is_sound = finish(repaired(Judge(Solver(level)), SeededRandom("1"), Budget(0)))
    assert is_sound
    return judge.analysis.level


@pytest.mark.parametrize(
    ("level", "fault"),
    [
        (TIED, "2 orders tie for best"),
        (DEAD_ROOM, "7 cells are in dead rooms, where no best route or trap goes"),
        (Level(("@..$.", "1###1")), "no trap uses 1 idle piece"),
    ],
)
def test_each_fault_is_named_and_then_repaired(level, fault):
    assert said_of(level) == [fault]
    mended = after_repairs(level)
    assert said_of(mended) == []
    assert len(mended.chests) == len(level.chests) and slow_par(mended) <= slow_par(level)


def test_a_dead_room_is_walled_up_but_a_corridor_stays_as_a_blind_alley():
    assert after_repairs(DEAD_ROOM).rows == ("@..$", ".###", "####", "####")
    assert after_repairs(DEAD_CORRIDOR).rows == ("$@....#####",)


def test_what_was_not_checked_is_said_to_be_so():
    assert said_of(Level(("@" + "$" * 13,))) == said_of(TIED, seconds=0) == [NOT_JUDGED]


@pytest.mark.parametrize("style", STYLES)
def test_at_a_usual_size_a_generated_level_is_sound(style):
    features = Feature.CURRENTS, Feature.GATES
    level = finish(generate(13, 13, 6, "2", style, "medium", features, THOROUGH))
    assert said_of(level) == []


@pytest.mark.parametrize("style", STYLES)
def test_an_easy_level_is_not_shrunk_into_a_corner(style):
    level = finish(generate(13, 13, 7, "0", style, "easy", work=THOROUGH))
    assert level.cells.count("#") < len(level.cells) * 2 // 3
