"""Movement, runs and flaws, against the slow rules."""

from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.maze import (
    MOVES,
    FlawedLevel,
    InputError,
    Level,
    MoveError,
    Run,
    State,
    exits,
    flaws,
    stars,
    step,
)
from game.maze.flaws import FlawKind
from game.solver import solve
from tests.support import slow
from tests.support.slow import SAMPLE, SAMPLE_BEST, levels, randoms, tiled_levels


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


@settings(max_examples=200)
@given(tiled_levels(), randoms)
def test_a_step_ends_where_the_slow_rules_say(level, random):
    state = slow.wander(level, random, 6).state
    for move, way in MOVES.items():
        taken = step(level, state, move)
        expected = slow.ride(level.rows, state.cell, way, state.chests) if state.chests else None
        assert (taken and taken.state.cell) == expected


def test_a_step_gives_every_cell_of_a_ride_and_both_ends_of_a_tunnel():
    level = Level(("@~_1$", "##>~1"))
    assert Run.of(level, "R").cells == ((0, 0), (0, 1), (0, 2), (1, 2), (1, 3), (1, 4), (0, 3))


@pytest.mark.parametrize(("row", "cause"), [("@<$", "against a current"), ("@Aa", "a shut gate")])
def test_a_blocked_move_names_what_blocks_it(row, cause):
    with pytest.raises(MoveError, match=cause):
        Run.of(Level((row,)), "R")


@pytest.mark.parametrize(
    ("rows", "cell", "cause"),
    [
        (["@aAa"], (0, 3), "a second key `a`"),
        (["@$b"], (0, 2), "key `b` has no gate `B`; a plain chest is `$`"),
        (
            ["@$v"],
            (0, 2),
            "key `v` has no gate `V`; a downward current is `_`; a plain chest is `$`",
        ),
        (["@CC$"], (0, 1), "gate `C` has no key `c`"),
        (["@1$"], (0, 1), "tunnel `1` has no twin"),
        (["@222$"], (0, 3), "a third tunnel `2`; they come in pairs"),
        (["@>~_", "$^~<"], (1, 1), "a ride from this current never ends"),
    ],
)
def test_each_flaw_has_its_place_and_is_refused(rows, cell, cause):
    level = Level(tuple(rows))
    assert [(flaw.cell, flaw.cause) for flaw in flaws(level)] == [(cell, cause)]
    with pytest.raises(FlawedLevel):
        solve(level)


@settings(max_examples=300)
@given(randoms)
def test_a_ride_is_called_endless_just_if_it_is(random):
    rows = ("@$..", *("".join(random.choices("^_<>~", k=4)) for _ in range(4)))
    try:
        for cell, way in product(product(range(5), range(4)), MOVES.values()):
            slow.ride(rows, cell, way, ())
    except RecursionError:
        assert {flaw.kind for flaw in flaws(Level(rows))} == {FlawKind.ENDLESS_RIDE}
    else:
        assert not flaws(Level(rows))
