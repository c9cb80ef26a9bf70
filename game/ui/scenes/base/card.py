"""A card that floats over another scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple, ParamSpec

from pygame import FRect, Surface

from game.maze import MOVES, Move
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import FAINT
from game.ui.scenes.base.scene import SCROLL_A_NOTCH, Context, Scene
from game.ui.widgets.actions import BACK_KEYS, Action, Command
from game.ui.widgets.buttons import GAP, TOUCH, Button, ButtonStyle, button_height, icon_button
from game.ui.widgets.gestures import Drag

P = ParamSpec("P")
Choices = Sequence[Action]
MARGIN, PADDING = 8, 16
TITLE_HEIGHT, UNDER_BODY = 56, 12
TITLE_SIZE, BODY_SIZE = 22, 16
USUAL_WIDTH, WIDE, LONG_BODY = 400, 560, 160  # a body of more characters gets a wide card
COLUMN, NARROWEST_COLUMN, NARROWEST_LIST = 220, 125, 230
LEAST_WINDOW = 40  # with less room than this for the text, the buttons scroll with it


class _Layout(NamedTuple):
    width: float
    text: float  # the height of the body
    foot: float  # the height of the buttons
    places: list[FRect]


class Card(Scene):
    """A title, room for a subclass's own `content`, some text, and buttons. It takes more columns
    to fit a low screen, and what still does not fit scrolls."""

    is_card = True
    columns = 1
    narrowest_column = NARROWEST_COLUMN
    pins_buttons = True  # whether they stay in view while the text scrolls
    close_keys: tuple[str, ...] = BACK_KEYS

    def __init__(self, context: Context, title: str, body: str = "", choices: Choices = ()) -> None:
        """`choices` are actions that each close the card first."""
        self._under = context.go.screen
        super().__init__(context, self._under.palette)
        self.title, self.body, self._choices = title, body, choices
        self.body_colour = FAINT
        self.card = self.content = self._text = FRect(0, 0, 0, 0)
        self._pinned = False
        self._backdrop: Surface | None = None

    def actions(self) -> list[Action]:
        return list(map(self.closing, self._choices))

    def style(self, action: Action) -> ButtonStyle:
        return ButtonStyle.WIDE

    def content_height(self, screen: FRect) -> float:
        return 0

    def room(self, screen: FRect) -> FRect:
        """The part of the screen that the card stands in the middle of."""
        return screen.inflate(-2 * MARGIN, -2 * MARGIN)

    def open(self) -> None:
        self.go.open(self)

    def close(self) -> None:
        self.go.close(self)

    def closing(self, action: Action) -> Action:
        """The same action, but it closes the card first."""

        def run() -> None:
            self.close()
            action.run()

        return replace(action, run=run)

    def shortcuts(self) -> dict[str, Command]:
        page = self.scroller.window.height - SCROLL_A_NOTCH / 2
        return {"pageup": lambda: self.scroll(-page), "pagedown": lambda: self.scroll(page)}

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        """Up and down scroll any text that the focus cannot reach, and then move the focus."""
        down, _ = MOVES[move]
        if not (self._pinned and self.scroll(down * SCROLL_A_NOTCH / 2)):
            super().move(move, shift, repeat)

    def drag_end(self, drag: Drag, cancelled: bool) -> None:
        tapped_outside = not (cancelled or drag.moved or self.card.collidepoint(drag.start))
        if tapped_outside and not self.typing:
            self.close()

    def arrange(self, canvas: Canvas) -> list[Button]:
        self.middle = canvas.rect
        actions = self.actions()
        screen = self.room(canvas.rect)
        head = TITLE_HEIGHT + self.content_height(canvas.rect)
        choices = self._column_choices(screen, len(actions))
        layouts = [self._layout(canvas, actions, columns) for columns in choices]
        fitting = [
            layout for layout in layouts if head + layout.text + layout.foot <= screen.height
        ]
        # If it must scroll, few rows of pinned buttons leave room for text; a list stays a list.
        scrolling = layouts[-1] if self.pins_buttons else layouts[0]
        width, text, foot, places = fitting[0] if fitting else scrolling
        inner = width - 2 * PADDING
        self.card = FRect(0, 0, width, min(head + text + foot, screen.height))
        self.card.center = screen.center
        left, top = self.card.left + PADDING, self.card.top + head
        self.content = FRect(left, self.card.top + TITLE_HEIGHT, inner, head - TITLE_HEIGHT)
        self._text = FRect(left, top, inner, max(text - UNDER_BODY, 0))
        over_buttons = self.card.bottom - foot - top
        self._pinned = self.pins_buttons and over_buttons >= min(text, LEAST_WINDOW)
        if self._pinned:
            window = FRect(self.card.left, top, width, max(over_buttons - GAP, 0))
            self.scroller.place(window, self._text.height)
            origin = left, self.card.bottom - foot
        else:
            window = FRect(self.card.left, top - GAP, width, self.card.bottom - top)
            self.scroller.place(window, text + foot)
            origin = left, top + text
        make = Button if self._pinned else self.scroller.button
        buttons = [
            make(action, self.style(action), place.move(origin))
            for action, place in zip(actions, places, strict=True)
        ]
        close = Action("close", "Close", self.close, "close", self.close_keys)
        return [*buttons, icon_button(close, self.card.right - TOUCH - GAP, self.card.top + GAP)]

    def _layout(self, canvas: Canvas, actions: list[Action], columns: int) -> _Layout:
        least = WIDE if len(self.body) > LONG_BODY else USUAL_WIDTH
        wanted = max(least, COLUMN * columns, self._narrowest * columns)
        width = min(self.room(canvas.rect).width, wanted)
        inner = width - 2 * PADDING
        text = canvas.height(self.body, BODY_SIZE, inner) + UNDER_BODY if self.body else 0
        places = self._button_places(canvas, actions, inner, columns)
        foot = places[-1].bottom + PADDING if places else PADDING - GAP
        return _Layout(width, text, foot, places)

    @property
    def _narrowest(self) -> float:
        return self.narrowest_column if self.pins_buttons else NARROWEST_LIST

    def _column_choices(self, screen: FRect, count: int) -> range:
        most = max(min(int((screen.width - 2 * PADDING) // self._narrowest), count), 1)
        return range(min(self.columns, most), most + 1)

    def _button_places(
        self, canvas: Canvas, actions: list[Action], width: float, columns: int
    ) -> list[FRect]:
        """Rows from the origin, each as tall as it needs. A short last row fills the width."""
        places: list[FRect] = []
        top = 0.0
        for number in range(ceil(len(actions) / columns)):
            row = actions[number * columns : (number + 1) * columns]
            pitch = (width + GAP) / len(row)
            height = max(button_height(canvas, each, self.style(each), pitch - GAP) for each in row)
            places += [FRect(index * pitch, top, pitch - GAP, height) for index in range(len(row))]
            top += height + GAP
        return places

    def repaint_backdrop(self) -> None:
        """Has the screen behind drawn again, after a change to it."""
        self._backdrop = None

    def paint_backdrop(self, canvas: Canvas) -> None:
        if self._backdrop is None or self._backdrop.size != canvas.surface.size:
            self._under.refresh()
            self._under.draw(canvas)
            canvas.dim()
            if self._under.unfinished:
                self._backdrop, self.stale = None, True
            else:
                self._backdrop = canvas.surface.copy()
        else:
            canvas.surface.blit(self._backdrop)

    def paint(self, canvas: Canvas) -> None:
        self.paint_backdrop(canvas)
        card = self.card
        canvas.panel(card.inflate(4, 4), self.palette.button, 20)
        canvas.panel(card, self.palette.card, 18)
        heading = FRect(card.topleft, (card.width, TITLE_HEIGHT)).inflate(-2 * TITLE_HEIGHT, -GAP)
        canvas.fit(self.title, heading, TITLE_SIZE)
        with canvas.clipped(self.scroller.window):
            lines = canvas.lines(self.body, BODY_SIZE, self._text.width)
            canvas.paragraph(lines, self.scroller.shifted(self._text), BODY_SIZE, self.body_colour)

    def status(self) -> str:
        return f"{self.title.rstrip('.?!')}. {' '.join(self.body.split())}".strip()


def opener(card: Callable[P, Card], *args: P.args, **kwargs: P.kwargs) -> Command:
    """A command that makes a card from these arguments, and opens it."""
    return lambda: card(*args, **kwargs).open()
