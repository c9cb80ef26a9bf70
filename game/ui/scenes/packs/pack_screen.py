"""A pack at a glance: its curve of difficulty, its worlds and their levels, and what is flagged."""

from collections.abc import Iterator
from functools import partial

from pygame import FRect

from game.maze import Move
from game.session.packs.pack_draft import PackDraft
from game.session.store.places import Place, PlaceKind
from game.ui.drawing.canvas import ROUND, Canvas, Point
from game.ui.drawing.looks import other_palette
from game.ui.drawing.theme import FAINT, GOLD
from game.ui.host import Part
from game.ui.scenes.base.card import opener
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.scenes.packs import history, ordering
from game.ui.scenes.packs.adding import AddLevels, add_world
from game.ui.scenes.packs.cards import PackDetails, open_card, take_out
from game.ui.scenes.packs.exporting import ask_before_quitting, play_pack, save_pack, share_pack
from game.ui.scenes.packs.flags import Flags
from game.ui.scenes.packs.glance import Glance
from game.ui.scenes.packs.ordering import Item
from game.ui.scenes.packs.pack_list import PackList, pack_drafts
from game.ui.scenes.packs.publishing import publish
from game.ui.scenes.select.level_select import LevelSelect
from game.ui.widgets.actions import Action, Command, redo_action, undo_action
from game.ui.widgets.buttons import GAP, Button, ButtonStyle
from game.ui.widgets.editor import strip
from game.ui.widgets.frame import Frame
from game.ui.widgets.gestures import Drag
from game.ui.widgets.packs.layout import Layout
from game.ui.widgets.packs.pictures import Pictures
from game.ui.widgets.packs.tiles import draw_summary

FIRST_LEVEL, NO_LEVELS = "Draw a level, generate one, or bring in your drafts.", "No levels yet."
MOUSE_TIP = "Drag a level or a world to move it, or press Shift and an arrow."
TOUCH_TIP = "Hold a level or a world, then drag it to move it."
NOTE_SIZE = 14
# Only so many levels before and after those in view have buttons, so that scrolling costs the same
# in a pack of any size. Tab and the arrows scroll as they go, and so still reach them all.
LEVELS_OUT_OF_VIEW = 12
REPORT_SECONDS = 0.25  # between pictures of a report that is filling in
SCROLL_EDGE, FASTEST_SCROLL = 56, 1100  # how near an edge a drag scrolls, and how far a second
MOST_FOR_EDGE = 0.15  # of a low window's height


def show_named(context: Context, name: str | None, level: str | None) -> None:
    """Shows the stored pack of a name; or the list of packs, if it is gone or there is no name."""
    if name and (pack := pack_drafts(context).open(name)):
        show_pack(context, pack, level)
        return
    if name:  # whose screen may be open
        context.go.show(LevelSelect(context, None, can_close=False))
    context.go.close_cards()
    PackList(context).open()


def show_pack(context: Context, pack: PackDraft, level: str | None = None) -> None:
    """Shows a pack in place of all that is open, with one of its levels in view if given."""
    screen = PackScreen(context, pack)
    context.go.show(screen)
    if level and (world := pack.outline.world_of(level)):
        screen.reveal(Item(world.key, level))


