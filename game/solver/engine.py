"""What an engine must do to stand behind `Solver`. Nothing here assumes any rule of movement."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, Protocol, TypeVar

from game.maze import Cell, Level, State
from game.solver.jobs import Job
from game.solver.plans import KnownPlans, Plan

Position = TypeVar("Position", bound=Hashable)


class Choices(Protocol[Position]):
    """A level as a player plans it: which chest next? Chests are numbered from 1.

    A position is where things stand at the start or just after a chest, in the engine's own terms.
    """

    @property
    def start(self) -> Position: ...

    @property
    def exact(self) -> bool:
        """Whether every order has been weighed, so that `totals` can be asked."""

    def distances(self, position: Position) -> dict[int, int]:
        """The steps to each chest that can be taken next."""

    def after(self, position: Position, chest: int) -> Position:
        """The position once a chest has been taken."""

    def totals(self, position: Position) -> dict[int, int]:
        """For each chest that can be taken next, the fewest steps that finish by way of it."""

    def good_order(self) -> Job[list[int]]:
        """A best order if `exact`, or else that of the best plan known. With no plan, it comes
        from a fixed amount of work, and so is the same on every machine."""


class Engine(ABC):
    """One method of solving, at work on one level.

    Its jobs may be dropped at any pause, and several may be under way at once.
    """

    def __init__(self, level: Level, known: KnownPlans) -> None:
        self.level = level
        self.known = known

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

    @abstractmethod
    def moves(self, state: State, plan: Plan, limit: int | None) -> Job[str]:
        """The moves that carry out a plan, or only the first `limit` of them."""

    @abstractmethod
    def path(self, state: State, target: Cell) -> Job[str | None]:
        """The moves of a shortest walk to a cell, cut short if the level ends on the way."""

    @abstractmethod
    def distance(self, state: State, target: Cell) -> Job[int | None]:
        """The fewest steps to a cell, were the level not to end on the way."""

    @abstractmethod
    def prepare(self) -> Job[None]:
        """Does whatever work makes later answers quicker."""

    @abstractmethod
    def choices(self) -> Job[Choices[Any]]:
        """The level as a series of choices. Raises Unsolvable."""
