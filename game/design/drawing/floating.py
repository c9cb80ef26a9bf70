"""A floating selection: a clip over a level that still has whatever the clip covers."""

from dataclasses import dataclass, replace

from game.design import pairs
from game.design.drawing import clips, side_effects
from game.design.drawing.blueprint import Blueprint
from game.design.drawing.clips import Clip
from game.design.drawing.rectangle import Rectangle
from game.design.edits import Turn
from game.maze import JOHN, Cell, InputError, Level, flaws
from game.maze.flaws import FlawKind


@dataclass(frozen=True)
class Floating:
    """It can be moved and turned any number of times, and harms only what it is dropped on."""

    before: Blueprint  # as it was when the clip was lifted or pasted
    clip: Clip
    area: Rectangle  # where the clip is now
    source: Rectangle | None = None  # where it was lifted from; None if it is a copy
    locks: frozenset[Cell] = frozenset()  # that were lifted with it, relative to the area
    turns: tuple[Turn, ...] = ()  # since it was lifted
    overhang: Cell = (0, 0)  # from `area` to where the last turn would have put it, but for an edge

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
        return replace(self, area=self.area.moved(down, right, self.before.level), overhang=(0, 0))

    def turned(self, turn: Turn) -> "Floating":
        """The clip turned about its middle. Raises InputError if it would not fit the level."""
        old, level, clip = self.area, self.before.level, turn.rows(self.clip)
        area = replace(old, height=len(clip), width=len(clip[0]))
        if area.height > level.height or area.width > level.width:
            raise InputError("the level is too small to turn this selection in")
        shift = int((old.height - area.height) / 2)  # toward zero, so that the next turn undoes it
        locks = frozenset(turn.cell(cell, old.height, old.width) for cell in self.locks)
        down, right = self.overhang[0] + shift, self.overhang[1] - shift
        area = area.moved(down, right, level)
        overhang = area.relative(old.absolute((down, right)))
        turns = (*self.turns, turn)
        return replace(self, clip=clip, area=area, locks=locks, turns=turns, overhang=overhang)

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
        pin = self.before.pin and tuple(map(self._carried, self.before.pin))
        return replace(self.before, level=level, pin=pin, locks=locks)

    def side_effects(self, level: Level) -> list[str]:
        """What became of the pieces under the clip and in it, in a level that it was dropped in."""
        before, area, source = self.before.level, self.area, self.source
        covered = [
            before[cell]
            for cell in area.cells
            if not (source and cell in source) and before[cell] != level[cell]
        ]
        sentences = side_effects.of_losing(covered, "covered", before, level)
        clip = "".join(self.clip)
        if level.john in area and not (source and JOHN in clip):
            row, column = area.relative(level.john)
            under = self.clip[row][column]
            sentences += side_effects.of_losing(under, "lost under John", before, level)
        if source is None:
            sentences += side_effects.of_pasting(clip, "".join(clips.copied(level, area)))
        return sentences

    def _carried(self, cell: Cell) -> Cell:
        """Where a cell of the level is now, if it was lifted with the clip."""
        if self.source is None or cell not in self.source:
            return cell
        cell, height, width = self.source.relative(cell), self.source.height, self.source.width
        for turn in self.turns:
            cell = turn.cell(cell, height, width)
            if turn is Turn.ROTATE:
                height, width = width, height
        return self.area.absolute(cell)


def erased(blueprint: Blueprint, area: Rectangle) -> Blueprint:
    """The level with unlocked floor in an area, but for John. A pair that loses one half loses
    both."""
    level = pairs.without_new_halves(blueprint.level, clips.cleared(blueprint.level, area))
    locks = frozenset(cell for cell in blueprint.locks if cell not in area)
    return replace(blueprint, level=level, locks=locks)


def _endless_rides(level: Level) -> int:
    return sum(flaw.kind is FlawKind.ENDLESS_RIDE for flaw in flaws(level))
