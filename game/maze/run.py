"""The rules. A run is a level and a move string; everything else about play derives from it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from game.maze.errors import MoveError
from game.maze.level import MOVE_NAMES, MOVES, WALL, Cell, Level, Move, neighbour, place


class State(NamedTuple):
    """Where John stands, and the chests that he has yet to collect."""

    cell: Cell
    chests: frozenset[Cell]

    def after(self, move: Move) -> "State":
        """The state after a legal move."""
        cell = neighbour(self.cell, move)
        return State(cell, self.chests - {cell} if cell in self.chests else self.chests)


@dataclass(frozen=True)
class Run:
    """Legal moves on a level, with the state before the first and after each."""

    level: Level
    moves: str
    states: tuple[State, ...] = field(compare=False, repr=False)

    @classmethod
    def of(cls, level: Level, moves: Iterable[Move] = "") -> "Run":
        """The run that makes these moves from the start. Raises MoveError at the first bad one."""
        return cls(level, "", (State(level.john, frozenset(level.chests)),)).then(moves)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def steps(self) -> int:
        return len(self.moves)

    @property
    def complete(self) -> bool:
        return not self.state.chests

    @property
    def collected(self) -> int:
        return len(self.level.chests) - len(self.state.chests)

    def can(self, move: Move) -> bool:
        """Whether a move would be a step."""
        return not self.complete and move in self.level.exits(self.state.cell)

    def then(self, moves: Iterable[Move]) -> "Run":
        """This run, continued. Raises MoveError at the first bad move."""
        moves = "".join(moves)
        state, states = self.state, []
        for step, move in enumerate(moves, self.steps + 1):
            if move not in MOVES:
                raise MoveError(step, f"{move!r} is not a move; the moves are U, D, L and R")
            if not state.chests:
                raise MoveError(step, "the level is over: the last chest is already collected")
            after = state.after(move)
            if self.level[after.cell] == WALL:
                where = "into a wall" if after.cell in self.level else "off the grid"
                raise MoveError(step, f"{MOVE_NAMES[move]} from {place(state.cell)} goes {where}")
            states.append(state := after)
        return Run(self.level, self.moves + moves, self.states + tuple(states))

    def first(self, steps: int) -> "Run":
        """This run as it was after so many steps."""
        return Run(self.level, self.moves[:steps], self.states[: steps + 1])

    def dash(self, move: Move) -> str:
        """The moves that follow a corridor from here to its next junction, chest or dead end."""
        if not self.can(move):
            return ""
        moves, behind, cell = [move], self.state.cell, neighbour(self.state.cell, move)
        while cell != self.state.cell and cell not in self.state.chests:
            onward = [way for way in self.level.exits(cell) if neighbour(cell, way) != behind]
            if len(onward) != 1:
                break
            moves += onward
            behind, cell = cell, neighbour(cell, onward[0])
        return "".join(moves)


def stars(steps: int, par: int) -> int:
    """Stars for a finished run: 3 at par, 2 within 20% of it, 1 for finishing."""
    return 3 if steps <= par else 2 if steps * 5 <= par * 6 else 1
