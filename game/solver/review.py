"""Where a run lost steps: the waste of each step, and each mistake as a whole."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from time import perf_counter

from game.maze import MOVE_NAMES, Level, Move, Run, counted, stars
from game.solver.jobs import Job, finish
from game.solver.solver import DEFAULT_TIME_LIMIT, Plan, Solver


@dataclass(frozen=True)
class Mistake:
    """Wasteful steps that belong together. Steps count from 1."""

    step: int
    last_step: int
    cost: int
    cause: str
    better: str  # the best route from just before `step`

    def __str__(self) -> str:
        return f"Step {self.step}: {self.cause} cost {counted(self.cost, 'step')}"


@dataclass(frozen=True)
class Review:
    """A run, measured against the best. Unless `proven`, "best" means best known."""

    run: Run
    best: Run  # of all the best runs, one that follows the player longest
    wasted: tuple[int, ...]
    mistakes: tuple[Mistake, ...]
    proven: bool
    beaten: int | None  # the solver's own best figure, if the player did better

    @property
    def par(self) -> int:
        return self.best.steps

    @property
    def stars(self) -> int:
        return stars(self.run.steps, self.par) if self.run.complete else 0


def score(level: Level, moves: Iterable[Move], time_limit: float = DEFAULT_TIME_LIMIT) -> Review:
    """The review of a move string. Raises MoveError or Unsolvable."""
    run, solver = Run.of(level, moves), Solver(level)
    finish(solver.plan(solver.start, time_limit))
    return finish(review(solver, run, time_limit))


def review(solver: Solver, run: Run, seconds: float) -> Job[Review]:
    """The review of a run, with at most about so many seconds of search over all its steps."""
    plans = [(yield from solver.plan(solver.start, seconds=0))]
    # Where par itself is out of reach, no later position is worth a long search either.
    each = seconds / 4 if plans[0].proven else 0
    for before, after in pairwise(run.states):
        began = perf_counter()
        plans.append((yield from solver.plan(after, min(each, seconds), beside=before)))
        seconds -= perf_counter() - began
        yield
    left = _consistent([plan.steps for plan in plans])
    wasted = tuple(1 + after - before for before, after in pairwise(left))
    mistakes = []
    for first, last in (yield from _spans(solver, run, wasted)):
        better = yield from solver.moves(run.states[first], plans[first])
        cause = yield from _cause(solver, run, first, last, plans[first])
        mistakes.append(Mistake(first + 1, last + 1, sum(wasted[first : last + 1]), cause, better))
    if mistakes:
        best = run.first(mistakes[0].step - 1).then(mistakes[0].better)
    else:
        best = run.then((yield from solver.moves(run.state, plans[-1])))
    beaten = plans[0].steps if run.complete and run.steps < plans[0].steps else None
    proven = all(plan.bound == steps for plan, steps in zip(plans, left, strict=True))
    return Review(run, best, wasted, tuple(mistakes), proven, beaten)


def _consistent(left: list[int]) -> list[int]:
    """Best-known figures, improved by the run itself: it may take one step and go on from there.
    Proven figures come through unchanged."""
    for i in reversed(range(len(left) - 1)):
        left[i] = min(left[i], left[i + 1] + 1)
    return left


def _spans(solver: Solver, run: Run, wasted: tuple[int, ...]) -> Job[list[tuple[int, int]]]:
    """The first and last index of each mistake. A wasteful step continues the mistake before it
    if no chest came between, and it follows at once or John has been heading straight on since."""
    spans: list[tuple[int, int]] = []
    for index in (index for index, waste in enumerate(wasted) if waste):
        if spans and run.states[spans[-1][0]].chests == run.states[index].chests:
            first, last = spans[-1]
            if last == index - 1 or (yield from _direct(solver, run, first, index + 1)):
                spans[-1] = first, index
                continue
        spans.append((index, index))
    return spans


def _direct(solver: Solver, run: Run, begin: int, end: int) -> Job[bool]:
    """Whether the run took a shortest path between two of its states."""
    distance = yield from solver.field(run.states[begin].cell).distance(run.states[end].cell)
    return distance == end - begin


def _cause(solver: Solver, run: Run, first: int, last: int, plan: Plan) -> Job[str]:
    """What a mistake was, in the words of a player."""
    start = run.states[first]
    end = first + 1
    while end < run.steps and run.states[end].chests == start.chests:
        end += 1
    if run.states[end].chests != start.chests and (yield from _direct(solver, run, first, end)):
        to_best = yield from solver.field(start.cell).distance(plan.order[0])
        which = (
            "wrong" if to_best == end - first else "near" if end - first < (to_best or 0) else "far"
        )
        number = run.first(end).collected
        return f"taking the {which} chest {'first' if number == 1 else f'as number {number}'}"
    way = MOVE_NAMES[run.moves[first]]
    if first and run.states[first + 1].cell == run.states[first - 1].cell:
        return "turning back"
    if any(state.cell == start.cell for state in run.states[last + 1 : end + 1]):
        return f"going {way} and coming back"
    return f"going the long way, {way},"
