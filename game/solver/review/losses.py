"""The waste of each step of a run, and how much of it is due to order and how much to footwork.

A leg is the part of a run from one chest to the next. Its footwork is its steps less the fewest
to that chest; the rest of its waste is order. Over a complete run the fewest steps add up to the
length of its order, as the rank measures it, so the order's loss is that length minus par.
"""

from collections.abc import Iterator
from typing import NamedTuple

from game.maze import Cell, Run
from game.solver.jobs import Job
from game.solver.plans import Plan
from game.solver.review.forks import RunAnalysis
from game.solver.review.reasons import MistakeKind
from game.solver.solver import Solver


class Charge(NamedTuple):
    """The part of one step's waste that is of one kind."""

    steps_before: int
    kind: MistakeKind
    cost: int


def improved(solver: Solver, run: Run, plans: list[Plan]) -> Job[tuple[list[Plan], list[int]]]:
    """The plans from a run's states, and the steps left from each, improved by the run itself.

    John may take the run's next step, or the shortest walk to its next chest, and go on from there.
    So no step wastes less than nothing, no leg less than its footwork, and none is charged for
    footwork before John strays. Proven figures come through unchanged.
    """
    plans, left = plans.copy(), [plan.steps for plan in plans]
    leg_ends = {pickup - 1: pickup for pickup in run.pickups.values()}  # by a leg's last index
    end = len(plans)  # of the leg in hand; past the plans while no chest follows
    orders = {len(plans) - 1: plans[-1].order}  # for `left`, at the start of each leg
    order = plans[-1].order
    for index in reversed(range(len(plans) - 1)):
        state, after = run.states[index : index + 2]
        if left[index] <= left[index + 1] + 1:
            order = plans[index].order
        else:
            left[index] = left[index + 1] + 1
            if len(after.chests) < len(state.chests):
                order = after.cell, *order
        end = leg_ends.get(index, end)
        if end in orders and plans[index].bound < left[index] and end > index + 1:
            chest = run.states[end].cell
            fewest = yield from solver.distance(state, chest)
            if fewest is not None and fewest + left[end] < left[index]:
                plans[index] = yield from solver.try_order(state, (chest, *orders[end]))
                if plans[index].steps < left[index]:
                    left[index], order = plans[index].steps, plans[index].order
        if index - 1 in leg_ends:
            orders[index] = order
        yield
    return plans, left


def charges(analysis: RunAnalysis, wasted: tuple[int, ...]) -> Job[list[Charge]]:
    """Each step's waste, by kind, in the run's order. One step may have some of each kind."""
    found: list[Charge] = []
    start = 0
    for chest, end in analysis.run.pickups.items():
        if any(wasted[start:end]):
            found += yield from _leg_charges(analysis, wasted, range(start, end), chest)
        start = end
    # After the last chest of a run that is not complete, there is no order to blame.
    for index, waste in enumerate(wasted[start:], start):
        found += _split(index, order=0, path=waste)
    return found


def _leg_charges(
    analysis: RunAnalysis, wasted: tuple[int, ...], leg: range, chest: Cell
) -> Job[list[Charge]]:
    """A step's waste is footwork as far as John has strayed from the way to the chest, and has not
    yet been charged for it. He may stray along a best route to another chest, which wastes nothing:
    that is charged when he turns from it."""
    fewest = yield from analysis.distance(leg.start, chest)
    order_left = sum(wasted[leg.start : leg.stop])
    if leg.stop <= len(wasted):  # or else John is stuck before the leg ends
        order_left = max(order_left - (len(leg) - fewest), 0)
    found: list[Charge] = []
    charged = 0  # to footwork
    for index, waste in enumerate(wasted[leg.start : leg.stop], leg.start):
        if not waste:
            continue
        order = 0
        if order_left:
            walk = index + 1 - leg.start + (yield from analysis.distance(index + 1, chest))
            order = min(max(waste - (walk - fewest - charged), 0), waste, order_left)
        order_left, charged = order_left - order, charged + waste - order
        found += _split(index, order, path=waste - order)
        yield
    return found


def _split(index: int, order: int, path: int) -> Iterator[Charge]:
    if path:
        yield Charge(index, MistakeKind.PATH, path)
    if order:
        yield Charge(index, MistakeKind.ORDER, order)
