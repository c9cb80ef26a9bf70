"""Where a run lost steps: the waste of each step, and each mistake as a whole.

It knows only the run's states and the solver's answers, and so no rule of movement.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from time import perf_counter

from game.maze import Level, Move, Run, State, stars
from game.solver import wording
from game.solver.jobs import Job, finish
from game.solver.plans import Plan, Undecided, Unsolvable
from game.solver.reasons import Misstep, Reason
from game.solver.solver import DEFAULT_TIME_LIMIT, Solver
from game.solver.tracing import continued

SHARE_FOR_ONE_STATE = 0.25  # of a review's seconds, so that one hard position cannot take them all


@dataclass(frozen=True)
class Mistake:
    """Wasteful steps that belong together. Steps count from 1."""

    step: int
    last_step: int
    cost: int | None  # None if it left no way to finish
    reason: Reason
    _state: State = field(repr=False)  # just before `step`
    _plan: Plan = field(repr=False)  # the best from there
    _solver: Solver = field(repr=False, compare=False)

    @property
    def better(self) -> str:
        """The best route from just before `step`. It is spelled out only when asked for, since
        a long run may have thousands of mistakes, each with a route of thousands of moves."""
        return finish(self.spell_out())

    def spell_out(self) -> Job[str]:
        """`better`, as a job."""
        return self._solver.moves(self._state, self._plan)

    @property
    def cause(self) -> str:
        """The reason, in words."""
        return wording.cause(self.reason)

    def as_json(self) -> dict[str, int | str | None]:
        """The mistake as `score --json` gives it."""
        return {
            "step": self.step,
            "last_step": self.last_step,
            "cost": self.cost,
            "cause": self.cause,
            "better": self.better,
        }

    def __str__(self) -> str:
        return wording.mistake(self.step, self.reason, self.cost)


@dataclass(frozen=True)
class Review:
    """A run, measured against the best. Unless `proven`, "best" means best known."""

    run: Run
    best: Run  # of all the best runs, one that follows the player longest
    wasted: tuple[int | None, ...]  # None from the step that left John stuck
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
    began = perf_counter()
    finish(solver.plan(solver.start, time_limit))
    return finish(review(solver, run, time_limit - (perf_counter() - began)))


def review(solver: Solver, run: Run, seconds: float) -> Job[Review]:
    """The review of a run, with at most about so many seconds of search over all its steps.
    The rest of the work is in proportion to the run's length."""
    plans = yield from _plans(solver, run, seconds)
    left = _steps_left(plans)
    wasted = tuple(1 + after - before for before, after in pairwise(left))
    mistakes = yield from _mistakes(solver, run.first(len(wasted)), wasted, plans)
    stuck_steps = run.steps - len(wasted)
    if stuck_steps:
        mistakes.append(_getting_stuck(solver, run, len(wasted), plans[-1]))
    sound_steps = mistakes[0].step - 1 if mistakes else run.steps
    rest = yield from solver.moves(run.states[sound_steps], plans[sound_steps])
    best = yield from continued(run.first(sound_steps), rest)
    beaten = plans[0].steps if run.complete and run.steps < plans[0].steps else None
    proven = all(plan.bound == steps for plan, steps in zip(plans, left, strict=True))
    return Review(run, best, wasted + (None,) * stuck_steps, tuple(mistakes), proven, beaten)


def _plans(solver: Solver, run: Run, seconds: float) -> Job[list[Plan]]:
    """A plan from each state of a run, up to any that is stuck."""
    par = yield from solver.plan(solver.start, seconds=0)
    # Where par itself is out of reach, no later position is worth a long search either.
    most_for_one = seconds * SHARE_FOR_ONE_STATE if par.proven else 0
    plans = [par]
    for before, after in pairwise(run.states):
        began = perf_counter()
        try:
            plan = yield from solver.plan(after, min(most_for_one, seconds), beside=before)
        except Unsolvable:
            break
        except Undecided:
            if not run.complete:
                raise
            rest = run.since(len(plans))  # the player's own way is a route
            plan = solver.learn(after, Plan(tuple(rest.pickups), rest.steps, bound=0))
        plans.append(plan)
        seconds -= perf_counter() - began
        yield
    return plans


