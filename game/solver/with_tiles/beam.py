"""The best order of chests, one chest at a time, from only the most promising positions.

A position is the chest last taken and those left; of all the ways to one, only the shortest counts.
Each has an estimate that no route through it can beat. A sweep keeps so many positions after each
chest. No route that it missed can beat the lowest estimate that it dropped, so that is a bound; and
a sweep that is wide enough to drop none is a proof.
"""

from operator import attrgetter
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY
from game.solver.with_tiles.bounds import Bounds
from game.solver.with_tiles.legs import Legs

LEGS_A_SLICE = 800
LEGS_A_SEARCH = 60  # as much work as one search of the posts
ESTIMATE = attrgetter("estimate")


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
    bits = [0, *legs.steps.bits.values()]  # by number
    ways_in = sum(steps for own, steps in zip(bits, bounds.ways_in, strict=True) if own & left)
    layer = [Way(0, 0, 0, left, ways_in, None)]
    dropped, work = LONGER_THAN_ANY, 0
    for _ in range(left.bit_count()):
        following: dict[tuple[int, int], Way] = {}
        cut_off = to_beat  # a way is kept only if its estimate is lower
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
                if not bits[chest] & way.left or passes & way.left:
                    continue
                steps, rest = way.steps + length, way.left - bits[chest]
                rival = following.get((chest, rest))
                if rival is None or steps < rival.steps:
                    ways_in = way.ways_in - bounds.ways_in[chest]
                    estimate = steps + bounds.after(chest, rest, ways_in)
                    if estimate < cut_off:
                        following[chest, rest] = Way(estimate, steps, chest, rest, ways_in, way)
            if len(following) > 2 * width:
                cut_off = _keep_best(following, width)
            work += len(choices) + 1
            if work > LEGS_A_SLICE:
                work = 0
                yield
        if len(following) > width:
            cut_off = _keep_best(following, width)
        dropped = min(dropped, cut_off)
        layer = sorted(following.values(), key=ESTIMATE)
    if not layer:
        return Sweep(None, to_beat, min(dropped, to_beat))
    best = layer[0]
    return Sweep(_order(best), best.steps, min(dropped, best.steps))


def _keep_best(ways: dict[tuple[int, int], Way], count: int) -> int:
    """Drops all but so many ways, and gives the lowest estimate of those dropped."""
    worst = sorted(ways.values(), key=ESTIMATE)[count:]
    for way in worst:
        del ways[way.chest, way.left]
    return worst[0].estimate


def _order(way: Way) -> list[int]:
    backward = []
    while way.before:
        backward.append(way.chest)
        way = way.before
    return backward[::-1]
