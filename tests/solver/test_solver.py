"""Par and waste on plain levels, against known answers and slow searches."""

import json
import subprocess
import sys
from itertools import islice, product, repeat
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import KINDS, maze
from game.design import edits
from game.maze import Level, Run
from game.solver import Solver, Unsolvable, finish, review_run, score, solve, subsets
from game.solver.ordering.local_search import nearest_first
from game.solver.ordering.search import Search
from game.solver.ordering.tables import length
from game.solver.plain.distances import by_corridors, by_flood, distance_table
from game.solver.plain.engines import SearchEngine
from game.solver.plain.grid import Grid
from tests.support import slow
from tests.support.paths import CASES_FOLDER
from tests.support.slow import levels

# Levels of 12 to 50 chests, with the par that HiGHS proved.
KNOWN_PARS = CASES_FOLDER / "known-pars.jsonl"
CASES = [json.loads(line) for line in KNOWN_PARS.read_text().splitlines()]

generated = st.builds(
    maze, st.sampled_from(KINDS), st.integers(9, 24), st.integers(8, 13), st.integers(0, 10**6)
)


@settings(max_examples=400)
@given(levels(solvable=False))
def test_par_agrees_with_brute_force_and_the_route_replays(level):
    if (par := slow.left(level)) is None:
        with pytest.raises(Unsolvable) as error:
            solve(level)
        assert error.value.chests == [
            c for c in level.chests if c not in slow.distances(level, level.john)
        ]
    else:
        route = solve(level)
        assert (route.par, route.proven) == (par, True)
        assert Run.of(level, route.moves).complete


@settings(max_examples=400)
@given(levels(side=14, solvable=False) | generated)
def test_each_way_to_the_distance_table_agrees_with_a_queue(level):
    check_distance_tables(level)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("size", [16, 17, 18, 19, 35, 52])