def _steps_left(plans: list[Plan]) -> list[int]:
    """The steps of each plan, improved by the run itself: it may take one step and go on from
    there. Proven figures come through unchanged."""
    left = [plan.steps for plan in plans]
    for index in reversed(range(len(left) - 1)):
        left[index] = min(left[index], left[index + 1] + 1)
    return left


def _mistakes(
    solver: Solver, run: Run, wasted: tuple[int, ...], plans: list[Plan]
) -> Job[list[Mistake]]:
    spans = yield from _spans(solver, run, wasted)
    pickups = list(run.pickups.values())
    last_visits = {state: index for index, state in enumerate(run.states)}
    # Only the last mistake before a chest can lead straight to it: had John gone straight on from
    # an earlier one, the later ones would be part of it.
    last_before_chest = {_collected(run, first): first for first, _ in spans}
    mistakes = []
    for first, last in spans:
        state, plan, collected = run.states[first], plans[first], _collected(run, first)
        misstep = None
        if collected < len(pickups) and last_before_chest[collected] == first:
            misstep = yield from _wrong_chest(solver, run, first, pickups[collected], plan)
        if misstep is None:
            misstep = _wrong_way(run, first, came_back=last_visits[state] > last)
        reason = Reason(misstep, run.moves[first], chest_number=collected + 1)
        cost = sum(wasted[first : last + 1])
        mistakes.append(Mistake(first + 1, last + 1, cost, reason, state, plan, solver))
        yield
    return mistakes


def _getting_stuck(solver: Solver, run: Run, index: int, plan: Plan) -> Mistake:
    reason = Reason(Misstep.STUCK, run.moves[index], chest_number=_collected(run, index) + 1)
    return Mistake(index + 1, index + 1, None, reason, run.states[index], plan, solver)


def _collected(run: Run, steps: int) -> int:
    """How many chests the first so many steps of a run collect."""
    return len(run.states[0].chests) - len(run.states[steps].chests)


def _spans(solver: Solver, run: Run, wasted: tuple[int, ...]) -> Job[list[tuple[int, int]]]:
    """The first and last index of each mistake. A wasteful step continues the mistake before it
    if no chest came between, and it follows at once or John has been heading straight on since."""
    spans: list[tuple[int, int]] = []
    for index, waste in enumerate(wasted):
        if not waste:
            continue
        if spans:
            first, last = spans[-1]
            same_chests = _collected(run, first) == _collected(run, index)
            at_once = last == index - 1
            if same_chests and (at_once or (yield from _is_direct(solver, run, first, index + 1))):
                spans[-1] = first, index
                continue
        spans.append((index, index))
    return spans


def _is_direct(solver: Solver, run: Run, begin: int, end: int) -> Job[bool]:
    """Whether the run took a shortest path between two of its states."""
    distance = yield from solver.distance(run.states[begin], run.states[end].cell)
    return distance == end - begin


def _wrong_chest(solver: Solver, run: Run, first: int, end: int, plan: Plan) -> Job[Misstep | None]:
    """How the chest reached at index `end` compares with the first in `plan`, the best from index
    `first`. None unless John went straight to it."""
    if not (yield from _is_direct(solver, run, first, end)):
        return None
    to_taken = end - first
    to_best = yield from solver.distance(run.states[first], plan.order[0])
    assert to_best is not None, "a plan's first chest is in reach"
    if to_taken == to_best:
        return Misstep.EQUALLY_FAR_CHEST
    return Misstep.NEARER_CHEST if to_taken < to_best else Misstep.FARTHER_CHEST


def _wrong_way(run: Run, first: int, came_back: bool) -> Misstep:
    """What went wrong in a mistake that begins at index `first`, and leads straight to no chest."""
    if first > 0 and run.states[first + 1].cell == run.states[first - 1].cell:
        return Misstep.TURNED_BACK
    return Misstep.CAME_BACK if came_back else Misstep.LONG_WAY
