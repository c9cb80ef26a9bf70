"""What an engine must do for `Solver`. Nothing here assumes any rule of movement."""

from abc import ABC, abstractmethod
from math import inf
from typing import NamedTuple

from game.maze import Cell, Level, State
from game.solver.jobs import Job
from game.solver.plans import KnownPlans, Plan


class Ways(NamedTuple):
    """The walks from a cell to each of `Level.chests`, in that order, that take no key on the way.
    Where there is none, each list has LONGER_THAN_ANY.

    The evident walk is the one that looks shortest: it covers the least ground, counted in cells.
    It takes more steps than the shortest where a ride or a tunnel that seems to lead astray is a
    short cut.
    """

    shortest: list[int]  # steps
    evident: list[int]  # steps
    ground: list[int]  # that the evident walk covers, in cells


class Engine(ABC):
    """One method of solving, at work on one level.

    Its jobs may be dropped at any pause, and several may be under way at once.
    """

    def __init__(self, level: Level, known: KnownPlans) -> None:
        self.level = level
        self.known = known

    def _cells(self, order: list[int]) -> tuple[Cell, ...]:
        """The chests that have these numbers, which count from 1."""
        return tuple(self.level.chests[chest - 1] for chest in order)

    @classmethod
    @abstractmethod
    def is_right_for(cls, level: Level) -> bool:
        """Whether all that the engine assumes holds on a level, so that its proofs are sound."""

    def is_quick(self) -> Job[bool]:
        """Whether the engine is a good choice for its level. This is a job since it may have to
        measure the maze. A wrong answer costs only time."""
        yield
        return True

    @abstractmethod
    def plan(self, state: State, seconds: float, before: Plan | None) -> Job[Plan]:
        """The best plan from a state with chests left, after about so many seconds of search.

        However few the seconds, it goes on until it has some plan, or raises Unsolvable with proof
        that this state has none. Each improvement goes into `known` as it is found. `before` is
        the plan from one step earlier, if there is one.
        """

    def repeatable_plan(self, state: State) -> Job[Plan]:
        """A plan that depends on neither the clock nor the pauses. An engine whose proofs can take
        long overrides this, to stop after a counted amount of work."""
        return self.plan(state, inf, None)

    @abstractmethod
    def moves(self, state: State, plan: Plan, limit: int | None) -> Job[str]:
        """The moves that carry out a plan, or only the first `limit` of them."""

    @abstractmethod
    def path(self, state: State, target: Cell) -> Job[str | None]:
        """The moves of a shortest walk to a cell, cut short if the level ends on the way."""

    @abstractmethod
    def distance(self, state: State, target: Cell) -> Job[int | None]:
        """The fewest steps to a cell, were the level not to end on the way."""

    def distances(self, state: State) -> Job[dict[Cell, int]]:
        """The `distance` to each chest that is left, where there is a way."""
        found = {}
        for chest in state.chests:
            if (steps := (yield from self.distance(state, chest))) is not None:
                found[chest] = steps
        return found

    @abstractmethod
    def prepare(self) -> Job[None]:
        """Does whatever work makes later answers quicker."""

    @abstractmethod
    def ways(self, state: State) -> Job[Ways]:
        """The walks to every chest from a state at John's start or on a chest."""
