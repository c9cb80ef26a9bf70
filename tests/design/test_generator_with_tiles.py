"""The generator, on levels with tiles."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.budget import THOROUGH
from game.design.difficulty import GRADES
from game.design.features import Feature, without
from game.design.generator import generate
from game.design.layouts import STYLES
from game.design.shortfalls import shortfalls
from game.maze import flaws
from game.solver import finish, solve
from tests.support.slow import slow_par
from tests.support.solving import par, rated


@settings(max_examples=25, deadline=None)
@given(st.data(), st.sampled_from(list(STYLES)), st.sets(st.sampled_from(Feature), min_size=1))
def test_a_generated_level_is_as_asked_or_says_what_it_lacks(data, style, features):
    width, height = data.draw(st.integers(2, 9)), data.draw(st.integers(1, 8))
    chests = data.draw(st.integers(1, min(4, width * height - 1)))
    level = finish(generate(width, height, chests, "1", style, "easy", features))
    assert (level.width, level.height, len(level.chests)) == (width, height, chests)
    assert not flaws(level) and slow_par(level)
    said = " ".join(finish(shortfalls(level, features, seconds=10)))
    for feature in Feature:
        if feature in features:
            assert (feature in said) == (slow_par(without(level, feature)) == slow_par(level))
        else:
            assert without(level, feature) == level


@pytest.mark.parametrize("style", STYLES)
def test_at_a_usual_size_every_tile_matters(style):
    level = finish(generate(13, 13, 5, "1", style, "medium", list(Feature), THOROUGH))
    best = par(level)
    assert best and all(par(without(level, feature)) != best for feature in Feature)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("feature", Feature)
def test_the_generator_hits_each_grade_with_each_tile(feature, grade):
    level = finish(generate(13, 13, 7, "1", "braided", grade, [feature], THOROUGH))
    assert rated(level).grade == grade and par(without(level, feature)) != par(level)


def test_a_level_with_too_many_chests_to_prove_can_still_be_won():
    level = finish(generate(31, 31, 30, "1", "braided", "expert", list(Feature)))
    assert len(level.chests) == 30 and {"~", "1", "A"} <= level.tiles
    assert solve(level, time_limit=0).moves
