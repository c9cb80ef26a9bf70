"""Why a mistake cost steps, as data. `wording` puts it into words.

In a fact, "here" is just before the mistake, "the best route" is the best one from here, and
"the better way" is the shorter of an exchange, which takes the same chest next.
A total counts the steps of the whole run, those before here too. A distance is the fewest steps
by any walk, over keys too.
"""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from game.maze import Cell, Move, Run
from game.solver.plans import Obstacle
from game.solver.review.motifs import Motif
from game.solver.review.ways import Exchange, Steps

MOST_TERMS = 5  # of a sum that is spelt out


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
    """John made for one chest, where the best route takes another first."""

    taken: Cell
    better: Cell | None  # None unless every best route takes it before `taken`
    more: int = 0  # the chests after `taken` that are part of the same mistake


class WrongWay(NamedTuple):
    misstep: Misstep
    move: Move


class DeadEnd(NamedTuple):
    """The better way ends at the chest that is deepest in a dead end. John took it earlier."""

    chest: Cell
    cells: tuple[Cell, ...]  # from the chest to the mouth


class FarEnd(NamedTuple):
    """The better way ends at a chest, and so does without John's steps `back` from it."""

    chest: Cell
    back: int


class Loop(NamedTuple):
    """The better way goes round a loop in the other direction, and covers less ground twice."""


class PassedBy(NamedTuple):
    """A chest was `near` steps away, and John went much farther from it before he took it."""

    chest: Cell
    near: int


class OnTheWay(NamedTuple):
    """John made a detour for a chest. The better way takes it later, with a smaller or none."""

    chest: Cell
    is_passed: bool  # with none


class Detours(NamedTuple):
    """Going by a chest added `now` steps to John's way, and adds `later` to the better way. That is
    the whole difference between them."""

    chest: Cell
    now: int
    later: int


class MidRow(NamedTuple):
    """John began in the middle of the better way's row, and walked `back` from its `last`."""

    taken: Cell
    last: Cell
    back: int


class NearerEnd(NamedTuple):
    """Both ways walk one row of chests, from opposite ends. John's end was the farther."""

    taken: Cell
    far: int
    better: Cell
    near: int


class Walks(NamedTuple):
    """The steps of each leg that only John's way has, and of each that only the better way has."""

    own: tuple[int, ...]
    better: tuple[int, ...]
    lure: Cell | None  # his next chest, if he reached it sooner than the better way does its own


class OneWay(NamedTuple):
    """It is farther from the chest taken to the better one than the other way."""

    taken: Cell
    better: Cell
    there: int
    back: int


class GateFirst(NamedTuple):
    """John stood beside a shut gate before he had its key, which the better way fetches first."""

    gate: Cell
    key: Cell


class LateKey(NamedTuple):
    """The better way takes a key before the chest that John had `taken`, and uses its gate."""

    key: Cell
    gate: Cell
    taken: Cell
    went_round: bool  # whether a leg of John's was longer because the gate was shut


class Brake(NamedTuple):
    """A gate, while shut, stops a ride of the better way. John took its key without that stop."""

    key: Cell
    gate: Cell
    goal: Cell | None  # the better way's next chest, if the stop is on the way to it


class Tunnel(NamedTuple):
    """The better way goes through a tunnel. John did not: `until` he had taken a chest, if he did
    after that."""

    entrance: Cell
    until: Cell | None


class Ride(NamedTuple):
    """The better way makes some `rides`, each of which is its cells. John made no part of them; or
    none of the only one `until` he had taken a chest."""

    rides: tuple[tuple[Cell, ...], ...]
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
    """The best route's first chest and total; and its last, if John's order ends elsewhere."""

    chest: Cell
    total: int
    last: Cell | None = None


class BetterMove(NamedTuple):
    """The best route's first move and its total."""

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
    | Detours
    | MidRow
    | NearerEnd
    | Walks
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


class Insight(NamedTuple):
    """A fact, and the steps of each way of an exchange that it speaks of."""

    fact: Fact
    own: Steps = ()
    shorter: Steps = ()
    is_by_legs: bool = False  # whether it speaks of whole legs, rather than of extra steps


class Stretch(NamedTuple):
    """A part of a route, and a word or two to put beside it."""

    run: Run
    caption: str = ""
    is_thin: bool = False  # as a whole leg is, under the bold stretches that differ
    is_stop: bool = False  # whether the caption speaks of its last cell


class Evidence(NamedTuple):
    """What shows a reason on the board."""

    own: tuple[Stretch, ...] = ()
    better: tuple[Stretch, ...] = ()
    subject: tuple[Cell, ...] = ()  # the dead end, gate, tunnel or ride of the motif
    waste: tuple[Stretch, ...] = ()  # of `own`, what the motif speaks of
    exchange: Exchange | None = None  # if `own` and `better` are the whole of one


class Reason(NamedTuple):
    """What a mistake was, why it was one, what was better, and the lesson. It names at most
    three chests."""

    cause: Cause
    why: list[Fact]
    advice: list[Fact]
    motif: Motif
    evidence: Evidence = Evidence()
    is_of_best: bool = True  # False if the better way is a repair of John's own order
