"""Edits, difficulty and the generator, on levels with tiles."""

from itertools import permutations

from hypothesis import assume, given

from game.design import edits
from game.design.difficulty import assess
from game.maze import Level
from game.solver import Solver, Unsolvable, finish, solve
from tests import slow


def par(level):
    try:
        return solve(level).par
    except Unsolvable:
        return None


def rated(level):
    return finish(assess(Solver(level)))


@given(slow.tiled_levels())
def test_par_survives_rotating_and_mirroring(level):
    expected = slow.every_left(level)[level.john, frozenset(level.chests)]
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
    best = slow.every_left(level)[level.john, frozenset(level.chests)]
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
