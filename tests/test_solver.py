import json
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import KINDS, maze
from game.design import edits
from game.maze import Level, Run
from game.solver import Solver, Unsolvable, finish, review, score, solve, subsets
from game.solver.distances import by_corridors, distance_table
from game.solver.fields import Grid
from game.solver.polish import length, nearest_first
from game.solver.search import Search
from tests import slow
from tests.slow import SAMPLE, SAMPLE_WORSE, levels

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
def test_both_ways_to_the_distance_table_agree_with_a_queue(level):
    grid = Grid(level)
    stops = [grid.index(cell) for cell in (level.john, *level.chests)]
    assert (
        finish(distance_table(grid, stops))
        == finish(by_corridors(grid, stops))
        == slow.table(level)
    )


@settings(max_examples=200)
@given(levels(chests=7).filter(lambda level: level.chests) | generated)
def test_the_search_alone_finds_the_optimum_and_its_bound_never_passes_it(level):
    """Local search is switched off, or it would find the optimum for any proof to confirm."""
    table = slow.table(level)
    order = subsets.best_order(
        table, finish(subsets.tails(table)), table[0], 2 ** len(level.chests) - 1
    )
    optimum = length(table, [0, *order])
    search = Search(table, nearest_first(table))
    search._polish = lambda: None
    for _ in search.run():
        assert search.bound <= optimum <= search.steps == length(table, [0, *search.order])
    assert search.bound == search.steps == optimum
    assert sorted(search.order) == sorted(order)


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
    assert sum(result.wasted) == run.steps - result.par
    assert result.proven == bool(seconds)
    if seconds:  # the shortcuts from one step to the next give what a fresh search does
        fresh = [Solver(level).left(state) for state in run.states[:30]]
        assert list(result.wasted[:29]) == [1 + fresh[i + 1] - fresh[i] for i in range(29)]


def test_a_player_who_beats_the_best_known_is_told():
    level = maze("braided", 21, 25, 1)
    best, hurried = solve(level, 600), Solver(level)
    rough = finish(hurried.plan(hurried.start, 0))
    result = finish(review(hurried, Run.of(level, best.moves), 0))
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


@pytest.mark.parametrize(
    ("rows", "moves", "words"),
    [
        (SAMPLE.rows, SAMPLE_WORSE, "Step 5: taking the far chest first cost 2 steps"),
        (
            ["$..@.$.....$"],
            "RRLLLLLRRRRRRRRRRR",
            "Step 1: taking the near chest first cost 4 steps",
        ),
        (["..@.$"], "LLRRRR", "Step 1: going left and coming back cost 4 steps"),
        (["@...$"], "RRLRRR", "Step 3: turning back cost 2 steps"),
        (["@.$", ".#.", "..."], "DDRRUU", "Step 1: going the long way, down, cost 4 steps"),
    ],
)
def test_mistakes_in_words(rows, moves, words):
    assert list(map(str, score(Level(tuple(rows)), moves).mistakes)) == [words]


def test_known_pars():
    if not (file := Path(os.environ.get("KNOWN_PARS", ""))).is_file():
        pytest.skip("KNOWN_PARS names no file")
    for case in map(json.loads, file.read_text().splitlines()):
        level = Level(tuple(case["rows"]))
        if case["par"] < 0:
            pytest.raises(Unsolvable, solve, level)
        else:
            route = solve(level, 600)
            assert (route.par, route.proven) == (case["par"], True), case
            assert Run.of(level, route.moves).complete


def test_the_library_imports_only_the_standard_library():
    code = "import sys; old = {*sys.modules}; import game.solver; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"game"}
