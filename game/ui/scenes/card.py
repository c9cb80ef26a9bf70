"""A card that floats over another scene."""

from math import ceil

from pygame import FRect, Surface

from game.ui.drawing.canvas import LINE_HEIGHT, Canvas
from game.ui.drawing.theme import FAINT
from game.ui.scenes.scene import Context, Scene
from game.ui.widgets.actions import BACK_KEYS, Action
from game.ui.widgets.buttons import GAP, TOUCH, Button, Look, grid, icon_button
from game.ui.widgets.gestures import Drag

MARGIN, PADDING = 8, 16
TITLE_HEIGHT, ROW, UNDER_BODY = 56, 46 + GAP, 12
TITLE_SIZE, BODY_SIZE = 22, 16
USUAL_WIDTH, WIDE, LONG_BODY = 400, 560, 160  # a body of more characters gets a wide card
COLUMN, NARROWEST_COLUMN = 220, 140


class Card(Scene):
    """A title, room for a subclass's own `content`, some text, and buttons in as many columns as
    it takes to fit the screen."""

    is_card = True
    content_height = 0.0
    columns = 1
    close_keys: tuple[str, ...] = BACK_KEYS

    def __init__(self, context: Context, title: str, body: str = "") -> None:
        self._under = context.go.screen
        super().__init__(context, self._under.palette)
        self.title, self.body = title, body
        self.body_colour = FAINT
        self.card = self.content = self._text = FRect(0, 0, 0, 0)
        self._lines: list[str] = []
        self._backdrop: Surface | None = None

    def actions(self) -> list[Action]:
        return []

    def look(self, action: Action) -> Look:
        return Look.WIDE

    def open(self) -> None:
        self.go.open(self)

    def close(self) -> None:
        self.go.close(self)

    def arrange(self, canvas: Canvas) -> list[Button]:
        self.middle = canvas.rect
        actions = self.actions()
        screen = canvas.rect.inflate(-2 * MARGIN, -2 * MARGIN)
        fixed = TITLE_HEIGHT + self.content_height + PADDING - GAP
        columns = max(min(self.columns, len(actions)), 1)
        while True:
            least = WIDE if len(self.body) > LONG_BODY else USUAL_WIDTH
            width = min(screen.width, max(least, COLUMN * columns))
            lines = canvas.lines(self.body, BODY_SIZE, width - 2 * PADDING)
            rows = ceil(len(actions) / columns)
            room = (screen.height - fixed - rows * ROW - UNDER_BODY) // (BODY_SIZE * LINE_HEIGHT)
            if room >= len(lines) or rows <= 1 or width / (columns + 1) < NARROWEST_COLUMN:
                break
            columns += 1
        self._lines = lines[: max(int(room), 0)]
        text_height = len(self._lines) * BODY_SIZE * LINE_HEIGHT
        if self._lines:
            text_height += UNDER_BODY
        self.card = FRect(0, 0, width, fixed + text_height + rows * ROW)
        self.card.center = screen.center
        inner = width - 2 * PADDING
        corner = self.card.left + PADDING, self.card.top + TITLE_HEIGHT
        self.content = FRect(corner, (inner, self.content_height))
        self._text = FRect(self.content.bottomleft, (inner, text_height))
        places = grid(
            len(actions), FRect(self._text.bottomleft, (inner, rows * ROW - GAP)), columns
        )
        if len(actions) % columns == 1:  # a button alone in the last row fills it
            places[-1].width = inner
        buttons = [
            Button(action, self.look(action), place)
            for action, place in zip(actions, places, strict=True)
        ]
        close = Action("close", "Close", self.close, "close", self.close_keys)
        return [*buttons, icon_button(close, self.card.right - TOUCH - GAP, self.card.top + GAP)]

    def paint(self, canvas: Canvas) -> None:
        if self._backdrop is None or self._backdrop.size != canvas.surface.size:
            self._under.refresh()
            self._under.draw(canvas)
            canvas.dim()
            self._backdrop = canvas.surface.copy()
        else:
            canvas.surface.blit(self._backdrop)
        card = self.card
        canvas.panel(card.inflate(4, 4), self.palette.button, 20)
        canvas.panel(card, self.palette.card, 18)
        middle = card.centerx, card.top + TITLE_HEIGHT / 2
        canvas.text(self.title, middle, TITLE_SIZE, width=card.width - 2 * TITLE_HEIGHT)
        canvas.paragraph(self._lines, self._text.move(0, -5), BODY_SIZE, self.body_colour)

    def status(self) -> str:
        return f"{self.title.rstrip('.?!')}. {' '.join(self.body.split())}".strip()

    def release(self, drag: Drag, cancelled: bool) -> None:
        if not cancelled and not self.card.collidepoint(drag.start) and not self.typing:
            self.close()
