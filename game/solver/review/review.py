"""Where a run lost steps: the waste of each step, and each mistake as a whole.

It knows only the run's states and the solver's answers, and so no rule of movement.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from math import inf
from time import perf_counter

from game.maze import Level, Move, Run, stars
from game.solver.jobs import Deadline, Job, continued, finish
from game.solver.plans import Plan, Undecided, Unsolvable
from game.solver.review import losses, orders, wording
from game.solver.review.explaining import explain
from game.solver.review.forks import Fork, RunAnalysis
from game.solver.review.reasons import MistakeKind, Reason
from game.solver.solver import DEFAULT_TIME_LIMIT, Solver

SHARE_FOR_ONE_STATE = 0.25  # of a review's seconds, so that one hard position cannot take them all


@dataclass(frozen=True)
class Mistake:
    """Wasteful steps of one kind that belong together. Steps count from 1.

    Its route and reason are worked out only when asked for, since a long run may have thousands
    of mistakes, each with a route of thousands of moves.
    """

    step: int
    last_step: int
    cost: int | None  # None if it left no way to finish
    kind: MistakeKind
    _fork: Fork = field(repr=False, compare=False)

    @property
    def better(self) -> str:
        """The best route from just before `step`."""
        return finish(self.spell_out())

    def spell_out(self) -> Job[str]:
        """`better`, as a job."""
        return self._fork.better_moves()

    @cached_property
    def reason(self) -> Reason:
        return finish(self.explain())

    def explain(self) -> Job[Reason]:
        """`reason`, as a job."""
        return explain(self._fork, self.cost)

    def words(
        self, reason: Reason, with_places: bool = False, voice: wording.Voice = wording.PLAYER
    ) -> wording.Words:
        return wording.words(reason, self._fork.analysis.run.level, with_places, voice)

    def heading(self, cause: str | None = None) -> str:
        """Its step, cause and cost. With no cause it gives only the kind, which spoils nothing."""
        cause = cause or wording.KINDS[self.kind]
        return wording.mistake(self.step, cause, self.cost, self._fork.proven)

    @property
    def cause(self) -> str:
        """What it was, in words."""
        return self.words(self.reason, with_places=True).cause

    def __str__(self) -> str:
        return self.heading(self.cause)


@dataclass(frozen=True)
class Review:
    """A run, measured against the best. Unless `proven`, "best" means best known."""

    run: Run
    best: Run  # of all the best runs, one that follows the player longest
    wasted: tuple[int | None, ...]  # None from the step that left John stuck
    mistakes: tuple[Mistake, ...]
    proven: bool
    beaten: int | None  # the solver's own best figure, if the player did better
    solver: Solver = field(repr=False, compare=False)
    itemised: bool = True  # False if time ran out, and left `wasted` and `mistakes` empty

    @property
    def par(self) -> int:
        return self.best.steps

    @property
    def stars(self) -> int:
        return stars(self.run.steps, self.par) if self.run.complete else 0

    @cached_property
    def lost(self) -> dict[MistakeKind, int]:
        """The steps lost to order, and to footwork."""
        return {
            kind: sum(mistake.cost or 0 for mistake in self.mistakes if mistake.kind is kind)
            for kind in (MistakeKind.ORDER, MistakeKind.PATH)
        }

    @cached_property
    def by_cost(self) -> tuple[Mistake, ...]:
        """The mistakes, costliest first, and of equals the earliest. Getting stuck costs most."""
        return tuple(sorted(self.mistakes, key=lambda mistake: -(mistake.cost or inf)))

    def summary(self, voice: wording.Voice = wording.PLAYER) -> str:
        """What the run lost, in a sentence."""
        if not self.run.complete:
            is_stuck = None in self.wasted
            return wording.losses_so_far(sum(self.lost.values()), is_stuck, self.proven, voice)
        if not self.mistakes:
            return wording.no_loss(self.run.steps, self.proven)
        return wording.losses(self.lost, self.proven, voice)

    def rank(self) -> Job[orders.Rank | None]:
        """The rank of the run's order. None too if that would contradict a par that is only the
        best known, by counting a shorter order which the solver has not found."""
        rank = yield from orders.rank(self.solver, self.run)
        return None if rank and rank.shorter and not self.lost[MistakeKind.ORDER] else rank

    def nearest_first(self) -> Job[Run]:
        """The run that always takes the nearest chest. It is not complete if it gets stuck."""
        solver = self.solver
        moves = yield from solver.moves(solver.start, (yield from orders.nearest_first(solver)))
        return (yield from continued(self.run.first(0), moves))


def score(level: Level, moves: Iterable[Move], time_limit: float = DEFAULT_TIME_LIMIT) -> Review:
    """The review of a move string, within a time limit. Raises MoveError; or, unless the moves
    win, Unsolvable or Undecided."""
    deadline = Deadline(time_limit)
    return finish(review_by(deadline, Solver(level), Run.of(level, moves)))


def review_by(deadline: Deadline, solver: Solver, run: Run) -> Job[Review]:
    """The review of a run, for which par gets half of the time. If the rest is too little to go
    through every step, the review is not `itemised`."""
    yield from solver.search(deadline.half(), has_route=run.won)
    beaten = _beaten(solver, run)
    if review := (yield from deadline.fit(review_run(solver, run, deadline.half().left))):
        return review
    plan, best = solver.known(solver.start), run
    if plan and not (run.complete and run.steps <= plan.steps):
        best = yield from continued(run.first(0), (yield from solver.moves(solver.start, plan)))
    proven = plan is not None and plan.bound == best.steps
    return Review(run, best, (), (), proven, beaten, solver, itemised=False)


def review_run(solver: Solver, run: Run, seconds: float) -> Job[Review]:
    """The review of a run, with at most about so many seconds of search over all its steps.
    The rest of the work is in proportion to the run's length."""
    beaten, had_no_plan = _beaten(solver, run), solver.known(solver.start) is None
    if run.won:
        yield from solver.learn_win(run)
        if beaten or had_no_plan:  # the search has not yet had so good a route to start from
            yield from solver.plan(solver.start, seconds * SHARE_FOR_ONE_STATE)
            seconds *= 1 - SHARE_FOR_ONE_STATE
    plans = yield from _plans(solver, run, seconds)
    improved, left = yield from losses.improved(solver, run, plans)
    while improved != plans:  # a shorter order serves the states that follow too
        plans = yield from _plans(solver, run, seconds=0)
        improved, left = yield from losses.improved(solver, run, plans)
    proven = all(plan.bound == steps for plan, steps in zip(plans, left, strict=True))
    wasted = tuple(1 + after - before for before, after in pairwise(left))
    analysis = RunAnalysis(solver, run, plans)
    mistakes = yield from _mistakes(analysis, wasted, proven)
    stuck_steps = run.steps - len(wasted)
    if stuck_steps:
        fork = Fork(analysis, len(wasted), MistakeKind.STUCK, is_repeat=False, proven=proven)
        mistakes.append(Mistake(fork.index + 1, fork.index + 1, None, MistakeKind.STUCK, fork))
    sound_steps = mistakes[0].step - 1 if mistakes else run.steps
    rest = yield from solver.moves(run.states[sound_steps], plans[sound_steps])
    best = yield from continued(run.first(sound_steps), rest)
    every_waste = wasted + (None,) * stuck_steps
    return Review(run, best, every_waste, tuple(mistakes), proven, beaten, solver)


