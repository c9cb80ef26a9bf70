"""The best order of chests, one chest at a time, from only the most promising positions.

A position is the chest last taken and those left; of all the ways to one, only the shortest counts.
Each has an estimate that no route through it can beat. A sweep keeps so many positions after each
chest. No route that it missed can beat the lowest estimate that it dropped, so that is a bound; and
a sweep that is wide enough to drop none is a proof.
"""

from heapq import nsmallest
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY, bit
from game.solver.tiled.bounds import Bounds
from game.solver.tiled.legs import Legs

LEGS_A_SLICE = 800
LEGS_A_SEARCH = 60  # as much work as one search of the posts


class Way(NamedTuple):
    """The shortest known way to a position."""

    estimate: int
    steps: int
    chest: int
    left: int
    ways_in: int  # see Bounds.after
    before: "Way | None"


class Sweep(NamedTuple):
    order: list[int] | None  # None if it found nothing shorter than it had to beat
    steps: int
    bound: int


def sweep(
    legs: Legs, bounds: Bounds, cell: Cell, left: int, width: int, to_beat: int
) -> Job[Sweep]:
    chests = legs.steps.level.chests
    ways_in = sum(
        steps for number, steps in enumerate(bounds.ways_in) if number and bit(number) & left
    )
    layer = [Way(0, 0, 0, left, ways_in, None)]
    dropped, work = LONGER_THAN_ANY, 0
    for _ in range(left.bit_count()):
        following: dict[tuple[int, int], Way] = {}
        for way in layer:
            here = chests[way.chest - 1] if way.chest else cell
            choices = legs.known(here, way.left)
            if choices is None and way.chest:
                choices = bounds.sure_legs(way.chest, way.left)
                work += len(chests)
            if choices is None:
                choices = yield from legs.legs(here, way.left)
                work += LEGS_A_SEARCH
            for chest, length, passes, _, _ in choices:
                # A leg that passes a chest is the leg to that one, and then another.
                if not bit(chest) & way.left or passes & way.left:
                    continue
                steps, rest = way.steps + length, way.left - bit(chest)
                rival = following.get((chest, rest))
                if rival is None or steps < rival.steps:
                    ways_in = way.ways_in - bounds.ways_in[chest]
                    estimate = steps + bounds.after(chest, rest, ways_in)
                    if estimate < to_beat:
                        following[chest, rest] = Way(estimate, steps, chest, rest, ways_in, way)
            work += len(choices) + 1
            if work > LEGS_A_SLICE:
                work = 0
                yield
        layer = list(following.values())
        if len(layer) > width:
            *layer, first_dropped = nsmallest(width + 1, layer, key=_estimate)
            dropped = min(dropped, first_dropped.estimate)
    if not layer:
        return Sweep(None, to_beat, min(dropped, to_beat))
    best = min(layer, key=_estimate)
    return Sweep(_order(best), best.steps, min(dropped, best.steps))


def _estimate(way: Way) -> int:
    return way.estimate


def _order(way: Way) -> list[int]:
    backward = []
    while way.before:
        backward.append(way.chest)
        way = way.before
    return backward[::-1]
