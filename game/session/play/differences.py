"""Where two plans from one position differ, as a few stretches of each."""

from collections.abc import Iterator
from itertools import islice, pairwise

from game.maze import Cell, Run

MOST_STRETCHES = 3  # of each plan
STEPS_ON_DENSE = 14

LegKey = tuple[frozenset[Cell], int]  # a leg's two ends, and its steps


def differences(own: Run, best: Run, dense: bool = False) -> tuple[list[Run], list[Run]]:
    """The first few legs of each plan that the other lacks, up to where the plans meet again.

    Plans share a leg if both go between its ends in as many steps, in either direction, since it
    then explains none of the difference in their lengths. On a `dense` level nearly every
    leg is one step, and says nothing alone, so each plan has one stretch: its next few steps.
    """
    if dense:
        own, best = _until_they_meet(own.first(STEPS_ON_DENSE), best.first(STEPS_ON_DENSE))
        return [own], [best]
    own, best = _until_they_meet(own, best)
    return _stretches(own, best), _stretches(best, own)


def _until_they_meet(own: Run, best: Run) -> tuple[Run, Run]:
    """Both plans up to the first state, after a step of each, that they have in common."""
    steps_to = {state: step for step, state in enumerate(best.states) if step}
    for step, state in enumerate(own.states):
        if state in steps_to:
            return own.first(step), best.first(steps_to[state])
    return own, best


def _stretches(plan: Run, other: Run) -> list[Run]:
    shared = {_key(other, *leg) for leg in _legs(other)}
    spans = (leg for leg in _legs(plan) if _key(plan, *leg) not in shared)
    return [plan.first(end).since(start) for start, end in islice(spans, MOST_STRETCHES)]


def _legs(plan: Run) -> Iterator[tuple[int, int]]:
    """The steps before each leg, and those at its end. The last may end short of a chest."""
    return pairwise(sorted({0, *plan.pickups.values(), plan.steps}))


def _key(plan: Run, start: int, end: int) -> LegKey:
    return frozenset({plan.states[start].cell, plan.states[end].cell}), end - start