class PackScreen(Screen):
    def __init__(self, context: Context, pack: PackDraft) -> None:
        self.pack, self._glance = pack, Glance(pack)
        super().__init__(context, other_palette(self._glance.info))
        self._layout_of: tuple[FRect, Glance] | None = None
        self._carried: Item | None = None
        self._dragged: Drag | None = None  # the last drag that was seen to move
        self._pictures = Pictures()
        self._until_report = 0.0
        self._last_move = ""  # in words
        self.jobs.start("report", self._glance.report.work_out())

    def enter(self) -> None:
        self.context.last_pack = self.pack.name
        self.session.places.note(Place(PlaceKind.PACK_DRAFT, self.pack.name))
        if self.pack.has_workbooks:  # ahead of Save, since WebKit may download only in a press
            self.context.host.fetch(Part.IMPORTERS)

    def sync(self) -> None:
        self.pack.sync()
        self._follow_pack()

    def guard_quit(self) -> bool:
        return ask_before_quitting(self.context, self.pack)

    def _follow_pack(self) -> None:
        if self._glance.report is not self.pack.report:
            self._glance, self._carried, self._last_move = Glance(self.pack), None, ""
            self.palette = other_palette(self._glance.info)
            self.jobs.start("report", self._glance.report.work_out())

    def update(self, seconds: float) -> None:
        self._until_report -= seconds
        if self._until_report <= 0 and self._glance.is_behind:
            self._until_report = REPORT_SECONDS
            self.refresh()
        if drag := self.drag:
            drag.wait(seconds)
            if drag.held and not (drag.moved or self._carried):
                self._lift(drag)
            elif self._carried and drag.moved:
                self.scroll(_edge_speed(self.middle, drag.at[1]) * seconds)

    def reveal(self, item: Item) -> None:
        """Scrolls a world or a level into view."""
        self.refresh()
        if self.buttons and (place := self._places.get(item.id)):
            action = Action(item.id, "", self.refresh)
            self.scroller.reveal(self.scroller.button(action, ButtonStyle.OWN, place))
        self.refresh()

    # Keys.

    def shortcuts(self) -> dict[str, Command]:
        page = self.middle.height - SCROLL_EDGE
        keys: dict[str, Command] = {
            "pageup": partial(self.scroll, -page),
            "pagedown": partial(self.scroll, page),
        }
        if (item := self._focused) and item.level:
            keys["delete"] = partial(self._take_out, item.level)
        if self._carried:
            keys["escape"] = self._put_back
        return keys

    @property
    def _focused(self) -> Item | None:
        button = self.button(self.focus)
        return self._items.get(button.action.id) if button else None

    def _take_out(self, level: str) -> None:
        """The focus goes to what was before it."""
        items = list(self._items.values())
        before = items[[item.level for item in items].index(level) - 1]
        take_out(self.context, self.pack, level)
        self._go_to(before)

    def _put_back(self) -> None:
        self._carried = None

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """With Shift, moves the level or the world that has the focus."""
        if shift and (item := self._focused):
            ordering.nudge(self.pack, item, move, self._layout.columns)
            self._moved(item)
        elif self.focus is None and self._items:
            in_view = (each for each in self.buttons if each.action.id in self._items and each.rect)
            self.focus_on(next(in_view, self.buttons[0]).action.id)
        else:
            super().move(move, shift, repeat)

    def _moved(self, item: Item) -> None:
        self.reveal(item)
        pack = self.pack
        if place := ordering.place_in_words(pack, item):  # another tab may have removed it
            what = pack.level_title(item.level) if item.level else pack.world_title(item.world)
            self._last_move = f"Moved {what} to {place}."

    # Dragging. A mouse lifts what it drags at once. A finger scrolls, unless it rests first.

    def drag_move(self, drag: Drag, by: Point) -> None:
        if drag is not self._dragged and not drag.finger:
            self._lift(drag)
        self._dragged = drag
        if self._carried:
            self.stale = True
        else:
            super().drag_move(drag, by)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        item, self._carried = self._carried, None
        if cancelled:
            return
        if item and drag.moved:
            ordering.drop(self.pack, item, self._layout, self._unscrolled(drag.at))
            self._moved(item)
        elif item:
            self._open(item)
        elif not drag.moved:
            self._go_to_point_of_curve(drag.at)

    def _lift(self, drag: Drag) -> None:
        under = (each.action.id for each in self.buttons if each.rect.collidepoint(drag.start))
        self._carried = self._items.get(next(under, ""))
        if self._carried:
            drag.action = self.hovered = None
            self.context.sound("click")
            self.refresh()

    def _unscrolled(self, at: Point) -> Point:
        """Where a point of the screen is in the layout."""
        return at[0], at[1] - self.scroller.shifted(FRect(0, 0, 0, 0)).top

    def _go_to_point_of_curve(self, at: Point) -> None:
        box = self._layout.curve
        if self.middle.collidepoint(at) and box.collidepoint(self._unscrolled(at)):
            index = self._glance.curve().level_at(box, at[0])
            if index is not None:
                self._go_to([item for item in self._items.values() if item.level][index])

    def _go_to(self, item: Item) -> None:
        self.reveal(item)
        self.focus_on(item.id)

    def _open(self, item: Item) -> None:
        self.reveal(item)
        self._last_move = ""
        open_card(self.context, self.pack, item)

    def _add_world(self) -> None:
        add_world(self.context, self.pack, lambda key: self.reveal(Item(key)))

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        self._follow_pack()
        self._glance.catch_up()
        frame = self.arrange_frame(canvas, "", self._corners(), self._tools())
        self.middle = frame.middle
        if self._layout_of != (self.middle, self._glance):
            self._lay_out()
        self.scroller.place(self.middle, self._layout.foot.bottom - self.middle.top)
        show_flags = opener(Flags, self.context, self.pack, self._open)
        flags = Action("flags", "Flags", show_flags, keys=("f",), value=self._glance.summary.text)
        self._title_button = self._arrange_title(canvas, frame)
        back, *others = frame.corners
        return [
            self.scroller.button(flags, ButtonStyle.OWN, self._layout.flags),
            *self._world_buttons(),
            *frame.tools,
            back,
            self._title_button,
            *reversed(others),
        ]

    def _lay_out(self) -> None:
        worlds = self._glance.worlds
        self._layout_of = self.middle, self._glance
        self._layout = Layout(self.middle, [len(world.levels) for world in worlds])
        self._items: dict[str, Item] = {}  # by their buttons' ids, in order, as is `_places`
        self._places: dict[str, FRect] = {}
        self._added_to: dict[str, str] = {}  # the world's key, by the id of its Add levels
        for world, band in zip(worlds, self._layout.bands, strict=True):
            names: list[str | None] = [None, *world.levels]
            for name, place in zip(names, [band.heading, *band.tiles], strict=True):
                item = Item(world.key, name)
                self._items[item.id], self._places[item.id] = item, place

    def _world_buttons(self) -> Iterator[Button]:
        items, places = list(self._items.values()), list(self._places.values())
        top, bottom = (self._unscrolled((0, y))[1] for y in (self.middle.top, self.middle.bottom))
        seen = [at for at, each in enumerate(places) if each.bottom > top and each.top < bottom]
        first = max(min(seen, default=0) - LEVELS_OUT_OF_VIEW, 0)
        near = items[first : max(seen, default=0) + LEVELS_OUT_OF_VIEW + 1]
        for item in near:
            shown = self._glance.shown(item)
            action = Action(item.id, shown.title, partial(self._open, item), value=shown.note)
            yield self.scroller.button(action, ButtonStyle.OWN, self._places[item.id])
            if item.level is None:
                yield self._add_button(item.world, shown.title)

    def _add_button(self, world: str, title: str) -> Button:
        band = self._layout.bands[list(self._glance.titles).index(world)]
        add = opener(AddLevels, self.context, self.pack, world)
        is_next_step = not self._glance.has_levels and world == self._glance.worlds[0].key
        label, value = "Add levels", f"to {title}"
        action = Action(f"add {world}", label, add, "plus", value=value, primary=is_next_step)
        self._added_to[action.id] = world
        return self.scroller.button(action, ButtonStyle.OWN, band.add)

    def _arrange_title(self, canvas: Canvas, frame: Frame) -> Button:
        room = frame.title.copy()
        room.width = frame.corners[-1].place.left - GAP - room.left
        details, title = opener(PackDetails, self.context, self.pack), self.pack.title
        action = Action("title", "Pack", details, keys=("e",), value=title)
        return Button(action, ButtonStyle.OWN, strip.title_place(canvas, title, room))

    def _corners(self) -> list[Action]:
        pack = self.pack
        undo, redo = (partial(step, self.context, pack) for step in (history.undo, history.redo))
        return [
            Action("levels", "Levels", self.go.choose_level, "levels", ("escape", "l")),
            undo_action(undo, pack.can_undo),
            *([redo_action(redo, enabled=True)] if pack.can_redo else []),
        ]

    def _tools(self) -> list[Action]:
        context, pack = self.context, self.pack
        play = partial(play_pack, context, pack)
        return [
            Action("add world", "Add world", self._add_world, "plus", ("n",)),
            Action("test", "Test", play, "play", ("t",), primary=self._glance.has_levels),
            Action("save", "Save", partial(save_pack, context, pack), "save", ("ctrl+s",)),
            Action("share", "Share", partial(share_pack, context, pack), "share"),
            Action("publish", "Publish", partial(publish, context, pack), "publish", ("p",)),
        ]

    @property
    def unfinished(self) -> bool:
        return self._pictures.unfinished

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._carried and self.drag:
            with canvas.clipped(self.middle):
                self._paint_carried(canvas, self._carried, self.drag)

    def paint(self, canvas: Canvas) -> None:
        glance, shifted = self._glance, self.scroller.shifted
        canvas.fill(self.middle, self.palette.bar)
        with canvas.clipped(self.middle):
            if self.middle.colliderect(box := shifted(self._layout.curve)):
                glance.curve().draw(canvas, box, self.palette)
            for world, band in zip(glance.worlds, self._layout.bands, strict=True):
                if self.middle.colliderect(box := shifted(band.whole)):
                    canvas.panel(box, glance.emblems[world.key].palette.haze, 16)
                    if not world.levels:
                        note = NO_LEVELS if glance.has_levels else FIRST_LEVEL
                        canvas.fit(note, shifted(band.shelf), NOTE_SIZE)
            if glance.has_levels:
                tip = TOUCH_TIP if self.context.touch else MOUSE_TIP
                canvas.fit(tip, shifted(self._layout.foot), NOTE_SIZE, FAINT)
            self._paint_buttons(canvas)

    def _paint_buttons(self, canvas: Canvas) -> None:
        self._pictures.begin_frame()
        for button in self.buttons:
            if button.window and button.rect:
                self.draw_ring(canvas, button)
                self._paint_button(canvas, button)
        self.stale |= self._pictures.unfinished

    def _paint_button(self, canvas: Canvas, button: Button) -> None:
        """Draws one of the buttons that scroll. Those of a world are in its colours."""
        glance, box, item = self._glance, button.place, self._items.get(button.action.id)
        if world := self._added_to.get(button.action.id):
            style = ButtonStyle.WIDE if self._layout.is_wide else ButtonStyle.ICON
            button._replace(style=style).draw(canvas, glance.emblems[world].palette, show_key=False)
        elif item is None:
            draw_summary(canvas, box, glance.summary, self.palette)
        elif item == self._carried:
            canvas.panel(box, glance.emblems[item.world].palette.bar)
        elif item.level:
            glance.tile(item.world, item.level).draw(canvas, box, self._pictures)
        else:
            glance.heading(item.world).draw(canvas, box)

    def _paint_carried(self, canvas: Canvas, item: Item, drag: Drag) -> None:
        if drag.moved:
            line = ordering.landing_line(item, self._layout, self._unscrolled(drag.at))
            canvas.panel(self.scroller.shifted(line), GOLD, ROUND)
        self._glance.shown(item).draw_carried(canvas, drag.at)

    def paint_bars(self, canvas: Canvas) -> None:
        super().paint_bars(canvas)
        self.draw_ring(canvas, self._title_button)
        strip.draw_title(canvas, self._title_button.place, self.pack.title, self.palette)

    def status(self) -> str:
        size, flags = self._glance.size, self._glance.summary.text
        return f"Pack: {self.pack.title}. {size}. {flags}. {self._last_move}".rstrip()


def _edge_speed(window: FRect, y: float) -> float:
    """How fast to scroll down while something is dragged at a height."""
    edge = min(SCROLL_EDGE, window.height * MOST_FOR_EDGE)
    depths = y - (window.bottom - edge), window.top + edge - y
    down, up = (min(max(depth / edge, 0), 1) for depth in depths)
    return FASTEST_SCROLL * (down**2 - up**2)  # squared, so that it starts gently
