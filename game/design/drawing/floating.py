"""A floating selection: a clip over a level that still has whatever the clip covers."""

from dataclasses import dataclass, replace

from game.design import pairs
from game.design.drawing import clips
from game.design.drawing.blueprint import Blueprint
from game.design.drawing.clips import Clip
from game.design.drawing.rectangle import Rectangle
from game.design.edits import Turn
from game.maze import CHEST, FLOOR, Cell, InputError, Level, flaws
from game.maze.flaws import FlawKind


@dataclass(frozen=True)
class Floating:
    """It can be moved and turned any number of times, and harms only what it is dropped on."""

    before: Blueprint  # as it was when the clip was lifted or pasted
    clip: Clip
    area: Rectangle  # where the clip is now
    source: Rectangle | None = None  # where it was lifted from; None if it is a copy
    locks: frozenset[Cell] = frozenset()  # that were lifted with it, relative to the area

    @classmethod
    def lifted(cls, blueprint: Blueprint, area: Rectangle) -> "Floating":
        locks = frozenset(area.relative(cell) for cell in blueprint.locks if cell in area)
        return cls(blueprint, clips.copied(blueprint.level, area), area, area, locks)

    @classmethod
    def pasted(cls, blueprint: Blueprint, clip: Clip, corner: Cell) -> "Floating":
        """A copy with its top left as near a cell as fits. A level that is too small grows."""
        level, area = blueprint.level, Rectangle(0, 0, len(clip), len(clip[0]))
        frame = Rectangle(0, 0, max(level.height, area.height), max(level.width, area.width))
        return cls(blueprint.reframed(frame), clip, area).moved(*corner)

    def moved(self, down: int, right: int) -> "Floating":
        """The clip moved, but no further than the level's edges."""
        return replace(self, area=self.area.moved(down, right, self.before.level))

    def turned(self, turn: Turn) -> "Floating":
        """The clip turned about its middle. Raises InputError if it would not fit the level."""
        old, level, clip = self.area, self.before.level, turn.rows(self.clip)
        area = replace(old, height=len(clip), width=len(clip[0]))
        if area.height > level.height or area.width > level.width:
            raise InputError("the level is too small to turn this selection in")
        shift = int((old.height - area.height) / 2)  # toward zero, so that the next turn undoes it
        locks = frozenset(turn.cell(cell, old.height, old.width) for cell in self.locks)
        return replace(self, clip=clip, area=area.moved(shift, -shift, level), locks=locks)

    def dropped(self) -> Blueprint:
        """The level with the clip in it, and no new flaw: a pair that loses one half loses both.
        Raises InputError at a limit, or if a ride would never end."""
        before, locks = self.before.level, self.before.locks
        if source := self.source:
            level = clips.stamped(clips.cleared(before, source), self.clip, self.area)
            locks = frozenset(cell for cell in locks if cell not in source)
        else:
            level = clips.pasted(before, self.clip, self.area)
        level = pairs.without_new_halves(before, level)
        if (loops := _endless_rides(level)) and loops > _endless_rides(before):
            raise InputError("that would make a ride that never ends")
        locks = locks.union(map(self.area.absolute, self.locks))
        return replace(self.before, level=level, locks=locks)

    def lost_a_half(self, level: Level) -> bool:
        """Whether a level that it was dropped in lacks any of the clip's keys, gates or tunnels."""
        placed = "".join(clips.copied(level, self.area))
        changes = set(zip("".join(self.clip), placed, strict=True))
        return any(old in pairs.SYMBOLS and new in (FLOOR, CHEST) for old, new in changes)


def erased(blueprint: Blueprint, area: Rectangle) -> Blueprint:
    """The level with unlocked floor in an area, but for John. A pair that loses one half loses
    both."""
    level = pairs.without_new_halves(blueprint.level, clips.cleared(blueprint.level, area))
    locks = frozenset(cell for cell in blueprint.locks if cell not in area)
    return replace(blueprint, level=level, locks=locks)


def _endless_rides(level: Level) -> int:
    return sum(flaw.kind is FlawKind.ENDLESS_RIDE for flaw in flaws(level))