def _beaten(solver: Solver, run: Run) -> int | None:
    """The steps of the solver's own plan, if it has one and the run wins in fewer."""
    plan = solver.known(solver.start)
    return plan.steps if plan and run.complete and run.steps < plan.steps else None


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
            plan = yield from solver.learn_win(run.since(len(plans)))
        plans.append(plan)
        seconds -= perf_counter() - began
        yield
    return plans


def _mistakes(analysis: RunAnalysis, wasted: tuple[int, ...], proven: bool) -> Job[list[Mistake]]:
    mistakes: list[Mistake] = []
    latest: dict[MistakeKind, int] = {}  # its place in the list
    for index, kind, cost in (yield from losses.charges(analysis, wasted)):
        last = mistakes[latest[kind]] if kind in latest else None
        if last and (yield from _continues(analysis, last, index)):
            legs = analysis.collected(index) - analysis.collected(last.step - 1) + 1
            fork = replace(last._fork, legs=legs)
            mistakes[latest[kind]] = Mistake(
                last.step, index + 1, (last.cost or 0) + cost, kind, fork
            )
        else:
            is_repeat = last is not None and not _legs_since(analysis, last, index)
            latest[kind] = len(mistakes)
            fork = Fork(analysis, index, kind, is_repeat, proven)
            mistakes.append(Mistake(index + 1, index + 1, cost, kind, fork))
        yield
    return mistakes


def _legs_since(analysis: RunAnalysis, mistake: Mistake, index: int) -> int:
    return analysis.collected(index) - analysis.collected(mistake.last_step - 1)


def _continues(analysis: RunAnalysis, mistake: Mistake, index: int) -> Job[bool]:
    """Whether a wasteful step has the same cause as the last mistake of its kind.

    A leg is one choice of order, and the next leg repeats it if John is still putting off the same
    chest. Footwork must be in the same leg, and John must have gained no ground
    since it began, or have been heading straight on.
    """
    first, states, plans = mistake.step - 1, analysis.run.states, analysis.plans
    legs = _legs_since(analysis, mistake, index)
    if mistake.kind is MistakeKind.ORDER:
        if legs != 1 or analysis.next_chest(index) is None:
            return not legs
        return plans[index].order[0] == plans[first].order[0]
    if legs:
        return False
    if mistake.last_step == index or index - first <= (mistake.cost or 0):
        return True
    distance = yield from analysis.solver.distance(states[first], states[index + 1].cell)
    return distance == index + 1 - first
