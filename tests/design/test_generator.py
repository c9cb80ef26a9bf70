"""Generated levels are as asked, and a seed always gives the same one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.budget import THOROUGH
from game.design.difficulty import GRADES, assess
from game.design.generator import generate
from game.design.layouts import STYLES
from game.maze import InputError
from game.solver import Solver, finish
from tests.support import slow
from tests.support.fingerprint import EXPECTED_FINGERPRINT, FINGERPRINT


def difficulty(level):
    return finish(assess(Solver(level)))


@settings(max_examples=150)
@given(
    st.integers(1, 14),
    st.integers(1, 14),
    st.integers(1, 6),
    st.text(max_size=3),
    st.sampled_from(list(STYLES)),
)
def test_a_generated_level_is_as_asked_and_solvable(width, height, chests, seed, style):
    if chests >= width * height:
        with pytest.raises(InputError, match="no room"):
            finish(generate(width, height, chests, seed, style))
    else:
        level = finish(generate(width, height, chests, seed, style, "easy"))
        assert (level.width, level.height, len(level.chests)) == (width, height, chests)
        assert len(slow.distances(level, level.john)) == len(level.cells) - level.cells.count("#")


@pytest.mark.parametrize("style", STYLES)
def test_a_grid_can_be_filled_with_chests(style):
    assert sorted(finish(generate(5, 4, 19, "1", style, "easy")).cells) == [*"$" * 19, "@"]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("grade", GRADES)
def test_the_generator_hits_each_grade(style, grade):
    level = finish(generate(15, 15, 8, "3", style, grade, work=THOROUGH))
    assert difficulty(level).grade == grade


def test_a_seed_gives_the_levels_that_it_always_has():
    names = {}
    exec(FINGERPRINT, names)
    assert names["fingerprint"] == EXPECTED_FINGERPRINT
