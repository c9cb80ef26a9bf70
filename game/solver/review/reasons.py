"""Why a mistake cost steps, as data. `wording` puts it into words.

In a fact, "here" is just before the mistake, and "the better route" is the best one from here.
A total counts the steps of the whole run, those before here too.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.maze import Cell, Move
from game.solver.plans import Obstacle


class MistakeKind(StrEnum):
    """What is wrong with a wasteful step."""

    ORDER = auto()  # it takes John nearer to the chest that he collects next
    PATH = auto()  # it does not
    STUCK = auto()  # it leaves no way to finish


class Misstep(Enum):
    TURNED_BACK = auto()  # to where he had just been
    CAME_BACK = auto()  # later, to where the mistake began
    LONG_WAY = auto()  # to the next chest, with no cell visited twice
    OTHER = auto()


@dataclass(frozen=True)
class WrongChest:
    """John made for one chest, where the better route takes another first."""

    taken: Cell
    better: Cell | None  # None if it is not worked out


@dataclass(frozen=True)
class WrongWay:
    misstep: Misstep
    move: Move


@dataclass(frozen=True)
class WrongEnd:
    """The run ended at one chest, and no route from here that ends there has a lower total."""

    last: Cell
    least_total: int


@dataclass(frozen=True)
class PassedBy:
    """A chest was `near` steps away, and John later walked `far` steps to it from the chest
    before."""

    chest: Cell
    near: int
    far: int


@dataclass(frozen=True)
class WrongWayRound:
    """The better route takes John's next `count` chests in the opposite order."""

    count: int
    first: Cell
    last: Cell


@dataclass(frozen=True)
class OnTheWay:
    """Going by a chest added `now` steps to John's walk, and adds `later` to the better
    route's, which takes it later."""

    chest: Cell
    now: int
    later: int


@dataclass(frozen=True)
class Retraced:
    """From here, `own` of John's steps ended where he had already stood since here, and `better`
    of the better route's do."""

    own: int
    better: int


@dataclass(frozen=True)
class LongWalk:
    """John's order left a walk between two chests, longer than any of the better route's."""

    start: Cell
    end: Cell
    steps: int


@dataclass(frozen=True)
class OneWay:
    """It is farther from the chest taken to the better one than the other way."""

    taken: Cell
    better: Cell
    there: int
    back: int


@dataclass(frozen=True)
class GateFirst:
    """John stood beside a shut gate, which he later went through, `steps_early` before its key."""

    gate: Cell
    key: Cell
    steps_early: int


@dataclass(frozen=True)
class EarlyKey:
    """John took a key whose gate, while shut, stops a ride of the better route."""

    key: Cell
    gate: Cell


@dataclass(frozen=True)
class Shortcut:
    """The better route uses a tunnel, gate or current on its way to a chest. John did not, from
    here until he took a chest, or else at all."""

    cell: Cell
    leads_to: Cell
    until: Cell | None


@dataclass(frozen=True)
class Detour:
    """The chest that John took next was `fewest` steps from here, and he took `walked`."""

    chest: Cell
    fewest: int
    walked: int


@dataclass(frozen=True)
class Carried:
    """A ride or a tunnel left John `steps` away from the chest that he took next."""

    chest: Cell
    steps: int


@dataclass(frozen=True)
class NoWayOn:
    obstacle: Obstacle
    chests: tuple[Cell, ...]


@dataclass(frozen=True)
class BetterChest:
    """The better route's first chest and its total; and its last, if that is the point."""

    chest: Cell
    total: int
    last: Cell | None = None


@dataclass(frozen=True)
class BetterMove:
    """The better route's first move and its total."""

    move: Move
    total: int


@dataclass(frozen=True)
class AtLeast:
    """No route that takes this chest next has a lower total."""

    chest: Cell
    least_total: int


Cause = WrongChest | WrongWay
Fact = (
    WrongEnd
    | PassedBy
    | WrongWayRound
    | OnTheWay
    | Retraced
    | LongWalk
    | OneWay
    | GateFirst
    | EarlyKey
    | Shortcut
    | Detour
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
