"""What the analysis finds, as data. An order is the sequence in which a route really collects the
chests."""

from typing import NamedTuple

from game.maze import Cell, Level
from game.maze.tiles import TileKind

MOST_ROUTES = 10
MOST_TRAPS = 3


class Orders(NamedTuple):
    """A level's best orders and the next best. Unless `exact`, they are only those found so far."""

    par: int
    best_orders: int
    routes: tuple[str, ...]  # the moves of a best route for each order, up to MOST_ROUTES
    runner_up: str | None  # the moves of the shortest finish in any other order
    exact: bool


class Piece(NamedTuple):
    """A chest, the gates of one letter, a pair of tunnels, or a patch of ice or of currents."""

    kind: TileKind
    cells: tuple[Cell, ...]  # in reading order


class Trap(NamedTuple):
    """A way in which model players miss par."""

    moves: str
    steps: int | None  # None if it gets stuck
    players: int


class Outcome(NamedTuple):
    """What a level would be if one cell changed."""

    par: int | None  # None if it could not be won
    has_one_best_order: bool


class Suggestion(NamedTuple):
    """A single change to a level."""

    level: Level  # with the change
    cells: tuple[Cell, ...]  # that it changes
    change: str  # in words
    effect: str  # in words
