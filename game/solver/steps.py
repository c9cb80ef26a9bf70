"""Every step of a level, worked out once, and the shortest walks that they make.

A spot is a cell's index in reading order. A set of chests is a bit mask, as in `subsets`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.maze import MOVES, WALL, Cell, Level, Move, State, rules
from game.maze.tiles import KEY_OF
from game.solver.jobs import Job
from game.solver.subsets import bit

CELLS_A_SLICE = 150
SPOTS_A_SLICE = 600

Spot = int


class GateStep(NamedTuple):
    """A step that ends at a gate. Any gate ends a ride, so no step meets two."""

    move: Move
    key: int
    if_open: Spot
    if_shut: Spot | None  # None if John stays where he is


class Steps:
    """Where each move from each cell ends. The lists are complete once `work_out` has finished."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.bits = {chest: bit(number) for number, chest in enumerate(level.chests, 1)}
        self.bit_at = {self.spot(chest): own for chest, own in self.bits.items()}
        self.keys_mask = sum(self.bits[key] for key in level.keys.values())
        # From each spot, the steps that are the same whatever keys John holds, and their moves.
        self.ends: list[tuple[Spot, ...]] = []
        self.moves: list[str] = []
        self.at_gates: dict[Spot, list[GateStep]] = {}
        self.brakes_mask = 0  # the keys with a gate that stops some ride while it is shut
        self._rides: dict[tuple[Cell, Cell], tuple[Cell, Cell]] = {}
        self._work = 0  # cells looked at since the last pause

    def spot(self, cell: Cell) -> Spot:
        return cell[0] * self.level.width + cell[1]

    def mask(self, state: State) -> int:
        return sum(self.bits[chest] for chest in state.chests)

    def work_out(self) -> Job[None]:
        """Fills the lists. Several of these jobs may be under way at once, and share the work."""
        while len(self.ends) < len(self.level.cells):
            spot = len(self.ends)
            ends, moves = ((), "") if self.level.cells[spot] == WALL else self._steps_from(spot)
            self.ends.append(ends)
            self.moves.append(moves)
            self._work += 1
            if self._work > CELLS_A_SLICE:
                self._work = 0
                yield
        self._rides.clear()

    def exits(self, spot: Spot, left: int) -> Iterator[tuple[Move, Spot]]:
        """Each step from a spot and where it ends, while these chests are left."""
        yield from zip(self.moves[spot], self.ends[spot], strict=True)
        for move, key, if_open, if_shut in self.at_gates.get(spot, ()):
            end = if_shut if key & left else if_open
            if end is not None:
                yield move, end

    def any_ends(self, spot: Spot, shut: int, held: int) -> Iterator[Spot]:
        """Where a step from a spot can end, if the gates of the keys in `shut` may be shut, and
        those in `held` open."""
        yield from self.ends[spot]
        for _, key, if_open, if_shut in self.at_gates.get(spot, ()):
            if key & held:
                yield if_open
            if key & shut and if_shut is not None:
                yield if_shut

    def _steps_from(self, spot: Spot) -> tuple[tuple[Spot, ...], str]:
        level = self.level
        tiles, width, height = level.cells, level.width, level.height
        ends, moves = [], ""
        row, column = divmod(spot, width)
        for move, (down, right) in MOVES.items():
            beside = spot + down * width + right
            on_grid = 0 <= row + down < height and 0 <= column + right < width
            if not on_grid or tiles[beside] == WALL:
                continue
            end = beside if tiles[beside] in rules.FIRM_GROUND else self._ride((row, column), move)
            if end is not None:
                ends.append(end)
                moves += move
        return tuple(ends), moves

    def _ride(self, start: Cell, move: Move) -> Spot | None:
        """Where a step ends. None if it is no step, or ends at a gate, which is noted instead."""
        before, end = self._last_two(start, move)
        tile = self.level[end]
        if before == end:
            return None
        if tile not in KEY_OF:
            return self.spot(end)
        key = self.bits[self.level.keys[KEY_OF[tile]]]
        if_shut = None if before == start else self.spot(before)
        if if_shut is not None:
            self.brakes_mask |= key
        step = GateStep(move, key, self.spot(end), if_shut)
        self.at_gates.setdefault(self.spot(start), []).append(step)
        return None

    def _last_two(self, start: Cell, move: Move) -> tuple[Cell, Cell]:
        """The last two cells of a step, with every gate open. The rest of a ride depends only on
        the two cells just passed, so each stretch is followed once, however many rides join it."""
        passed, last_two = [], (start, start)
        for cell in rules.ride(self.level, start, move, chests=()):
            last_two = last_two[1], cell
            if cell not in self.level.twins:  # from one twin to the other may be a step or a jump
                if last_two in self._rides:
                    last_two = self._rides[last_two]
                    break
                passed.append(last_two)
        self._rides.update(dict.fromkeys(passed, last_two))
        self._work += len(passed)
        return last_two


class Flood:
    """The shortest walks from one position, explored only as far as they are asked for.

    No walk goes on past one of the chests in `stop_at`. One that goes on past a key holds it.
    """

    def __init__(self, steps: Steps, cell: Cell, left: int, stop_at: int) -> None:
        self._steps, self._stop_at = steps, stop_at
        # For each spot reached, the one before it and the chests that were left there.
        self._came_from: dict[Spot, tuple[Spot, int] | None] = {steps.spot(cell): None}
        self._queue = [(steps.spot(cell), left)]
        self._done = 0
        self._chests: list[Spot] = []  # those left that have been reached, nearest first

    def path(self, target: Cell) -> Job[str | None]:
        """The moves of a shortest walk to a cell."""
        spots = yield from self.spots(target)
        return None if spots is None else "".join(map(self._move_to, spots))

    def spots(self, target: Cell) -> Job[list[Spot] | None]:
        """Where each step of that walk ends."""
        if target not in self._steps.level:
            return None
        spot = self._steps.spot(target)
        yield from self._explore_until(lambda: spot in self._came_from)
        if spot not in self._came_from:
            return None
        backward = []
        while came_from := self._came_from[spot]:
            backward.append(spot)
            spot = came_from[0]
        return backward[::-1]

    def nearest_chests(self, count: int) -> Job[list[Cell]]:
        """So many of the chests left, nearest first, or all that are in reach."""
        yield from self._explore_until(lambda: count <= len(self._chests))
        return [divmod(spot, self._steps.level.width) for spot in self._chests[:count]]

    def _move_to(self, spot: Spot) -> Move:
        came_from = self._came_from[spot]
        assert came_from is not None, "no step of a shortest walk ends at its start"
        return next(move for move, end in self._steps.exits(*came_from) if end == spot)

    def _explore_until(self, is_found: Callable[[], bool]) -> Job[None]:
        steps, queue, came_from = self._steps, self._queue, self._came_from
        yield from steps.work_out()
        while not is_found() and self._done < len(queue):
            here = spot, left = queue[self._done]
            self._done += 1
            at_gate = spot in steps.at_gates
            for end in steps.any_ends(spot, left, ~left) if at_gate else steps.ends[spot]:
                if end not in came_from:
                    came_from[end] = here
                    if end not in steps.bit_at or not steps.bit_at[end] & left:
                        queue.append((end, left))
                        continue
                    self._chests.append(end)
                    if not steps.bit_at[end] & self._stop_at:
                        queue.append((end, left - steps.bit_at[end]))
            if self._done % SPOTS_A_SLICE == 0:
                yield