def test_distances_hold_along_long_corridors_and_past_deep_dead_ends(kind, size):
    for chests in 1, 2, 6:
        rows = maze(kind, size, chests, seed=1).rows
        columns = tuple(map("".join, zip(*rows, strict=True)))
        cut_in_two = (*rows[: size // 2], "#" * size, *rows[size // 2 :])
        for each in rows, rows[::-1], columns, cut_in_two:
            check_distance_tables(Level(each))


def check_distance_tables(level):
    grid = Grid(level)
    stops = [grid.index(cell) for cell in (level.john, *level.chests)]
    expected = slow.table(level)
    assert finish(by_flood(grid, stops)) == expected
    assert finish(by_corridors(grid, stops)) == expected
    assert finish(distance_table(grid, stops)) == expected


@settings(max_examples=200)
@given(levels(chests=7).filter(lambda level: level.chests) | generated, st.sampled_from([0, 5]))
def test_the_search_alone_finds_the_optimum_and_its_bound_never_passes_it(level, widest_solved):
    """Local search is switched off, or it would find the optimum for any proof to confirm."""
    table = slow.table(level)
    every_chest = subsets.subset_of(range(1, len(table)))
    order = subsets.best_order(table, finish(subsets.tails(table)), table[0], every_chest)
    optimum = length(table, [0, *order])
    search = Search(table, nearest_first(table), has_parity=True)
    search.improvements = repeat(None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("game.solver.ordering.search.WIDEST_SOLVED", widest_solved)
        for _ in search.run():
            assert search.bound <= optimum <= search.steps == length(table, [0, *search.order])
    assert search.bound == search.steps == optimum
    assert sorted(search.order) == sorted(order)


@settings(max_examples=100)
@given(levels(side=6, chests=3, solvable=False), st.randoms(use_true_random=True))
def test_a_path_is_a_shortest_walk_to_any_cell_unless_the_level_ends_on_it(level, random):
    run, solver = slow.wander(level, random, 5), Solver(level)
    distances = slow.distances(level, run.state.cell)
    for target in product(range(-3, level.height + 3), range(-3, level.width + 3)):
        assert finish(solver.distance(run.state, target)) == distances.get(target)
        moves = finish(solver.path(run.state, target))
        if target not in distances:
            assert moves is None
            continue
        end = run.then(moves).state
        assert end.cell == target or not end.chests
        assert len(moves) + slow.distances(level, end.cell)[target] == distances[target]


@settings(max_examples=100)
@given(levels() | generated, st.integers(0, 30))
def test_moves_with_a_limit_are_the_first_of_all_the_moves(level, limit):
    solver = Solver(level)
    plan = finish(solver.plan(solver.start, seconds=0))
    first = finish(solver.moves(solver.start, plan, limit))
    assert first == finish(solver.moves(solver.start, plan))[:limit]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_par_survives_rotation_and_mirroring(kind, seed):
    level = maze(kind, 25, 32, seed)
    turned = [level, edits.rotate(level), edits.mirror(level), edits.flip(edits.rotate(level))]
    routes = [solve(each, time_limit=600) for each in turned]
    assert len({(route.par, route.lower_bound) for route in routes}) == 1 and routes[0].proven
    assert all(
        Run.of(each, route.moves).complete for each, route in zip(turned, routes, strict=True)
    )


@settings(max_examples=150)
@given(levels(side=6, chests=5), st.randoms(use_true_random=True))
def test_left_and_waste_agree_with_brute_force(level, random):
    run = slow.wander(level, random, 25)
    left = [slow.left(level, state) for state in run.states]
    solver = Solver(level)
    assert [solver.left(state) for state in run.states] == left
    result = score(level, run.moves)
    assert list(result.wasted) == [1 + left[i + 1] - left[i] for i in range(run.steps)]
    assert sum(mistake.cost for mistake in result.mistakes) == sum(result.wasted)
    for mistake in result.mistakes:
        assert run.first(mistake.step - 1).then(mistake.better).complete
        assert len(mistake.better) == left[mistake.step - 1]
    sound = next((i for i, waste in enumerate(result.wasted) if waste), run.steps)
    assert result.best.complete and result.par == left[0]
    assert result.best.moves.startswith(run.moves[:sound])


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("chests", "seconds"), [(16, 600), (16, 0), (60, 0)])
def test_waste_adds_up_to_steps_minus_par_proven_or_not(kind, chests, seconds):
    level = maze(kind, 15, chests, 4)
    run, solver = slow.wander(level, Random(1), 60), Solver(level)
    run = run.then(finish(solver.moves(run.state, finish(solver.plan(run.state, 0)))))
    result = score(level, run.moves, seconds)
    assert set(result.wasted) <= {0, 1, 2} and result.best.complete
    assert result.mistakes
    assert sum(result.wasted) == run.steps - result.par
    assert result.proven == bool(seconds)
    if seconds:  # the shortcuts from one step to the next give what a fresh search does
        fresh = [Solver(level).left(state) for state in run.states[:30]]
        assert list(result.wasted[:29]) == [1 + fresh[i + 1] - fresh[i] for i in range(29)]


def test_a_player_who_beats_the_best_known_is_told():
    level = maze("braided", 21, 25, 1)
    best, hurried = solve(level, 600), Solver(level, [SearchEngine])
    rough = finish(hurried.plan(hurried.start, 0))
    result = finish(review_run(hurried, Run.of(level, best.moves), 0))
    assert not rough.proven and rough.steps > best.par
    assert (result.beaten, result.par, result.stars, result.proven) == (
        rough.steps,
        best.par,
        3,
        False,
    )


def test_an_unfinished_search_always_has_a_legal_route_and_says_it_is_unproven():
    level = maze("scatter", 60, 200, 2)
    solver = Solver(level)
    list(islice(solver.plan(solver.start), 700))
    route = finish(solver.route())
    assert (
        not route.proven and 0 < route.lower_bound < route.par == solver.known(solver.start).steps
    )
    assert Run.of(level, route.moves).complete


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_pars(case):
    level = Level(tuple(case["rows"]))
    route = solve(level, 600)
    assert (route.par, route.proven) == (case["par"], True)
    assert Run.of(level, route.moves).complete


def test_known_pars_reach_past_the_table_over_subsets():
    assert {"".join(case["rows"]).count("$") for case in CASES} == {12, 20, 30, 50}


def test_the_library_imports_only_the_standard_library():
    code = "import sys; old = {*sys.modules}; import game.solver; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"game"}
