"""The ways on from a fork, which an insight compares."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.maze import Cell, Run, State
from game.solver.jobs import Job, continued
from game.solver.review import reach
from game.solver.review.forks import Fork
from game.solver.review.reasons import Fact


class Insight(NamedTuple):
    """A fact, and about how many steps of the mistake's cost it accounts for."""

    fact: Fact
    steps: int


@dataclass(frozen=True)
class Routes:
    """Three runs from a fork. John's own takes at least one chest.

    A sentence must be true of `own`, which the player sees. But that may have later mistakes in
    it, so an insight is this mistake's lesson only if it holds of `committed` too.
    """

    fork: Fork
    own: Run
    better: Run
    committed: Run  # John's own through the mistake's legs, and the best from there

    @cached_property
    def own_order(self) -> list[Cell]:
        return list(self.own.pickups)

    @property
    def taken(self) -> Cell:
        """The chest that John took next."""
        return self.own_order[0]

    @property
    def wanted(self) -> Cell:
        """The chest that the better route takes next."""
        return next(iter(self.better.pickups))

    @property
    def cost(self) -> int:
        return self.committed.steps - self.better.steps

    @cached_property
    def apart(self) -> tuple[Run, Run]:
        """The committed and the better route, up to the first chest at which they meet again."""
        for chest, step in self.committed.pickups.items():
            better_step = self.better.pickups[chest]
            if self.committed.states[step] == self.better.states[better_step]:
                return self.committed.first(step), self.better.first(better_step)
        return self.committed, self.better

    @property
    def other_endings(self) -> set[Cell]:
        """Where John's run and the committed route end, if both finish and neither ends as the
        better route does. Otherwise the ending is not what this mistake decided."""
        endings = {self.own.state.cell, self.committed.state.cell}
        return endings if self.own.complete and self.better.state.cell not in endings else set()

    def distance(self, state: State, chest: Cell) -> Job[int | None]:
        return reach.fewest_steps(self.fork.analysis.solver, state, chest)


def routes_from(fork: Fork) -> Job[Routes]:
    analysis = fork.analysis
    own = committed = analysis.run.since(fork.index)
    better = yield from continued(own.first(0), (yield from fork.better_moves()))
    end = list(own.pickups.values())[fork.legs - 1]
    if fork.index + end < len(analysis.plans):  # or else John is stuck by then
        rest = yield from analysis.solver.moves(own.states[end], analysis.plans[fork.index + end])
        committed = yield from continued(own.first(end), rest)
    return Routes(fork, own, better, committed)


def on_taking(route: Run, chest: Cell) -> State:
    return route.states[route.pickups[chest]]


def up_to(route: Run, chest: Cell) -> Run:
    return route.first(route.pickups[chest])
