"""A review's work is in proportion to its run. Work is counted, not timed."""

import cProfile
import json
import pstats
import tracemalloc
from operator import attrgetter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.commands import dithering
from benchmarks.mazes import maze
from game.maze import Level, format_level
from game.solver import Solver, finish, score
from game.solver.plain.fields import Field
from game.solver.plain.grid import Grid
from tests.support import slow
from tests.support.slow import SAMPLE, levels


def calls(level, steps, ask):
    """How many calls it takes to review a run of so many steps, and ask about each mistake."""
    moves = dithering(level, steps)
    with cProfile.Profile() as profile:
        answers = [ask(mistake) for mistake in score(level, moves, 0).mistakes]
    assert answers
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    "level",
    [SAMPLE, maze("serpentine", 60, 2, 1), maze("open", 100, 4, 1), maze("braided", 31, 100, 1)],
    ids=["small", "long ways", "large", "many chests"],
)
def test_each_further_step_costs_a_bounded_number_of_calls(level):
    for ask in attrgetter("better"), attrgetter("reason"):
        assert (calls(level, 3000, ask) - calls(level, 1000, ask)) / 2000 < 150


def test_nearest_first_searches_the_maze_about_once_a_chest(monkeypatch):
    level, fields, plain = maze("braided", 31, 100, 1), [], Field.__init__
    review = score(level, "")
    monkeypatch.setattr(Field, "__init__", lambda *given: fields.append(plain(*given)))
    assert finish(review.nearest_first()).complete and 0 < len(fields) <= len(level.chests)


def test_a_review_does_not_hold_a_whole_route_for_each_mistake():
    across, right, left = "." * 256, "#" * 255 + ".", "." + "#" * 255
    level = Level(("@" + across[1:], *[right, across, left, across] * 20, "$" + "#" * 255))
    moves = dithering(level, 12_000)
    tracemalloc.start()
    result = score(level, moves)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < sum(len(mistake.better) for mistake in result.mistakes) / 2


@settings(max_examples=100)
@given(levels(side=8, chests=1), st.randoms(use_true_random=True))
def test_a_path_does_not_depend_on_those_asked_before(level, random):
    grid = Grid(level)
    field = Field(grid, level.john)
    cells = sorted(slow.distances(level, level.john))
    for cell in random.choices(cells, k=30):
        limit = random.choice([None, None, 0, 2, 5])
        whole = finish(Field(grid, level.john).path(cell))
        assert finish(field.path(cell, limit)) == whole[:limit]


@pytest.mark.parametrize("seed", range(6))
def test_a_plan_carried_on_from_step_to_step_stays_true(seed):
    level = maze("scatter", 12, 20, seed)
    run, solver = slow.wander(level, Random(seed), 150), Solver(level)
    before = None
    for steps, state in enumerate(run.states):
        plan = finish(solver.plan(state, 0, beside=before))
        moves = finish(solver.moves(state, plan))
        assert len(moves) == plan.steps and run.first(steps).then(moves).complete
        before = state


def test_score_abridges_a_long_route_in_text_but_not_in_json(cli, tmp_path):
    (tmp_path / "long.maze").write_text(format_level(Level(("@" + "." * 250 + "$",))))
    assert cli("score", "long.maze", "RL").stdout.endswith(f": {'R' * 200}... (250 steps)\n")
    answer = json.loads(cli("score", "long.maze", "RLRRL", "--json").stdout)
    assert [mistake["better"] for mistake in answer["mistakes"]] == ["R" * 250, "R" * 249]
    assert (answer["best"], answer["beaten"], answer["proven"]) == ("R" * 251, None, True)
