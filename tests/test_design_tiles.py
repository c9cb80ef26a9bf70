"""Edits, difficulty and the generator, on levels with tiles."""

from itertools import permutations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.design import edits
from game.design.difficulty import assess
from game.design.features import Feature, shortfalls, without
from game.design.generator import generate, trickier
from game.design.layouts import STYLES
from game.maze import Level, flaws
from game.solver import Solver, Unsolvable, finish, solve
from tests import slow


def par(level):
    try:
        return solve(level).par
    except Unsolvable:
        return None


def slow_par(level):
    return slow.every_left(level)[level.john, frozenset(level.chests)]


def rated(level):
    return finish(assess(Solver(level)))


@given(slow.tiled_levels())
def test_par_survives_rotating_and_mirroring(level):
    expected = slow_par(level)
    for edit in edits.rotate, edits.mirror, edits.flip:
        assert par(edit(level)) == expected


def test_currents_turn_with_the_level():
    level = Level(("@>", "^$"))
    assert edits.rotate(level).rows == (">@", "$_")
    assert edits.mirror(level).rows == ("<@", "$^")
    assert edits.flip(level).rows == ("_$", "@>")


def steps_to_chests(level, cell, chests):
    """The steps to each chest, by walks that take no key on the way."""
    steps, queue = {cell: 0}, [cell]
    for here in queue:
        if here in chests and level[here] != "$":
            continue
        for way in slow.FLOW.values():
            end = slow.ride(level.rows, here, way, chests)
            if end and end not in steps:
                steps[end] = steps[here] + 1
                queue.append(end)
    return {chest: steps[chest] for chest in chests if chest in steps}


def every_order(level):
    """Of each order that can be walked: its steps, and how long it keeps to nearest chests."""
    for order in permutations(level.chests):
        total, nearest = 0, 0
        for taken, cell in enumerate((level.john, *order[:-1])):
            steps = steps_to_chests(level, cell, frozenset(order[taken:]))
            if order[taken] not in steps:
                break
            total += steps[order[taken]]
            if nearest == taken and steps[order[taken]] == min(steps.values()):
                nearest += 1
        else:
            yield total, nearest


@given(slow.tiled_levels())
def test_difficulty_agrees_with_trying_every_order(level):
    best = slow_par(level)
    assume(best is not None)
    orders, chests = list(every_order(level)), len(level.chests)
    greedy = [total for total, nearest in orders if nearest == chests]
    on_course = max(nearest for total, nearest in orders if total == best)
    difficulty = rated(level)
    assert difficulty.par == best
    assert difficulty.miss == (min(greedy) - best if greedy else None)
    assert difficulty.orders == sum(total == best for total, _ in orders)
    assert difficulty.choice == (None if on_course == chests else on_course + 1)


def test_nearest_first_that_gets_stuck_is_said_to():
    difficulty = rated(Level(("$..@>$",)))
    assert str(difficulty) == (
        "hard (62): nearest-first gets stuck, 1 of 2 orders reach par, chest 1 decides"
    )


def test_nearest_first_can_get_stuck_among_too_many_chests_to_count_orders():
    difficulty = rated(Level(("$" * 13 + "..@>$",)))
    assert (difficulty.miss, difficulty.orders, difficulty.choice) == (None, None, 1)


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
    level = finish(generate(13, 13, 5, "1", style, "medium", list(Feature)))
    best = par(level)
    assert best and all(par(without(level, feature)) != best for feature in Feature)


def test_a_level_with_too_many_chests_to_prove_can_still_be_won():
    level = finish(generate(31, 31, 30, "1", "braided", "expert", list(Feature)))
    assert len(level.chests) == 30 and {"~", "1", "A"} <= level.tiles
    assert solve(level, time_limit=0).moves


def test_trickier_moves_keys_as_keys_and_leaves_the_tiles():
    level = Level(("@a.A.$.$.", ".#.#.~~~.", "...#.>>.."))
    harder = finish(trickier(level, "1"))
    assert rated(harder).score > rated(level).score
    assert sorted(harder.cells) == sorted(level.cells)
    assert all(harder.find(tile) == level.find(tile) for tile in "A~>#@")
