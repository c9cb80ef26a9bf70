"""Slow answers about one level, by breadth-first search over the rules. None uses the solver."""

from functools import cache, cached_property
from itertools import permutations, product
from math import inf

from game.maze import MOVES, Run, State, exits, neighbour
from tests.support.slow import every_left

OFF_THE_GRID = (-9, -9)  # a chest that is never taken, so that a walk does not end the level


class Searches:
    """Each answer is a number of steps, or `inf` where there is no way. Answers are kept."""

    def __init__(self, level):
        self.level, self.start = level, Run.of(level).state
        self.keys = frozenset(level.keys.values())
        self.exits = cache(lambda state: exits(level, state))
        self._walks = cache(self._walks)
        self.next_chests = cache(self.next_chests)
        self.nearest_first = cache(self.nearest_first)
        self.left_if = cache(self.left_if)

    @cached_property
    def _left(self):
        return every_left(self.level)

    def left(self, state):
        """The fewest steps that finish."""
        steps = self._left[state]
        return inf if steps is None else steps

    def reach(self, state, may_step=lambda before, after: True):
        """The fewest steps to each state, by the steps that are allowed."""
        steps, queue = {state: 0}, [state]
        for here in queue:
            for there, _ in self.exits(here).values():
                if there not in steps and may_step(here, there):
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps

    def distance(self, state, cell, over_keys=True):
        """The fewest steps to a cell, over any chests on the way."""
        return self._walks(state.cell, state.chests & self.keys, over_keys).get(cell, inf)

    def _walks(self, cell, keys, over_keys):
        start = State(cell, keys | {OFF_THE_GRID})
        reached = self.reach(start, lambda before, _: over_keys or before.chests == start.chests)
        return {state.cell: steps for state, steps in reversed(reached.items())}

    def next_chests(self, state):
        """For each chest that can be the very next, the fewest steps that take it."""
        reached = self.reach(state, lambda before, _: before.chests == state.chests)
        return {at.cell: steps for at, steps in reached.items() if at.chests != state.chests}

    def left_if_next(self, state, chest):
        steps = self.next_chests(state).get(chest, inf)
        return inf if steps == inf else steps + self.left(taken(state, chest))

    def left_if(self, state, later, earlier):
        """The fewest steps that finish with the chest `later` taken after all of `earlier`."""
        if not earlier & state.chests:
            return self.left(state)
        totals = [
            steps + self.left_if(taken(state, chest), later, earlier)
            for chest, steps in self.next_chests(state).items()
            if chest != later
        ]
        return min(totals, default=inf)

    def nearest_first(self, state):
        """Every length that taking a nearest chest each time can come to."""
        if not state.chests:
            return {0}
        ways = self.next_chests(state)
        least = min(ways.values(), default=inf)
        nearest = [taken(state, chest) for chest, steps in ways.items() if steps == least]
        return {least + rest for at in nearest for rest in self.nearest_first(at)} or {inf}

    def order_length(self, order):
        """The length of an order as the manual defines it: its walks pass over no key."""
        state, steps = self.start, 0
        for chest in order:
            steps += self.distance(state, chest, over_keys=False)
            if steps == inf:
                break
            state = taken(state, chest)
        return steps

    @cached_property
    def order_lengths(self):
        """The length of each order that finishes."""
        lengths = map(self.order_length, permutations(self.level.chests))
        return [length for length in lengths if length < inf]

    def dead_end_depth(self, john, chest):
        """The steps from a chest to the mouth of its dead end, or to John; 0 if it is in none."""
        floor = {
            cell
            for cell in product(range(self.level.height), range(self.level.width))
            if self.level[cell] != "#"
        }
        kept = {cell for cell in floor if self.level[cell] in "~^_<>0123456789"} | {john}
        rest = set(floor)
        while ends := [cell for cell in rest - kept if len(sides(cell) & rest) <= 1]:
            rest -= set(ends)
        depth, near = 0, {chest}
        while near.isdisjoint(rest):
            depth, near = depth + 1, {side for cell in near for side in sides(cell)} & floor
        return depth

    def unreachable(self, state):
        return {chest for chest in state.chests if self.distance(state, chest) == inf}


def sides(cell):
    return {neighbour(cell, move) for move in MOVES}


def taken(state, chest):
    """The state in which John has gone to a chest and taken no other."""
    return State(chest, state.chests - {chest})
