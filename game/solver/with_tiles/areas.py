"""Areas: the strongly connected components of a graph of spots, by Tarjan's method."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from game.solver.jobs import Job
from game.solver.steps import Spot

SPOTS_A_SLICE = 600


class Area(NamedTuple):
    """Spots with a way from each to every other. No way out of an area leads back to it."""

    name: Spot  # one of its spots
    chests: int
    exits: tuple[Spot, ...]  # the names of the areas that are one step away
    reach: int  # its chests, and those of every area that it leads to


class Areas:
    """The areas of one graph, found only as far as they are asked for."""

    def __init__(
        self, exits: Callable[[Spot], Iterable[Spot]], chests: Callable[[Spot], int]
    ) -> None:
        self._exits, self._chests = exits, chests
        self.known: dict[Spot, Area] = {}

    def at(self, start: Spot) -> Job[Area]:
        """The area of a spot. Every spot that it leads to is then `known`."""
        known = self.known
        if start in known:
            return known[start]
        # `lowest` has, for each spot that waits, the earliest place in `waiting` that it leads to.
        waiting, lowest = [start], {start: 0}
        path, work = [(start, 0, iter(self._exits(start)))], 0
        while path:
            spot, place, exits = path[-1]
            for end in exits:
                if end in known:
                    continue
                if end not in lowest:
                    lowest[end] = len(waiting)
                    path.append((end, len(waiting), iter(self._exits(end))))
                    waiting.append(end)
                    break
                if lowest[end] < lowest[spot]:
                    lowest[spot] = lowest[end]
            else:
                path.pop()
                if lowest[spot] == place:
                    yield from self._record(waiting[place:])
                    del waiting[place:]
                elif lowest[spot] < lowest[path[-1][0]]:
                    lowest[path[-1][0]] = lowest[spot]
            work += 1
            if work % SPOTS_A_SLICE == 0:
                yield
        return known[start]

    def _record(self, spots: list[Spot]) -> Job[None]:
        known, chests = self.known, 0
        beyond: dict[Spot, int] = {}  # the reach of each area one step away
        for count, spot in enumerate(spots, 1):
            chests |= self._chests(spot)
            for end in self._exits(spot):
                if end in known:
                    beyond[known[end].name] = known[end].reach
            if count % SPOTS_A_SLICE == 0:
                yield
        reach = chests
        for further in beyond.values():
            reach |= further
        if spots[0] not in known:  # another job may have recorded the area during a pause
            known.update(dict.fromkeys(spots, Area(spots[0], chests, tuple(beyond), reach)))
