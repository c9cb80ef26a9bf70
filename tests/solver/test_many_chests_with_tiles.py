"""The searches for many chests with tiles, each alone, against a search of every state."""

from itertools import islice, pairwise, zip_longest

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze, tiled_maze
from game.maze import Level, Run, State
from game.solver import Obstacle, Solver, Unsolvable, finish, solve
from game.solver.plans import KnownPlans
from game.solver.steps import Steps
from game.solver.subsets import LONGER_THAN_ANY, bit, members
from game.solver.with_tiles import areas, engine, routes
from game.solver.with_tiles.legs import Legs
from game.solver.with_tiles.remainders import Remainders
from game.solver.with_tiles.stages import Stages
from game.solver.with_tiles.tables import Tables
from tests.support import slow
from tests.support.slow import randoms

EVERY_TILE = "gates ice currents tunnels"
HOARD = ("$" * 8,) * 4
BRAKE = ("#######.", "####A~~.", "#####$##")


@st.composite
def crowded_levels(draw):
    """Small levels with any tiles, and up to three more chests."""
    level, random = draw(slow.tiled_levels()), draw(randoms)
    grid, floor = list(map(list, level.rows)), level.find(".")
    for r, c in random.sample(floor, min(len(floor), 3)):
        grid[r][c] = "$"
    return Level(tuple(map("".join, grid)))


def some_states(expected, random, count):
    states = [State(*state) for state in expected if state[1]]
    return random.sample(states, min(len(states), count))


def assert_is_real(solver, state, plan):
    run = Run.at(solver.level, state).then(finish(solver.moves(state, plan)))
    assert run.complete and run.steps == plan.steps and tuple(run.pickups) == plan.order


@settings(max_examples=150)
@given(crowded_levels(), randoms)
def test_stages_tell_every_state_that_can_be_won(level, random):
    expected, steps = slow.every_left(level), Steps(level)
    stages = Stages(steps)
    for state in some_states(expected, random, 40):
        can_win = finish(stages.can_win(state.cell, steps.mask(state)))
        assert can_win == (expected[state] is not None)


@settings(max_examples=100)
@given(crowded_levels(), randoms, st.sampled_from([1, routes.PATIENCE]))
def test_each_search_gives_real_routes_and_true_bounds(level, random, patience):
    expected = slow.every_left(level)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "FEW_CHESTS", 0)
        patch.setattr(engine, "TUNED_WIDTH", 1)
        patch.setattr(routes, "PATIENCE", patience)
        for state in some_states(expected, random, 3):
            if expected[state] is None:
                continue
            tiles = engine.TileEngine(level, KnownPlans())
            first = finish(tiles.plan(state, 0, None))
            orders = tiles._orders(state)
            searches = [orders.on_relaxed_table(), orders.with_gates_shut(), orders.on_sketch()]
            searches += [orders.by_stages(rounds=1)] if orders.keys else []
            for search in *searches, tiles._beams(state, widest=10**6):
                tiles.known[state] = first
                finish(search)
                plan = tiles.known[state]
                assert plan.bound <= expected[state] <= plan.steps <= first.steps
                assert_is_real(Solver(level, [engine.TileEngine]), state, plan)
            assert plan.proven


@settings(max_examples=100)
@given(crowded_levels(), randoms)
def test_any_multipliers_give_true_bounds(level, random):
    steps = Steps(level)
    every = sum(steps.bits.values())
    table = finish(Tables(Legs(steps, notes_passes=False)).relaxed(level.john, every))
    leaving, entering = ([random.randint(-600, 600) for _ in table] for _ in range(2))
    remainders = Remainders(table, every, leaving, entering)
    for (cell, chests), fewest in slow.every_left(level).items():
        if fewest and cell in steps.bits:
            [chest] = members(steps.bits[cell])
            left = steps.mask(State(cell, chests))
            assert remainders.after(chest, left, LONGER_THAN_ANY) <= fewest


@given(randoms)
def test_jobs_that_find_areas_at_once_agree_with_plain_search(random):
    exits = [random.sample(range(12), random.randint(0, 2)) for _ in range(12)]

    def reached(start):
        found = [start]
        for spot in found:
            found += [end for end in exits[spot] if end not in found]
        return found

    graph = areas.Areas(exits.__getitem__, lambda spot: bit(spot + 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(areas, "SPOTS_A_SLICE", 1)
        list(zip_longest(*map(graph.at, range(12))))
    for spot, area in graph.known.items():
        assert area.reach == sum(bit(end + 1) for end in reached(spot))
        assert area.chests == sum(bit(end + 1) for end in reached(spot) if spot in reached(end))


@pytest.mark.parametrize("first_row", ["@a$$$$$$", "@abcdefg"])
def test_a_key_that_must_wait_gets_a_route_with_no_search(first_row):
    gates = first_row.upper().replace("@A", "##").replace("$", "#")
    solver = Solver(Level((first_row, *HOARD, *BRAKE, "#" * 8, gates)))
    with pytest.raises(Unsolvable) as error:  # with the key, nothing stops him above the last chest
        finish(solver.plan(State((0, 1), solver.start.chests - {(0, 1)}), seconds=0))
    assert error.value.obstacle is Obstacle.NO_ORDER
    assert_is_real(solver, solver.start, finish(solver.plan(solver.start, seconds=0)))


def test_a_first_route_and_a_shorter_one_need_no_table(monkeypatch):
    rows = maze("open", 60, 100, seed=1).rows
    monkeypatch.delattr(Legs, "_search")
    monkeypatch.setattr("game.solver.with_tiles.orders.SKETCH_TICKS", 300)
    solver = Solver(Level((*rows, "~" * 60)))
    tiles = engine.TileEngine(solver.level, KnownPlans())
    first = finish(tiles.plan(solver.start, 0, None))
    finish(tiles._orders(solver.start).on_sketch())
    assert tiles.known[solver.start].steps < 0.95 * first.steps
    assert_is_real(solver, solver.start, first)
    assert_is_real(solver, solver.start, tiles.known[solver.start])


@pytest.mark.parametrize("kind", ["open", "scatter", "braided"])
def test_three_keys_and_thirty_chests_are_proven(kind):
    level = tiled_maze(kind, 21, 30, EVERY_TILE, seed=1)
    route = solve(level, 600)
    assert route.proven and Run.of(level, route.moves).complete


def test_a_search_with_no_time_limit_ends_where_it_has_no_proof(monkeypatch):
    monkeypatch.setattr(engine, "MOST_FOR_BEAMS", 0)
    solver = Solver(Level(("$$$$$$$A@......a$$$$$$",)))
    plan = finish(solver.plan(solver.start))
    assert plan.bound < plan.steps == 13 + 21


def test_a_plan_that_is_carried_on_stays_real():
    level = tiled_maze("scatter", 21, 40, EVERY_TILE, seed=2)
    solver = Solver(level)
    plan = finish(solver.repeatable_plan())
    states = Run.of(level, finish(solver.moves(solver.start, plan))).states
    for taken, (before, state) in islice(enumerate(pairwise(states), 1), 60):
        after = finish(solver.plan(state, seconds=0, beside=before))
        assert after.steps <= plan.steps - taken
        assert_is_real(solver, state, after)


def test_a_table_is_the_same_whichever_position_was_measured_first():
    level = Level(("@$$>$",))
    fresh, used = (Tables(Legs(Steps(level))) for _ in range(2))
    finish(used.relaxed(level.chests[0], bit(2) | bit(3)))
    every = bit(1) | bit(2) | bit(3)
    assert finish(used.relaxed(level.john, every)) == finish(fresh.relaxed(level.john, every))
