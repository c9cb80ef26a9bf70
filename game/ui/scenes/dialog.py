"""Cards that float over another scene: messages, menus, questions and waiting."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, TypeVar

from pygame import FRect, Surface

from game.maze import InputError
from game.solver import Job
from game.ui.buttons import GAP, TOUCH, Button, grid
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.scene import Drag, Scene
from game.ui.theme import FAINT

if TYPE_CHECKING:
    from game.ui.app import App

T = TypeVar("T")
PAD, TITLE, ROW, BODY_SIZE = 16, 56, 46 + GAP, 16


class Dialog(Scene):
    """A title, some text, room for a subclass's own `content`, and buttons in as many columns as
    it takes to fit the screen."""

    content_height = 0.0
    columns = 1

    def __init__(
        self, app: App, title: str, body: str = "", options: Callable[[], list[Button]] = list
    ) -> None:
        super().__init__(app, app.scene.palette)
        self.title, self.body, self.options = title, body, options
        self.body_colour = FAINT
        self.card = self.content = self._text = FRect(0, 0, 0, 0)
        self._lines: list[str] = []
        self._under = app.screen
        self._backdrop: Surface | None = None

    def close(self) -> None:
        self.app.pop()

    def arrange(self, canvas: Canvas) -> list[Button]:
        self.middle = canvas.rect
        options, screen = self.options(), canvas.rect.inflate(-16, -16)
        fixed = TITLE + self.content_height + PAD - GAP
        columns = min(self.columns, len(options) or 1)
        while True:
            width = min(screen.width, max(400 + 160 * (len(self.body) > 160), 220 * columns))
            lines = canvas.lines(self.body, BODY_SIZE, width - 2 * PAD)
            rows = ceil(len(options) / columns)
            room = (screen.height - fixed - rows * ROW - 12) // (BODY_SIZE * LINE_HEIGHT)
            if room >= len(lines) or rows <= 1 or width / (columns + 1) < 140:
                break
            columns += 1
        self._lines = lines[: max(int(room), 0)]
        text_height = len(self._lines) * BODY_SIZE * LINE_HEIGHT + 12 * bool(self._lines)
        self.card = FRect(0, 0, width, fixed + text_height + rows * ROW)
        self.card.center = screen.center
        self.content = FRect(
            self.card.left + PAD, self.card.top + TITLE, width - 2 * PAD, self.content_height
        )
        self._text = FRect(self.content.bottomleft, (self.content.width, text_height))
        grid(options, FRect(self._text.bottomleft, (self.content.width, rows * ROW - GAP)), columns)
        if (spare := len(options) % columns) == 1:
            options[-spare].rect.width = self.content.width
        corner = FRect(self.card.right - TOUCH - GAP, self.card.top + GAP, TOUCH, TOUCH)
        return [
            *options,
            Button("Close", self.close, "close", "escape backspace", look="icon", rect=corner),
        ]

    def paint(self, canvas: Canvas) -> None:
        if self._backdrop is None or self._backdrop.size != canvas.surface.size:
            self._under.refresh()
            self._under.draw(canvas)
            canvas.dim()
            self._backdrop = canvas.surface.copy()
        else:
            canvas.surface.blit(self._backdrop)
        canvas.panel(self.card.inflate(4, 4), self.palette.button, 20)
        canvas.panel(self.card, self.palette.card, 18)
        canvas.text(
            self.title,
            (self.card.centerx, self.card.top + TITLE / 2),
            22,
            width=self.card.width - 2 * TITLE,
        )
        canvas.paragraph(self._lines, self._text.move(0, -5), BODY_SIZE, self.body_colour)

    def status(self) -> str:
        return f"{self.title.rstrip('.?!')}. {' '.join(self.body.split())}".strip()

    def release(self, drag: Drag, cancelled: bool) -> None:
        if not cancelled and not self.card.collidepoint(drag.start) and not self.typing:
            self.close()


def message(app: App, title: str, body: str) -> None:
    app.push(
        Dialog(app, title, body, lambda: [Button("OK", app.pop, keys="enter space", primary=True)])
    )


def confirm(app: App, title: str, body: str, choices: dict[str, Callable[[], object]]) -> None:
    """Asks before something that cannot be taken back. Closing the card does nothing."""

    def choose(action: Callable[[], object]) -> None:
        app.pop()
        action()

    if isinstance(app.scene, Dialog) and app.scene.title == title:
        app.pop()
    buttons = [Button(label, partial(choose, action)) for label, action in choices.items()]
    app.push(Dialog(app, title, body, lambda: [*buttons, Button("Cancel", app.pop, primary=True)]))


def wait(
    app: App, job: Job[T], then: Callable[[T], object], doing: str = "Hiding the chests."
) -> None:
    """Runs a job behind a card, which cancels it if closed."""

    def work() -> Job[None]:
        try:
            result = yield from job
        except InputError as error:
            app.pop()
            message(app, "That cannot be done", str(error))
        else:
            app.pop()
            then(result)

    app.push(Dialog(app, "One moment", doing))
    app.scene.jobs["wait"] = work()
