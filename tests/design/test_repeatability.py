"""A seed's level and a level's rating depend on neither the solver's pauses nor the clock."""

import sys
from functools import partial
from inspect import isgeneratorfunction
from itertools import count

import pytest

from benchmarks.mazes import maze
from game.design.features import Feature
from game.design.generator import generate
from game.solver import Solver, finish, jobs
from game.solver.ordering import search, trees
from game.solver.with_tiles import engine
from tests.support.solving import rated


def results():
    """Levels and plans from each engine, with few chests and with many."""
    tiled = finish(generate(17, 17, 20, "1", "rooms", features=Feature, work=0))
    crowded = [maze("open", 20, 40, 1), maze("braided", 41, 70, 1), maze("perfect", 21, 30, 1)]
    few = [Solver(maze("scatter", 15, 12, seed)) for seed in range(20)]
    return (
        [finish(generate(15, 15, chests, "1", "cave", "easy")) for chests in (5, 11, 16)],
        [finish(Solver(level).repeatable_plan()) for level in (tiled, *crowded)],
        [finish(solver.plan(solver.start)) for solver in few],
        rated(tiled),
    )


@pytest.fixture(scope="module")
def expected():
    return results()


@pytest.mark.parametrize("size", [3, 5000])
def test_the_size_of_slices_changes_nothing(monkeypatch, expected, size):
    constants = [
        (module, name)
        for path, module in list(sys.modules.items())
        if path.startswith(("game.solver", "game.design"))
        for name in vars(module)
        if name.endswith("_A_SLICE")
    ]
    assert len(constants) > 10
    for module, name in constants:
        monkeypatch.setattr(module, name, size)
    assert results() == expected


def test_extra_pauses_and_a_slow_machine_change_nothing(monkeypatch, expected):
    def with_pauses(job, *given):
        yield from [None] * 5
        return (yield from job(*given))

    for module in search, trees, engine:
        for name, job in list(vars(module).items()):
            if isgeneratorfunction(job):
                monkeypatch.setattr(module, name, partial(with_pauses, job))
    monkeypatch.setattr(jobs, "perf_counter", count().__next__)
    assert results() == expected
