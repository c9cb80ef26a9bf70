"""Single changes to John's order that put the right chest next, and leave the rest of his plan."""

from collections.abc import Iterator
from itertools import product

from game.maze import Cell, Run, State
from game.solver.jobs import Job, continued
from game.solver.solver import Solver

MOST_CHESTS, MOST_STEPS = 60, 1000
REPAIRS_WALKED = 3
LEAST_SHARE = 0.5  # of a mistake's cost, that a repair must save

Order = tuple[Cell, ...]
KnownLegs = dict[tuple[Cell, Cell, frozenset[Cell]], int | None]  # by their ends and the keys left


def repaired(solver: Solver, run: Run, first: Cell, cost: int) -> Job[list[Run]]:
    """A few shorter runs that begin with one chest, whose savings are nearest to a cost. There are
    none for a run that is not complete, or is too long to follow."""
    if not run.complete or len(run.pickups) > MOST_CHESTS or run.steps > MOST_STEPS:
        return []
    savings: dict[Order, int] = {}
    known: KnownLegs = {}
    for order in _repairs(tuple(run.pickups), first):
        steps = yield from _length(solver, run.states[0], order, known)
        if steps is not None and run.steps - steps >= LEAST_SHARE * cost:
            savings[order] = run.steps - steps
        yield
    runs = []
    for order in sorted(savings, key=lambda order: abs(savings[order] - cost))[:REPAIRS_WALKED]:
        walked = run.first(0)
        for chest in order:
            if chest in walked.state.chests:
                moves = yield from solver.path(walked.state, chest)
                walked = yield from continued(walked, moves or "")
        if walked.complete and next(iter(walked.pickups)) == first:
            runs.append(walked)
    return runs


def _repairs(order: Order, first: Cell) -> Iterator[Order]:
    """The orders that begin with one chest, by moving a stretch that starts or ends with it to the
    front. What it passes and what follows may each be reversed (2-opt and Or-opt moves)."""
    index = order.index(first)
    for other in range(len(order)):
        start, end = min(index, other), max(index, other) + 1
        moved = order[start:end] if other >= index else order[start:end][::-1]
        for way, onward in product((1, -1), repeat=2):
            yield moved + order[:start][::way] + order[end:][::onward]


def _length(solver: Solver, state: State, order: Order, known: KnownLegs) -> Job[int | None]:
    """The steps of an order, or None if it cannot be walked. `known` keeps the legs' steps."""
    keys = state.chests.intersection(solver.level.keys.values())
    here, total = state.cell, 0
    for index, chest in enumerate(order):
        if (leg := (here, chest, keys)) not in known:
            known[leg] = yield from solver.distance(State(here, frozenset(order[index:])), chest)
        if (steps := known[leg]) is None:
            return None
        here, total = chest, total + steps
        if chest in keys:
            keys -= {chest}
    return total
