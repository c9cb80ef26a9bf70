"""Why a mistake cost steps, as data. `wording` puts it into words.

In a fact, "here" is just before the mistake, and "the better route" is the best one from here.
A total counts the steps of the whole run, those before here too. A distance is the fewest steps
by any walk, over keys too.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.maze import Cell, Move, Run
from game.solver.plans import Obstacle
from game.solver.review.motifs import Motif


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
    more: int = 0  # the chests after `taken` that are part of the same mistake


class WrongWay(NamedTuple):
    misstep: Misstep
    move: Move


class DeadEnd(NamedTuple):
    """The better route ends at the chest that is deepest in a dead end. John took it earlier."""

    chest: Cell
    cells: tuple[Cell, ...]  # from the chest to the mouth


class FarEnd(NamedTuple):
    """The better route ends at a chest `far` steps from here. John's last was only `near`."""

    chest: Cell
    far: int
    near: int


class Loop(NamedTuple):
    """The better route comes to John's next chest the other way round a loop, and enters fewer
    cells twice."""

    chest: Cell


class PassedBy(NamedTuple):
    """A chest was `near` steps away, and John went `far` steps from it before he took it."""

    chest: Cell
    near: int
    far: int


class OnTheWay(NamedTuple):
    """Going by a chest added `now` steps to John's way to the one after it, and adds `later` to
    the better route, which takes it later."""

    chest: Cell
    now: int
    later: int


class PassedAgain(NamedTuple):
    """John crossed the place of a chest again, `after` he took another."""

    chest: Cell
    after: Cell


class OneWay(NamedTuple):
    """It is farther from the chest taken to the better one than the other way."""

    taken: Cell
    better: Cell
    there: int
    back: int


class GateFirst(NamedTuple):
    """John stood beside a shut gate, which he later went through, before he had its key."""

    gate: Cell
    key: Cell
    by_way_of: Cell | None = None  # the better route's next chest, if that is not the key


class LateKey(NamedTuple):
    """The better route takes a key before the chest that John had `taken`, and uses its gate."""

    key: Cell
    gate: Cell
    taken: Cell


class Brake(NamedTuple):
    """A gate, while shut, stops a ride of the better route. John took its key without that stop."""

    key: Cell
    gate: Cell
    stop: Cell


class Tunnel(NamedTuple):
    """The better route goes through a tunnel more `times` than John did: from here `until` he took
    a chest, or else to the end."""

    entrance: Cell
    times: int
    own_times: int
    until: Cell | None


class Ride(NamedTuple):
    """The better route makes a ride over some `cells`. John made no part of it from here `until`
    he took a chest, or else to the end."""

    cells: tuple[Cell, ...]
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
    """A ride or a tunnel left John no nearer to the chest that he took next."""


class NoWayOn(NamedTuple):
    obstacle: Obstacle
    chests: tuple[Cell, ...]


class BetterChest(NamedTuple):
    """The better route's first chest and total; and its last, if John's order ends elsewhere."""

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
    DeadEnd
    | FarEnd
    | Loop
    | PassedBy
    | OnTheWay
    | PassedAgain
    | OneWay
    | GateFirst
    | LateKey
    | Brake
    | Tunnel
    | Ride
    | Detour
    | LongLeg
    | Carried
    | NoWayOn
    | BetterChest
    | BetterMove
    | AtLeast
)


class Stretch(NamedTuple):
    """A part of a route, and a word or two to put beside it."""

    run: Run
    caption: str = ""
    is_shared: bool = False  # with the route that it is compared with
    is_stop: bool = False  # whether the caption speaks of its last cell


class Exchange(NamedTuple):
    """John's own way and a shorter one, from a fork to where they meet again or end."""

    own: Run
    shorter: Run
    new_legs: int  # of the shorter way, which John's lacks

    @property
    def saved(self) -> int:
        return self.own.steps - self.shorter.steps


class Evidence(NamedTuple):
    """What shows a reason on the board."""

    own: tuple[Stretch, ...] = ()  # where John paid for the mistake
    better: tuple[Stretch, ...] = ()  # where a better route saves
    subject: tuple[Cell, ...] = ()  # the dead end, doubling back, gate, tunnel or ride of the motif
    exchange: Exchange | None = None  # if the stretches are its legs


class Reason(NamedTuple):
    """What a mistake was, why it was one, what was better, and the lesson. It names at most
    three chests."""

    cause: Cause
    why: list[Fact]
    advice: list[Fact]
    motif: Motif
    evidence: Evidence = Evidence()
