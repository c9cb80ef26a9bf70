"""The rules of movement. `step` is their one owner: whatever moves John asks it."""

from collections.abc import Container, Iterator
from enum import Enum, auto
from typing import NamedTuple

from game.maze.errors import InputError
from game.maze.level import MOVES, OPPOSITE, Cell, Level, Move, neighbour, place
from game.maze.tiles import CHEST, FLOOR, FLOWS, ICE, JOHN, KEY_OF, KEYS, WALL

FIRM_GROUND = frozenset((FLOOR, JOHN, CHEST, *KEYS))  # a step onto it always ends there


class State(NamedTuple):
    """Where John stands, and the chests that he has yet to collect. He holds every other key."""

    cell: Cell
    chests: frozenset[Cell]


class Step(NamedTuple):
    """What one move does: the state after it, and the cells that John enters, in order."""

    state: State
    cells: tuple[Cell, ...]


class Barrier(Enum):
    """What keeps John out of a cell."""

    WALL = auto()  # or the edge of the grid
    SHUT_GATE = auto()
    CURRENT = auto()  # that flows against him


def start(level: Level) -> State:
    """The state in which a level begins."""
    return State(level.john, frozenset(level.chests))


def step(level: Level, state: State, move: Move) -> Step | None:
    """What a move does, or None if it is no step: John is blocked, or the level is over."""
    chests = state.chests
    if not chests or not (cells := travel(level, state.cell, move, chests)):
        return None
    if cells[-1] in chests:
        chests = chests - {cells[-1]}
    return Step(State(cells[-1], chests), cells)


def exits(level: Level, state: State) -> dict[Move, Step]:
    """Every step that can be taken from a state."""
    return {move: taken for move in MOVES if (taken := step(level, state, move))}


def travel(level: Level, cell: Cell, move: Move, chests: Container[Cell]) -> tuple[Cell, ...]:
    """The cells that a move takes John through, while these chests are left."""
    return tuple(ride(level, cell, move, chests))


def ride(level: Level, cell: Cell, move: Move, chests: Container[Cell]) -> Iterator[Cell]:
    """The cells of `travel`, one at a time. Raises InputError if the ride never ends."""
    onward: Move | None = move
    length = 0
    while onward:
        cell = neighbour(cell, onward)
        tile = level[cell]
        if tile not in FIRM_GROUND and barrier(level, tile, onward, chests):
            break
        yield cell
        if cell in level.twins:
            yield level.twins[cell]
        onward = carried_on(tile, onward)
        length += 1
        if onward and length > len(MOVES) * len(level.cells):
            raise InputError(f"the ride through {place(cell)} never ends")


def barrier(level: Level, tile: str, move: Move, chests: Container[Cell]) -> Barrier | None:
    """What keeps John from entering a tile by a move, while these chests are left."""
    if tile == WALL:
        return Barrier.WALL
    if FLOWS.get(tile) == OPPOSITE[move]:
        return Barrier.CURRENT
    return Barrier.SHUT_GATE if is_shut(level, tile, chests) else None


def carried_on(tile: str, move: Move) -> Move | None:
    """The way that a tile carries John, who comes to it by a move. None if he stops on it, or if
    it is a current that he meets against its flow."""
    if tile == ICE:
        return move
    flow = FLOWS.get(tile)
    return None if flow == OPPOSITE[move] else flow


def is_shut(level: Level, tile: str, chests: Container[Cell]) -> bool:
    """Whether a tile is a gate whose key is among these chests."""
    return tile in KEY_OF and level.keys.get(KEY_OF[tile]) in chests
