"""Buttons, and the frame of header, board and toolbar that the main screens share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from pygame import FRect

from game.ui.canvas import Canvas
from game.ui.theme import FAINT, GOLD, INK, TEXT, Palette

TOUCH = 44  # the least width and height of a button
GAP = 6
HEADER = 56
UNDO_KEYS = "z u backspace ctrl+z"
MUTED = "#7d7789"


@dataclass
class Button:
    """Something to press. Its label is also its identity, and what a screen reader is told."""

    label: str
    action: Callable[[], object]
    icon: str = ""
    keys: str = ""  # its shortcuts, with spaces between
    on: bool = False
    enabled: bool = True
    primary: bool = False
    value: str = ""  # a setting, shown at the right
    look: str = "row"  # or "item" (in a list), "tool", "icon", "none" (the scene draws it)
    rect: FRect = field(default_factory=lambda: FRect(0, 0, 0, 0))

    def draw(self, canvas: Canvas, palette: Palette, lit: bool, show_key: bool) -> None:
        if self.look == "none":
            return
        bright, box = self.primary or self.on, self.rect
        back = GOLD if self.primary else TEXT if self.on else palette.button
        ink = MUTED if not self.enabled else INK if bright else TEXT
        if lit and self.enabled:
            canvas.panel(box.inflate(3, 3), FAINT, 13.5)
        canvas.panel(box, back if self.enabled else palette.card)
        if self.look == "icon":
            canvas.icon(self.icon, box.center, 22, ink)
        elif self.look == "tool":
            canvas.icon(self.icon, (box.centerx, box.centery - 8), 23, ink)
            canvas.text(self.label, (box.centerx, box.centery + 15), 12, ink, width=box.width)
            if show_key and box.width >= 64 and len(key := self.keys.partition(" ")[0]) == 1:
                canvas.text(
                    key.upper(), (box.right - 10, box.top + 11), 11, FAINT if ink == TEXT else ink
                )
        else:
            room = box.width - 20 - 30 * bool(self.icon)
            if self.value:
                right = box.right - 14, box.centery
                room -= (
                    canvas.text(
                        self.value, right, 15, ink if bright else GOLD, "midright", room / 2
                    ).width
                    + 10
                )
            width = min(canvas.width(self.label, 16), room)
            left = (
                box.left + 14
                if self.value or self.look == "item"
                else box.centerx - width / 2 - 15 * bool(self.icon)
            )
            if self.icon:
                canvas.icon(self.icon, (left + 10, box.centery), 21, ink)
            canvas.text(
                self.label, (left + 30 * bool(self.icon), box.centery), 16, ink, "midleft", room
            )


def undo_button(action: Callable[[], object], enabled: bool) -> Button:
    return Button("Undo", action, "undo", UNDO_KEYS, enabled=enabled)


def redo_button(action: Callable[[], object], enabled: bool) -> Button:
    return Button("Redo", action, "redo", "y ctrl+y ctrl+shift+z", enabled=enabled)


def grid(buttons: list[Button], area: FRect, columns: int, gap: float = GAP) -> None:
    """Lays buttons out in rows that fill an area."""
    rows = ceil(len(buttons) / columns) or 1
    width, height = (area.width + gap) / columns, (area.height + gap) / rows
    for index, button in enumerate(buttons):
        row, column = divmod(index, columns)
        button.rect = FRect(
            area.left + column * width, area.top + row * height, width - gap, height - gap
        )


class Frame(NamedTuple):
    """The parts of a screen. `info` is a second line of the header where the screen is narrow."""

    bars: list[FRect]
    title: FRect
    info: FRect
    middle: FRect

    def draw(self, canvas: Canvas, palette: Palette) -> None:
        for bar in self.bars:
            canvas.fill(bar, palette.bar)

    def draw_note(
        self, canvas: Canvas, board: FRect, note: str, palette: Palette, colour: str, size: float
    ) -> None:
        """Text in the room that is left under a board."""
        strip = FRect(board.bottomleft, (board.width, self.middle.bottom - board.bottom))
        canvas.fill(strip, palette.void)
        lines = (
            canvas.lines(note, size, strip.width - 16)[:2] if strip.height > 2.6 * size else [note]
        )
        canvas.paragraph(lines if note else [], strip.inflate(-16, 0), size, colour)

    def draw_title(self, canvas: Canvas, title: str) -> None:
        beside = self.info.width and self.info.top == self.title.top
        anchor = "midleft" if beside else "center"
        canvas.text(title, getattr(self.title, anchor), 22, anchor=anchor, width=self.title.width)


def frame(
    screen: FRect, left: Button, right: Button | None, tools: list[Button], info_width: float = 0
) -> Frame:
    """Places two corner buttons and a toolbar: along the bottom or, on a low screen, the right."""
    for button, x in (left, GAP), (right, screen.width - GAP - TOUCH):
        if button:
            button.look, button.rect = "icon", FRect(x, GAP, TOUCH, TOUCH)
    title = FRect(HEADER + GAP, 0, screen.width - 2 * (HEADER + GAP), HEADER)
    header = FRect(0, 0, screen.width, HEADER)
    if info_width and title.width < info_width + 170:
        info = FRect(GAP, HEADER - 4, screen.width - 2 * GAP, 42)
        header.height = info.bottom
    else:
        title.width -= info_width
        info = FRect(title.right, 0, info_width, HEADER)
    middle = FRect(0, header.bottom, screen.width, max(screen.height - header.bottom, 1))
    bar = FRect(middle.bottomleft, (0, 0))
    for tool in tools:
        tool.look = "tool"
    if tools and screen.height < 520 and screen.width > screen.height:
        columns = ceil(len(tools) / max((middle.height - GAP) // (TOUCH + GAP), 1))
        bar = FRect(
            middle.right - columns * 62 - GAP, middle.top, columns * 62 + GAP, middle.height
        )
        middle.width -= bar.width
        area = bar.inflate(-2 * GAP, -GAP).move(0, -GAP / 2)
        area.height = min(area.height, ceil(len(tools) / columns) * 68)
        grid(tools, area, columns)
    elif tools:
        rows = ceil(len(tools) / max((screen.width - GAP) // (TOUCH + GAP), 1))
        columns = ceil(len(tools) / rows)
        middle.height -= rows * 60 + 10
        bar = FRect(middle.bottomleft, (screen.width, rows * 60 + 10))
        area = bar.inflate(min(columns * 88 - screen.width, -2 * GAP), -16)
        grid(tools, area, columns)
    return Frame([header, bar], title, info, middle)


def par_figure(steps: int, proven: bool) -> tuple[str, str, str]:
    """Par for `figures`. Only a proven one is called par."""
    return "Par" if proven else "Best known", str(steps), GOLD


def figures(canvas: Canvas, area: FRect, shown: list[tuple[str, str, str]]) -> None:
    """Named figures, each in its colour, spread across an area; stacked if they are crowded."""
    width = area.width / len(shown)
    crowded = any(
        canvas.width(name, 14) + canvas.width(value, 22) > width - 12 for name, value, _ in shown
    )
    for index, (name, value, colour) in enumerate(shown):
        x, y = area.left + (index + 0.5) * width, area.centery
        if crowded:
            canvas.text(name, (x, y - 12), 12, FAINT, width=width)
            canvas.text(value, (x, y + 6), 19, colour, width=width)
        else:
            x += (canvas.width(name, 14) - canvas.width(value, 22)) / 2
            canvas.text(name, (x - 3, y + 2), 14, FAINT, "midright")
            canvas.text(value, (x + 3, y), 22, colour, "midleft")
