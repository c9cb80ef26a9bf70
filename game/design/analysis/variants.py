"""Levels that each differ from one level by a small edit, and the walks in all of them at once.

Each variant has a lane (see `lanes.py`). A stop is an index in `Level.chests`, or the next number
for John's start, and a set of chests is a bit mask of stops.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from game.design.analysis.lanes import Lanes
from game.design.edits import paint
from game.maze import FLOOR, JOHN, MOVES, WALL, Cell, Level, Move, neighbour, rules
from game.solver import Job

CELLS_A_SLICE = 200

Spread = dict[Cell, int]  # a set of lanes for each of some cells


class Toggle(NamedTuple):
    """A wall becomes floor, or floor becomes a wall."""

    cell: Cell

    def applied_to(self, level: Level) -> Level:
        return paint(level, [self.cell], FLOOR if level[self.cell] == WALL else WALL)


class Shift(NamedTuple):
    """What stands on one cell moves to a cell of floor."""

    source: Cell
    cell: Cell

    def applied_to(self, level: Level) -> Level:
        if level[self.source] == JOHN:
            return paint(level, [self.cell], JOHN)
        return paint(paint(level, [self.source], FLOOR), [self.cell], level[self.source])


Edit = Toggle | Shift


class Variants:
    """A level with no flaw, under each of some edits. A shift must be of John or a chest.

    No such edit can make a flaw: a ride that never ends touches only ice and currents.
    """

    def __init__(self, level: Level, edits: Sequence[Edit]) -> None:
        self._level = level
        self._stops = (*level.chests, level.john)
        self.start = len(level.chests)
        self.lanes = lanes = Lanes(len(edits), most=len(level.cells) * len(self._stops))
        self._keys = sum(1 << self._stops.index(cell) for cell in level.keys.values())
        self._toggled: Spread = {}
        self._places: list[Spread] = [{cell: lanes.every} for cell in self._stops]
        for lane, edit in enumerate(edits):
            if isinstance(edit, Toggle):
                self._toggled[edit.cell] = lanes.only(lane)
            else:
                places = self._places[self._stops.index(edit.source)]
                places[edit.source] ^= lanes.only(lane)
                places[edit.cell] = lanes.only(lane)
        self._chests_at: dict[Cell, list[tuple[int, int]]] = {}
        for chest in range(self.start):
            for cell, where in self._places[chest].items():
                self._chests_at.setdefault(cell, []).append((chest, where))
        self._exits: dict[int, dict[Cell, list[tuple[Cell, int]]]] = {}  # by the keys that are left
        self._legs: dict[tuple[int, int], list[int]] = {}

    def legs(self, stop: int, left: int) -> Job[list[int]]:
        """The fewest steps from a stop to each chest, by a walk that passes over no key in `left`.
        It may pass over other chests."""
        keys = left & self._keys
        if (stop, keys) not in self._legs:
            steps = [self.lanes.all_infinite] * self.start
            for length, chest, arrived in (yield from self._search(stop, keys, self.lanes.every)):
                steps[chest] -= arrived * (self.lanes.infinity - length)
            self._legs[stop, keys] = steps
        return self._legs[stop, keys]

    def direct(self, stop: int, chest: int, left: int, among: int) -> Job[int]:
        """Of a set of lanes, those in which some shortest walk from a stop to a chest passes over
        no other chest in `left`."""
        lanes = self.lanes
        legs = yield from self.legs(stop, left)
        doubtful = 0
        for other in members(left & ~self._keys & ~(1 << chest)):
            onward = yield from self.legs(other, left)
            doubtful |= among & lanes.at_least(legs[chest], legs[other] + onward[chest])
        found = among ^ doubtful
        if doubtful:
            arrivals = yield from self._search(stop, left, doubtful, limits=legs[chest])
            for _, reached, arrived in arrivals:
                if reached == chest:
                    found |= arrived
        return found

    def _search(
        self, stop: int, ends: int, among: int, limits: int | None = None
    ) -> Job[list[tuple[int, int, int]]]:
        """Breadth-first search from a stop, in a set of lanes, by walks that end at any chest in
        `ends` and are no longer than `limits`. Each arrival is (steps, chest, set of lanes)."""
        keys = ends & self._keys
        exits = self._exits.setdefault(keys, {})
        frontier = {cell: where & among for cell, where in self._places[stop].items()}
        unseen = {cell: among ^ where for cell, where in frontier.items()}
        arrivals, steps, work = [], 0, 0
        while frontier:
            following: Spread = {}
            for cell, here in frontier.items():
                for chest, where in self._chests_at.get(cell, ()):
                    if arrived := here & where:
                        arrivals.append((steps, chest, arrived))
                        if ends >> chest & 1:
                            here ^= arrived
                if cell not in exits:
                    exits[cell] = self._exits_from(cell, keys)
                for end, where in exits[cell]:
                    waiting = unseen.get(end, among)
                    if new := here & waiting & where:
                        unseen[end] = waiting ^ new
                        following[end] = following.get(end, 0) | new
                work += 1
                if work % CELLS_A_SLICE == 0:
                    yield
            frontier, steps = following, steps + 1
            if limits is not None:
                going = self.lanes.at_least(limits, self.lanes.every * steps)
                frontier = {cell: on for cell, new in following.items() if (on := new & going)}
        yield
        return arrivals

    def _exits_from(self, cell: Cell, keys: int) -> list[tuple[Cell, int]]:
        """Where each step from a cell ends, and in which lanes. A toggle can change only the end
        of a ride: it stops a cell short of a new wall, or goes a cell on to new floor."""
        level, exits = self._level, []
        shut = [self._stops[key] for key in members(keys)]
        for move in MOVES:
            path = (cell, *rules.travel(level, cell, move, shut))
            end, usual = path[-1], self.lanes.every
            if len(path) > 1 and level[end] == FLOOR:
                walled = self._toggled.get(end, 0)
                exits.append((path[-2], walled))
                usual ^= walled
            elif (onward := self._blocked_way(path, move)) is not None:
                beyond = neighbour(end, onward)
                opened = self._toggled.get(beyond, 0)
                exits.append((beyond, opened))
                usual ^= opened
            exits.append((end, usual))
        return [(end, where) for end, where in exits if where and end != cell]

    def _blocked_way(self, path: tuple[Cell, ...], move: Move) -> Move | None:
        """The way that John was going when a barrier ended a move, if one did."""
        onward: Move | None = move
        for cell in path[1:]:
            onward = onward and rules.carried_on(self._level[cell], onward)
        return onward


@cache
def members(chests: int) -> tuple[int, ...]:
    return tuple(chest for chest in range(chests.bit_length()) if chests >> chest & 1)
