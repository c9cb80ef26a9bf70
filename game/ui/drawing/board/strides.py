"""A run cut into strides: how John's figure gets from each cell to the next."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from game.maze import Run, State
from game.maze.tiles import FLOWS, ICE


class Gait(Enum):
    """A way of moving. Its value names its sound."""

    WALK = "step"
    SLIDE = "slide"
    FLOAT = "current"
    TUNNEL = "tunnel"


# How John leaves a tile that he does not stop on. The only other such tile is a tunnel.
LEAVING = {ICE: Gait.SLIDE} | dict.fromkeys(FLOWS, Gait.FLOAT)


class Stride(NamedTuple):
    state: State  # after it
    gait: Gait


def strides(run: Run) -> Iterator[Stride]:
    """Yields, for each step, one stride on foot and one for each cell that John is carried."""
    for before, cells, after in zip(run.states, run.passed, run.states[1:], strict=False):
        gait = Gait.WALK
        for cell in cells[:-1]:
            yield Stride(State(cell, before.chests), gait)
            gait = LEAVING.get(run.level[cell], Gait.TUNNEL)
        yield Stride(after, gait)
