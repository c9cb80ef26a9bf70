"""The fewest steps that finish a level from each chest, by dynamic programming over the sets of
chests that can be left (Held-Karp).

A stop is a chest's index in `Level.chests`, or the number of chests for John's start. A set of
chests is a bit mask of stops.
"""

from collections import defaultdict
from typing import NamedTuple

from game.maze import State
from game.solver import Job, Solver
from game.solver.subsets import LONGER_THAN_ANY

SETS_A_SLICE = 64


class Position(NamedTuple):
    """John at a stop, with these chests left."""

    stop: int
    left: int

    def taking(self, chest: int) -> "Position":
        return Position(chest, self.left - (1 << chest))


class Choice(NamedTuple):
    """A chest to go to next."""

    chest: int
    walk: int  # the fewest steps to it, over any chests but keys
    rest: int  # the fewest steps that finish from there


class Remainders:
    """Covers the orders that take each chest while it is among `window` in a row of a given order,
    counted from the first that is left. A window as long as the order covers every order.

    A walk here may pass over a chest and leave it. That saves no step, since taking a chest that
    is no key changes no move. So with every order covered, each remainder is the true one.
    """

    def __init__(self, solver: Solver, order: list[int], window: int) -> None:
        level = solver.level
        self._solver, self._order, self._window = solver, order, window
        self.cells = (*level.chests, level.john)
        self.start = Position(len(order), (1 << len(order)) - 1)
        self._keys = {1 << level.chests.index(cell): cell for cell in level.keys.values()}
        self._keys_mask = sum(self._keys)
        self._rows: dict[tuple[int, int], list[int]] = {}  # by stop and keys left
        # For each set, the chests that can be taken first, each with the remainder from there.
        self._tails: dict[int, list[tuple[int, int]]] = defaultdict(list)

    def work_out(self) -> Job[None]:
        sets = yield from self._reachable()
        for done, (left, stops) in enumerate(reversed(sets), 1):
            tails, keys = self._tails[left], left & self._keys_mask
            for stop in stops:
                row = self._rows[stop, keys]
                least = LONGER_THAN_ANY if left else 0
                for chest, rest in tails:
                    if row[chest] + rest < least:
                        least = row[chest] + rest
                if least < LONGER_THAN_ANY:
                    self._tails[left | 1 << stop].append((stop, least))
            if done % SETS_A_SLICE == 0:
                yield

    def choices(self, position: Position) -> list[Choice]:
        """The chests by which the level can be finished from a position, in reading order."""
        row = self._rows[position.stop, position.left & self._keys_mask]
        tails = sorted(self._tails[position.left])
        return [
            Choice(chest, row[chest], rest) for chest, rest in tails if row[chest] < LONGER_THAN_ANY
        ]

    def least(self, position: Position) -> int:
        """The fewest steps that finish from a position that is not stuck."""
        return min((choice.walk + choice.rest for choice in self.choices(position)), default=0)

    def best_order(self) -> list[int]:
        position, order = self.start, []
        while position.left:
            best = min(self.choices(position), key=lambda choice: choice.walk + choice.rest)
            order.append(best.chest)
            position = position.taking(best.chest)
        return order

    def _reachable(self) -> Job[list[tuple[int, list[int]]]]:
        """Each set that can be left, larger sets first, with the stops at which John can be."""
        sets = [(self.start.left, [self.start.stop])]
        stops_of: dict[int, list[int]] = {}
        for done, (left, stops) in enumerate(sets, 1):
            keys = left & self._keys_mask
            for stop in stops:
                if (stop, keys) not in self._rows:
                    yield from self._measure(stop, keys)
            rows = [self._rows[stop, keys] for stop in stops]
            for chest in self._allowed(left):
                if any(row[chest] < LONGER_THAN_ANY for row in rows):
                    rest = left - (1 << chest)
                    if rest not in stops_of:
                        stops_of[rest] = []
                        sets.append((rest, stops_of[rest]))
                    stops_of[rest].append(chest)
            if done % SETS_A_SLICE == 0:
                yield
        return sets

    def _allowed(self, left: int) -> list[int]:
        first = next((at for at, chest in enumerate(self._order) if left >> chest & 1), 0)
        return [chest for chest in self._order[first : first + self._window] if left >> chest & 1]

    def _measure(self, stop: int, keys: int) -> Job[None]:
        shut = frozenset(cell for key, cell in self._keys.items() if key & keys)
        ways = yield from self._solver.ways(State(self.cells[stop], shut))
        self._rows[stop, keys] = ways.shortest
        yield
