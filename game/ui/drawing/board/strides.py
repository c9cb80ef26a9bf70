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
    DUCK = "tunnel"


class Stride(NamedTuple):
    state: State  # after it
    gait: Gait


def strides(run: Run) -> Iterator[Stride]:
    """Each step is one stride on foot, and then as many as the tiles take him."""
    for before, cells, after in zip(run.states, run.passed, run.states[1:], strict=False):
        gait = Gait.WALK
        for cell in cells[:-1]:
            yield Stride(State(cell, before.chests), gait)
            gait = gait_from(run.level[cell])
        yield Stride(after, gait)


def gait_from(tile: str) -> Gait:
    """How John leaves a tile that he does not stop on."""
    if tile == ICE:
        return Gait.SLIDE
    return Gait.FLOAT if tile in FLOWS else Gait.DUCK
