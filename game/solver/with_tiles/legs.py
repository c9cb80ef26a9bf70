"""Legs: the shortest walks from a cell to each chest, for any set of keys.

Most steps are the same whatever keys John holds. They are flooded once, into links between a few
waypoints: the chests, the gates, and the cells where a shut gate stops a ride. Each set of keys
then needs only a search of the waypoints. Links grow as the square of the waypoints, so a level
with very many gates is searched cell by cell instead.
"""

from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.steps import Spot, Steps
from game.solver.subsets import bit
from game.solver.with_tiles.routes import Pickup

MOST_KEPT = 400_000  # legs; about 60 MB
MOST_GATE_WAYPOINTS = 150
LINKS_A_CELL = 2  # as much work as flooding it
SPOTS_A_SLICE = 1500
LINKS_A_SLICE = 4000


class Link(NamedTuple):
    """A walk to a waypoint that passes no other. Its last step may need one key held, or not
    yet."""

    waypoint: Spot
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
    def __init__(self, steps: Steps, notes_passes: bool = True) -> None:
        """Without `notes_passes`, a leg's `passes` may be incomplete. The only chests that are
        waypoints are then the keys, so the legs from one cell do not need a flood from each."""
        self.steps = steps
        self._notes_passes = notes_passes
        self._waypoint_chests = ~0 if notes_passes else steps.keys_mask
        self._kept = 0  # legs
        self._links: dict[Spot, list[Link]] = {}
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
            legs = yield from self.exact(cell, keys)
            if self._kept > MOST_KEPT:
                self._legs.clear()
                self._kept = 0
            self._kept += len(legs) + 1
            self._legs[cell, keys] = legs
        return legs

    def exact(self, cell: Cell, keys: int) -> Job[list[Leg]]:
        """The `legs` while these keys are left, worked out afresh and not kept."""
        return self._search(cell, shut=keys, held=~keys, stop_at=keys)

    def relaxed(self, cell: Cell, left: int = ~0) -> Job[list[Leg]]:
        """The legs if the gates of the keys left were open or shut as John pleased. No real walk
        is shorter, or reaches any other chest."""
        return self._search(cell, shut=left, held=~0, stop_at=0)

    def gates_shut(self, cell: Cell, left: int) -> Job[list[Leg]]:
        """The legs if the keys left opened nothing."""
        return self._search(cell, shut=left, held=~left, stop_at=0)

    def toward(self, cell: Cell, target: int, left: int) -> Job[Pickup | None]:
        """See `routes.Toward`. It is right only with `notes_passes`."""
        legs = yield from self.legs(cell, left)
        whole = next((leg for leg in legs if leg.chest == target), None)
        if whole is None:
            return None
        on_the_way = (whole.passes | bit(target)) & left
        return next(Pickup(leg.chest, leg.steps) for leg in legs if bit(leg.chest) & on_the_way)

    def _search(self, cell: Cell, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        """The legs if the gates of the keys in `shut` may be shut, and those in `held` open."""
        yield from self.steps.work_out()
        search = self._search_waypoints if self._has_few_gates else self._search_spots
        return (yield from search(self.steps.spot(cell), shut, held, stop_at))

    @cached_property
    def _has_few_gates(self) -> bool:
        """Whether their waypoints are few enough to link, and to search quicker than the cells.
        The steps must be worked out first."""
        gates = [step for each in self.steps.at_gates.values() for step in each]
        waypoints = {end for step in gates for end in (step.if_open, step.if_shut)}
        links = len(waypoints) * len(self.steps.bits)
        if not self._notes_passes and links > LINKS_A_CELL * sum(map(bool, self.steps.ends)):
            return False
        return len(waypoints) <= MOST_GATE_WAYPOINTS

    def _search_waypoints(self, start: Spot, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        """Dijkstra's search, through the links that these keys allow."""
        bit_at, legs, work = self.steps.bit_at, [], 0
        nearest, heap = {start: 0}, [(0, start, 0, 0, 0)]
        while heap:
            steps, waypoint, passes, opened, braked = heappop(heap)
            if steps > nearest[waypoint]:
                continue
            if waypoint in bit_at and steps:
                legs.append(Leg(bit_at[waypoint].bit_length(), steps, passes, opened, braked))
                # A flood goes on over a chest that is no waypoint, so its links add nothing.
                if bit_at[waypoint] & (stop_at | ~self._waypoint_chests):
                    continue
                passes |= bit_at[waypoint]
            if waypoint not in self._links:
                self._links[waypoint] = yield from self._flood(waypoint)
                yield
            for end, length, if_held, if_left in self._links[waypoint]:
                if if_held & ~held or if_left & ~shut:
                    continue
                if end not in nearest or steps + length < nearest[end]:
                    nearest[end] = steps + length
                    heappush(
                        heap, (steps + length, end, passes, opened | if_held, braked | if_left)
                    )
            work += len(self._links[waypoint])
            if work > LINKS_A_SLICE:
                work = 0
                yield
        return legs

    def _flood(self, start: Spot) -> Job[list[Link]]:
        """The links from a spot, by breadth-first search on the steps that no gate affects."""
        ends, at_gates, bit_at = self.steps.ends, self.steps.at_gates, self.steps.bit_at
        links: dict[tuple[Spot, int, int], int] = {}  # the steps of each
        seen = [False] * len(ends)
        seen[start] = True
        layer, steps, work = [start], 0, 0
        while layer:
            steps += 1
            following = []
            for spot in layer:
                for end in ends[spot]:
                    if not seen[end]:
                        seen[end] = True
                        if end in bit_at:
                            links[end, 0, 0] = steps
                            if bit_at[end] & self._waypoint_chests:
                                continue
                        following.append(end)
                if spot in at_gates:
                    for _, key, if_open, if_shut in at_gates[spot]:
                        links.setdefault((if_open, key, 0), steps)
                        if if_shut is not None:
                            links.setdefault((if_shut, 0, key), steps)
            layer = following
            work += len(layer)
            if work > SPOTS_A_SLICE:
                work = 0
                yield
        return [Link(end, steps, held, left) for (end, held, left), steps in links.items()]

    def _search_spots(self, start: Spot, shut: int, held: int, stop_at: int) -> Job[list[Leg]]:
        """Breadth-first search of the whole level. Each walk carries its `passes`, `if_held` and
        `if_left`."""
        ends, at_gates, bit_at = self.steps.ends, self.steps.at_gates, self.steps.bit_at
        legs = []
        layer, seen = {start: (0, 0, 0)}, {start}
        steps = work = 0
        while layer:
            following = {}
            for spot, walk in layer.items():
                if spot in bit_at and steps:
                    legs.append(Leg(bit_at[spot].bit_length(), steps, *walk))
                    if bit_at[spot] & stop_at:
                        continue
                    walk = walk[0] | bit_at[spot], walk[1], walk[2]
                for end in ends[spot]:
                    if end not in seen:
                        following[end] = walk
                for _, key, if_open, if_shut in at_gates.get(spot, ()):
                    passes, opened, braked = walk
                    if key & held and if_open not in seen:
                        following.setdefault(if_open, (passes, opened | key, braked))
                    if key & shut and if_shut is not None and if_shut not in seen:
                        following.setdefault(if_shut, (passes, opened, braked | key))
            seen.update(following)
            layer = following
            steps += 1
            work += len(layer)
            if work > SPOTS_A_SLICE:
                work = 0
                yield
        return legs
