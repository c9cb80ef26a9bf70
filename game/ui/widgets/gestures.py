"""What a pointer does between going down and coming up."""

from dataclasses import dataclass
from math import dist

from game.maze import Move
from game.ui.drawing.canvas import Point

TAP_SLOP = 12  # a pointer that strays further is dragging
HOLD_SECONDS = 0.4  # a finger that rests for so long is neither tapping nor swiping
SWIPE = 24
CLEAR_TURN = 2  # times as far along as across
PAGE_SWIPE = 60


@dataclass
class Drag:
    """A pointer that is down."""

    start: Point
    at: Point
    finger: bool
    action: str | None  # the id of the button that it went down on
    moved: bool = False
    rested: float = 0  # seconds, before it moved

    @property
    def held(self) -> bool:
        """Whether this is a long press: a finger that was still at first, even if not later."""
        return self.finger and self.rested >= HOLD_SECONDS

    def wait(self, seconds: float) -> None:
        if not self.moved:
            self.rested += seconds

    @property
    def pages_turned(self) -> int:
        """1 for a swipe to the left, -1 for one to the right, and otherwise 0."""
        right, down = self.at[0] - self.start[0], self.at[1] - self.start[1]
        if abs(right) <= max(PAGE_SWIPE, abs(down)):
            return 0
        return -1 if right > 0 else 1

    def move_to(self, at: Point) -> Point:
        """Follows the pointer, and returns how far it went."""
        by = at[0] - self.at[0], at[1] - self.at[1]
        self.at = at
        if dist(self.start, at) > TAP_SLOP:
            self.moved = True
        return by


class Swipe:
    """Turns a finger's drag into moves: one as it sets off, and another each time it turns."""

    def __init__(self, start: Point) -> None:
        self._from = start
        self._last: Move | None = None

    def reach(self, at: Point) -> Move | None:
        if dist(self._from, at) < SWIPE:
            return None
        right, down = at[0] - self._from[0], at[1] - self._from[1]
        self._from = at
        if abs(right) > abs(down):
            move, along, across = "R" if right > 0 else "L", abs(right), abs(down)
        else:
            move, along, across = "D" if down > 0 else "U", abs(down), abs(right)
        # A sloppy diagonal is still one swipe; only a clear turn is a new one.
        turned = move != self._last and along > CLEAR_TURN * across
        if self._last is None or turned:
            self._last = move
            return move
        return None
