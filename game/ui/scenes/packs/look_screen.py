"""Choosing a world's look. The whole screen takes its colours as they change."""

from functools import partial

from pygame import FRect

from game.design.packs.report import contrast_flag
from game.maze import InputError, Level
from game.maze.colours import parse_colour
from game.maze.pack_info import BUILT_IN_LOOKS, Colours, WorldLook
from game.session.packs.pack_draft import PackDraft
from game.ui.drawing.canvas import Canvas, Point
from game.ui.drawing.emblems import Emblem, emblem_of
from game.ui.drawing.theme import BUILT_IN, Palette
from game.ui.scenes.base.prompt import Prompt
from game.ui.scenes.base.scene import Context
from game.ui.scenes.base.screen import Screen
from game.ui.widgets.actions import BACK_KEYS, Action, undo_action
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, grid
from game.ui.widgets.gestures import Drag
from game.ui.widgets.packs import preview
from game.ui.widgets.packs.sliders import STEPS, Channel, Hsl, draw_slider, share_at

SAMPLE = Level(("$...#...$", ".##.#.##.", "....@....", ".#.###.#.", ".#..$..#."))
SHOWN_AS = {"wall": "top", "floor": "floor", "backdrop": "void", "accent": "accent", "panel": "bar"}
MARGIN, LOOK_COLUMNS = 10, 3
WIDEST, WIDEST_CHOICES = 1100, 420
NARROWEST_CHOICES = 300  # in which each of the five colours has room for its name
CHOICES_HEIGHT, LEAST_CHOICES_HEIGHT = 290, 4 * (TOUCH + GAP) + 16
LEAST_PREVIEW, TALLEST = 110, 640
CHIPS_SHARE = 0.3  # of the height of the choices


