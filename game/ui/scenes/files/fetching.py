"""Waiting for a part of the game that a page fetches only when it is first needed."""

from game.maze import InputError
from game.ui.drawing.canvas import Canvas
from game.ui.host import Fetch, Part
from game.ui.scenes.base.card import Card
from game.ui.scenes.base.dialogs import Message
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import ACCEPT_KEYS, Action, Command
from game.ui.widgets.error_text import error_text

REFUSAL = "That cannot be opened"
PURPOSES = {Part.IMPORTERS: "reads other tools' mazes", Part.PACKS: "makes and opens packs"}
WORDS = {
    Fetch.UNDER_WAY: ("One moment", "Fetching the part of the game that {purpose}."),
    Fetch.DONE: ("One moment", "{doing}"),
    Fetch.FAILED: (
        "No connection",
        "The part of the game that {purpose} could not be fetched. "
        "Check your connection. If this site has been updated, reload the page.",
    ),
}


def with_packs(context: Context, then: Command) -> None:
    """Does something quick that needs `Part.PACKS`: at once if that is here, or else under the
    card that waits for it. Either way, the cause of any InputError is shown."""
    if context.host.parts[Part.PACKS] is Fetch.DONE:
        _run(context, then)
    else:
        WithPart(context, Part.PACKS, then, "Opening.").open()


def _run(context: Context, command: Command) -> None:
    try:
        command()
    except InputError as error:
        Message(context, REFUSAL, error_text(error)).open()


class WithPart(Card):
    """Does something that needs a part, and shows the cause of any InputError from it. It says
    what it is `doing` first, so that may be slow. Closing the card cancels it."""

    def __init__(
        self, context: Context, part: Part, then: Command, doing: str = "Reading the maze."
    ) -> None:
        super().__init__(context, "")
        self._part, self._then, self._doing = part, then, doing
        self._fetch()

    def actions(self) -> list[Action]:
        if self._state is not Fetch.FAILED:
            return []
        return [Action("retry", "Try again", self._fetch, keys=ACCEPT_KEYS, primary=True)]

    def update(self, seconds: float) -> None:
        if self._state is not self.context.host.parts[self._part]:
            self._show_state()
        elif self._state is Fetch.DONE and self._shown:  # no frame is drawn while it runs
            self.close()
            _run(self.context, self._then)

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        self._shown = True

    def _fetch(self) -> None:
        self.context.host.fetch(self._part)
        self._show_state()

    def _show_state(self) -> None:
        self._state, self._shown = self.context.host.parts[self._part], False
        self.title, body = WORDS[self._state]
        self.body = body.format(purpose=PURPOSES[self._part], doing=self._doing)
        self.refresh()
