"""What the solver finds out: a plan from a state, or that there is none."""

from enum import Enum, auto
from typing import NamedTuple

from game.maze import Cell, InputError, State, place

MOST_PLACES = 5  # in one message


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


class Obstacle(Enum):
    """Why a level that has no flaw cannot be won."""

    OUT_OF_REACH = auto()
    BEHIND_OWN_GATE = auto()  # a key
    BEHIND_EACH_OTHER = auto()  # keys, of which none can be had without one of the others
    EITHER_CHEST = auto()  # two chests, with no way from either to the other
    NO_ORDER = auto()  # every order was tried


class Unsolvable(InputError):
    """It is proven that there is no way to finish. `chests` are those that stand in the way."""

    def __init__(self, chests: list[Cell], obstacle: Obstacle = Obstacle.OUT_OF_REACH) -> None:
        super().__init__(_in_words(obstacle, chests))
        self.chests, self.obstacle = chests, obstacle


class Undecided(InputError):
    """Time or memory ran out with no route found, and no proof that there is none."""

    def __init__(self) -> None:
        super().__init__("The solver ran out of time or memory before it could tell")


class KnownPlans(dict[State, Plan]):
    """The best that is known of each state. It only ever improves."""

    def learn(self, state: State, plan: Plan) -> Plan:
        """Merges a plan with what is known of a state: the fewer steps, and the higher bound."""
        known = self.get(state, plan)
        shorter = known if known.steps <= plan.steps else plan
        self[state] = Plan(shorter.order, shorter.steps, max(plan.bound, known.bound))
        return self[state]


def _in_words(kind: Obstacle, chests: list[Cell]) -> str:
    places = "; ".join(place(chest) for chest in chests[:MOST_PLACES])
    if len(chests) > MOST_PLACES:
        places += f"; and {len(chests) - MOST_PLACES} more"
    match kind:
        case Obstacle.OUT_OF_REACH if len(chests) == 1:
            return f"John cannot reach the chest at {places}"
        case Obstacle.OUT_OF_REACH:
            return f"John cannot reach {len(chests)} chests, at {places}"
        case Obstacle.BEHIND_OWN_GATE:
            return f"The key at {places} is behind its own gate"
        case Obstacle.BEHIND_EACH_OTHER:
            return f"The keys at {places} are behind each other's gates"
        case Obstacle.EITHER_CHEST:
            return f"John can have either of the chests at {places}, but not both"
        case Obstacle.NO_ORDER:
            return "In whatever order John takes the chests, he is stuck before the last"
