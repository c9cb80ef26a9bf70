"""The level select: a world a page, with thumbnails, stars and best steps."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache, partial
from itertools import groupby
from math import ceil
from typing import TYPE_CHECKING

from pygame import FRect, Surface

from game.maze import Level, Move, counted, stars
from game.maze.packs import CAMPAIGN, Entry
from game.solver import Job, Solver, Unsolvable
from game.ui import stages
from game.ui.buttons import GAP, TOUCH, Button, frame, grid
from game.ui.canvas import Canvas
from game.ui.progress import Result
from game.ui.scene import Drag, Scene
from game.ui.scenes import menus
from game.ui.scenes.play import Play
from game.ui.stages import Stage
from game.ui.terrain import Terrain
from game.ui.theme import FAINT, GOLD, PALETTES, TEXT, Palette, palette_for

if TYPE_CHECKING:
    from game.ui.app import App

PAGE = 8
PAR_SECONDS = 3.0
CAPTION = 46


class Levels(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app, PALETTES[0])
        first = app.scenes[0] if app.scenes else None
        self._current = (
            first.stage.name if isinstance(first, Play) and first.stage.kind == "pack" else None
        )
        self._cards: list[tuple[Entry, Button]] = []
        self._results: dict[Level, Result | None] = {}
        self._stars: dict[Level, int] = {}
        pages = [[entry.name for entry in page] for page in self._pages()]
        self._page = next((n for n, names in enumerate(pages) if self._current in names), 0)

    def enter(self) -> None:
        self._results, self._stars = {}, {}

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        buttons = {entry.name: button for entry, button in self._cards} if self.buttons else {}
        if self.focus is None and buttons:
            self.focus = buttons.get(self._current or "", self._cards[0][1]).label
        else:
            super().move(move, shift, repeat)

    def release(self, drag: Drag, cancelled: bool) -> None:
        if not cancelled and abs(right := drag.at[0] - drag.start[0]) > 60:
            self._turn(-1 if right > 0 else 1)

    def pointer_up(self, at: tuple[float, float]) -> None:
        if self.drag and abs(at[0] - self.drag.start[0]) > 60:
            self.drag.button = None  # a swipe across the cards turns the page
        super().pointer_up(at)

    def _pages(self) -> list[list[Entry]]:
        worlds = [
            list(entries)
            for _, entries in groupby(self.app.pack.entries, lambda entry: entry.world)
        ]
        return [world[i : i + PAGE] for world in worlds for i in range(0, len(world), PAGE)] or [[]]

    def _turn(self, pages: int) -> None:
        self._page += pages

    def _rate(self, levels: list[Level]) -> Job[None]:
        """Works out stars, which need par, for the levels with a result."""
        for level in levels:
            if result := self._results.get(level):
                solver = Solver(level)
                with suppress(Unsolvable):
                    plan = yield from solver.plan(solver.start, PAR_SECONDS)
                    self._stars[level] = stars(result.run.steps, plan.steps)

    def arrange(self, canvas: Canvas) -> list[Button]:
        app, pages = self.app, self._pages()
        self._page %= len(pages)
        entries = pages[self._page]
        world = entries[0].world if entries else ""
        self.palette = palette_for(world)
        name = re.sub(r"^[\d\W_]+", "", world).replace("-", " ").replace("_", " ").title()
        self._heading = name or world or ("Levels" if app.pack.name == CAMPAIGN else app.pack.name)
        self._dots = len(pages)
        if fresh := [entry.level for entry in entries if entry.level not in self._results]:
            self._results |= {level: app.progress.best(level) for level in fresh}
            self.jobs[f"stars {self._page}"] = self._rate(fresh)
        done_today = app.progress.read(f"daily/{date.today()}")
        tools = [
            Button("Daily", partial(stages.daily, app), "check" if done_today else "calendar"),
            Button("Endless", partial(stages.endless, app), "endless"),
            Button("Custom", self._custom, "dice"),
            Button("Editor", partial(stages.edit, app), "pen", "e"),
            Button("Open", partial(menus.open_menu, app), "open", "o"),
        ]
        back = Button("Back", app.pop, "close", "escape backspace l", enabled=len(app.scenes) > 1)
        menu = Button("Menu", partial(menus.main_menu, app), "menu")
        self._frame = frame(canvas.rect, back, menu, tools)
        self.middle = self._frame.middle
        turns = [
            Button("Previous world", partial(self._turn, -1), "left", "pageup [", look="icon"),
            Button("Next world", partial(self._turn, 1), "right", "pagedown ]", look="icon"),
        ]
        self._title = self._frame.title.inflate(min(320 - self._frame.title.width, 0), 0)
        for turn, x in zip(turns, (self._title.left, self._title.right - TOUCH), strict=True):
            turn.rect = FRect(x, GAP, TOUCH, TOUCH)
        self._cards = [
            (entry, self._card(number, entry)) for number, entry in enumerate(entries, 1)
        ]
        area = self.middle.inflate(-24, -24)
        columns = 4 if area.width > area.height else 2
        area = area.inflate(
            min(columns * 290 - area.width, 0), min(PAGE / columns * 270 - area.height, 0)
        )
        area.height *= ceil(len(entries) / columns) / (PAGE / columns)
        cards = [button for _, button in self._cards]
        grid(cards, area, columns, 10)
        return [*cards, *turns * (len(pages) > 1), *tools, back, menu]

    def _card(self, number: int, entry: Entry) -> Button:
        value = ""
        if result := self._results[entry.level]:
            earned = (
                counted(self._stars[entry.level], "star")
                if entry.level in self._stars
                else "solved"
            )
            value = f"{earned}, best {result.run.steps}{' with help' * result.helped}"
        play = partial(stages.play, self.app, Stage(entry.level, "pack", entry.name))
        return Button(
            f"{number}. {entry.level.title}", play, keys=str(number), value=value, look="none"
        )

    def _custom(self) -> None:
        from game.ui.scenes.custom import custom_maze

        custom_maze(self.app, lambda level: stages.play(self.app, Stage(level)))

    def draw_focus(self, canvas: Canvas, button: Button) -> None:
        if button.look != "none":
            super().draw_focus(canvas, button)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.middle, self.palette.bar)
        for entry, button in self._cards:
            self._paint_card(canvas, entry, button)

    def paint_bars(self, canvas: Canvas) -> None:
        self._frame.draw(canvas, self.palette)
        x, y = self._title.center
        canvas.text(self._heading, (x, y - 6), 22, width=self._title.width - 2 * TOUCH - 8)
        canvas.text(f"{self._page + 1} of {self._dots}", (x, y + 15), 12, FAINT)

    def _paint_card(self, canvas: Canvas, entry: Entry, button: Button) -> None:
        box, level = button.rect, entry.level
        if button.label == self.focus:
            super().draw_focus(canvas, button)
        elif entry.name == self._current or button.label == self.hovered:
            canvas.panel(box.inflate(4, 4), FAINT, 14)
        canvas.panel(box, self.palette.void)
        room = canvas.pixels(
            FRect(box.topleft, (box.width, box.height - CAPTION)).inflate(-16, -12)
        )
        picture = _thumbnail(level, self.palette, max(room.width, 1), max(room.height, 1))
        canvas.surface.blit(picture, picture.get_rect(center=room.center).move(0, 2))
        canvas.text(button.label, (box.centerx, box.bottom - 35), 15, TEXT, width=box.width - 10)
        result, y = self._results[level], box.bottom - 15
        canvas.stars(self._stars.get(level, 0), (box.centerx - 36 * bool(result), y), 15)
        if result:
            best = canvas.text(
                counted(result.run.steps, "step"), (box.centerx - 6, y), 13, GOLD, "midleft"
            )
            if result.helped:
                canvas.icon("bulb", (best.right + 10, y), 15)

    def status(self) -> str:
        solved = sum(bool(self._results.get(entry.level)) for entry, _ in self._cards)
        return f"Levels. {self._heading}: {solved} of {len(self._cards)} solved."


@lru_cache(maxsize=3 * PAGE)
def _thumbnail(level: Level, palette: Palette, width: int, height: int) -> Surface:
    return Terrain(level).picture(palette, width, height)
