"""Why a level cannot be won, or a mistake cost steps, as data. `wording` puts it into words."""

from enum import Enum, auto
from typing import NamedTuple

from game.maze import Move


class Obstacle(Enum):
    OUT_OF_REACH = auto()
    BEHIND_OWN_GATE = auto()  # a key
    BEHIND_EACH_OTHER = auto()  # keys, of which none can be had without one of the others
    EITHER_CHEST = auto()  # two chests, with no way from either to the other
    NO_ORDER = auto()  # every order was tried


class Misstep(Enum):
    # John went straight to a chest with which no best route goes on. Beside the right one, it was:
    NEARER_CHEST = auto()
    FARTHER_CHEST = auto()
    EQUALLY_FAR_CHEST = auto()
    # Or he went straight to none:
    TURNED_BACK = auto()  # to where he had just been
    CAME_BACK = auto()  # later, to where the mistake began
    LONG_WAY = auto()
    # Or the step left no way to finish:
    STUCK = auto()


class Reason(NamedTuple):
    misstep: Misstep
    move: Move  # the first of the mistake
    chest_number: int  # how many chests John would have with the next one
