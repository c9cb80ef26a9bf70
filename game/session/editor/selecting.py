"""The editor's selection, and the drags that make and move it."""

from dataclasses import replace

from game.design.drawing.blueprint import Blueprint
from game.design.drawing.clips import Clip
from game.design.drawing.floating import Floating, erased
from game.design.drawing.landing import clearest_corner
from game.design.drawing.rectangle import Rectangle
from game.maze import Cell
from game.session.editor.gesture import Gesture


class Selection:
    """A rectangle, whose contents float from one move or turn to the next. Any other change to the
    draft's grid, pin or locks drops them where they are."""

    def __init__(self) -> None:
        self.area: Rectangle | None = None
        self._floating: Floating | None = None
        self._result: Blueprint | None = None  # what the last drop or cut made of the draft
        self._is_cut = False

    def select(self, area: Rectangle | None) -> None:
        self.area = area
        if not self._is_cut:
            self._floating = None

    def contents(self, blueprint: Blueprint) -> Floating:
        """What is selected, ready to be moved or turned."""
        assert self.area, "something is selected"
        floating = self._still_floating(blueprint)
        return floating if floating and not self._is_cut else Floating.lifted(blueprint, self.area)

    def drop(self, floating: Floating) -> Blueprint:
        """Selects a floating clip, and returns the draft with it. Raises InputError."""
        self._result = floating.dropped()
        self.area, self._floating, self._is_cut = floating.area, floating, False
        return self._result

    def remove(self, blueprint: Blueprint, is_cut: bool) -> Blueprint:
        """Deselects, and returns the draft without what was selected, and with what it covered."""
        floating = self.contents(blueprint)
        before, source = floating.before, floating.source
        self._result = erased(before, source) if source else before
        self.area, self._floating, self._is_cut = None, floating if is_cut else None, is_cut
        return self._result

    def to_paste(self, blueprint: Blueprint, clip: Clip, cursor: Cell, aimed: bool) -> Floating:
        """A clip at the cursor, if it is `aimed` there and would not cover what is selected; and
        otherwise in the clearest place."""
        floating = self._clip_at(blueprint, clip, cursor)
        area = floating.area
        if aimed and not (self.area and self.area.overlaps(area)):
            return floating
        level = blueprint.level if floating.source else floating.before.level
        return floating.moved(*area.relative(clearest_corner(level, area, self.area)))

    def _clip_at(self, blueprint: Blueprint, clip: Clip, corner: Cell) -> Floating:
        """A clip at a cell. Straight after its own cut it is a move, so that John comes too, and
        a key or tunnel keeps the other half that it left behind."""
        cut = self._still_floating(blueprint)
        if cut and self._is_cut and cut.clip == clip:
            return cut.moved(*cut.area.relative(corner))
        return Floating.pasted(blueprint, clip, corner)

    def _still_floating(self, blueprint: Blueprint) -> Floating | None:
        floating, result = self._floating, self._result
        if not floating or not result:
            return None
        if (result.level.rows, result.locks) != (blueprint.level.rows, blueprint.locks):
            return None
        if result.pin != blueprint.pin:
            return None
        level = replace(blueprint.level, rows=floating.before.level.rows)
        before = replace(
            blueprint, level=level, pin=floating.before.pin, locks=floating.before.locks
        )
        return replace(floating, before=before)


class SelectDrag(Gesture):
    """Selects from the pressed cell to the cursor. A press alone ends any other selection."""

    def __init__(self, blueprint: Blueprint, start: Cell, has_selection: bool) -> None:
        super().__init__(blueprint)
        self._start = start
        self.area = None if has_selection else Rectangle.around(start)

    def reach(self, cell: Cell) -> None:
        if self.area or cell != self._start:
            self.area = Rectangle.around(self._start, cell)


class MoveDrag(Gesture):
    """Moves the selection's contents with the cursor."""

    def __init__(self, blueprint: Blueprint, start: Cell, contents: Floating) -> None:
        super().__init__(blueprint)
        self._start, self._contents = start, contents
        self.floating = contents

    def reach(self, cell: Cell) -> None:
        floating = self._contents.moved(cell[0] - self._start[0], cell[1] - self._start[1])
        self.blueprint = floating.dropped()
        self.floating = floating


def stretched(area: Rectangle | None, cursor: Cell, onward: Cell) -> Rectangle:
    """The selection with its corner at the cursor taken to another cell; or a new one between the
    two, if the cursor is on no corner."""
    row, column = cursor
    if area and row in (area.top, area.bottom) and column in (area.left, area.right):
        opposite = area.top + area.bottom - row, area.left + area.right - column
        return Rectangle.around(opposite, onward)
    return Rectangle.around(cursor, onward)
