"""Routes that need no table of steps. Each flood stops as soon as it has found its chest."""

from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.steps import Flood, Steps
from game.solver.subsets import bit
from game.solver.with_tiles.stages import Stages

MOST_KEPT = 50_000  # walks
PATIENCE = 300  # choices, in asking whether a chest is safe to take


class Pickup(NamedTuple):
    chest: int  # its number
    steps: int


class Collected(NamedTuple):
    """Chests in the order in which they are really taken: no leg passes one that is left."""

    order: list[int]
    steps: int


# From a cell, toward a chest, with some chests left: the first of them on a shortest walk that
# takes no key on the way, which may be that chest itself. None if there is no such walk.
Toward = Callable[[Cell, int, int], Job[Pickup | None]]


def follow(
    steps: Steps, toward: Toward, cell: Cell, left: int, wanted: Iterable[int]
) -> Job[Collected | None]:
    """The route that heads for each of these chests in turn, unless it has been taken on the way.
    None if there is no way to one."""
    order, total = [], 0
    for target in wanted:
        while bit(target) & left:
            pickup = yield from toward(cell, target, left)
            if pickup is None:
                return None
            order.append(pickup.chest)
            cell = steps.level.chests[pickup.chest - 1]
            total, left = total + pickup.steps, left - bit(pickup.chest)
    return Collected(order, total)


def nearest_first(steps: Steps, stages: Stages, cell: Cell, left: int) -> Job[Collected]:
    """From a position that `stages` has found a way to win, the route that always takes the
    nearest chest that is seen to be safe. The next chest on that way always is."""
    order, total = [], 0
    while left:
        flood = Flood(steps, cell, left, stop_at=left)
        for rank in count():
            cell = (yield from flood.nearest_chests(rank + 1))[rank]
            if (yield from stages.can_win(cell, left - steps.bits[cell], PATIENCE)):
                break
        order.append(steps.bits[cell].bit_length())
        total += len((yield from flood.spots(cell)) or ())
        left -= steps.bits[cell]
        yield
    return Collected(order, total)


class Walks:
    """Shortest walks to single chests. They are kept, since one order is much like the last."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._pickups: dict[tuple[Cell, int, int], list[Pickup]] = {}

    def toward(self, cell: Cell, target: int, left: int) -> Job[Pickup | None]:
        """See `Toward`."""
        keys, bit_at = left & self._steps.keys_mask, self._steps.bit_at
        pickups = self._pickups.get((cell, target, keys))
        if pickups is None:
            flood = Flood(self._steps, cell, keys, stop_at=keys)
            spots = yield from flood.spots(self._steps.level.chests[target - 1])
            pickups = [
                Pickup(bit_at[spot].bit_length(), steps)
                for steps, spot in enumerate(spots or (), 1)
                if spot in bit_at
            ]
            if len(self._pickups) > MOST_KEPT:
                self._pickups.clear()
            self._pickups[cell, target, keys] = pickups
            yield
        return next((pickup for pickup in pickups if bit(pickup.chest) & left), None)
