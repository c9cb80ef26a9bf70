"""A level with its designer's marks, and the changes to a whole level that the marks follow."""

from dataclasses import dataclass, replace

from game.design import edits, pairs
from game.design.drawing.rectangle import Rectangle
from game.design.edits import Turn
from game.maze import FLOOR, JOHN, WALL, Cell, Level

Pin = tuple[Cell, ...]  # the chests, in the order that the designer intends


@dataclass(frozen=True)
class Blueprint:
    """All that one undo restores. The pin, locks and look are its marks, which no file holds."""

    level: Level
    pin: Pin | None = None
    locks: frozenset[Cell] = frozenset()  # cells that no suggestion may change
    look: str | None = None  # a built-in look's name

    def with_level(self, level: Level) -> "Blueprint":
        """Another level with the same marks, less any locks outside it."""
        locks = frozenset(filter(level.__contains__, self.locks))
        return replace(self, level=level, pin=pin_after(self.pin, self.level, level), locks=locks)

    def turned(self, turn: Turn) -> "Blueprint":
        level = self.level
        locks = frozenset(turn.cell(cell, level.height, level.width) for cell in self.locks)
        pin = self.pin and tuple(turn.cell(cell, level.height, level.width) for cell in self.pin)
        return replace(self, level=turn.level(level), pin=pin, locks=locks)

    def reframed(self, frame: Rectangle) -> "Blueprint":
        """The part inside a frame, with floor wherever that reaches past the level. John is kept,
        at the nearest edge, and a pair that loses one half loses both."""
        level = self.level
        margin, blank = FLOOR * max(-frame.left, 0), FLOOR * frame.width
        rows = [
            (margin + level.rows[row][max(frame.left, 0) :] + blank)[: frame.width]
            if 0 <= row < level.height
            else blank
            for row in range(frame.top, frame.bottom + 1)
        ]
        row, column = frame.relative(frame.nearest(level.john))
        rows[row] = edits.overwritten(rows[row], column, JOHN)
        framed = pairs.without_new_halves(level, replace(level, rows=tuple(rows)))
        locks = frozenset(frame.relative(cell) for cell in self.locks if cell in frame)
        pin = self.pin and tuple(map(frame.relative, self.pin))
        return replace(self, level=framed, pin=pin, locks=locks)


def pin_after(pin: Pin | None, before: Level, after: Level) -> Pin | None:
    """A pin after an edit. If that moved one chest, the chest keeps its turn."""
    if pin is None:
        return None
    gone, new = set(before.chests) - set(after.chests), set(after.chests) - set(before.chests)
    moved = dict(zip(gone, new, strict=True)) if len(gone) == len(new) == 1 else {}
    return tuple(moved.get(chest, chest) for chest in pin)


def floor_frame(level: Level) -> Rectangle:
    """The least rectangle that holds all but wall. Off the grid is wall too, so cropping to it
    changes no route."""
    ends = [
        (number, column)
        for number, row in enumerate(level.rows)
        if row.strip(WALL)
        for column in (len(row) - len(row.lstrip(WALL)), len(row.rstrip(WALL)) - 1)
    ]
    return Rectangle.around(*ends)
