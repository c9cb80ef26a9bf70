"""The solver's front door: which engine it takes, and that it assumes no rule of movement."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.mazes import maze
from game.maze import Level, Run, rules
from game.solver import MistakeKind, NoEngine, Plan, Solver, Unsolvable, finish, review_run
from game.solver.engine import Engine
from game.solver.plain.engines import SearchEngine, SubsetEngine
from game.solver.plain.narrow import NarrowEngine
from game.solver.plans import KnownPlans
from game.solver.with_tiles.engine import TileEngine
from tests.support import slow
from tests.support.slow import SAMPLE, levels


class EveryState(Engine):
    """Breadth-first search over states, which knows only what `rules` tells it."""

    path = prepare = ways = None  # a review needs none of these

    @classmethod
    def is_right_for(cls, level):
        return True

    def plan(self, state, seconds, before):
        run = yield from self._shortest(state, lambda end: not end.chests)
        if run is None:
            raise Unsolvable(sorted(state.chests))
        return self.known.learn(state, Plan(tuple(run.pickups), run.steps, run.steps))

    def moves(self, state, plan, limit):
        run = yield from self._shortest(state, lambda end: not end.chests)
        return run.moves[:limit]

    def distance(self, state, target):
        run = yield from self._shortest(state, lambda end: end.cell == target)
        return run and run.steps

    def _shortest(self, state, is_goal):
        seen, queue = {state}, [Run.at(self.level, state)]
        for run in queue:
            if is_goal(run.state):
                return run
            for move, step in rules.exits(self.level, run.state).items():
                if step.state not in seen:
                    seen.add(step.state)
                    queue.append(run.then(move))
            yield
        return None


@pytest.mark.parametrize("row", ["@1#1$", "@~~.$", "@>..$", "@aA.$"])
def test_the_engines_for_plain_levels_refuse_any_tile(row):
    with pytest.raises(NoEngine):
        Solver(Level((row,)), [SubsetEngine, NarrowEngine, SearchEngine])


def test_the_first_engine_that_is_right_and_quick_is_taken_or_else_the_last_that_is_right():
    def engine(steps, right, quick):
        class Fixed(EveryState):
            @classmethod
            def is_right_for(cls, level):
                return right

            def is_quick(self):
                yield
                return quick

            def plan(self, state, seconds, before):
                yield
                return Plan((), steps, steps)

        return Fixed

    def answer(*engines):
        return Solver(SAMPLE, engines).left(rules.start(SAMPLE))

    wrong, slow_one = engine(1, right=False, quick=True), engine(2, right=True, quick=False)
    quick_one, another = engine(3, right=True, quick=True), engine(4, right=True, quick=True)
    assert answer(wrong, slow_one, quick_one, another) == 3
    assert answer(slow_one, wrong) == 2


@pytest.mark.parametrize(("chests", "quick"), [(12, True), (13, False)])
def test_every_order_is_weighed_up_to_twelve_chests(chests, quick):
    assert finish(SubsetEngine(maze("open", 9, chests, 1), KnownPlans()).is_quick()) == quick


@settings(max_examples=100)
@given(levels(side=6, chests=5), st.randoms(use_true_random=True))
def test_each_engine_agrees_with_brute_force_from_any_position(level, random):
    run = slow.wander(level, random, 8)
    for engine in SubsetEngine, NarrowEngine, SearchEngine, TileEngine, EveryState:
        solver = Solver(level, [engine])
        plan = finish(solver.plan(run.state))
        assert plan.steps == plan.bound == slow.left(level, run.state)
        moves = finish(solver.moves(run.state, plan))
        assert len(moves) == plan.steps and run.then(moves).complete


def test_a_run_is_reviewed_under_rules_where_a_step_is_long_and_one_way():
    level = Level(("$@>>>$", ".####.", "......"))
    solver = Solver(level, [SubsetEngine, SearchEngine, EveryState])
    result = finish(review_run(solver, Run.of(level, "RDDLLLLLUU"), seconds=1))
    assert (result.best.moves, result.proven) == ("LRR", True)
    assert result.wasted == (7, *[0] * 9)
    assert [mistake.kind for mistake in result.mistakes] == [MistakeKind.ORDER]
