"""The address and the Back button."""

from collections.abc import Callable
from typing import Any

import js

from game.hosts.browser.events import Inbox, on
from game.ui.host import Back, Link


class History:
    """Keeps a history entry for each scene that Back can close. An entry's state is its number.

    A scene that is closed some other way leaves its entry for the next scene, since going back by
    script could interrupt a reload or a link. With nothing to close, Back skips the spare entries.
    """

    def __init__(self, inbox: Inbox, open_link: Callable[[Link], None]) -> None:
        self._inbox, self._open_link = inbox, open_link
        self._entry = self._number() or 0
        self._depth = 0
        self._adopt_entry()
        on(js.window, "popstate", self._on_pop_state)

    def ensure_depth(self, depth: int) -> None:
        """Adds entries until Back can be pressed `depth` times without leaving the page."""
        self._depth = depth
        while self._entry < depth:
            self._entry += 1
            js.history.pushState(self._entry, "")

    def _on_pop_state(self, _: Any) -> None:
        was, number = self._entry, self._number()
        if number is None:  # a new entry, which differs only in its fragment
            self._entry += 1
            self._adopt_entry()
            return
        self._entry = number
        if number >= was:
            return
        if self._depth:
            self._inbox.handle_now(Back())
        else:
            js.history.back()

    def _adopt_entry(self) -> None:
        """Numbers the current entry. If its address is a link, this opens the link and removes it
        from the address, so that a reload resumes play instead of opening it again."""
        address = js.location.href
        if (fragment := js.location.hash).startswith("#v"):
            self._open_link(Link(fragment))
            address = address.partition("#")[0]
        js.history.replaceState(self._entry, "", address)

    def _number(self) -> int | None:
        state = js.history.state
        return state if isinstance(state, int) else None
