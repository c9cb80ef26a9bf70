"""The level select: a world a page, with thumbnails, stars and best steps."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from math import ceil

from pygame import FRect

from game.maze import Move
from game.maze.pack_info import ExtraMode
from game.maze.packs import Entry, Pack
from game.session.modes import PackLevel
from game.session.star_totals import StarTotal, StarTotals
from game.session.store.dailies import today
from game.session.worlds import World, main_path, world_title
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.emblems import emblem_of
from game.ui.drawing.looks import other_palette, world_palette
from game.ui.drawing.theme import FAINT
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.dialogs import Menu
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.scenes.files.opening import OpenMenu
from game.ui.scenes.select.calendar import calendar_action
from game.ui.scenes.select.celebration import ending_preview
from game.ui.scenes.select.extra_modes import extra_mode_actions, map_action
from game.ui.scenes.select.main_menu import MainMenu
from game.ui.scenes.select.other_packs import leave_tools, shelf_actions
from game.ui.scenes.select.recent import recent_action
from game.ui.scenes.select.world_map import WorldMap
from game.ui.widgets import star_bar
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid
from game.ui.widgets.frame import TITLE_SIZE
from game.ui.widgets.gestures import Drag
from game.ui.widgets.intro import Intro
from game.ui.widgets.level_card import LevelCard
from game.ui.widgets.pager import Pager, heading_in

PAGE = 40  # levels
USUAL_COLUMNS = 5  # so that a world of ten levels is whole on a wide screen
MARGIN, CARD_GAP = 12, 10
NARROWEST_CARD, WIDEST_CARD, TALLEST_CARD, LEAST_PICTURE = 140, 290, 270, 80
LEAST_TITLE = 16


class LevelSelect(Screen):
    def __init__(self, context: Context, current: str | None, can_close: bool) -> None:
        """`current` names the pack's level that is being played, or was last."""
        super().__init__(context, other_palette(context.session.pack.info))
        self._current, self._can_close = current, can_close
        self._star_totals = StarTotals(self.session)
        self._pages = _pages(self.session.pack)
        names = [[entry.name for entry in page] for page in self._pages]
        self._pager = Pager(len(self._pages), self.scroller, self._show_page)
        self._pager.page = next((index for index, page in enumerate(names) if current in page), 0)

    @property
    def _entries(self) -> list[Entry]:
        return self._pages[self._pager.page]

    @property
    def _world(self) -> str:
        return self._entries[0].world if self._entries else ""

    def sync(self) -> None:
        self._pages = _pages(self.session.pack)
        self._all = [entry.level for entry in self.session.pack.entries]
        self._star_totals.look_up(self._all)
        self._pager.pages = len(self._pages)
        self._pager.page %= len(self._pages)
        self._show_page()

    def _show_page(self) -> None:
        info = self.session.pack.info
        self.palette = world_palette(info, self._world)
        self._intro = Intro(emblem_of(info, self._world), "", info.world(self._world).intro)
        world = [entry for entry in self.session.pack.entries if entry.world == self._world]
        self._numbers = {entry.name: number for number, entry in enumerate(world, 1)}
        self._own = [entry.level for entry in world]
        self.jobs.start("stars here", self._star_totals.rate(self._own))
        self.jobs.start("stars", self._star_totals.rate(self._all))

    # Input.

    def shortcuts(self) -> dict[str, Command]:
        """Keys for what is a press further on: the calendar, the editor and Recent."""
        actions = [recent_action(self.context), *extra_mode_actions(self.context, ExtraMode.EDITOR)]
        keys = {key: action.run for action in actions for key in action.keys}
        if ExtraMode.DAILY in self.session.pack.info.modes:
            keys["c"] = calendar_action(self.context, today()).run
        return keys

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        if self.focus is None and self._entries:
            current = [entry for entry in self._entries if entry.name == self._current]
            self.focus_on(_card_id((current or self._entries)[0]))
        else:
            super().move(move, shift, repeat)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        if not cancelled:
            self._pager.turn(drag.pages_turned)

    def show_map(self) -> None:
        self.go.open(WorldMap(self.context, self._turn_to))

    def _turn_to(self, world: World) -> None:
        first = next(at for at, page in enumerate(self._pages) if world.entries[0] in page)
        self._pager.turn(first - self._pager.page)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        frame = self.arrange_frame(canvas, "", self._corners(), self._tools())
        self.middle = frame.middle
        self._heading = heading_in(frame.title)
        self._cards = self._arrange_cards(canvas)
        cards = [button for _, button in self._cards]
        return [*cards, *self._page_buttons(), *frame.tools, *frame.corners]

    def _corners(self) -> list[Action]:
        close = partial(self.go.close, self)
        return [
            Action("back", "Back", close, "close", (*BACK_KEYS, "l"), enabled=self._can_close),
            Action("menu", "Menu", opener(MainMenu, self.context, []), "menu"),
        ]

    def _tools(self) -> list[Action]:
        context = self.context
        makers = extra_mode_actions(context, ExtraMode.EDITOR, ExtraMode.CUSTOM)
        if ExtraMode.EDITOR in self.session.pack.info.modes:
            makers.append(Action("packs", "Packs", partial(self.go.edit_pack, None), "pack"))
        create = Action("create", "Create", opener(Menu, context, "Create", "", makers), "pen")
        making_and_opening = [
            *([create] if makers else []),
            Action("open", "Open", self._show_open_menu, "open", ("o",)),
        ]
        return [
            *leave_tools(context),
            replace(map_action(context), primary=True),
            *extra_mode_actions(context, ExtraMode.DAILY, ExtraMode.ENDLESS),
            # What is made or opened in a play-through would be thrown away with it.
            *([ending_preview(context)] if self.session.is_play_through else making_and_opening),
        ]

    def _show_open_menu(self) -> None:
        OpenMenu(self.context, [recent_action(self.context), *shelf_actions(self.context)]).open()

    def _page_buttons(self) -> list[Button]:
        """The title is a button too, for the map."""
        heading = self._heading
        title = FRect(heading.left, GAP, heading.width, TOUCH).inflate(-2 * (TOUCH + 3), 0)
        worlds = Button(Action("worlds", "Worlds", self.show_map), ButtonStyle.OWN, title)
        if len(self._pages) == 1:
            return [worlds]
        previous, following = self._pager.arrows(heading, self._page_noun(-1), self._page_noun(1))
        return [previous, worlds, following]

    def _page_noun(self, pages_on: int) -> str:
        """Whether a page nearby is another "world", or another "page" of this one."""
        first, *_ = self._pages[(self._pager.page + pages_on) % len(self._pages)]
        return "page" if first.world == self._world else "world"

    def _arrange_cards(self, canvas: Canvas) -> list[tuple[LevelCard, Button]]:
        """The cards fill the screen if they can, and otherwise scroll."""
        cards = [self._card(entry) for entry in self._entries]
        area = self.middle.inflate(-2 * MARGIN, -2 * MARGIN)
        columns, rows = (USUAL_COLUMNS, 2) if area.width > area.height else (2, 4)
        columns = max(min(columns, int(area.width // NARROWEST_CARD)), 1)
        area.inflate_ip(min(columns * WIDEST_CARD - area.width, 0), 0)
        width = (area.width + CARD_GAP) / columns - CARD_GAP
        caption = max((card.caption_height(canvas, width) for card in cards), default=0)
        totals = star_bar.HEIGHT + GAP
        area.top, area.height = area.top + totals, area.height - totals
        story = self._intro.height(canvas, area.width) + GAP if self._intro.story else 0
        room = area.height - story + CARD_GAP
        pitch = max(min(room / rows, TALLEST_CARD), caption + LEAST_PICTURE)
        self._totals_box = FRect(area.left, area.top - totals, area.width, star_bar.HEIGHT)
        self._banner = FRect(area.topleft, (area.width, 0))
        if not canvas.size_to_fit(self._world_title(), self._title_box(), TITLE_SIZE, LEAST_TITLE):
            self._banner.height = canvas.height(self._world_title(), TITLE_SIZE, area.width) + GAP
        self._intro_box = FRect(self._banner.bottomleft, (area.width, story))
        needed = pitch * ceil(len(cards) / columns) - CARD_GAP
        spare = area.bottom - self._intro_box.bottom - max(needed, pitch * rows - CARD_GAP)
        block = FRect(area.left, self._intro_box.bottom + max(spare, 0) / 2, area.width, needed)
        self.scroller.place(self.middle, block.bottom + MARGIN - self.middle.top)
        arranged, places = [], grid(len(cards), block, columns, CARD_GAP)
        for entry, card, place in zip(self._entries, cards, places, strict=True):
            play = partial(self.go.play, PackLevel.of(entry))
            number = str(self._numbers[entry.name])
            keys = (number,) if len(number) == 1 else ()
            action = Action(_card_id(entry), card.title, play, keys=keys, value=card.standing)
            arranged.append((card, self.scroller.button(action, ButtonStyle.OWN, place)))
        return arranged

    def _card(self, entry: Entry) -> LevelCard:
        level, star_totals = entry.level, self._star_totals
        title = f"{self._numbers[entry.name]}. {level.title}"
        result, stars = star_totals.results[level], star_totals.stars(level)
        return LevelCard(level, title, result, stars, star_totals.has_medal(level))

    def _title_box(self) -> FRect:
        return FRect(self._heading.topleft, (self._heading.width, 36)).inflate(-2 * TOUCH - 8, -4)

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.middle, self.palette.bar)
        with canvas.clipped(self.middle):
            self._paint_totals(canvas)
            if self._banner:
                canvas.fit(self._world_title(), self.scroller.shifted(self._banner), TITLE_SIZE)
            if self._intro_box:
                self._intro.draw(canvas, self.scroller.shifted(self._intro_box).move(0, -GAP))
            for entry, (card, button) in zip(self._entries, self._cards, strict=True):
                if button.rect:
                    self.draw_ring(canvas, button, lit=entry.name == self._current)
                    card.draw(canvas, button.place, self.palette)

    def _paint_totals(self, canvas: Canvas) -> None:
        totals = self._totals()
        row = self.scroller.shifted(self._totals_box)
        places = grid(len(totals), row, max(len(totals), 1), 2 * CARD_GAP)
        for (name, total), place in zip(totals.items(), places, strict=True):
            star_bar.draw_star_bar(canvas, place, name, total, self.palette)

    def _totals(self) -> dict[str, StarTotal]:
        """The world's stars, and the game's if it has other worlds."""
        total = self._star_totals.total
        if len(self._own) < len(self._all):
            return {"This world": total(self._own), "All worlds": total(self._all)}
        return {"Stars": total(self._all)} if self._all else {}

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        if title := self.button("worlds"):
            self.draw_ring(canvas, title)
            canvas.panel(title.place, self.palette.button)
        x, y = self._heading.center
        if not self._banner:
            canvas.fit(self._world_title(), self._title_box(), TITLE_SIZE, least=LEAST_TITLE)
            y += 13
        canvas.text(self._part_shown() or self._place_among_worlds(), (x, y), 11, FAINT)

    def _part_shown(self) -> str:
        """Which of the world's levels are on this page, unless they all are."""
        if len(self._entries) == len(self._own):
            return ""
        first, last = (self._numbers[self._entries[end].name] for end in (0, -1))
        numbers = f"{first} to {last}" if first < last else str(first)
        return f"{numbers} of {len(self._own)}"

    def _place_among_worlds(self) -> str:
        path = [world.folder for world in main_path(self.session.pack)] or [""]
        if self._world not in path:
            return "Side path"
        return f"{path.index(self._world) + 1} of {len(path)}"

    def status(self) -> str:
        own = self._star_totals.total(self._own)
        totals = [f"{name}: {total.words}." for name, total in self._totals().items()]
        solved = f"{self._world_title()}: {own.solved} of {own.levels} solved."
        shown = [f"Showing {part}."] if (part := self._part_shown()) else []
        return " ".join(["Levels.", solved, *totals, *shown, self._intro.words]).rstrip()

    def _world_title(self) -> str:
        return world_title(self.session.pack, self._world)


def _pages(pack: Pack) -> list[list[Entry]]:
    """At least one page, each with levels of a single world."""
    pages = []
    for _, entries in groupby(pack.entries, lambda entry: entry.world):
        world = list(entries)
        pages += [world[first : first + PAGE] for first in range(0, len(world), PAGE)]
    return pages or [[]]


def _card_id(entry: Entry) -> str:
    return f"level {entry.name}"
