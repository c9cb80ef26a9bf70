"""The plain cards: a message, a question, a menu, a list to pick from, and waiting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Generic, TypeVar

from game.maze import FlawedLevel, InputError
from game.solver import Job
from game.ui.scenes.base.card import Card
from game.ui.scenes.base.par_notes import warning
from game.ui.scenes.base.scene import Context
from game.ui.widgets.actions import ACCEPT_KEYS, Action
from game.ui.widgets.buttons import ButtonStyle
from game.ui.widgets.error_text import error_text
from game.ui.widgets.pager import Pager

T = TypeVar("T")
PAGE = 20  # items of a list


class Message(Card):
    def actions(self) -> list[Action]:
        return [Action("ok", "OK", self.close, keys=ACCEPT_KEYS, primary=True), *super().actions()]


class Question(Card):
    """Asks before something that cannot be taken back. Closing the card does nothing."""

    def actions(self) -> list[Action]:
        cancel = Action("cancel", "Cancel", self.close, primary=True)
        return [*super().actions(), cancel]


class Menu(Card):
    """A card that shows its actions as lines of a list, and any primary one as a button."""

    pins_buttons = False

    def style(self, action: Action) -> ButtonStyle:
        return ButtonStyle.WIDE if action.primary else ButtonStyle.ITEM


class Picker(Menu):
    """Offers a list, a page at a time."""

    is_numbered = True

    def __init__(self, context: Context, title: str, items: list[Action]) -> None:
        super().__init__(context, title, "" if items else "There is nothing here yet.")
        self._items = [
            replace(item, label=f"{number}. {item.label}") if self.is_numbered else item
            for number, item in enumerate(items, 1)
        ]
        self._pager = Pager(ceil(len(items) / PAGE), self.scroller, self.refresh)
        self._more = Action("more", "More", partial(self._pager.turn, 1), "right")

    def actions(self) -> list[Action]:
        page = self._items[self._pager.page * PAGE :][:PAGE]
        return [*page, self._more] if len(self._items) > PAGE else page

    def style(self, action: Action) -> ButtonStyle:
        return ButtonStyle.WIDE if action is self._more else ButtonStyle.ITEM


class Waiting(Card, Generic[T]):
    """Runs a job, and hands its result on. Closing the card cancels it."""

    only_waits = True

    def __init__(
        self,
        context: Context,
        job: Job[T],
        then: Callable[[T], object],
        doing: str = "Hiding the chests.",
    ) -> None:
        super().__init__(context, "One moment", doing)
        self.jobs.start("wait", self._wait(job, then))

    def open(self) -> None:
        super().open()
        self.jobs.advance()  # a job that is ready is over before the next key is read

    def _wait(self, job: Job[T], then: Callable[[T], object]) -> Job[None]:
        try:
            result = yield from job
        except InputError as error:
            self.close()
            cause = warning(error) if isinstance(error, FlawedLevel) else error_text(error)
            Message(self.context, "That cannot be done", cause).open()
        else:
            self.close()
            then(result)