class LookScreen(Screen):
    def __init__(self, context: Context, pack: PackDraft, world: str) -> None:
        self._pack, self._key = pack, world
        self._part = Colours._fields[0]  # the colour that the sliders set
        self._hsl = Hsl(0, 0, 0)
        self._trial: Colours | None = None  # while a slider is dragged
        self._dragged: Channel | None = None
        self._tracks: dict[Channel, FRect] = {}
        self._own = Colours()  # which Colours goes back to
        self._index = [each.key for each in pack.outline.worlds].index(world)
        self._info, levels = pack.info_with_worlds, pack.outline.worlds[self._index].levels
        self._level = pack.level(levels[0]) if levels else SAMPLE
        self._name = pack.world_title(world)
        self._first_look = self._look  # Undo stops here, since it would not show what else it did
        super().__init__(context, self._emblem().palette)

    @property
    def _look(self) -> WorldLook:
        world = self._pack.outline.world(self._key)
        return self._trial or (world.info.look if world else "")

    def _emblem(self) -> Emblem:
        worlds = list(self._info.worlds)
        worlds[self._index] = world = worlds[self._index]._replace(look=self._look)
        return emblem_of(self._info._replace(worlds=tuple(worlds)), world.folder)

    def _colour(self, part: str) -> str:
        """One of the colours as it was given, or else as it is derived."""
        given = getattr(self._look, part, "")
        return str(given or getattr(self.palette, SHOWN_AS[part]))

    def sync(self) -> None:
        self._pack.sync()

    # Changes.

    def _choose(self, look: WorldLook) -> None:
        self._pack.set_look(self._key, look)

    def _use_own_colours(self) -> None:
        if not isinstance(self._look, Colours):
            like_this = Colours(*map(self._colour, Colours._fields))
            self._choose(self._own if any(self._own) else like_this)

    def _use_built_in(self) -> None:
        if isinstance(self._look, Colours):
            self._own = self._look
            self._choose(BUILT_IN_LOOKS[0])

    def _with_part(self, colour: str) -> Colours:
        colours = self._look if isinstance(self._look, Colours) else Colours()
        return colours._replace(**{self._part: colour})

    def _select(self, part: str) -> None:
        self._part = part

    def _step(self, channel: Channel, steps: int) -> None:
        self._hsl = self._hsl.with_share(channel, self._hsl.share(channel) + steps / STEPS)
        self._choose(self._with_part(self._hsl.colour))

    def _ask_for_colour(self) -> None:
        def accept(text: str) -> None:
            colour = parse_colour(text) if text.strip() else ""
            if colour is None:
                raise InputError("Type a colour such as #8792a6, or nothing.")
            self._choose(self._with_part(colour))

        body = "Such as #8792a6. Leave it empty to have one chosen that suits the others."
        Prompt(self.context, self._part.title(), self._colour(self._part), accept, body).open()

    # The sliders.

    def drag_start(self, drag: Drag) -> None:
        tracks = {each: self.scroller.shifted(track) for each, track in self._tracks.items()}
        under = (each for each, track in tracks.items() if track.collidepoint(drag.at))
        self._dragged = next(under, None) if self.middle.collidepoint(drag.at) else None
        self.drag_move(drag, (0, 0))

    def drag_move(self, drag: Drag, by: Point) -> None:
        if self._dragged not in self._tracks or self._dragged is None:
            super().drag_move(drag, by)
            return
        share = share_at(self._tracks[self._dragged], drag.at[0])
        self._hsl = self._hsl.with_share(self._dragged, share)
        self._trial = self._with_part(self._hsl.colour)
        self.refresh()

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        trial, self._trial, self._dragged = self._trial, None, None
        if trial and not cancelled:
            self._choose(trial)

    # The screen.

    def arrange(self, canvas: Canvas) -> list[Button]:
        self._shown = self._emblem()
        self.palette: Palette = self._shown.palette
        if self._hsl.colour != self._colour(self._part):
            self._hsl = Hsl.of(self._colour(self._part))
        close = partial(self.go.close, self)
        corners = [
            Action("back", "Back", close, "left", BACK_KEYS),
            undo_action(self._pack.undo, self._look != self._first_look),
        ]
        frame = self.arrange_frame(canvas, "Look", corners, self._tools())
        self.middle = frame.middle
        self._preview, choices = _split(self.middle.inflate(-2 * MARGIN, -2 * MARGIN))
        self.scroller.place(self.middle, choices.bottom + MARGIN - self.middle.top)
        self._tracks = {}
        arrange = self._arrange_colours if isinstance(self._look, Colours) else self._arrange_looks
        return [*arrange(choices), *frame.tools, *frame.corners]

    def _tools(self) -> list[Action]:
        is_own = isinstance(self._look, Colours)
        return [
            Action("built in", "Built in", self._use_built_in, "levels", ("b",), on=not is_own),
            Action("own", "Colours", self._use_own_colours, "look", ("c",), on=is_own),
            Action("type", "Type it", self._ask_for_colour, "text", ("t",), enabled=is_own),
            Action("done", "Done", partial(self.go.close, self), "check", primary=True),
        ]

    def _arrange_looks(self, area: FRect) -> list[Button]:
        buttons, places = [], grid(len(BUILT_IN_LOOKS), area, LOOK_COLUMNS)
        for look, place in zip(BUILT_IN_LOOKS, places, strict=True):
            on = look == self.palette.name
            action = Action(look, look.title(), partial(self._choose, look), on=on)
            buttons.append(self.scroller.button(action, ButtonStyle.OWN, place))
        return buttons

    def _arrange_colours(self, area: FRect) -> list[Button]:
        parts, buttons = Colours._fields, []
        chips = FRect(area.topleft, (area.width, area.height * CHIPS_SHARE - GAP))
        for part, place in zip(parts, grid(len(parts), chips, len(parts)), strict=True):
            select, on = partial(self._select, part), part == self._part
            action = Action(part, part.title(), select, on=on, value=self._colour(part))
            buttons.append(self.scroller.button(action, ButtonStyle.OWN, place))
        rows = FRect(area.left, chips.bottom + GAP, area.width, area.bottom - chips.bottom - GAP)
        for channel, row in zip(Channel, grid(len(Channel), rows, 1), strict=True):
            row = FRect(row.left, row.bottom - TOUCH, row.width, TOUCH)
            self._tracks[channel] = row.inflate(-2 * (TOUCH + GAP), 0)
            ends = ("Less", -1, "minus", row.left), ("More", 1, "plus", row.right - TOUCH)
            for word, steps, icon, left in ends:
                label = f"{word} {channel.name.lower()}"
                action = Action(label, label, partial(self._step, channel, steps), icon)
                place = FRect(left, row.top, TOUCH, TOUCH)
                buttons.append(self.scroller.button(action, ButtonStyle.ICON, place))
        return buttons

    @property
    def _warning(self) -> str:
        flag = contrast_flag(self._look)
        return flag.sentence if flag else ""

    def paint(self, canvas: Canvas) -> None:
        canvas.fill(self.middle, self.palette.bar)
        with canvas.clipped(self.middle):
            box = self.scroller.shifted(self._preview)
            preview.draw_preview(canvas, box, self._level, self._shown, self._warning)
            for channel, track in self._tracks.items():
                draw_slider(canvas, self.scroller.shifted(track), self._hsl, channel)
            for button in self.buttons:
                if button.style is ButtonStyle.OWN:
                    self._paint_choice(canvas, button)

    def _paint_choice(self, canvas: Canvas, button: Button) -> None:
        action, box, chosen = button.action, button.place, bool(button.action.on)
        self.draw_ring(canvas, button)
        if action.id in BUILT_IN:
            preview.draw_look(canvas, box, action.label, BUILT_IN[action.id], chosen)
        else:
            preview.draw_colour(canvas, box, action.label, action.value, self.palette, chosen)

    def status(self) -> str:
        look = self.palette.name
        if isinstance(self._look, Colours):
            look = ", ".join(f"{part} {self._colour(part)}" for part in Colours._fields)
        return f"Look of {self._name}: {look}. {self._warning}".rstrip()


def _split(area: FRect) -> tuple[FRect, FRect]:
    """The places of the preview and the choices: side by side, or else one over the other."""
    area = area.inflate(min(WIDEST - area.width, 0), min(TALLEST - area.height, 0))
    if area.width > area.height and area.width >= NARROWEST_CHOICES + LEAST_PREVIEW + MARGIN:
        width = min(max(area.width / 2, NARROWEST_CHOICES), WIDEST_CHOICES)
        height = min(max(area.height, LEAST_CHOICES_HEIGHT), CHOICES_HEIGHT)
        top = max(area.centery - height / 2, area.top)
        shown = FRect(area.topleft, (area.width - width - MARGIN, area.height))
        return shown, FRect(area.right - width, top, width, height)
    height = min(max(area.height / 2, LEAST_CHOICES_HEIGHT), CHOICES_HEIGHT)
    shown = FRect(area.topleft, (area.width, max(area.height - height - MARGIN, LEAST_PREVIEW)))
    return shown, FRect(area.left, shown.bottom + MARGIN, area.width, height)
