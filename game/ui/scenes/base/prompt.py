"""A card that asks for text."""

from collections.abc import Callable

from pygame import FRect

from game.maze import MOVES, InputError, Move
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import BAD, TEXT
from game.ui.scenes.base.card import UNDER_BODY, Card
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import Action, Command
from game.ui.widgets.error_text import error_text
from game.ui.widgets.text_box import LINE, TextBox

LEAST_TEXT_HEIGHT, BOX_PADDING = 30, 14
MOST_OF_SCREEN = 0.25


class Prompt(Card):
    """`accept` may raise InputError, which is shown, and the text stays."""

    typing = True
    close_keys = ("escape",)

    def __init__(
        self,
        context: Context,
        title: str,
        text: str,
        accept: Callable[[str], object],
        body: str = "",
        lines: int = 1,
        verb: str = "OK",
    ) -> None:
        super().__init__(context, title, body)
        self.box = TextBox(text, lines)
        self._accept, self._verb = accept, verb
        self.was_refused = False  # whether `accept` has raised
        self._native = False  # whether the host's own field does the editing

    def content_height(self, screen: FRect) -> float:
        rows = min(self.box.rows, int(screen.height * MOST_OF_SCREEN / LINE))
        return max(rows * LINE, LEAST_TEXT_HEIGHT) + BOX_PADDING + UNDER_BODY

    def actions(self) -> list[Action]:
        return [Action("accept", self._verb, self._submit, keys=("enter",), primary=True)]

    def shortcuts(self) -> dict[str, Command]:
        if self._native:
            return {}
        box = self.box
        return {
            "backspace": lambda: box.delete(box.caret - 1),
            "delete": lambda: box.delete(box.caret),
            "home": lambda: box.place_caret(0),
            "end": lambda: box.place_caret(len(box.text)),
            "ctrl+v": lambda: box.insert(self.context.host.paste()),
            "ctrl+a": box.select_all,
        }

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        area = FRect(self.content.topleft, (self.content.width, self.content.height - UNDER_BODY))
        canvas.panel(area, TEXT, 8)
        host = self.context.host
        self._native = host.show_text_field(canvas.pixels(area), self.box.text, self.box.rows)
        if not self._native:
            self.box.draw(canvas, area)

    def leave(self) -> None:
        self.context.host.hide_text_field()

    def type(self, text: str) -> None:
        self.box.insert(text)
        self.refresh()

    def move(self, move: Move, shift: bool, repeat: bool) -> None:
        _, right = MOVES[move]
        self.box.place_caret(self.box.caret + right)

    def _submit(self) -> None:
        self.close()
        try:
            self._accept(self.box.text)
        except InputError as error:
            self.body, self.body_colour, self.was_refused = error_text(error), BAD, True
            self.focus = None  # it goes back to the text
            self.open()
