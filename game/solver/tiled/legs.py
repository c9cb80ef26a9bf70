"""The fewest steps from a cell to each chest, for any set of keys.

Most steps are the same whatever keys John holds. They are flooded once, into links between a few
posts: the chests, the gates, and the cells where a shut gate stops a ride. Each set of keys then
needs only a search of the posts.
"""

from heapq import heappop, heappush
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.tiled.steps import CELLS_A_SLICE, Steps

MOST_KEPT = 100_000  # searches of the posts
LINKS_A_SLICE = 4000


class Link(NamedTuple):
    """A walk to a post that passes no other. Its last step may need one key held, or not yet."""

    post: Cell
    steps: int
    if_held: int
    if_left: int


class Leg(NamedTuple):
    chest: int  # its number
    steps: int
    passes: int  # the other chests on the way
    if_held: int  # the keys that it needs, and those that it needs not to be held
    if_left: int


class Legs:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self._numbers = {chest: number for number, chest in enumerate(steps.level.chests, 1)}
        self._links: dict[Cell, list[Link]] = {}
        self._legs: dict[tuple[Cell, int], list[Leg]] = {}

    def known(self, cell: Cell, left: int) -> list[Leg] | None:
        """What `legs` gives, if that has been worked out. Hot loops look here first."""
        return self._legs.get((cell, left & self.steps.keys_mask))

    def legs(self, cell: Cell, left: int) -> Job[list[Leg]]:
        """A shortest walk to each chest that can be reached without taking a key on the way,
        nearest first. Chests stand on floor, so only the keys among those left can matter."""
        legs = self.known(cell, left)
        if legs is None:
            keys = left & self.steps.keys_mask
            legs = yield from self._search(cell, shut=keys, held=~keys, stop_at=keys)
            if len(self._legs) > MOST_KEPT:
                self._legs.clear()
            self._legs[cell, keys] = legs
        return legs

    def at_best(self, cell: Cell, never_held: int = 0) -> Job[list[Leg]]:
        """The legs if each gate were open or shut as John pleased, but for those of some keys.
        No real walk is shorter, or reaches any other chest."""
        return self._search(cell, shut=~0, held=~never_held, stop_at=0)

    def _search(self, start: Cell, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        """Dijkstra's search, through the links that these keys allow."""
        bits, legs, work = self.steps.bits, [], 0
        nearest, heap = {start: 0}, [(0, start, 0, 0, 0)]
        while heap:
            steps, post, passes, opened, braked = heappop(heap)
            if steps > nearest[post]:
                continue
            if post in bits and steps:
                legs.append(Leg(self._numbers[post], steps, passes, opened, braked))
                if bits[post] & stop_at:
                    continue
                passes |= bits[post]
            if post not in self._links:
                self._links[post] = yield from self._flood(post)
            for end, length, if_held, if_left in self._links[post]:
                if if_held & ~held or if_left & ~shut:
                    continue
                if end not in nearest or steps + length < nearest[end]:
                    nearest[end] = steps + length
                    heappush(
                        heap, (steps + length, end, passes, opened | if_held, braked | if_left)
                    )
            work += len(self._links[post])
            if work > LINKS_A_SLICE:
                work = 0
                yield
        return legs

    def _flood(self, start: Cell) -> Job[list[Link]]:
        """The links from a cell, by breadth-first search on the steps that no gate affects."""
        exits, bits = self.steps, self.steps.bits
        links: dict[tuple[Cell, int, int], int] = {}  # the steps of each
        distances, queue = {start: 0}, [start]
        for count, cell in enumerate(queue, 1):
            steps = distances[cell] + 1
            fixed, at_gates = exits[cell]
            for end in fixed.values():
                if end not in distances:
                    distances[end] = steps
                    if end in bits:
                        links[end, 0, 0] = steps
                    else:
                        queue.append(end)
            if at_gates:
                for key, if_open, if_shut in at_gates.values():
                    links.setdefault((if_open, key, 0), steps)
                    if if_shut is not None:
                        links.setdefault((if_shut, 0, key), steps)
            if count % CELLS_A_SLICE == 0:
                yield
        return [Link(end, steps, held, left) for (end, held, left), steps in links.items()]
