"""Waiting for the importers, which a page fetches only when they are first needed."""

from game.maze import InputError
from game.ui.drawing.canvas import Canvas
from game.ui.host import Fetch
from game.ui.scenes.base.card import Card
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import ACCEPT_KEYS, Action, Command
from game.ui.widgets.error_text import error_text

REFUSAL = "That cannot be opened"
WORDS = {
    Fetch.UNDER_WAY: ("One moment", "Fetching the part of the game that reads other tools' mazes."),
    Fetch.DONE: ("One moment", "Reading the maze."),
    Fetch.FAILED: (
        "No connection",
        "The part of the game that reads other tools' mazes could not be fetched. "
        "Check your connection. If this site has been updated, reload the page.",
    ),
}


class WithImporters(Card):
    """Does something that needs the importers, and shows the cause of any InputError from it.
    Closing the card cancels it."""

    def __init__(self, context: Context, read: Command) -> None:
        super().__init__(context, "")
        self._read = read
        self._fetch()

    def actions(self) -> list[Action]:
        if self._state is not Fetch.FAILED:
            return []
        return [Action("retry", "Try again", self._fetch, keys=ACCEPT_KEYS, primary=True)]

    def update(self, seconds: float) -> None:
        if self._state is not self.context.host.importers:
            self._show_state()
        elif self._state is Fetch.DONE and self._shown:  # no frame is drawn during the reading
            self.close()
            try:
                self._read()
            except InputError as error:
                Message(self.context, REFUSAL, error_text(error)).open()

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._shown = True

    def _fetch(self) -> None:
        self.context.host.fetch_importers()
        self._show_state()

    def _show_state(self) -> None:
        self._state, self._shown = self.context.host.importers, False
        self.title, self.body = WORDS[self._state]
        self.refresh()
