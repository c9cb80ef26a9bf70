"""Compares a run's order of the chests with every other order, and with nearest-first."""

from collections import defaultdict
from math import factorial
from typing import NamedTuple

from game.maze import Cell, Run, State
from game.solver.jobs import Job
from game.solver.plans import Plan, Undecided, Unsolvable
from game.solver.solver import Solver
from game.solver.subsets import LONGER_THAN_ANY

MOST_CHESTS_RANKED = 10
MOST_WORK = 10_000_000  # subsets of the chests, times chests, times steps
STATES_A_SLICE = 64
MOST_CHESTS_COMPARED = 12
MOST_STATES_COMPARED = 300


class Rank(NamedTuple):
    """Of the orders that finish, each walked the shortest way, how many are shorter."""

    shorter: int
    orders: int


class _Distances:
    """The steps from John's start or from a chest to each chest that can be taken next."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._keys = frozenset(solver.level.keys.values())
        self._rows: dict[State, dict[Cell, int]] = {}  # only the keys left make a difference

    def of(self, state: State) -> Job[dict[Cell, int]]:
        with_keys = State(state.cell, state.chests & self._keys)
        if with_keys not in self._rows:
            ways = yield from self._solver.ways(with_keys)
            each = zip(self._solver.level.chests, ways.shortest, strict=True)
            self._rows[with_keys] = {
                chest: steps for chest, steps in each if steps < LONGER_THAN_ANY
            }
        row = self._rows[with_keys]
        return {chest: row[chest] for chest in state.chests if chest in row}


def rank(solver: Solver, run: Run) -> Job[Rank | None]:
    """The rank of a run's order. None for a run that is not complete, or a level with one order or
    too many to count."""
    count = len(run.level.chests)
    too_many = count > MOST_CHESTS_RANKED or 2**count * count * run.steps > MOST_WORK
    if too_many or not run.won:
        return None
    distances, state, steps = _Distances(solver), solver.start, 0
    for chest in run.pickups:
        steps += (yield from distances.of(state))[chest]
        state = _taking(chest, state)
    found = yield from _count_orders(distances, solver.start, steps)
    return found if found.orders > 1 else None


def nearest_first(solver: Solver) -> Job[Plan]:
    """The plan that always takes the nearest chest, or of several the first in reading order.
    If that gets John stuck, it leaves chests out."""
    distances, state = _Distances(solver), solver.start
    order, total = [], 0
    while row := (yield from distances.of(state)):
        steps, chest = min((steps, chest) for chest, steps in row.items())
        state = _taking(chest, state)
        order.append(chest)
        total += steps
        yield
    return Plan(tuple(order), total, bound=0)


def must_precede(solver: Solver, start: State, steps: int, first: Cell, second: Cell) -> Job[bool]:
    """Whether it is proven that every route of so few steps takes one chest before another.

    It looks for a route that takes `second` and has left `first`, a chest at a time, and drops each
    beginning that a lower bound shows to be too long. With too many to try, nothing is proven.
    """
    if len(start.chests) > MOST_CHESTS_COMPARED:
        return False
    tried: dict[State, int] = {}  # the fewest steps by which each was reached
    pending = [(start, 0)]
    while pending:
        state, walked = pending.pop()
        for chest, more in (yield from solver.distances(state)).items():
            after, total = _taking(chest, state), walked + more
            if chest == first or total >= tried.get(after, steps + 1):
                continue
            tried[after] = total
            if len(tried) > MOST_STATES_COMPARED:
                return False
            try:
                plan = yield from solver.plan(after, seconds=0)
            except Unsolvable:
                continue
            except Undecided:
                return False
            if total + plan.bound <= steps:
                if chest == second:
                    return False
                pending.append((after, total))
        yield
    return True


def _count_orders(distances: _Distances, start: State, limit: int) -> Job[Rank]:
    """Counts orders by dynamic programming, a chest at a time. Each state has a histogram of the
    orders that reach it in fewer steps than the limit: one big number with a digit for each length,
    so that a walk is a shift."""
    digit = factorial(len(start.chests)).bit_length()
    under_limit = (1 << digit * limit) - 1
    histograms, orders = {start: 1}, {start: 1}
    for _ in start.chests:
        last_histograms, last_orders = histograms, orders
        histograms, orders = defaultdict(int), defaultdict(int)
        for done, (state, histogram) in enumerate(last_histograms.items()):
            for chest, steps in (yield from distances.of(state)).items():
                after = _taking(chest, state)
                histograms[after] += (histogram << digit * steps) & under_limit
                orders[after] += last_orders[state]
            if done % STATES_A_SLICE == 0:
                yield
    histogram, one_digit = sum(histograms.values()), (1 << digit) - 1
    shorter = sum((histogram >> digit * length) & one_digit for length in range(limit))
    return Rank(shorter, sum(orders.values()))


def _taking(chest: Cell, state: State) -> State:
    return State(chest, state.chests - {chest})
