"""The `Choices` of a level with tiles."""

from math import inf

from game.maze import State
from game.solver.engine import Engine
from game.solver.jobs import Job, finish
from game.solver.plans import Plan, Unsolvable
from game.solver.subsets import bit
from game.solver.tiled.legs import Legs


class TileChoices:
    """A position is a state. From one that is stuck, no chest has a total."""

    def __init__(self, engine: Engine, legs: Legs, start: State, plan: Plan, exact: bool) -> None:
        self.start, self.exact = start, exact
        self._engine, self._legs, self._plan = engine, legs, plan
        self._chests = engine.level.chests

    def distances(self, position: State) -> dict[int, int]:
        left = self._legs.steps.mask(position)
        legs = finish(self._legs.legs(position.cell, left))
        return {leg.chest: leg.steps for leg in legs if bit(leg.chest) & left}

    def after(self, position: State, chest: int) -> State:
        cell = self._chests[chest - 1]
        return State(cell, position.chests - {cell})

    def totals(self, position: State) -> dict[int, int]:
        totals = {}
        for chest, steps in self.distances(position).items():
            rest = self._left(self.after(position, chest))
            if rest is not None:
                totals[chest] = steps + rest
        return totals

    def good_order(self) -> Job[list[int]]:
        yield
        return [self._chests.index(chest) + 1 for chest in self._plan.order]

    def _left(self, state: State) -> int | None:
        known = self._engine.known.get(state)
        if not state.chests or (known and known.proven):
            return known.steps if known else 0
        try:
            return finish(self._engine.plan(state, inf, before=None)).steps
        except Unsolvable:
            return None
