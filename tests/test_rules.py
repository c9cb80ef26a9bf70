from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.maze import InputError, Level, MoveError, Run, State, exits, stars, step
from tests import slow
from tests.slow import SAMPLE, SAMPLE_BEST, levels


def test_a_run_ends_on_the_last_chest():
    run = Run.of(SAMPLE, SAMPLE_BEST)
    assert run.complete and run.state.cell == (0, 0)
    assert [run.first(n).collected for n in (5, 6, 11, 12)] == [0, 1, 1, 2]


@pytest.mark.parametrize(
    ("moves", "step", "cause"),
    [
        ("DL", 2, "into a wall"),
        ("U", 1, "off the grid"),
        ("DDx", 3, "not a move"),
        (SAMPLE_BEST + "D", 13, "is over"),
    ],
)
def test_an_illegal_move_names_its_step(moves, step, cause):
    with pytest.raises(MoveError, match=cause) as error:
        Run.of(SAMPLE, moves)
    assert error.value.step == step


@given(levels(), st.randoms(use_true_random=True))
def test_a_run_knows_its_cells_and_when_it_collects_each_chest(level, random):
    run = slow.wander(level, random, 30)
    assert all(there in slow.around(level.rows, here) for here, there in pairwise(run.cells))
    first_visits = {cell: run.cells.index(cell) for cell in run.cells if cell in level.chests}
    assert list(run.pickups.items()) == list(first_visits.items())
    cut = random.randint(0, run.steps)
    assert run.since(cut) == Run.at(level, run.states[cut]).then(run.moves[cut:])
    assert run.first(cut).cells + run.since(cut).cells[1:] == run.cells


def test_a_step_gives_the_next_state_and_the_cells_passed():
    beside_a_chest = State((1, 2), frozenset(SAMPLE.chests))
    assert step(SAMPLE, beside_a_chest, "U") == (State((0, 2), frozenset({(0, 0)})), ((0, 2),))
    assert step(SAMPLE, beside_a_chest, "L") is None
    assert list(exits(SAMPLE, beside_a_chest)) == ["U", "D"]
    assert exits(SAMPLE, State((1, 2), frozenset())) == {}


def test_stars():
    assert [stars(steps, 10) for steps in (9, 10, 11, 12, 13)] == [3, 3, 2, 2, 1]


def test_a_dash_follows_bends_to_a_junction_or_a_chest():
    assert Run.of(SAMPLE).dash("D") == "DDLL"
    assert Run.of(SAMPLE, "DDLL").dash("U") == "UU"
    assert Run.of(SAMPLE).dash("L") == ""
    assert Run.of(Level(("@..#$", ".#.##", "...##"))).dash("R") == "RRDDLLUU"


@pytest.mark.parametrize("rows", [(), ("..",), ("@@",), ("@.", "."), ("@?",), ("@" + "." * 256,)])
def test_a_level_cannot_be_malformed(rows):
    with pytest.raises(InputError):
        Level(rows)
