"""A run with what the solver knows of it, and the places where it leaves the best route."""

from dataclasses import dataclass
from functools import cached_property

from game.maze import Cell, Run, State
from game.solver.jobs import Job, continued
from game.solver.plans import Plan
from game.solver.review.reasons import MistakeKind
from game.solver.solver import Solver


@dataclass(frozen=True, eq=False)
class RunAnalysis:
    """A run with a plan from each state. Index i is the state after i steps, and the next move."""

    solver: Solver
    run: Run
    plans: list[Plan]  # from each state, up to any that is stuck

    @cached_property
    def order(self) -> list[Cell]:
        """The chests, as John took them."""
        return list(self.run.pickups)

    def collected(self, index: int) -> int:
        return len(self.run.states[0].chests) - len(self.run.states[index].chests)

    def next_chest(self, index: int) -> Cell | None:
        collected = self.collected(index)
        return self.order[collected] if collected < len(self.order) else None

    def leg_start(self, index: int) -> int:
        """The index at which John took his latest chest, or else 0."""
        collected = self.collected(index)
        return self.run.pickups[self.order[collected - 1]] if collected else 0

    def distance(self, index: int, cell: Cell) -> Job[int]:
        """The fewest steps to a cell that John went on to, with no key before it."""
        steps = yield from self.solver.distance(self.run.states[index], cell)
        assert steps is not None, "the run itself is a way there"
        return steps

    def is_revisited(self, index: int) -> bool:
        """Whether John came back to a position before he took another chest."""
        return self._last_visits[self.run.states[index]] > index

    def never_retraces(self, index: int) -> bool:
        """Whether John stood nowhere twice between an index and his next chest."""
        return index > self._last_revisited.get(self.collected(index), -1)

    @cached_property
    def _last_visits(self) -> dict[State, int]:
        return {state: index for index, state in enumerate(self.run.states)}

    @cached_property
    def _last_revisited(self) -> dict[int, int]:
        """For each number of chests collected, the last index whose state John came back to."""
        indexes = filter(self.is_revisited, range(self.run.steps))
        return {self.collected(index): index for index in indexes}


@dataclass(frozen=True)
class Fork:
    """Where a mistake begins."""

    analysis: RunAnalysis
    index: int
    kind: MistakeKind
    is_repeat: bool  # whether one of its kind came before it on the way to the same chest
    proven: bool  # whether the review's figures are
    legs: int = 1  # how many the mistake spans

    @property
    def state(self) -> State:
        return self.analysis.run.states[self.index]

    @property
    def plan(self) -> Plan:
        return self.analysis.plans[self.index]

    @property
    def total(self) -> int:
        """The steps of the run, had it followed the plan from here."""
        return self.index + self.plan.steps

    @property
    def rest(self) -> Run:
        """John's own run from here."""
        return self.analysis.run.since(self.index)

    def best_route(self, limit: int | None = None) -> Job[Run]:
        start = Run.at(self.analysis.run.level, self.state)
        return (yield from continued(start, (yield from self.better_moves(limit))))

    def better_moves(self, limit: int | None = None) -> Job[str]:
        return self.analysis.solver.moves(self.state, self.plan, limit)
