"""Beam search for the best order of chests.

A position is the chest last taken and those left; of all the walks to one, only the shortest
counts. Each has an estimate that no route through it can beat. After each chest, the search keeps
the `width` positions with the lowest estimates. No route that it missed can beat the lowest
estimate that it dropped, so that is a bound; a beam that drops none gives a proof.
"""

from operator import attrgetter
from typing import NamedTuple

from game.maze import Cell
from game.solver.jobs import Job
from game.solver.subsets import LONGER_THAN_ANY
from game.solver.with_tiles.bounds import Bounds
from game.solver.with_tiles.legs import Legs

LEGS_A_SLICE = 800
LEGS_A_SEARCH = 60  # as much work as one search of the waypoints
ESTIMATE = attrgetter("estimate")


class Node(NamedTuple):
    """The shortest known walk to a position."""

    estimate: int
    steps: int
    chest: int
    left: int
    before: "Node | None"


class BeamResult(NamedTuple):
    order: list[int] | None  # None if it found nothing shorter than it had to beat
    steps: int
    bound: int


def beam_search(
    legs: Legs, bounds: Bounds, cell: Cell, left: int, width: int, to_beat: int
) -> Job[BeamResult]:
    chests = legs.steps.level.chests
    bits = [0, *legs.steps.bits.values()]  # by number
    layer = [Node(0, 0, 0, left, None)]
    dropped, work = LONGER_THAN_ANY, 0
    for _ in range(left.bit_count()):
        following: dict[tuple[int, int], Node] = {}
        cut_off = to_beat  # a node is kept only if its estimate is lower
        for node in layer:
            here = chests[node.chest - 1] if node.chest else cell
            choices = legs.known(here, node.left)
            if choices is None and node.chest:
                choices = bounds.sure_legs(node.chest, node.left)
                work += len(chests)
            if choices is None:
                choices = yield from legs.legs(here, node.left)
                work += LEGS_A_SEARCH
            for chest, length, passes, _, _ in choices:
                # A leg that passes a chest is the leg to that one, and then another.
                if not bits[chest] & node.left or passes & node.left:
                    continue
                steps, rest = node.steps + length, node.left - bits[chest]
                rival = following.get((chest, rest))
                if rival is None or steps < rival.steps:
                    estimate = steps + bounds.after(chest, rest, cut_off - steps)
                    work += bounds.legs_a_bound
                    if estimate < cut_off:
                        following[chest, rest] = Node(estimate, steps, chest, rest, node)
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
        return BeamResult(None, to_beat, min(dropped, to_beat))
    best = layer[0]
    return BeamResult(_order(best), best.steps, min(dropped, best.steps))


def _keep_best(nodes: dict[tuple[int, int], Node], count: int) -> int:
    """Drops all but the best `count` nodes, and gives the lowest estimate of those dropped."""
    worst = sorted(nodes.values(), key=ESTIMATE)[count:]
    for node in worst:
        del nodes[node.chest, node.left]
    return worst[0].estimate


def _order(node: Node) -> list[int]:
    backward = []
    while node.before:
        backward.append(node.chest)
        node = node.before
    return backward[::-1]
