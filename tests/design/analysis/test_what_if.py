"""What-if, against a plain search of each changed level."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.design.analysis import what_if
from game.design.analysis.findings import Outcome
from game.design.analysis.variant_orders import Batch
from game.design.analysis.variants import Shift, Toggle
from game.design.analysis.what_if import WhatIf
from game.maze import FLOOR, WALL, FlawedLevel, Level
from game.solver import Deadline, Solver, finish
from tests.support import slow
from tests.support.slow_analysis import par_and_best_orders

any_levels = st.one_of(slow.tiled_levels(side=5), slow.levels(side=4, chests=4, solvable=False))


def slow_outcome(level):
    par, best_orders = par_and_best_orders(level)
    return Outcome(par, best_orders == 1)


def worked_out(level, deadline=None):
    table = WhatIf(Solver(level))
    finish(table.work_out(deadline))
    return table


def afresh(level):
    cells = level.find(WALL) + level.find(FLOOR)
    return {cell: slow_outcome(Toggle(cell).applied_to(level)) for cell in cells}


@settings(max_examples=120)
@given(any_levels)
def test_every_outcome_is_that_of_the_changed_level(level):
    table = worked_out(level)
    assert table.outcomes == afresh(level)
    assert table.done
    assert table.exact


@settings(max_examples=40)
@given(any_levels, slow.randoms)
def test_a_batch_solves_moved_chests_keys_and_john_beside_toggles(level, random):
    floor, stops = level.find(FLOOR), (*level.chests, level.john)
    edits = [*map(Toggle, floor), *(Shift(stop, cell) for stop in stops for cell in floor)]
    edits = random.sample(edits, min(len(edits), 20))
    expected = [slow_outcome(edit.applied_to(level)) for edit in edits]
    assert finish(Batch(level, edits).outcomes()) == expected


def test_the_greedy_finish_goes_to_a_nearest_chest():
    level = Level(("$..@.$....$.",))
    edits = [Toggle((0, 11)), Toggle((0, 1)), Shift((0, 5), (0, 7))]
    assert finish(Batch(level, edits).greedy_steps()) == [2 + 5 + 10, None, 3 + 7 + 3]


def test_it_shows_which_wall_opens_a_level_that_cannot_be_won():
    outcomes = worked_out(Level(("@.#$", "..##"))).outcomes
    assert {cell: outcome.par for cell, outcome in outcomes.items() if outcome.par} == {(0, 2): 3}


def test_a_large_level_fills_in_a_batch_at_a_time(monkeypatch):
    monkeypatch.setattr(what_if, "LANES_A_BATCH", 4)
    level = Level(("$.~~.", ".#@#.", "...#$"))
    table = WhatIf(Solver(level))
    assert {len(table.outcomes) for _ in table.work_out()} == {0, 4, 8}
    assert table.outcomes == afresh(level)


def test_too_many_chests_for_a_batch_are_solved_one_by_one():
    level = Level(("@." + "$" * 13 + "#", "#" * 16))
    outcomes = worked_out(level).outcomes
    assert outcomes[0, 1].par is None
    assert outcomes[0, 15].par == outcomes[1, 4].par == 14


def test_a_deadline_cuts_it_short_only_with_many_chests():
    assert worked_out(Level(("@.$",)), Deadline(-60)).exact
    table = worked_out(Level(("@." + "$" * 13,)), Deadline(-60))
    assert (table.outcomes, table.done, table.exact) == ({}, True, False)


def test_a_flawed_level_is_refused():
    with pytest.raises(FlawedLevel):
        worked_out(Level(("@.$1",)))
