"""The rules of movement. `step` is their one owner: whatever moves John asks it."""

from typing import NamedTuple

from game.maze.level import MOVES, Cell, Level, Move, neighbour
from game.maze.tiles import WALL


class State(NamedTuple):
    """Where John stands, and the chests that he has yet to collect."""

    cell: Cell
    chests: frozenset[Cell]


class Step(NamedTuple):
    """What one move does: the state after it, and the cells that John enters, in order."""

    state: State
    cells: tuple[Cell, ...]


def start(level: Level) -> State:
    """The state in which a level begins."""
    return State(level.john, frozenset(level.chests))


def step(level: Level, state: State, move: Move) -> Step | None:
    """What a move does, or None if it is no step: John is blocked, or the level is over."""
    cell, chests = neighbour(state.cell, move), state.chests
    if not chests or level[cell] == WALL:
        return None
    if cell in chests:
        chests = chests - {cell}
    return Step(State(cell, chests), (cell,))


def exits(level: Level, state: State) -> dict[Move, Step]:
    """Every step that can be taken from a state."""
    return {move: taken for move in MOVES if (taken := step(level, state, move))}
