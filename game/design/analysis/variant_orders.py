"""Par and the best orders of many variants at once: the Bellman-Held-Karp table, in lanes.

The table's legs may pass over chests, which leaves par right: the order in which such a route
really collects them is no longer. To count real orders, only direct legs are followed.
"""

from collections.abc import Iterable, Sequence
from functools import reduce

from game.design.analysis.findings import Outcome
from game.design.analysis.variants import Edit, Variants, members
from game.maze import Level
from game.solver import Job

POSITIONS_A_SLICE = 100

Position = tuple[int, int]  # the stop where John stands, and the chests that are left
Layer = dict[Position, int]  # the fewest steps to each position with so many chests left


class Batch:
    """Some edits of a level with few chests, solved together."""

    def __init__(self, level: Level, edits: Sequence[Edit]) -> None:
        self._variants = Variants(level, edits)
        self._lanes = self._variants.lanes
        self._count = len(edits)

    def outcomes(self) -> Job[list[Outcome]]:
        """What each edit makes of the level."""
        layers = yield from self._table(nearest_only=False)
        par = self._fewest(layers[-1].values())
        unique = yield from self._with_one_best_order(layers, par)
        return [
            Outcome(steps, bool(self._lanes.number(unique, lane)))
            for lane, steps in enumerate(self._unpacked(par))
        ]

    def greedy_steps(self) -> Job[list[int | None]]:
        """For each edit, the fewest steps of a finish that always goes to a nearest chest."""
        layers = yield from self._table(nearest_only=True)
        return self._unpacked(self._fewest(layers[-1].values()))

    def _table(self, nearest_only: bool) -> Job[list[Layer]]:
        """A layer for each number of chests taken, without positions that no variant reaches."""
        lanes, start = self._lanes, self._variants.start
        never = lanes.all_infinite
        layers = [{(start, (1 << start) - 1): 0}]
        for _ in range(start):
            layer: Layer = {}
            for count, ((stop, left), so_far) in enumerate(layers[-1].items()):
                legs = yield from self._variants.legs(stop, left)
                if nearest_only:
                    legs = self._nearest(legs, left)
                for chest in members(left):
                    if (leg := legs[chest]) != never:
                        after = chest, left ^ 1 << chest
                        layer[after] = lanes.minimum(layer.get(after, never), so_far + leg)
                if count % POSITIONS_A_SLICE == 0:
                    yield
            layers.append({position: steps for position, steps in layer.items() if steps != never})
        return layers

    def _nearest(self, legs: list[int], left: int) -> list[int]:
        """The legs, made infinite in the lanes where one to a chest in `left` is shorter."""
        lanes, shortest = self._lanes, self._fewest(legs[chest] for chest in members(left))
        return [
            lanes.choose(lanes.at_least(shortest, leg), leg, lanes.all_infinite) for leg in legs
        ]

    def _with_one_best_order(self, layers: list[Layer], par: int) -> Job[int]:
        """The set of lanes with just one best order. Going back from the finish, each position gets
        the lanes in which at least one best order goes on from it, and those with at least two."""
        lanes, variants = self._lanes, self._variants
        won = lanes.every ^ lanes.at_least(par, lanes.all_infinite)
        onward = {end: (won & lanes.at_least(par, steps), 0) for end, steps in layers[-1].items()}
        for taken in range(len(layers) - 1, 0, -1):
            earlier: dict[Position, tuple[int, int]] = {}
            for (chest, rest), (once, twice) in onward.items():
                left, total = rest | 1 << chest, layers[taken][chest, rest]
                for stop in range(variants.start + 1):
                    if (so_far := layers[taken - 1].get((stop, left))) is None:
                        continue
                    legs = yield from variants.legs(stop, left)
                    best = once & lanes.at_least(total, so_far + legs[chest])
                    if best and (best := (yield from variants.direct(stop, chest, left, best))):
                        one, two = earlier.get((stop, left), (0, 0))
                        earlier[stop, left] = one | best, two | best & (one | twice)
                yield
            onward = earlier
        return sum(once ^ twice for once, twice in onward.values())  # only the start is left

    def _fewest(self, steps: Iterable[int]) -> int:
        return reduce(self._lanes.minimum, steps, self._lanes.all_infinite)

    def _unpacked(self, steps: int) -> list[int | None]:
        numbers = (self._lanes.number(steps, lane) for lane in range(self._count))
        return [None if number == self._lanes.infinity else number for number in numbers]
