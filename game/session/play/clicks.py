"""The walk that a click or a tap takes.

It crosses floor and the gates that are open already, and only its last step may be a ride or a
tunnel. To chain rides, or to fetch a key for a gate, is the puzzle, and is left to the player.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.maze import FLOOR, JOHN, MOVES, OPPOSITE, WALL, Cell, Level, Move, Run, State, neighbour
from game.maze.rules import FIRM_GROUND, barrier, carried_on, exits, is_shut
from game.maze.tiles import FLOWS, GATES, ICE, SYMBOLS
from game.solver import Job, Solver, continued

APPROACHES_A_SLICE = 200
# For a tile and a way that it carries John, the moves by which he may have entered it.
WAYS_IN = {
    (tile, onward): [move for move in MOVES if carried_on(tile, move) == onward]
    for tile in (ICE, *FLOWS)
    for onward in MOVES
}


class LastStep(NamedTuple):
    """A step that takes John to the cell pointed at. The least of them is the one to take."""

    overshoots: bool  # whether a ride carries him on past that cell
    steps_before: int
    start: Cell
    move: Move


class Clicks:
    def __init__(self, solver: Solver) -> None:
        self._level, self._solver = solver.level, solver
        self._on_foot: tuple[State, Solver] | None = None  # for the state last asked about

    def walk(self, state: State, target: Cell) -> Job[Run]:
        """The shortest such walk to a cell, with no steps if there is none. It ends early if the
        level does. To a tunnel, it goes in or comes out there. To ice or a current, it is a ride
        through that cell from where John stands; or else one that stops there; or else any."""
        moves = None
        if not self._level.tiles:
            moves = yield from self._solver.path(state, target)
        elif target != state.cell:
            moves = yield from self._moves_among_tiles(state, target)
        return (yield from continued(Run.at(self._level, state), moves or ""))

    def _moves_among_tiles(self, state: State, target: Cell) -> Job[str | None]:
        for move, step in exits(self._level, state).items():
            if target in step.cells[:-1]:
                return move
        on_foot = self._solver_on_foot(state)
        direct = yield from on_foot.path(state, target)
        last = yield from self._last_step(state, target)
        if last is None:
            return direct
        if direct and (yield from on_foot.distance(state, target)) == last.steps_before + 1:
            return direct
        return f"{(yield from on_foot.path(state, last.start))}{last.move}"

    def _last_step(self, state: State, target: Cell) -> Job[LastStep | None]:
        """The best step to a cell from any cell that John can walk to."""
        level, on_foot, found = self._level, self._solver_on_foot(state), []
        floor = on_foot.level
        for cell in filter(None, [target, level.twins.get(target)]):
            for arrival in MOVES:
                if barrier(level, level[cell], arrival, state.chests):
                    continue
                onward = carried_on(level[cell], arrival)
                overshoots = onward is not None and not barrier(
                    level, level[neighbour(cell, onward)], onward, state.chests
                )
                for count, (start, move) in enumerate(_approaches(level, cell, arrival), 1):
                    if count % APPROACHES_A_SLICE == 0:
                        yield
                    if floor[start] == WALL:
                        continue
                    if (steps := (yield from on_foot.distance(state, start))) is not None:
                        found.append(LastStep(overshoots, steps, start, move))
        return min(found, default=None)

    def _solver_on_foot(self, state: State) -> Solver:
        if self._on_foot is None or self._on_foot[0] != state:
            self._on_foot = state, Solver(_floor_only(self._level, state))
        return self._on_foot[1]


def _floor_only(level: Level, state: State) -> Level:
    """The plain level of the cells that John can walk on now, with him where he stands."""
    walkable = FIRM_GROUND | {gate for gate in GATES if not is_shut(level, gate, state.chests)}
    table = {ord(symbol): FLOOR if symbol in walkable else WALL for symbol in SYMBOLS}
    rows = [row.translate(table) for row in level.rows]
    row, column = state.cell
    rows[row] = rows[row][:column] + JOHN + rows[row][column + 1 :]
    return Level(tuple(rows))


def _approaches(level: Level, cell: Cell, arrival: Move) -> Iterator[tuple[Cell, Move]]:
    """Every cell and move from which one step enters `cell` by the move `arrival`. They are found
    by following rides backward, so each cell of a ride is visited once for each way into it."""
    entries = [(cell, arrival)]
    seen = set(entries)
    for entered, move in entries:
        before = neighbour(entered, OPPOSITE[move])
        yield before, move
        for earlier in WAYS_IN.get((level[before], move), ()):
            if (before, earlier) not in seen:
                seen.add((before, earlier))
                entries.append((before, earlier))
