"""Every step of a level, worked out once, and the shortest walks that they make.

A set of chests is a number with a bit for each, as in `subsets`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.maze import MOVES, Cell, Level, Move, State, rules
from game.maze.tiles import KEY_OF
from game.solver.jobs import Job
from game.solver.subsets import bit

CELLS_A_SLICE = 150


class GateStep(NamedTuple):
    """A step that ends at a gate. Any gate ends a ride, so no step meets two."""

    key: int
    if_open: Cell
    if_shut: Cell | None  # None if the gate is right beside John


class Exits(NamedTuple):
    fixed: dict[Move, Cell]  # where each step ends that is the same whatever keys John holds
    at_gates: dict[Move, GateStep]


class Steps(dict[Cell, Exits]):
    """The exits from each cell, found when they are first asked for."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.bits = {chest: bit(number) for number, chest in enumerate(level.chests, 1)}
        self.keys_mask = sum(self.bits[key] for key in level.keys.values())

    def __missing__(self, cell: Cell) -> Exits:
        level, exits = self.level, Exits({}, {})
        for move in MOVES:
            cells = rules.travel(level, cell, move, chests=())
            if cells and level[cells[-1]] in KEY_OF:
                key = level.keys[KEY_OF[level[cells[-1]]]]
                braked = rules.travel(level, cell, move, chests=[key])
                stop = braked[-1] if braked else None
                exits.at_gates[move] = GateStep(self.bits[key], cells[-1], stop)
            elif cells:
                exits.fixed[move] = cells[-1]
        self[cell] = exits
        return exits

    def mask(self, state: State) -> int:
        return sum(self.bits[chest] for chest in state.chests)

    def ends(self, cell: Cell, left: int) -> Iterator[tuple[Move, Cell]]:
        """Each step from a cell and where it ends, while these chests are left."""
        fixed, at_gates = self[cell]
        yield from fixed.items()
        for move, (key, if_open, if_shut) in at_gates.items():
            end = if_shut if key & left else if_open
            if end is not None:
                yield move, end


class Flood:
    """The shortest walks from one position, explored only as far as they are asked for.

    No walk goes on past one of the chests in `stop_at`. One that goes on past a key holds it.
    """

    def __init__(self, steps: Steps, cell: Cell, left: int, stop_at: int) -> None:
        self._steps, self._stop_at = steps, stop_at
        self._came_from: dict[Cell, tuple[Cell, Move] | None] = {cell: None}
        self._queue = [(cell, left)]
        self._done = 0

    def path(self, target: Cell) -> Job[str | None]:
        while target not in self._came_from and self._done < len(self._queue):
            self._explore()
            if self._done % CELLS_A_SLICE == 0:
                yield
        if target not in self._came_from:
            return None
        moves = []
        while came_from := self._came_from[target]:
            target, move = came_from
            moves.append(move)
        return "".join(reversed(moves))

    def _explore(self) -> None:
        cell, left = self._queue[self._done]
        self._done += 1
        for move, end in self._steps.ends(cell, left):
            if end not in self._came_from:
                self._came_from[end] = cell, move
                chest = self._steps.bits.get(end, 0) & left
                if not chest & self._stop_at:
                    self._queue.append((end, left - chest))
