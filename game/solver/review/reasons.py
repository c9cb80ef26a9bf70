"""Why a mistake cost steps, as data. `wording` puts it into words.

In a fact, "here" is just before the mistake, and "the better route" is the best one from here.
A total counts the steps of the whole run, those before here too. A distance is the fewest steps
by any walk, over keys too.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.maze import Cell, Move
from game.solver.plans import Obstacle


class MistakeKind(StrEnum):
    """What is wrong with a wasteful step."""

    ORDER = auto()  # the chest that John collects next is the wrong one
    PATH = auto()  # he does not take the shortest way to it
    STUCK = auto()  # it leaves no way to finish


class Misstep(Enum):
    TURNED_BACK = auto()  # to where he had just been
    CAME_BACK = auto()  # later, to where the mistake began
    LONG_WAY = auto()  # to the next chest, with no cell visited twice
    OTHER = auto()


class WrongChest(NamedTuple):
    """John made for one chest, where the better route takes another first."""

    taken: Cell
    better: Cell | None  # None unless every best route takes it before `taken`


class WrongWay(NamedTuple):
    misstep: Misstep
    move: Move


class WrongEnd(NamedTuple):
    """The run ended at one chest, and no route from here that ends there has a lower total."""

    last: Cell
    least_total: int


class PassedBy(NamedTuple):
    """A chest was `near` steps away, and John later walked `far` steps to it from the chest
    `before`."""

    chest: Cell
    near: int
    far: int
    before: Cell


class WrongWayRound(NamedTuple):
    """The better route takes John's next so many `chests` in the opposite order."""

    chests: int
    first: Cell
    last: Cell


class OnTheWay(NamedTuple):
    """Going by a chest adds `now` steps to the way from here to John's `following` one, and
    `later` to the better route, which takes it later."""

    chest: Cell
    following: Cell
    now: int
    later: int


class LongWalk(NamedTuple):
    """John's order left a walk between two chests, longer than any of the better route's."""

    start: Cell
    end: Cell
    steps: int


class OneWay(NamedTuple):
    """It is farther from the chest taken to the better one than the other way."""

    taken: Cell
    better: Cell
    there: int
    back: int


class GateFirst(NamedTuple):
    """John stood beside a shut gate, which he later went through, `steps_early` before its key."""

    gate: Cell
    key: Cell
    steps_early: int


class EarlyKey(NamedTuple):
    """John took a key whose gate, while shut, stops a ride of the better route."""

    key: Cell
    gate: Cell


class Shortcut(NamedTuple):
    """The better route uses a tunnel, gate or current on its way to a chest. John entered no
    such tile from the start of the run until he took a chest, or else at all."""

    cell: Cell
    leads_to: Cell
    until: Cell | None


class Detour(NamedTuple):
    """The chest that John took next was `fewest` steps from here, and he took `walked`."""

    chest: Cell
    fewest: int
    walked: int


class LongLeg(NamedTuple):
    """The chest that John took next was `fewest` steps from the one `before`, or else from the
    start, and he took `walked`."""

    chest: Cell
    before: Cell | None
    fewest: int
    walked: int


class Carried(NamedTuple):
    """A ride or a tunnel left John `steps` from the chest that he took next: no nearer."""

    chest: Cell
    steps: int


class NoWayOn(NamedTuple):
    obstacle: Obstacle
    chests: tuple[Cell, ...]


class BetterChest(NamedTuple):
    """The better route's first chest and its total; and its last, if that is the point."""

    chest: Cell
    total: int
    last: Cell | None = None


class BetterMove(NamedTuple):
    """The better route's first move and its total."""

    move: Move
    total: int


class AtLeast(NamedTuple):
    """No route that takes this chest next has a lower total."""

    chest: Cell
    least_total: int


Cause = WrongChest | WrongWay
Fact = (
    WrongEnd
    | PassedBy
    | WrongWayRound
    | OnTheWay
    | LongWalk
    | OneWay
    | GateFirst
    | EarlyKey
    | Shortcut
    | Detour
    | LongLeg
    | Carried
    | NoWayOn
    | BetterChest
    | BetterMove
    | AtLeast
)


class Reason(NamedTuple):
    """What a mistake was, why it was one, and what was better."""

    cause: Cause
    why: list[Fact]
    advice: list[Fact]
