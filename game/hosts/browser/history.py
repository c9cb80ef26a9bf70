"""The address and the Back button."""

from collections.abc import Callable
from typing import Any

import js

from game.hosts.browser.events import Inbox, on
from game.ui.host import Back, Link


class History:
    """Keeps an entry in the history for each screen that Back can close. Its state is its number.

    A screen that the player closes some other way leaves its entry for the next one, since going
    back by script could cut short a reload or a link. With nothing to close, Back passes over them.
    """

    def __init__(self, inbox: Inbox, follow: Callable[[Link], None]) -> None:
        self._inbox, self._follow = inbox, follow
        self._entry = self._number() or 0
        self._depth = 0
        self._adopt_entry()
        on(js.window, "popstate", self._on_travel)

    def keep_up(self, depth: int) -> None:
        """Makes sure that Back can be pressed so many times without leaving."""
        self._depth = depth
        while self._entry < depth:
            self._entry += 1
            js.history.pushState(self._entry, "")

    def _on_travel(self, _: Any) -> None:
        was, number = self._entry, self._number()
        if number is None:  # a new entry, which differs only in its fragment
            self._entry += 1
            self._adopt_entry()
            return
        self._entry = number
        if number >= was:
            return
        if self._depth:
            self._inbox.act_on(Back())
        else:
            js.history.back()

    def _adopt_entry(self) -> None:
        """Numbers the entry. Opens its level, and drops that so that a reload resumes."""
        address = js.location.href
        if (fragment := js.location.hash).startswith("#v"):
            self._follow(Link(fragment))
            address = address.partition("#")[0]
        js.history.replaceState(self._entry, "", address)

    def _number(self) -> int | None:
        state = js.history.state
        return state if isinstance(state, int) else None
