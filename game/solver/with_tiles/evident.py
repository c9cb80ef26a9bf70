"""The walks that look shortest: those that cover the least ground, however many steps they take."""

from collections.abc import Iterator
from functools import cached_property
from heapq import heappop, heappush

from game.maze import Cell
from game.maze.tiles import GATES, KEYS
from game.solver.jobs import Job
from game.solver.steps import Spot, Steps
from game.solver.with_tiles.legs import Leg, Legs, Link

CELL = 1 << 17  # more than the steps of any leg, so that steps only break ties
UNREACHED = CELL**3
MOST_WORK = 600_000  # cells, times the waypoints from which they are searched
WAYPOINTS_A_GATE = 5  # itself, and where it stops a ride from each side
SPOTS_A_SLICE = 500


class EvidentLegs(Legs):
    """In place of its steps, each leg has a cost: CELL for each cell of ground, and 1 a step.
    A step's ground is how far apart its ends are, in rows and columns."""

    def __init__(self, steps: Steps) -> None:
        super().__init__(steps)
        # The end and cost of each step that no gate affects, from the spots searched so far.
        self._exits: dict[Spot, list[tuple[Spot, int]]] = {}

    @cached_property
    def is_worthwhile(self) -> bool:
        """Whether any step goes further than a cell, in a level that is small enough to search."""
        level = self.steps.level
        waypoints = len(level.chests) + WAYPOINTS_A_GATE * sum(map(level.cells.count, GATES))
        has_rides = bool(level.tiles.difference(KEYS, GATES))
        return has_rides and waypoints * len(level.cells) <= MOST_WORK

    def _search(self, cell: Cell, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        yield from self.steps.work_out()
        return (yield from self._search_waypoints(self.steps.spot(cell), shut, held, stop_at))

    def _flood(self, start: Spot) -> Job[list[Link]]:
        """The links from a spot, by Dijkstra's search. Spots of one cost wait together, which
        keeps the heap small."""
        at_gates, bit_at, exits = self.steps.at_gates, self.steps.bit_at, self._exits
        links = []
        least = [UNREACHED] * len(self.steps.ends)
        least[start] = 0
        costs, waiting, work = [0], {0: [start]}, 0
        while costs:
            cost = heappop(costs)
            for spot in waiting.pop(cost):
                if cost > least[spot]:
                    continue
                if spot in bit_at and spot != start:
                    links.append(Link(spot, cost, 0, 0))
                    continue
                for end, more in exits.get(spot) or self._work_out_exits(spot):
                    total = cost + more
                    if total < least[end]:
                        least[end] = total
                        if total not in waiting:
                            waiting[total] = []
                            heappush(costs, total)
                        waiting[total].append(end)
                if spot in at_gates:
                    links += self._links_at_gates(spot, cost)
                work += 1
            if work > SPOTS_A_SLICE:
                work = 0
                yield
        return links

    def _work_out_exits(self, spot: Spot) -> list[tuple[Spot, int]]:
        self._exits[spot] = [(end, self._cost(spot, end)) for end in self.steps.ends[spot]]
        return self._exits[spot]

    def _links_at_gates(self, spot: Spot, cost: int) -> Iterator[Link]:
        for _, key, if_open, if_shut in self.steps.at_gates[spot]:
            yield Link(if_open, cost + self._cost(spot, if_open), key, 0)
            if if_shut is not None:
                yield Link(if_shut, cost + self._cost(spot, if_shut), 0, key)

    def _cost(self, start: Spot, end: Spot) -> int:
        width = self.steps.level.width
        return CELL * (abs(start // width - end // width) + abs(start % width - end % width)) + 1
