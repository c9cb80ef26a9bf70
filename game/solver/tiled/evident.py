"""The walks that look shortest: those that cover the least ground, however many steps they take."""

from functools import cached_property
from heapq import heappop, heappush

from game.maze import Cell
from game.maze.tiles import GATES, KEYS
from game.solver.jobs import Job
from game.solver.tiled.legs import Leg, Legs, Link
from game.solver.tiled.steps import Spot

CELL = 1 << 17  # more than the steps of any leg, so that steps only break ties
MOST_WORK = 600_000  # cells, times the posts from which they are searched
POSTS_A_GATE = 5  # itself, and where it stops a ride from each side
SPOTS_A_SLICE = 500


class EvidentLegs(Legs):
    """In place of its steps, each leg has a cost: CELL for each cell of ground, and 1 a step.
    A step's ground is how far apart its ends are, in rows and columns."""

    @cached_property
    def is_worthwhile(self) -> bool:
        """Whether any step goes further than a cell, in a level that is small enough to search."""
        level = self.steps.level
        posts = len(level.chests) + POSTS_A_GATE * sum(map(level.cells.count, GATES))
        has_rides = bool(level.tiles.difference(KEYS, GATES))
        return has_rides and posts * len(level.cells) <= MOST_WORK

    def _search(self, cell: Cell, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        yield from self.steps.work_out()
        return (yield from self._search_posts(self.steps.spot(cell), shut, held, stop_at))

    @cached_property
    def _exits(self) -> dict[Spot, list[tuple[Spot, int]]]:
        """The end and cost of each step that no gate affects, from the spots searched so far."""
        return {}

    def _flood(self, start: Spot) -> Job[list[Link]]:
        """The links from a spot, by Dijkstra's search."""
        at_gates, bit_at, exits = self.steps.at_gates, self.steps.bit_at, self._exits
        links = []
        least, heap, work = {start: 0}, [(0, start)], 0
        while heap:
            cost, spot = heappop(heap)
            if cost > least[spot]:
                continue
            if spot in bit_at and spot != start:
                links.append(Link(spot, cost, 0, 0))
                continue
            if spot not in exits:
                exits[spot] = [(end, self._cost(spot, end)) for end in self.steps.ends[spot]]
            for end, more in exits[spot]:
                if end not in least or cost + more < least[end]:
                    least[end] = cost + more
                    heappush(heap, (cost + more, end))
            for _, key, if_open, if_shut in at_gates.get(spot, ()):
                links.append(Link(if_open, cost + self._cost(spot, if_open), key, 0))
                if if_shut is not None:
                    links.append(Link(if_shut, cost + self._cost(spot, if_shut), 0, key))
            work += 1
            if work % SPOTS_A_SLICE == 0:
                yield
        return links

    def _cost(self, start: Spot, end: Spot) -> int:
        width = self.steps.level.width
        return CELL * (abs(start // width - end // width) + abs(start % width - end % width)) + 1
