"""The level select: a world a page, with thumbnails, stars and best steps."""

import re
from datetime import date
from functools import partial
from itertools import groupby
from math import ceil

from game.maze import Move, counted
from game.maze.packs import CAMPAIGN, Entry, Pack
from game.session.modes import Daily, Endless, Loose, Mode, PackLevel
from game.session.resuming import recent_levels
from game.session.standings import Standings
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.theme import FAINT, PALETTES, palette_for
from game.ui.scenes.dialogs import Picker, Waiting
from game.ui.scenes.main_menu import MainMenu
from game.ui.scenes.opening import OpenMenu
from game.ui.scenes.scene import Context, Scene
from game.ui.widgets.actions import BACK_KEYS, Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, Look, draw_focus, grid, icon_button
from game.ui.widgets.frame import TITLE_SIZE, Frame
from game.ui.widgets.gestures import Drag
from game.ui.widgets.level_card import LevelCard

PAGE = 8  # levels
PAGE_SWIPE = 60
HEADING_WIDTH, MARGIN, CARD_GAP = 320, 12, 10
WIDEST_CARD, TALLEST_CARD = 290, 270


class Levels(Scene):
    def __init__(self, context: Context, current: str | None, can_close: bool) -> None:
        """`current` names the level being played, if it is one of the pack's."""
        super().__init__(context, PALETTES[0])
        self._current, self._can_close = current, can_close
        self._standings = Standings(self.session.progress)
        self.jobs = self._standings.jobs
        self._pages = _pages(self.session.pack)
        names = [[entry.name for entry in page] for page in self._pages]
        self._page = next((index for index, page in enumerate(names) if current in page), 0)

    @property
    def _entries(self) -> list[Entry]:
        return self._pages[self._page]

    @property
    def _world(self) -> str:
        return self._entries[0].world if self._entries else ""

    def catch_up(self) -> None:
        self._pages = _pages(self.session.pack)
        self._solved_daily = self.session.progress.solved_daily(date.today())
        self._turn(0)

    def _turn(self, pages: int) -> None:
        self._page = (self._page + pages) % len(self._pages)
        self.palette = palette_for(self._world)
        self._standings.look_up([entry.level for entry in self._entries])

    # Input.

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        if self.focus is None and self._entries:
            current = [entry for entry in self._entries if entry.name == self._current]
            self.focus = _card_id((current or self._entries)[0])
        else:
            super().move(move, shift, repeat)

    def pointer_up(self, at: Point) -> None:
        if self.drag and abs(at[0] - self.drag.start[0]) > PAGE_SWIPE:
            self.drag.action = None  # a swipe across the cards turns the page
        super().pointer_up(at)

    def release(self, drag: Drag, cancelled: bool) -> None:
        right = drag.at[0] - drag.start[0]
        if not cancelled and abs(right) > PAGE_SWIPE:
            self._turn(-1 if right > 0 else 1)

    def _daily(self) -> None:
        Waiting(self.context, Daily.make(date.today()), partial(self.go.play, resuming=True)).open()

    def _endless(self) -> None:
        if reached := Endless.reached(self.session):
            self.go.play(reached, resuming=True)
        else:
            Waiting(self.context, Endless.make(1), self.go.play).open()

    def _custom(self) -> None:
        from game.ui.scenes.custom import CustomMaze  # which loads the generator

        CustomMaze(self.context, lambda level: self.go.play(Loose(level))).open()

    def _recent(self) -> None:
        items = []
        for number, mode in enumerate(recent_levels(self.session)):
            play = partial(self.go.play, mode, resuming=True)
            items.append(
                Action(f"recent {number}", mode.level.title, play, value=self._state(mode))
            )
        Picker(self.context, "Recent levels", items).open()

    def _state(self, mode: Mode) -> str:
        progress = self.session.progress
        if best := progress.best(mode.level):
            return f"best {best.run.steps}"
        under_way = progress.under_way(mode.level)
        return counted(len(under_way.moves), "step") if under_way else "not begun"

    def _editor(self) -> None:
        self.go.edit(self.session.drafts.open())

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        self._frame = frame = Frame(canvas.rect, self._corners(), self._tools())
        self.middle = frame.middle
        self._heading = frame.title.inflate(min(HEADING_WIDTH - frame.title.width, 0), 0)
        self._cards = self._arrange_cards()
        cards = [button for _, button in self._cards]
        return [*cards, *self._page_buttons(), *frame.tools, *frame.corners]

    def _corners(self) -> list[Action]:
        close = partial(self.go.close, self)
        return [
            Action("back", "Back", close, "close", (*BACK_KEYS, "l"), enabled=self._can_close),
            Action("menu", "Menu", lambda: MainMenu(self.context, []).open(), "menu"),
        ]

    def _tools(self) -> list[Action]:
        return [
            Action("daily", "Daily", self._daily, "check" if self._solved_daily else "calendar"),
            Action("endless", "Endless", self._endless, "endless"),
            Action("custom", "Custom", self._custom, "dice"),
            Action("recent", "Recent", self._recent, "clock", ("r",)),
            Action("editor", "Editor", self._editor, "pen", ("e",)),
            Action("open", "Open", lambda: OpenMenu(self.context).open(), "open", ("o",)),
        ]

    def _page_buttons(self) -> list[Button]:
        if len(self._pages) == 1:
            return []
        back, on = partial(self._turn, -1), partial(self._turn, 1)
        previous = Action("previous", "Previous world", back, "left", ("pageup", "["))
        following = Action("next", "Next world", on, "right", ("pagedown", "]"))
        return [
            icon_button(previous, self._heading.left, GAP),
            icon_button(following, self._heading.right - TOUCH, GAP),
        ]

    def _arrange_cards(self) -> list[tuple[LevelCard, Button]]:
        entries, standings = self._entries, self._standings
        area = self.middle.inflate(-2 * MARGIN, -2 * MARGIN)
        columns, rows = (4, 2) if area.width > area.height else (2, 4)
        spare_width = max(area.width - columns * WIDEST_CARD, 0)
        spare_height = max(area.height - rows * TALLEST_CARD, 0)
        area.inflate_ip(-spare_width, -spare_height)
        area.height *= ceil(len(entries) / columns) / rows
        places = grid(len(entries), area, columns, CARD_GAP)
        cards = []
        for number, (entry, place) in enumerate(zip(entries, places, strict=True), 1):
            level = entry.level
            title = f"{number}. {level.title}"
            card = LevelCard(level, title, standings.results[level], standings.stars.get(level))
            play = partial(self.go.play, PackLevel.of(entry))
            action = Action(_card_id(entry), title, play, keys=(str(number),), value=card.standing)
            cards.append((card, Button(action, Look.OWN, place)))
        return cards

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.middle, self.palette.bar)
        for entry, (card, button) in zip(self._entries, self._cards, strict=True):
            if button.action.id == self.focus:
                draw_focus(canvas, button.rect, self.palette)
            elif button.action.id == self.hovered or entry.name == self._current:
                canvas.panel(button.rect.inflate(4, 4), FAINT, 14)
            card.draw(canvas, button.rect, self.palette)

    def paint_bars(self, canvas: Canvas) -> None:
        self._frame.draw(canvas, self.palette)
        x, y = self._heading.center
        width = self._heading.width - 2 * TOUCH - 8
        canvas.text(self._world_title(), (x, y - 6), TITLE_SIZE, width=width)
        canvas.text(f"{self._page + 1} of {len(self._pages)}", (x, y + 15), 12, FAINT)

    def status(self) -> str:
        solved = sum(self._standings.results[entry.level] is not None for entry in self._entries)
        return f"Levels. {self._world_title()}: {solved} of {len(self._entries)} solved."

    def _world_title(self) -> str:
        """The folder's name without its number, or else the pack's."""
        world, pack = self._world, self.session.pack.name
        if not world:
            return "Levels" if pack == CAMPAIGN else pack
        return re.sub(r"^[\d\W_]+", "", world).replace("-", " ").replace("_", " ").title() or world


def _pages(pack: Pack) -> list[list[Entry]]:
    """At least one page, each with levels of a single world."""
    pages = []
    for _, entries in groupby(pack.entries, lambda entry: entry.world):
        world = list(entries)
        pages += [world[first : first + PAGE] for first in range(0, len(world), PAGE)]
    return pages or [[]]


def _card_id(entry: Entry) -> str:
    return f"level {entry.name}"
