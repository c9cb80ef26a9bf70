"""What the solver finds out: a plan from a state, or that there is none."""

from typing import NamedTuple

from game.maze import Cell, InputError, State
from game.solver import wording
from game.solver.reasons import Obstacle


class Plan(NamedTuple):
    """An order for the chests that are left, its steps, and a bound that no route can beat.

    Only `Solver.moves` can turn it into moves: the way to a chest may depend on those before it.
    """

    order: tuple[Cell, ...]
    steps: int
    bound: int

    @property
    def proven(self) -> bool:
        return self.bound == self.steps


class Unsolvable(InputError):
    """It is proven that there is no way to finish. `chests` are those that stand in the way."""

    def __init__(self, chests: list[Cell], obstacle: Obstacle = Obstacle.OUT_OF_REACH) -> None:
        super().__init__(wording.obstacle(obstacle, chests))
        self.chests, self.obstacle = chests, obstacle


class Undecided(InputError):
    """Time or memory ran out with no route found, and no proof that there is none."""

    def __init__(self) -> None:
        super().__init__(wording.UNDECIDED)


class KnownPlans:
    """The best that is known of each state. It only ever improves."""

    def __init__(self) -> None:
        self._plans: dict[State, Plan] = {}

    def get(self, state: State) -> Plan | None:
        return self._plans.get(state)

    def learn(self, state: State, plan: Plan) -> Plan:
        """Merges a plan with what is known of a state: the fewer steps, and the higher bound."""
        known = self._plans.get(state, plan)
        shorter = known if known.steps <= plan.steps else plan
        merged = Plan(shorter.order, shorter.steps, max(plan.bound, known.bound))
        self._plans[state] = merged
        return merged
