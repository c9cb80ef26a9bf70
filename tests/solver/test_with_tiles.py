"""The solver on levels with tiles, against a search of every state."""

import json
from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import tiled_maze, vault
from game.maze import Level, Run, State, rules
from game.solver import Obstacle, Solver, Undecided, Unsolvable, finish, score, solve, subsets
from game.solver.with_tiles import engine, legs
from tests.support import slow
from tests.support.paths import CASES_FOLDER
from tests.support.slow import randoms, tiled_levels

CASES = map(json.loads, (CASES_FOLDER / "tiles.jsonl").read_text().splitlines())


def par_of(level):
    try:
        route = solve(level, 600)
    except Unsolvable:
        return None
    assert route.proven and Run.of(level, route.moves).complete
    return route.par


def test_known_pars():
    for case in CASES:
        assert par_of(Level(tuple(case["rows"]))) == case["par"], case


@pytest.mark.parametrize(
    "rows",
    [
        "11A<b/@C.2B/c>a.2",
        "_>a_$/$^.__/<.~A^/@<_>_",
        "b~_$/^A._/a.~B/^<^./@._A",
        "#.>.~~/~.~@A_/^~._^_/~a>^B</~~_b^$",
    ],
)
def test_a_best_route_goes_round_a_key_whose_gate_it_needs_as_a_brake(rows):
    level = Level(tuple(rows.split("/")))
    assert par_of(level) == slow.every_left(level)[Run.of(level).state]


@settings(max_examples=300)
@given(tiled_levels(), randoms, st.booleans(), st.booleans())
def test_left_and_stuck_agree_with_every_state(level, random, many_chests, many_gates):
    expected = slow.every_left(level)
    with pytest.MonkeyPatch.context() as patch:
        if many_chests:
            patch.setattr(engine, "FEW_CHESTS", 0)
        if many_gates:
            patch.setattr(legs, "MOST_GATE_WAYPOINTS", 0)
        solver = Solver(level)
        if expected[solver.start] is None:
            with pytest.raises(Unsolvable):
                solver.left(solver.start)
            return
        for state in map(State._make, random.sample(list(expected), min(len(expected), 15))):
            assert solver.left(state) == expected[state]
            if expected[state]:
                moves = finish(solver.moves(state, solver.known(state)))
                assert len(moves) == expected[state] and Run.at(level, state).then(moves).complete


@settings(max_examples=200)
@given(tiled_levels(), randoms)
def test_waste_agrees_with_every_state_and_is_none_once_stuck(level, random):
    expected = slow.every_left(level)
    run = slow.wander(level, random, 15)
    left = [expected[state] for state in run.states]
    if left[0] is None:
        return
    review = score(level, run.moves)
    steps = pairwise(left)
    assert review.wasted == tuple(None if b is None else 1 + b - a for a, b in steps)
    assert review.proven and review.par == left[0] and review.best.complete
    costs = [mistake.cost for mistake in review.mistakes]
    assert sum(filter(None, costs)) == sum(filter(None, review.wasted))
    assert costs.count(None) == (None in left)
    for mistake in review.mistakes:
        assert run.first(mistake.step - 1).then(mistake.better).complete


@settings(max_examples=100)
@given(tiled_levels(), randoms)
def test_a_walk_to_a_cell_is_legal_and_gets_there(level, random):
    state = slow.wander(level, random, 4).state
    solver = Solver(level)
    for cell in product(range(level.height), range(level.width)):
        moves = finish(solver.path(state, cell))
        if moves is not None:
            walk = Run.at(level, state).then(moves)
            assert walk.complete or walk.state.cell == cell


@pytest.mark.parametrize(
    ("rows", "obstacle", "chests"),
    [
        (["$>@"], Obstacle.OUT_OF_REACH, [(0, 0)]),
        (["@Aa$"], Obstacle.BEHIND_OWN_GATE, [(0, 2)]),
        (["bA@Ba"], Obstacle.BEHIND_EACH_OTHER, [(0, 0), (0, 4)]),
        (["$<@>$"], Obstacle.EITHER_CHEST, [(0, 0), (0, 4)]),
        (["@a~~A", "###_#", "###$#"], Obstacle.NO_ORDER, [(0, 1), (2, 3)]),
    ],
)
def test_an_unsolvable_level_says_why(rows, obstacle, chests):
    with pytest.raises(Unsolvable) as error:
        solve(Level(tuple(rows)))
    assert (error.value.obstacle, error.value.chests) == (obstacle, chests)


def test_getting_stuck_is_a_mistake_with_no_cost():
    review = score(Level(("$.@>.$",)), "LRRR")
    assert review.wasted == (0, 2, None, None)
    assert str(review.mistakes[-1]) == "Step 3: going right left no way to finish"


def test_out_of_time_or_memory_it_claims_nothing(monkeypatch):
    level = tiled_maze("open", 20, 30, "ice tunnels", seed=1)
    route = finish(Solver(level).route())
    assert 0 < route.lower_bound < route.par and Run.of(level, route.moves).complete
    monkeypatch.setattr(engine, "MOST_WAYS", 0)
    with pytest.raises(Undecided):
        solve(Level(("@a.A$",)))


def test_more_chests_than_the_table_holds_give_the_same_par(monkeypatch):
    level = tiled_maze("braided", 15, subsets.MAX_CHESTS + 1, "gates ice currents tunnels", seed=2)
    par = par_of(level)
    monkeypatch.setattr(engine, "FEW_CHESTS", len(level.chests))
    assert par_of(level) == par


def test_a_vault_of_26_keys_is_proven():
    level = vault(Random(1))
    assert len(level.keys) == 26 and par_of(level)


def test_a_wall_of_gates_is_searched_without_a_link_between_each_two():
    rows = ["." * 10 + "AA" + "." * 8] * 100
    rows[0], rows[-1] = "@" + rows[0][1:-1] + "$", "a" + rows[-1][1:]
    solver = Solver(Level(tuple(rows)))
    slices = sum(1 for _ in solver.plan(solver.start))
    assert solver.left(solver.start) == 99 + 99 + 19
    assert slices < 100  # a flood for each of its 200 gates would take at least one


def test_rides_that_join_are_followed_once(monkeypatch):
    entered, carried_on = [], rules.carried_on
    monkeypatch.setattr(rules, "carried_on", lambda *at: entered.append(at) or carried_on(*at))
    level = Level(("@" + "." * 199, ">" * 199 + "$"))
    assert solve(level).par == 1
    assert len(entered) < 4 * len(level.cells)
