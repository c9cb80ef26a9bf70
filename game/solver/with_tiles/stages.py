"""Whether a position can be won, and if not, why. No step is counted here.

A stage is the part of a run from one key to the next. Within it the gates do not change, so John
can take every chest of his area and lose nothing by it. His only real choices are which way to
leave each area, and which key to take next.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from math import inf

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.plans import Obstacle, Unsolvable
from game.solver.steps import Spot, Steps
from game.solver.subsets import bit, members
from game.solver.with_tiles.areas import Area, Areas

GRAPHS_KEPT = 600  # two for each set of 8 keys, and a few more
CHOICES_A_SLICE = 10
FORKS_A_SLICE = 200
ALL = ~0

Place = tuple[Spot, int]  # an area's name, and the keys that are left


class Stages:
    """The whole level is searched once, for the areas that hold whatever the keys. Each set of
    keys then has a small graph: those areas, the keys, and the spots with a step to a gate."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self._keys = {steps.spot(key) for key in steps.level.keys.values()}
        self._fixed = Areas(self._fixed_exits, lambda spot: steps.bit_at.get(spot, 0))
        self._is_prepared = False
        self._graph: Callable[[int, int, int], Areas] = lru_cache(GRAPHS_KEPT)(self._new_graph)
        # Sets of chests left. With the same keys, fewer chests are never harder to collect.
        self._won: dict[Place, list[int]] = defaultdict(list)
        self._lost: dict[Place, list[int]] = defaultdict(list)

    def can_win(self, cell: Cell, left: int, patience: float = inf) -> Job[bool]:
        """Whether these chests can all be had, by depth-first search from area to area. It gives
        up, and says no, after `patience` choices. A position on a way that it has found to win
        takes only one."""
        path: list[tuple[Place, int]] = []
        choices: list[Iterator[Spot]] = [iter([self._steps.spot(cell)])]
        work = 0
        while choices and work < patience:
            work += 1
            if work % CHOICES_A_SLICE == 0:
                yield
            spot = next(choices[-1], None)
            if spot is None:
                choices.pop()
                if path:
                    place, rest = path.pop()
                    self._lost[place].append(rest)
                continue
            rest = (path[-1][1] if path else left) & ~self._steps.bit_at.get(spot, 0)
            keys = rest & self._steps.keys_mask
            area = yield from self._area(spot, shut=keys, held=~keys, stop_at=keys)
            place, rest = (area.name, keys), rest & ~area.chests
            if not rest or any(not rest & ~won for won in self._won[place]):
                for place, rest in path:
                    self._won[place].append(rest)
                return True
            if any(not lost & ~rest for lost in self._lost[place]):
                continue
            if not rest & ~(yield from self._area(spot, shut=keys, held=ALL)).reach:
                path.append((place, rest))
                choices.append(iter(area.exits))
        return False

    def reach(self, cell: Cell, never_held: int = 0) -> Job[int]:
        """The chests in reach if each gate were open or shut as John pleased, except that the
        gates of the keys in `never_held` stay shut. No real walk reaches any other."""
        return (yield from self._area(self._steps.spot(cell), ALL, ~never_held)).reach

    def needs(self) -> Job[list[int]]:
        """The keys that must come before each stop. John's start is stop 0.

        Until John has a key he has not been through its gate. So if the start has no way round
        that gate to a chest, neither has anywhere that he can have got to.
        """
        level = self._steps.level
        needs = [0] * (len(level.chests) + 1)
        for key in members(self._steps.keys_mask):
            without = yield from self.reach(level.john, never_held=bit(key))
            for number in range(1, len(needs)):
                if not bit(number) & without:
                    needs[number] |= bit(key)
        return needs

    def check(self, cell: Cell, left: int) -> Job[None]:
        """Raises Unsolvable if there is a plain reason why these chests cannot all be had."""
        if out_of_reach := left & ~(yield from self.reach(cell)):
            raise Unsolvable(self._cells(out_of_reach))
        locked = left & self._steps.keys_mask
        while locked:  # until no more keys can be had
            reached = yield from self.reach(cell, never_held=locked)
            if not locked & reached:
                raise (yield from self._locked_in(locked))
            locked &= ~reached
        reach = {}
        for chest in members(left):
            reach[chest] = yield from self.reach(self._steps.level.chests[chest - 1])
        for a in reach:
            for b in members(left & ~reach[a]):
                if not bit(a) & reach[b]:
                    raise Unsolvable(self._cells(bit(a) | bit(b)), Obstacle.EITHER_CHEST)

    def _locked_in(self, keys: int) -> Job[Unsolvable]:
        needs = yield from self.needs()
        for key in members(keys):
            if needs[key] & bit(key):
                return Unsolvable(self._cells(bit(key)), Obstacle.BEHIND_OWN_GATE)
        return Unsolvable(self._cells(keys), Obstacle.BEHIND_EACH_OTHER)

    def _cells(self, chests: int) -> list[Cell]:
        return [self._steps.level.chests[number - 1] for number in members(chests)]

    def _area(self, spot: Spot, shut: int, held: int, stop_at: int = 0) -> Job[Area]:
        """A spot's area, if the gates of the keys in `shut` may be shut and those in `held` open,
        and no walk goes on past the keys in `stop_at`."""
        if not self._is_prepared:
            yield from self._steps.work_out()
            for count, fork in enumerate([*self._keys, *self._steps.at_gates], 1):
                for end in self._steps.any_ends(fork, shut=ALL, held=ALL):
                    yield from self._fixed.at(end)
                if count % FORKS_A_SLICE == 0:
                    yield
            self._is_prepared = True
        name = (yield from self._fixed.at(spot)).name
        return (yield from self._graph(shut, held, stop_at).at(name))

    def _depends_on_keys(self, spot: Spot) -> bool:
        return spot in self._keys or spot in self._steps.at_gates

    def _fixed_exits(self, spot: Spot) -> tuple[Spot, ...]:
        return () if self._depends_on_keys(spot) else self._steps.ends[spot]

    def _new_graph(self, shut: int, held: int, stop_at: int) -> Areas:
        exits = partial(self._exits, shut, held, stop_at)
        return Areas(exits, lambda name: self._fixed.known[name].chests)

    def _exits(self, shut: int, held: int, stop_at: int, name: Spot) -> tuple[Spot, ...]:
        fixed = self._fixed.known
        if not self._depends_on_keys(name):
            return fixed[name].exits
        if fixed[name].chests & stop_at:
            return ()
        return tuple(fixed[end].name for end in self._steps.any_ends(name, shut, held))
